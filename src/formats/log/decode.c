/* An entry's fields. Only here is a shipped format's pattern matched. */
#include "base/value.h"
#include "formats/log/bytes.h"
#include "formats/log/log.h"
#include "trace/fields.h"

typedef struct {
	const LogTrace *log;
	TwFields *fields;
	TwValue *values; /* By slot. */
	uint32_t bits;   /* Of the whole entry. */
	GString *scratch;
	GString *extra; /* The JSON that no field holds; NULL until there is some. */
} Decoder;

static TwBytes keep(const Decoder *decoder, const GString *text)
{
	return tw_fields_keep(decoder->fields, tw_bytes_of_string(text));
}

static TwValue convert(TwBytes text, TwFieldKind kind)
{
	if (kind == TW_FIELD_INTEGER || kind == TW_FIELD_FLOAT)
		return log_number_parse(text, kind);
	if (kind == TW_FIELD_STRING)
		return tw_value_text(text);
	const bool is_true = tw_bytes_equal(text, tw_bytes_of("true"));
	const bool is_bool = kind == TW_FIELD_BOOL && (is_true || tw_bytes_equal(text, tw_bytes_of("false")));
	return (TwValue){ .kind = is_bool ? TW_VALUE_BOOL : TW_VALUE_NONE, .unsigned_int = is_bool && is_true };
}

static void read_groups(Decoder *decoder, const LogField *scope, const GMatchInfo *match, TwBytes text)
{
	for (guint i = 0; i < scope->members->len; i++) {
		const LogField *field = scope->members->pdata[i];
		TwBytes part;
		if (field->group && log_pattern_group(match, text, field->group, &part))
			decoder->values[field->slot] = convert(part, field->type.kind);
	}
}

static void read_pattern(Decoder *decoder, const LogHead *head)
{
	const LogSchema *schema = &decoder->log->schema;
	g_autoptr(GMatchInfo) match = log_pattern_match(decoder->log->syntax.definition, head->rest);
	TwBytes unmatched = head->rest;
	if (match) {
		read_groups(decoder, schema->context, match, head->rest);
		read_groups(decoder, schema->payload, match, head->rest);
		log_pattern_group(match, head->rest, 0, &unmatched);
		unmatched = log_span(log_skip_blanks(log_end(unmatched), log_end(head->rest)), log_end(head->rest));
	}
	if (decoder->values[LOG_ROLE_MESSAGE].kind == TW_VALUE_NONE)
		decoder->values[LOG_ROLE_MESSAGE] = tw_value_text(unmatched);
	/* A level is a field only if it is none that `loglevel` can give. */
	if (head->stamp.level != LOG_LEVEL_NONE)
		decoder->values[LOG_ROLE_LEVEL] = (TwValue){ .kind = TW_VALUE_NONE };
}

static TwBytes json_text(Decoder *decoder, TwBytes value, bool may_be_bytes)
{
	const TwBytes text = log_json_unquoted(value);
	g_string_truncate(decoder->scratch, 0);
	if (value.data[0] == '"' && memchr(text.data, '\\', text.length))
		log_json_append_string(decoder->scratch, text);
	else if (!may_be_bytes || !log_json_append_bytes(decoder->scratch, value))
		return text;
	return keep(decoder, decoder->scratch);
}

static void add_extra(Decoder *decoder, TwBytes json)
{
	decoder->extra = decoder->extra ? g_string_append_c(decoder->extra, ',') : g_string_new(NULL);
	g_string_append_len(decoder->extra, json.data, (gssize)json.length);
}

/* `field` may be NULL. */
static void read_member(Decoder *decoder, const LogField *field, const LogMember *member)
{
	TwBytes object = member->value;
	if (tw_bytes_equal(object, tw_bytes_of("null")))
		return;
	if (field && field->members && log_json_enter(&object)) {
		for (LogMember inner; log_json_next(&object, &inner);)
			read_member(decoder, log_field_member(field, inner.key), &inner);
		return;
	}
	if (field && decoder->values[field->slot].kind == TW_VALUE_NONE) {
		const TwBytes text = json_text(decoder, member->value, field->slot == LOG_ROLE_MESSAGE);
		decoder->values[field->slot] = convert(text, field->type.kind);
		if (decoder->values[field->slot].kind != TW_VALUE_NONE)
			return;
	}
	add_extra(decoder, log_span(member->key.data - 1, log_end(member->value)));
}

