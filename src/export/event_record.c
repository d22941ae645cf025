/* Events for programs: JSON lines, and CSV with the same parts. */
#include "export/event_writer.h"

#include "export/csv.h"
#include "export/field_json.h"
#include "export/json.h"
#include "export/number.h"
#include "trace/fields.h"
#include "trace/stream.h"

typedef void (*SpellHeading)(TwOutput *output, const TwEventType *type);

/* What is the same in all events of a type that have a CPU, or in all that have none. */
typedef struct {
	TwPhrase heading; /* What stands between the time and the CPU. Empty until such an event has come. */
	/* One for each member of each context, with the comma before it. Empty if the member is left out. */
	TwPhrase *context_keys;
	TwScope first_scope; /* That must be decoded. */
} TypeRecord;

typedef struct {
	TwEventWriter base;
	TwOutput *output;
	TwOutput *cell; /* JSON on its way into a CSV cell. */
	TwFields *fields;
	TwNames *names;
	SpellHeading spell_heading;
	GStringChunk *phrases;
	GArray *types; /* Of TypeRecord, two to an event type. */
} RecordWriter;

static void write_time(TwOutput *output, const TwEvent *event, const char *if_missing)
{
	TwTime time = 0;
	if (tw_event_time(event, &time))
		tw_output_signed(output, time);
	else
		tw_output_string(output, if_missing);
}

static void write_cpu(TwOutput *output, const TwEvent *event, const char *if_missing)
{
	const uint32_t cpu = tw_event_cpu_number(event);
	if (cpu != TW_NO_CPU)
		tw_output_unsigned(output, cpu);
	else
		tw_output_string(output, if_missing);
}

/* What a packet's context holds besides the format's bookkeeping and the CPU, which has its own key. */
static bool is_news(const TwFieldType *packet_member, bool has_cpu)
{
	return !packet_member->is_internal && !(has_cpu && strcmp(packet_member->name, "cpu_id") == 0);
}

/* The contexts, and what goes before a name that an earlier one has already used. */
static const struct {
	TwScope scope;
	const char *qualifier;
} contexts[] = {
	{ TW_SCOPE_COMMON_CONTEXT, "" },
	{ TW_SCOPE_SPECIFIC_CONTEXT, "specific." },
	{ TW_SCOPE_PACKET_CONTEXT, "packet." },
};

static bool is_taken(const TwEventType *type, size_t context, const char *name)
{
	for (size_t earlier = 0; earlier < context; earlier++) {
		const TwFieldType *scope = type->scopes[contexts[earlier].scope];
		if (scope && tw_field_type_find(scope, name))
			return true;
	}
	return false;
}

static TwPhrase spell_context_key(RecordWriter *writer, const char *separator, const char *qualifier,
                                  const char *name)
{
	g_autofree char *qualified = g_strconcat(qualifier, name, NULL);
	tw_output_string(writer->cell, separator);
	tw_json_key(writer->cell, qualified);
	return tw_output_take_phrase(writer->cell, writer->phrases);
}

G_NO_INLINE static TypeRecord spell_type(RecordWriter *writer, const TwEventType *type, bool has_cpu)
{
	writer->spell_heading(writer->cell, type);
	TypeRecord record = { .heading = tw_output_take_phrase(writer->cell, writer->phrases),
		                  .first_scope = TW_SCOPE_COMMON_CONTEXT };
	GArray *keys = g_array_new(false, false, sizeof(TwPhrase));
	const char *separator = "";
	for (size_t i = 0; i < G_N_ELEMENTS(contexts); i++) {
		const TwFieldType *context = type->scopes[contexts[i].scope];
		for (size_t m = 0; context && m < context->child_count; m++) {
			const TwFieldType *member = context->children[m];
			TwPhrase key = { NULL, 0 };
			if (contexts[i].scope != TW_SCOPE_PACKET_CONTEXT || is_news(member, has_cpu)) {
				const char *qualifier = is_taken(type, i, member->name) ? contexts[i].qualifier : "";
				key = spell_context_key(writer, separator, qualifier, member->name);
				record.first_scope = MIN(record.first_scope, contexts[i].scope);
				separator = ", ";
			}
			g_array_append_val(keys, key);
		}
	}
	record.context_keys = (TwPhrase *)g_array_free(keys, false);
	return record;
}

/* Decodes the event, and returns what it shares with others of its type. */
static const TypeRecord *prepare(RecordWriter *writer, const TwEvent *event)
{
	const TwEventType *type = event->record->type;
	const bool has_cpu = tw_event_cpu_number(event) != TW_NO_CPU;
	const guint index = 2 * type->index + has_cpu;
	if (index >= writer->types->len)
		g_array_set_size(writer->types, index + 1);
	TypeRecord *record = &g_array_index(writer->types, TypeRecord, index);
	if (record->heading.length == 0)
		*record = spell_type(writer, type, has_cpu);
	tw_fields_decode(writer->fields, event, record->first_scope);
	return record;
}

