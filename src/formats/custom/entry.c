/* Asking the program for one entry, and checking its answer. */
#include "base/value.h"
#include "formats/custom/custom.h"

#define FURTHEST_TIME (INT64_C(1) << 62)

void custom_entry_init(TwEntry *entry, const CustomTrace *trace)
{
	*entry = (TwEntry){
		.trace = trace,
		.values = g_array_new(FALSE, FALSE, sizeof(TwValue)),
		.bytes = g_string_chunk_new(256),
		.cause = g_string_new(NULL),
	};
}

void custom_entry_clear(TwEntry *entry)
{
	g_array_unref(entry->values);
	g_string_chunk_free(entry->bytes);
	g_string_free(entry->cause, TRUE);
}

/* The first cause is kept, since the later ones mostly follow from it. */
G_GNUC_PRINTF(2, 3) static void spoil(TwEntry *entry, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	if (entry->kind != CUSTOM_DAMAGE)
		g_string_vprintf(entry->cause, format, arguments);
	va_end(arguments);
	entry->kind = CUSTOM_DAMAGE;
}

void tw_entry_set_damage(TwEntry *entry, const char *cause)
{
	spoil(entry, "%s", cause && *cause ? cause : "an entry cannot be read");
}

static void become(TwEntry *entry, CustomEntryKind kind)
{
	if (entry->kind == CUSTOM_NOTHING)
		entry->kind = kind;
	else
		spoil(entry, "the format gave two entries at one position");
}

void tw_entry_set_loss(TwEntry *entry, uint64_t count)
{
	become(entry, CUSTOM_LOSS);
	entry->lost = count;
}

void tw_entry_set_event(TwEntry *entry, uint32_t type, TwTime time)
{
	become(entry, CUSTOM_EVENT);
	if (type >= entry->trace->types->len)
		spoil(entry, "unknown event type %u", type);
	else if (time < -FURTHEST_TIME || time > FURTHEST_TIME)
		spoil(entry, "an event has an impossible time");
	else
		entry->type = entry->trace->types->pdata[type];
	entry->time = time;
}

void tw_entry_set_cpu(TwEntry *entry, uint32_t cpu)
{
	entry->cpu = cpu;
}

static void add(TwEntry *entry, TwValue value)
{
	g_array_append_val(entry->values, value);
}

void tw_entry_add_bool(TwEntry *entry, bool value)
{
	add(entry, (TwValue){ .kind = TW_VALUE_BOOL, .unsigned_int = value });
}

void tw_entry_add_signed(TwEntry *entry, int64_t value)
{
	add(entry, tw_value_signed(value));
}

void tw_entry_add_unsigned(TwEntry *entry, uint64_t value)
{
	add(entry, tw_value_unsigned(value));
}

void tw_entry_add_float(TwEntry *entry, double value)
{
	add(entry, (TwValue){ .kind = TW_VALUE_FLOAT, .real = value });
}

static void add_bytes(TwEntry *entry, TwValueKind kind, const char *data, size_t length)
{
	if ((!data && length > 0) || length > G_MAXINT32) {
		spoil(entry, "the format gave a string or a blob that cannot be read");
		return;
	}
	const char *copy = g_string_chunk_insert_len(entry->bytes, data ? data : "", (gssize)length);
	add(entry, (TwValue){ .kind = kind, .bytes = { copy, length } });
}

void tw_entry_add_string(TwEntry *entry, const char *text, size_t most)
{
	add_bytes(entry, TW_VALUE_STRING, text, text ? strnlen(text, MIN(most, (size_t)G_MAXSSIZE)) : most);
}

void tw_entry_add_blob(TwEntry *entry, const void *bytes, size_t length)
{
	add_bytes(entry, TW_VALUE_BLOB, bytes, length);
}

static void check_values(TwEntry *entry)
{
	const TwFieldType *context = &entry->trace->context.type;
	const TwFieldType *payload = &entry->type->payload.type;
	const size_t count = context->child_count + payload->child_count;
	if (entry->values->len != count)
		spoil(entry, "a %s event needs %zu values, and has %u", entry->type->type.name, count,
		      entry->values->len);
	for (size_t i = 0; entry->kind == CUSTOM_EVENT && i < count; i++) {
		const TwFieldType *field =
			i < context->child_count ? context->children[i] : payload->children[i - context->child_count];
		if (g_array_index(entry->values, TwValue, i).kind != custom_field_kind(field))
			spoil(entry, "a %s event has the wrong kind of value for %s", entry->type->type.name,
			      field->name);
	}
}

static TwReadStatus fail(TwEntry *entry, const char *cause)
{
	g_string_assign(entry->cause, cause);
	entry->kind = CUSTOM_DAMAGE;
	return TW_READ_FAILED;
}

TwReadStatus custom_read_entry(CustomStream *stream, uint64_t *position)
{
	CustomTrace *trace = stream->trace;
	TwEntry *entry = &trace->entry;
	entry->kind = CUSTOM_NOTHING;
	entry->cpu = TW_NO_CPU;
	g_array_set_size(entry->values, 0);
	g_string_chunk_clear(entry->bytes);

	uint64_t next = *position;
	g_autoptr(GError) error = NULL;
	const TwReadStatus status =
		trace->format->read(entry, (uint32_t)stream->stream.id, &next, trace->data, &error);
	if (status == TW_READ_END || status == TW_READ_PARTIAL)
		return status;
	if (status != TW_READ_OK)
		return fail(entry, error ? error->message : "the format cannot read on, and does not say why");
	if (next <= *position || next >= TW_POSITION_LIMIT)
		return fail(entry, "the format gave an impossible position for the next entry");
	if (entry->kind == CUSTOM_EVENT)
		check_values(entry);
	else if (entry->kind == CUSTOM_NOTHING && entry->values->len > 0)
		spoil(entry, "the format gave values but no event");
	*position = next;
	return TW_READ_OK;
}

uint64_t custom_find_entry(CustomStream *stream, uint64_t position)
{
	uint64_t found = position;
	const bool is_found =
		position < stream->stream.size &&
		stream->trace->format->find((uint32_t)stream->stream.id, &found, stream->trace->data);
	return is_found && found >= position && found < TW_POSITION_LIMIT ? found : CUSTOM_NOWHERE;
}

uint64_t custom_recover(CustomStream *stream, uint64_t position)
{
	return stream->can_find ? custom_find_entry(stream, (position / CUSTOM_BLOCK + 1) * CUSTOM_BLOCK)
	                        : CUSTOM_NOWHERE;
}