static void read_json(Decoder *decoder, const LogHead *head)
{
	const LogTrace *log = decoder->log;
	TwBytes object = head->rest;
	const LogRoles roles = log_roles_find(log->syntax.definition, head);
	for (LogMember member; log_json_next(&object, &member);) {
		const LogRole role = log_member_role(&roles, &member);
		if (role == LOG_ROLE_NONE)
			read_member(decoder, log_field_member(log->schema.payload, member.key), &member);
		else if (role > LOG_ROLE_LEVEL)
			read_member(decoder, log->schema.roles[role], &member);
	}
	/* A line that was cut short, or that goes on after its object. */
	const char *rest = object.data;
	log_skip_text(&rest, log_end(object), "}");
	rest = log_skip_blanks(rest, log_end(object));
	if (rest < log_end(object))
		add_extra(decoder, log_span(rest, log_end(object)));
	if (decoder->extra) {
		decoder->values[LOG_EXTRA_SLOT] = tw_value_text(keep(decoder, decoder->extra));
		g_string_free(decoder->extra, TRUE);
	}
}

/* Takes a line off `text`. */
static TwBytes take_line(const Decoder *decoder, TwBytes *text)
{
	const char *newline = memchr(text->data, decoder->log->text.newline, text->length);
	const TwBytes line = newline ? log_span(text->data, newline) : *text;
	*text = log_span(log_end(line) + (newline != NULL), log_end(*text));
	return log_line_plain(line, decoder->scratch);
}

static void append_lines(const Decoder *decoder, GString *message, TwBytes text)
{
	while (text.length > 0) {
		const TwBytes line = take_line(decoder, &text);
		if (message->len > 0)
			g_string_append_c(message, '\n');
		g_string_append_len(message, line.data, (gssize)line.length);
	}
}

/* Lines with no time join the message, in the file's order. Blank ones at its ends are dropped. */
static void complete_message(Decoder *decoder, TwBytes before, TwBytes after)
{
	TwValue *value = &decoder->values[LOG_ROLE_MESSAGE];
	if (before.length > 0 || after.length > 0) {
		g_autoptr(GString) message = g_string_new(NULL);
		append_lines(decoder, message, before);
		if (value->kind == TW_VALUE_STRING)
			append_lines(decoder, message, value->bytes);
		append_lines(decoder, message, after);
		*value = tw_value_text(keep(decoder, message));
	}
	while (value->kind == TW_VALUE_STRING && value->bytes.length > 0 &&
	       log_is_among(log_end(value->bytes)[-1], " \t\r\n"))
		value->bytes.length--;
}

static void emit(const Decoder *decoder, const LogField *field)
{
	TwFields *fields = decoder->fields;
	const size_t index = fields->count;
	*tw_fields_add(fields) = (TwField){
		.type = &field->type,
		.value = field->members ? (TwValue){ .kind = TW_VALUE_NONE } : decoder->values[field->slot],
		.child_count = (uint32_t)field->type.child_count,
		.bit_length = decoder->bits,
	};
	if (field->type.kind == TW_FIELD_STRING && fields->fields[index].value.kind == TW_VALUE_NONE)
		fields->fields[index].value.bytes = (TwBytes){ "", 0 };
	for (guint i = 0; field->members && i < field->members->len; i++)
		emit(decoder, field->members->pdata[i]);
	fields->fields[index].span = (uint32_t)(fields->count - index);
}

void log_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields)
{
	const LogTrace *log = log_of(chunk->stream);
	const uint32_t end = tw_record_end(chunk, record);
	const char *data = (const char *)chunk->data;
	TwValue values[LOG_MOST_SLOTS];
	memset(values, 0, log->schema.slot_count * sizeof *values);
	g_autoptr(GString) scratch = g_string_new(NULL);
	Decoder decoder = {
		.log = log, .fields = fields, .values = values, .bits = end - record->start, .scratch = scratch
	};

	TwBytes after = log_span(data + record->body / 8, data + end / 8);
	TwBytes line = take_line(&decoder, &after);
	if (line.data == scratch->str)
		line = keep(&decoder, scratch);
	LogHead head;
	if (!log_head_read(&log->syntax, line, &head))
		values[LOG_ROLE_MESSAGE] = tw_value_text(line); /* A pattern can give up for want of memory. */
	else if (log->syntax.definition->keys)
		read_json(&decoder, &head);
	else
		read_pattern(&decoder, &head);
	complete_message(&decoder, log_span(data + record->start / 8, data + record->body / 8), after);

	if (first <= TW_SCOPE_COMMON_CONTEXT && record->type->scopes[TW_SCOPE_COMMON_CONTEXT]) {
		fields->roots[TW_SCOPE_COMMON_CONTEXT] = fields->count;
		emit(&decoder, log->schema.context);
	}
	fields->roots[TW_SCOPE_PAYLOAD] = fields->count;
	emit(&decoder, log->schema.payload);
}
