/* A whole TSDL text: parses it, saves what it can if the end is damaged, and lowers it to the model. */
#include "ctf/metadata/tsdl/tsdl.h"

#include "ctf/metadata/tsdl/lower.h"
#include "ctf/metadata/tsdl/parser.h"

enum {
	/* What a crash can leave half written: a page, which is also the size of LTTng's metadata packets. */
	TORN_WRITE_BYTES = 4096
};

const char *tsdl_scope_name(TwScope scope)
{
	static const char *const names[TW_SCOPE_COUNT] = {
		"trace.packet.header",  "stream.packet.context", "stream.event.header",
		"stream.event.context", "event.context",         "event.fields",
	};
	return names[scope];
}

TwValue *tsdl_env_value(const TsdlDocument *document, const char *name)
{
	CtfName *found = ctf_names_find(&document->builder->names, ctf_name(document->env_names, name));
	if (!found)
		return NULL;
	const guint index = CTF_NAME_OWNER(found, TsdlEnvEntry, key)->index;
	return &g_array_index(document->builder->metadata->env, TwEnvEntry, index).value;
}

static void check_signature(CtfBuilder *builder, TwBytes text)
{
	g_autofree char *start = g_strndup(text.data, MIN(text.length, 16));
	if (!g_str_has_prefix(start, "/* CTF "))
		return;
	const char *version = start + strlen("/* CTF ");
	if (g_ascii_isdigit(version[0]) && (!g_str_has_prefix(version, "1.8") || g_ascii_isdigit(version[3])))
		ctf_violation(builder, 1, "the first comment gives a version other than CTF 1.8");
}

/* Whether `keyword {` is in the text, which may be too damaged to make tokens. */
static bool has_block(const char *at, const char *end, const char *keyword)
{
	while ((at = memmem(at, (size_t)(end - at), keyword, strlen(keyword)))) {
		at += strlen(keyword);
		while (at < end && g_ascii_isspace(*at))
			at++;
		if (at < end && *at == '{')
			return true;
	}
	return false;
}

/* A mistake in the middle stays an error: reading on would drop the events after it without need. */
static bool is_fault_near_end(const TsdlParser *parser, const TsdlToken *failed_statement)
{
	const char *end = parser->lexer.end;
	if (parser->lexer.met_garbage) {
		const char *rest = parser->lexer.next;
		while (rest < end && *rest == '\0')
			rest++;
		if (end - rest <= TORN_WRITE_BYTES)
			return true;
	}
	const char *after = MIN(failed_statement->text.data + 1, end);
	return !has_block(after, end, "event") && !has_block(after, end, "stream") &&
	       !has_block(after, end, "clock");
}

static void handle_fault(const TsdlParser *parser, const TsdlToken *failed_statement)
{
	const TsdlDocument *document = parser->document;
	CtfMetadataFault *fault = &parser->builder->fault;
	if (fault->code != TW_ERROR_INVALID)
		return;
	const bool lost_only_stream = document->streams->len == 0 && tsdl_token_is(failed_statement, "stream");
	if (document->trace && document->events->len > 0 && !lost_only_stream &&
	    is_fault_near_end(parser, failed_statement)) {
		ctf_tolerate_fault(parser->builder, "only the complete declarations before this are used");
	} else if (parser->declares_old_version) {
		g_autofree char *cause = fault->cause;
		fault->cause = g_strconcat(cause, " (the trace declares a draft version from before CTF 1.8)", NULL);
	}
}

static void parse_statements(TsdlParser *parser)
{
	tsdl_advance(parser);
	TsdlToken statement = parser->token;
	while (parser->token.kind != TSDL_END && !ctf_failed(parser->builder)) {
		statement = parser->token;
		if (tsdl_at_type_declaration(parser))
			tsdl_parse_declaration(parser);
		else if (!tsdl_accept(parser, ";") && !tsdl_accept_block(parser))
			tsdl_fail_expecting(parser, "a block such as 'event', or the definition of a type");
	}
	if (ctf_failed(parser->builder))
		handle_fault(parser, &statement);
}

static void parse_document(TsdlDocument *document, TwBytes text)
{
	g_autoptr(GString) key = g_string_new(NULL);
	g_autoptr(GString) value = g_string_new(NULL);
	g_autoptr(GString) type_name = g_string_new(NULL);
	g_autoptr(GArray) enumerators = g_array_new(FALSE, FALSE, sizeof(TsdlEnumerator));
	TsdlScope root = { 0 };
	TsdlParser parser = {
		.document = document,
		.builder = document->builder,
		.lexer = { .builder = document->builder,
		           .next = text.data,
		           .end = text.data + text.length,
		           .line = 1 },
		.scope = &root,
		.key = key,
		.value = value,
		.type_name = type_name,
		.enumerators = enumerators,
	};
	parse_statements(&parser);
}

static void settle_byte_order(TsdlDocument *document, CtfByteOrder packet_order)
{
	static const char missing[] = "the trace block needs 'byte_order = le;' or 'byte_order = be;'";
	if (!document->trace) {
		ctf_fail(document->builder, 0, "the metadata has no trace block");
	} else if (document->byte_order == CTF_ORDER_UNKNOWN && packet_order == CTF_ORDER_UNKNOWN) {
		ctf_fail(document->builder, document->trace->line, missing);
	} else if (document->byte_order == CTF_ORDER_UNKNOWN) {
		ctf_violation(document->builder, document->trace->line, "%s; that of its packets is used", missing);
		document->byte_order = packet_order;
	}
}

void tsdl_read(CtfBuilder *builder, TwBytes text, CtfByteOrder packet_order)
{
	g_autoptr(CtfArena) arena = ctf_arena_new();
	g_autoptr(GPtrArray) streams = g_ptr_array_new();
	g_autoptr(GPtrArray) events = g_ptr_array_new();
	g_autoptr(GPtrArray) clocks = g_ptr_array_new();
	g_autoptr(GPtrArray) named_types = g_ptr_array_new();
	TsdlDocument document = {
		.builder = builder,
		.arena = arena,
		.streams = streams,
		.events = events,
		.clocks = clocks,
		.named_types = named_types,
	};
	document.env_names = ctf_names_new_space(&builder->names);
	document.clock_names = ctf_names_new_space(&builder->names);
	document.callsite_names = ctf_names_new_space(&builder->names);
	builder->metadata->major_version = 1;

	check_signature(builder, text);
	parse_document(&document, text);
	settle_byte_order(&document, packet_order);
	if (!ctf_failed(builder))
		tsdl_lower(&document);
	/* Many of the names are in the arena that is about to go. */
	g_hash_table_remove_all(builder->names.table);
}
