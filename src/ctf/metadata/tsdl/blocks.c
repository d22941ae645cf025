/* The trace, stream, event, clock, env and callsite blocks. A block counts only once it is complete. */
#include "ctf/metadata/tsdl/parser.h"

#include <inttypes.h>

#include "base/value.h"
#include "ctf/metadata/classes.h"

/* A block being read. */
typedef struct {
	const char *keyword;
	TsdlBlock *block;
} Body;

/* `KEY := TYPE;` */
static void parse_scope(TsdlParser *parser, const Body *body, const char *key)
{
	const CtfLine line = parser->token.line;
	const size_t prefix = strlen(body->keyword);
	TwScope scope = 0;
	while (scope < TW_SCOPE_COUNT && !(g_str_has_prefix(tsdl_scope_name(scope), body->keyword) &&
	                                   strcmp(tsdl_scope_name(scope) + prefix + 1, key) == 0))
		scope++;
	if (scope == TW_SCOPE_COUNT)
		ctf_violation(parser->builder, line, "'%s.%s' is not a scope; it is ignored", body->keyword, key);
	TsdlType *type = tsdl_parse_type(parser);
	tsdl_expect(parser, ";");
	if (!type || scope == TW_SCOPE_COUNT)
		return;
	if (type->kind != TSDL_STRUCT)
		ctf_fail(parser->builder, line, "'%s' must be a struct", tsdl_scope_name(scope));
	if (body->block->scopes[scope])
		ctf_violation(parser->builder, line, "'%s' is given twice; the last is used", tsdl_scope_name(scope));
	body->block->scopes[scope] = type;
}

/* Reads up to the next `key = value;`. False at the closing brace, which it leaves, or after a fault. */
static bool next_attribute(TsdlParser *parser, const Body *body, TsdlAttribute *attribute)
{
	while (tsdl_has_statement(parser)) {
		if (tsdl_at_type_declaration(parser)) {
			tsdl_parse_declaration(parser);
			continue;
		}
		attribute->key = tsdl_parse_key(parser);
		if (!tsdl_accept(parser, ":="))
			return tsdl_parse_assignment(parser, attribute);
		parse_scope(parser, body, attribute->key);
	}
	return false;
}

/* In lower case; NULL if it is not one. */
static const char *read_uuid(TsdlParser *parser, const TsdlAttribute *attribute)
{
	if (!g_uuid_string_is_valid(attribute->value.text)) {
		ctf_violation(parser->builder, attribute->value.line, "'%.40s' is not a UUID; it is ignored",
		              attribute->value.text);
		return NULL;
	}
	g_autofree char *uuid = g_ascii_strdown(attribute->value.text, -1);
	return tsdl_keep(parser, uuid);
}

static void set_trace_uuid(CtfMetadata *metadata, const char *uuid)
{
	metadata->trace_uid = uuid;
	metadata->has_uuid = true;
	for (size_t i = 0; i < CTF_UUID_SIZE; i++, uuid += 2) {
		if (*uuid == '-')
			uuid++;
		metadata->uuid[i] = (uint8_t)(g_ascii_xdigit_value(uuid[0]) * 16 + g_ascii_xdigit_value(uuid[1]));
	}
}

#define NO_VERSION UINT64_MAX

static void check_version(TsdlParser *parser, CtfLine line, uint64_t major, uint64_t minor)
{
	if (major == NO_VERSION || minor == NO_VERSION) {
		ctf_violation(parser->builder, line, "the trace block needs 'major = 1;' and 'minor = 8;'");
	} else if (major != 1 || minor != 8) {
		/* Several tracers write CTF 1.8 under another number. */
		ctf_remark(parser->builder, line, "the trace declares CTF %" PRIu64 ".%" PRIu64 "; it is read as 1.8",
		           major, minor);
		parser->declares_old_version = major == 0 || (major == 1 && minor < 8);
	}
}

