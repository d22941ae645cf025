/* Events for programs: JSON lines, and CSV with the same parts. */
#include "export/event_writer.h"

#include "export/csv.h"
#include "export/field_json.h"
#include "export/json.h"
#include "export/number.h"
#include "trace/fields.h"

typedef struct {
	TwEventWriter base;
	TwOutput *output;
	TwOutput *cell; /* JSON on its way into a CSV cell. */
	TwFields *fields;
	TwNames *names;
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
	uint32_t cpu = 0;
	if (tw_event_cpu(event, &cpu))
		tw_output_unsigned(output, cpu);
	else
		tw_output_string(output, if_missing);
}

/* What a packet's context holds besides the format's bookkeeping and the CPU, which has its own key. */
static bool is_news(const TwFieldType *packet_member, const TwEvent *event)
{
	uint32_t cpu = 0;
	return !packet_member->is_internal &&
	       !(strcmp(packet_member->name, "cpu_id") == 0 && tw_event_cpu(event, &cpu));
}

static bool packet_has_news(const TwEvent *event)
{
	const TwFieldType *packet = tw_event_type(event)->scopes[TW_SCOPE_PACKET_CONTEXT];
	for (size_t i = 0; packet && i < packet->child_count; i++)
		if (is_news(packet->children[i], event))
			return true;
	return false;
}

static void decode(RecordWriter *writer, const TwEvent *event)
{
	tw_fields_decode(writer->fields, event,
	                 packet_has_news(event) ? TW_SCOPE_PACKET_CONTEXT : TW_SCOPE_COMMON_CONTEXT);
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

/* One object with the members of every context. */
static void write_context(RecordWriter *writer, TwOutput *output, const TwEvent *event)
{
	const char *separator = "";
	tw_output_char(output, '{');
	for (size_t i = 0; i < G_N_ELEMENTS(contexts); i++) {
		const TwField *root = tw_fields_scope(writer->fields, contexts[i].scope);
		if (!root)
			continue;
		const TwBytes *key = tw_names_of_members(writer->names, root->type);
		for (const TwField *member = root + 1; member < root + root->span; member += member->span, key++) {
			if (contexts[i].scope == TW_SCOPE_PACKET_CONTEXT && !is_news(member->type, event))
				continue;
			tw_output_string(output, separator);
			tw_output_char(output, '"');
			if (is_taken(tw_event_type(event), i, member->type->name))
				tw_output_string(output, contexts[i].qualifier);
			tw_output_bytes(output, (TwBytes){ key->data + 1, key->length - 1 });
			tw_json_field(output, writer->names, member);
			separator = ", ";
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

static void write_json(TwEventWriter *base, const TwEvent *event)
{
	RecordWriter *writer = (RecordWriter *)base;
	TwOutput *output = writer->output;
	decode(writer, event);
	tw_output_string(output, "{\"time_ns\": ");
	write_time(output, event, "null");
	tw_output_string(output, ", \"trace\": ");
	tw_json_string(output, tw_bytes_of(tw_trace_name(tw_event_trace(event))));
	tw_output_string(output, ", \"name\": ");
	tw_json_string(output, tw_bytes_of(tw_event_type(event)->name));
	tw_output_string(output, ", \"cpu\": ");
	write_cpu(output, event, "null");
	tw_output_string(output, ", \"context\": ");
	write_context(writer, output, event);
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

static void write_csv(TwEventWriter *base, const TwEvent *event)
{
	RecordWriter *writer = (RecordWriter *)base;
	TwOutput *output = writer->output;
	decode(writer, event);
	write_time(output, event, "");
	tw_output_char(output, ',');
	tw_csv_text(output, tw_bytes_of(tw_trace_name(tw_event_trace(event))));
	tw_output_char(output, ',');
	tw_csv_text(output, tw_bytes_of(tw_event_type(event)->name));
	tw_output_char(output, ',');
	write_cpu(output, event, "");
	write_context(writer, writer->cell, event);
	emit_cell(writer);
	write_payload(writer, writer->cell);
	emit_cell(writer);
	tw_output_string(output, TW_CSV_LINE_END);
}

static void free_writer(TwEventWriter *base)
{
	RecordWriter *writer = (RecordWriter *)base;
	tw_output_free(writer->cell);
	tw_fields_free(writer->fields);
	tw_names_free(writer->names);
	g_free(writer);
}

static TwEventWriter *writer_new(TwOutput *output, TwEventWriter operations)
{
	RecordWriter *writer = g_new(RecordWriter, 1);
	*writer = (RecordWriter){
		.base = operations,
		.output = output,
		.cell = tw_output_new_in_memory(output->reader),
		.fields = tw_fields_new(),
		.names = tw_json_names_new(output->reader),
	};
	return &writer->base;
}

TwEventWriter *tw_json_writer_new(TwOutput *output)
{
	return writer_new(output, (TwEventWriter){ write_json, free_writer });
}

TwEventWriter *tw_csv_writer_new(TwOutput *output)
{
	tw_output_string(output, "time_ns,trace,name,cpu,context,fields" TW_CSV_LINE_END);
	return writer_new(output, (TwEventWriter){ write_csv, free_writer });
}