/* One object with the members of every context. */
static void write_context(RecordWriter *writer, TwOutput *output, const TypeRecord *record)
{
	const TwPhrase *key = record->context_keys;
	tw_output_char(output, '{');
	for (size_t i = 0; i < G_N_ELEMENTS(contexts); i++) {
		const TwField *root = tw_fields_scope(writer->fields, contexts[i].scope);
		if (!root)
			continue;
		for (const TwField *member = root + 1; member < root + root->span; member += member->span, key++) {
			if (key->length == 0)
				continue;
			tw_output_phrase(output, *key);
			tw_json_field(output, writer->names, member);
		}
	}
	tw_output_char(output, '}');
}

static void write_payload(RecordWriter *writer, TwOutput *output)
{
	const TwField *payload = tw_fields_scope(writer->fields, TW_SCOPE_PAYLOAD);
	if (payload)
		tw_json_field(output, writer->names, payload);
	else
		tw_output_string(output, "{}");
}

static void spell_json_heading(TwOutput *output, const TwEventType *type)
{
	tw_output_string(output, ", \"trace\": ");
	tw_json_string(output, tw_bytes_of(tw_trace_name(type->trace)));
	tw_output_string(output, ", \"name\": ");
	tw_json_string(output, tw_bytes_of(type->name));
	tw_output_string(output, ", \"cpu\": ");
}

static void write_json(TwEventWriter *base, const TwEvent *event)
{
	RecordWriter *writer = (RecordWriter *)base;
	TwOutput *output = writer->output;
	const TypeRecord *record = prepare(writer, event);
	tw_output_string(output, "{\"time_ns\": ");
	write_time(output, event, "null");
	tw_output_phrase(output, record->heading);
	write_cpu(output, event, "null");
	tw_output_string(output, ", \"context\": ");
	write_context(writer, output, record);
	tw_output_string(output, ", \"fields\": ");
	write_payload(writer, output);
	tw_output_string(output, "}\n");
}

static void emit_cell(RecordWriter *writer)
{
	tw_output_char(writer->output, ',');
	tw_csv_text(writer->output, tw_output_contents(writer->cell));
	tw_output_clear(writer->cell);
}

static void spell_csv_heading(TwOutput *output, const TwEventType *type)
{
	tw_output_char(output, ',');
	tw_csv_text(output, tw_bytes_of(tw_trace_name(type->trace)));
	tw_output_char(output, ',');
	tw_csv_text(output, tw_bytes_of(type->name));
	tw_output_char(output, ',');
}

static void write_csv(TwEventWriter *base, const TwEvent *event)
{
	RecordWriter *writer = (RecordWriter *)base;
	TwOutput *output = writer->output;
	const TypeRecord *record = prepare(writer, event);
	write_time(output, event, "");
	tw_output_phrase(output, record->heading);
	write_cpu(output, event, "");
	write_context(writer, writer->cell, record);
	emit_cell(writer);
	write_payload(writer, writer->cell);
	emit_cell(writer);
	tw_output_string(output, TW_CSV_LINE_END);
}

static void forget(TwEventWriter *base)
{
	RecordWriter *writer = (RecordWriter *)base;
	for (size_t i = 0; i < writer->types->len; i++)
		g_free(g_array_index(writer->types, TypeRecord, i).context_keys);
	g_array_set_size(writer->types, 0);
	g_string_chunk_clear(writer->phrases);
	tw_names_forget(writer->names);
}

static void free_writer(TwEventWriter *base)
{
	RecordWriter *writer = (RecordWriter *)base;
	forget(base);
	g_array_unref(writer->types);
	g_string_chunk_free(writer->phrases);
	tw_output_free(writer->cell);
	tw_fields_free(writer->fields);
	tw_names_free(writer->names);
	g_free(writer);
}

static TwEventWriter *writer_new(TwOutput *output, TwEventWriter operations, SpellHeading spell_heading)
{
	RecordWriter *writer = g_new(RecordWriter, 1);
	*writer = (RecordWriter){
		.base = operations,
		.output = output,
		.cell = tw_output_new_in_memory(output->audience),
		.fields = tw_fields_new(),
		.names = tw_json_names_new(output->audience),
		.spell_heading = spell_heading,
		.phrases = g_string_chunk_new(4096),
		.types = g_array_new(false, true, sizeof(TypeRecord)),
	};
	return &writer->base;
}

TwEventWriter *tw_json_writer_new(TwOutput *output)
{
	return writer_new(output, (TwEventWriter){ write_json, forget, free_writer }, spell_json_heading);
}

TwEventWriter *tw_csv_writer_new(TwOutput *output)
{
	tw_output_string(output, "time_ns,trace,name,cpu,context,fields" TW_CSV_LINE_END);
	return writer_new(output, (TwEventWriter){ write_csv, forget, free_writer }, spell_csv_heading);
}