static void parse_trace(TsdlParser *parser, const Body *body)
{
	uint64_t major = NO_VERSION;
	uint64_t minor = NO_VERSION;
	const char *uuid = NULL;
	CtfByteOrder byte_order = CTF_ORDER_UNKNOWN;
	for (TsdlAttribute attribute; next_attribute(parser, body, &attribute);) {
		if (tsdl_key_is(&attribute, "major"))
			major = tsdl_unsigned(parser, &attribute);
		else if (tsdl_key_is(&attribute, "minor"))
			minor = tsdl_unsigned(parser, &attribute);
		else if (tsdl_key_is(&attribute, "uuid"))
			uuid = read_uuid(parser, &attribute);
		else if (tsdl_key_is(&attribute, "byte_order"))
			byte_order = tsdl_byte_order(parser, &attribute);
		else
			tsdl_ignore_attribute(parser, &attribute);
	}
	check_version(parser, body->block->line, major, minor);
	if (parser->document->trace)
		ctf_violation(parser->builder, body->block->line, "there is a second trace block; the first is used");
	if (parser->document->trace || ctf_failed(parser->builder))
		return;
	parser->document->trace = body->block;
	parser->document->byte_order = byte_order;
	if (uuid)
		set_trace_uuid(parser->builder->metadata, uuid);
}

static void parse_stream(TsdlParser *parser, const Body *body)
{
	for (TsdlAttribute attribute; next_attribute(parser, body, &attribute);) {
		if (tsdl_key_is(&attribute, "id"))
			body->block->id = tsdl_unsigned(parser, &attribute);
		else
			tsdl_ignore_attribute(parser, &attribute);
	}
	if (!ctf_failed(parser->builder))
		g_ptr_array_add(parser->document->streams, body->block);
}

static TwLogLevel read_log_level(TsdlParser *parser, const TsdlAttribute *attribute)
{
	if (attribute->value.kind == TSDL_VALUE_NUMBER)
		return tsdl_signed(parser, attribute);
	ctf_violation(parser->builder, attribute->value.line, "'loglevel' must be a number; it is ignored");
	return TW_NO_LOG_LEVEL;
}

static void parse_event(TsdlParser *parser, const Body *body)
{
	TsdlBlock *event = body->block;
	event->log_level = TW_NO_LOG_LEVEL;
	for (TsdlAttribute attribute; next_attribute(parser, body, &attribute);) {
		if (tsdl_key_is(&attribute, "name")) {
			event->name = tsdl_text(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "id")) {
			event->id = tsdl_unsigned(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "stream_id")) {
			event->stream_id = tsdl_unsigned(parser, &attribute);
			event->has_stream_id = true;
		} else if (tsdl_key_is(&attribute, "loglevel")) {
			event->log_level = read_log_level(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "model.emf.uri")) {
			event->model_uri = tsdl_text(parser, &attribute);
		} else {
			tsdl_ignore_attribute(parser, &attribute);
		}
	}
	if (!event->name) {
		ctf_violation(parser->builder, event->line, "the event has no 'name'");
		event->name = ctf_arena_printf(parser->builder->metadata->arena, "event_%" PRIu64, event->id);
	}
	if (!ctf_failed(parser->builder))
		g_ptr_array_add(parser->document->events, event);
}

static void add_clock(TsdlParser *parser, CtfClock *clock, CtfLine line)
{
	if (!clock->name) {
		ctf_violation(parser->builder, line, "the clock has no 'name'");
		clock->name = TSDL_DEFAULT_CLOCK_NAME;
	}
	if (ctf_failed(parser->builder))
		return;
	TsdlClock *named = CTF_ARENA_NEW(parser->document->arena, TsdlClock, 1);
	*named = (TsdlClock){ .key = ctf_name(parser->document->clock_names, clock->name), .clock = clock };
	if (ctf_names_add(&parser->builder->names, &named->key))
		ctf_violation(parser->builder, line, "clock '%.200s' is declared again; the first is used",
		              clock->name);
	else
		g_ptr_array_add(parser->document->clocks, clock);
}

static void parse_clock(TsdlParser *parser, const Body *body)
{
	CtfClock *clock = CTF_ARENA_NEW(parser->builder->metadata->arena, CtfClock, 1);
	clock->frequency = TSDL_DEFAULT_FREQUENCY;
	uint64_t offset = 0;
	bool is_offset_negative = false;
	for (TsdlAttribute attribute; next_attribute(parser, body, &attribute);) {
		if (tsdl_key_is(&attribute, "name")) {
			clock->name = tsdl_text(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "uuid")) {
			clock->uuid = read_uuid(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "freq")) {
			clock->frequency = tsdl_unsigned(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "precision")) {
			clock->uncertainty_cycles = tsdl_unsigned(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "offset_s")) {
			clock->offset_seconds = tsdl_signed(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "offset")) {
			is_offset_negative = attribute.value.is_negative;
			attribute.value.is_negative = false;
			offset = tsdl_unsigned(parser, &attribute);
		} else if (tsdl_key_is(&attribute, "absolute")) {
			clock->counts_from_epoch = tsdl_boolean(parser, &attribute);
		} else if (!tsdl_key_is(&attribute, "description")) {
			tsdl_ignore_attribute(parser, &attribute);
		}
	}
	if (clock->frequency == 0) {
		ctf_violation(parser->builder, body->block->line, "the clock's 'freq' is 0; 1 GHz is used");
		clock->frequency = TSDL_DEFAULT_FREQUENCY;
	}
	if (!ctf_clock_shift(clock, is_offset_negative, offset))
		ctf_fail(parser->builder, body->block->line, "the clock's offset does not fit in 64 bits of seconds");
	add_clock(parser, clock, body->block->line);
}

static TwValue read_env_value(TsdlParser *parser, const TsdlAttribute *attribute)
{
	const TsdlValue *value = &attribute->value;
	if (value->kind != TSDL_VALUE_NUMBER)
		return tw_value_string(tsdl_text(parser, attribute));
	if (!value->is_negative && value->magnitude > INT64_MAX)
		return tw_value_unsigned(value->magnitude);
	return tw_value_signed(tsdl_signed(parser, attribute));
}

static void parse_env(TsdlParser *parser, const Body *body)
{
	GArray *env = parser->builder->metadata->env;
	for (TsdlAttribute attribute; next_attribute(parser, body, &attribute);) {
		tsdl_count_declaration(parser);
		const TwEnvEntry entry = { tsdl_keep(parser, attribute.key), read_env_value(parser, &attribute) };
		TwValue *earlier = tsdl_env_value(parser->document, entry.name);
		if (earlier) {
			*earlier = entry.value;
			continue;
		}
		TsdlEnvEntry *named = CTF_ARENA_NEW(parser->document->arena, TsdlEnvEntry, 1);
		*named =
			(TsdlEnvEntry){ .key = ctf_name(parser->document->env_names, entry.name), .index = env->len };
		ctf_names_add(&parser->builder->names, &named->key);
		g_array_append_val(env, entry);
	}
}

static void parse_callsite(TsdlParser *parser, const Body *body)
{
	TsdlCallsite *callsite = CTF_ARENA_NEW(parser->document->arena, TsdlCallsite, 1);
	for (TsdlAttribute attribute; next_attribute(parser, body, &attribute);) {
		if (tsdl_key_is(&attribute, "name"))
			callsite->key = ctf_name(parser->document->callsite_names, tsdl_text(parser, &attribute));
		else if (tsdl_key_is(&attribute, "func"))
			callsite->function = tsdl_text(parser, &attribute);
		else if (tsdl_key_is(&attribute, "file"))
			callsite->file = tsdl_text(parser, &attribute);
		else if (tsdl_key_is(&attribute, "line"))
			callsite->line = tsdl_unsigned(parser, &attribute);
		else if (!tsdl_key_is(&attribute, "ip"))
			tsdl_ignore_attribute(parser, &attribute);
	}
	if (!callsite->key.text)
		ctf_violation(parser->builder, body->block->line, "the callsite has no 'name'");
	else if (!ctf_failed(parser->builder))
		ctf_names_add(&parser->builder->names, &callsite->key);
}

static const struct {
	const char *keyword;
	void (*parse)(TsdlParser *parser, const Body *body);
} block_kinds[] = {
	{ "event", parse_event }, { "stream", parse_stream }, { "trace", parse_trace },
	{ "clock", parse_clock }, { "env", parse_env },       { "callsite", parse_callsite },
};

bool tsdl_accept_block(TsdlParser *parser)
{
	size_t kind = 0;
	while (kind < G_N_ELEMENTS(block_kinds) && !tsdl_at(parser, block_kinds[kind].keyword))
		kind++;
	if (kind == G_N_ELEMENTS(block_kinds))
		return false;
	tsdl_count_declaration(parser);
	const Body body = { block_kinds[kind].keyword, CTF_ARENA_NEW(parser->document->arena, TsdlBlock, 1) };
	body.block->line = parser->token.line;
	TsdlScope scope = { .outer = parser->scope };
	parser->scope = &scope;
	tsdl_advance(parser);
	tsdl_expect(parser, "{");
	block_kinds[kind].parse(parser, &body);
	parser->scope = scope.outer;

	const CtfLine last_line = parser->token.line;
	tsdl_advance(parser);
	if (!tsdl_at(parser, ";"))
		ctf_violation(parser->builder, last_line, "';' is missing after the %s block", body.keyword);
	return true;
}
