/* Events as Babeltrace 2.1 prints them. What is constant for an event type or a packet is spelled once. */
#include "export/event_writer.h"

#include "base/value.h"
#include "export/escape.h"
#include "export/field_text.h"
#include "export/number.h"
#include "trace/fields.h"
#include "trace/trace.h"

typedef struct {
	TwPhrase heading; /* "host:process:(7) name: "; empty until such an event has come. */
	const TwPhrase *members[TW_SCOPE_COUNT]; /* NULL for a scope that is not shown. */
} TypeText;

/* The context of the packet that a stream is in. */
typedef struct {
	const TwFieldType *type;
	TwStreamPosition chunk_base; /* Of the chunk that it was decoded for. */
	TwOutput *text;
} PacketText;

typedef struct {
	TwEventWriter base;
	TwOutput *output;
	TwFields *fields;
	TwNames *names;
	GStringChunk *headings;
	GArray *types;   /* Of TypeText, by the event type's index. */
	GArray *packets; /* Of PacketText, by the stream's index. */
	TwTextStyle style;
	bool has_previous;
	TwTime previous_time;
	uint64_t previous_cycles;
} TextWriter;

/* A scope that was declared empty is shown; one that has only internal members is not. */
static bool is_shown(const TwFieldType *scope)
{
	if (!scope)
		return false;
	for (size_t i = 0; i < scope->child_count; i++)
		if (!scope->children[i]->is_internal)
			return true;
	return scope->child_count == 0;
}

static void write_origin(TwOutput *output, const TwTrace *trace)
{
	const char *separator = "";
	const char *const texts[] = { tw_trace_env_string(trace, "hostname"),
		                          tw_trace_env_string(trace, "procname") };
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
		if (!texts[i])
			continue;
		tw_output_string(output, separator);
		tw_output_bare(output, tw_bytes_of(texts[i]));
		separator = ":";
	}
	const TwValue *process = tw_trace_env(trace, "vpid");
	if (process && tw_value_is_integer(process)) {
		tw_output_string(output, separator);
		tw_output_char(output, '(');
		tw_output_signed(output, process->signed_int);
		tw_output_string(output, ") ");
	} else if (*separator) {
		tw_output_char(output, ' ');
	}
}

G_NO_INLINE static void spell_type(TextWriter *writer, const TwEventType *type, TypeText *text)
{
	g_autoptr(TwOutput) heading = tw_output_new_in_memory(writer->output->audience);
	write_origin(heading, type->trace);
	tw_output_bare(heading, tw_bytes_of(type->name));
	tw_output_string(heading, ": ");
	text->heading = tw_output_take_phrase(heading, writer->headings);
	for (size_t scope = 0; scope < TW_SCOPE_COUNT; scope++)
		if (is_shown(type->scopes[scope]))
			text->members[scope] = tw_names_of_members(writer->names, type->scopes[scope]);
}

static const TypeText *type_text(TextWriter *writer, const TwEventType *type)
{
	if (type->index >= writer->types->len)
		g_array_set_size(writer->types, type->index + 1);
	TypeText *text = &g_array_index(writer->types, TypeText, type->index);
	if (text->heading.length == 0)
		spell_type(writer, type, text);
	return text;
}

static TwPhrase packet_text(TextWriter *writer, const TwEvent *event)
{
	const TwChunk *chunk = event->chunk;
	const uint32_t stream = chunk->stream->index;
	if (stream >= writer->packets->len)
		g_array_set_size(writer->packets, stream + 1);
	PacketText *packet = &g_array_index(writer->packets, PacketText, stream);
	const TwFieldType *type = event->record->type->scopes[TW_SCOPE_PACKET_CONTEXT];
	if (packet->type == type && packet->chunk_base == chunk->base && chunk->packet.length > 0)
		return tw_output_as_phrase(packet->text);

	if (!packet->text)
		packet->text = tw_output_new_in_memory(writer->output->audience);
	packet->type = type;
	packet->chunk_base = chunk->base;
	tw_output_clear(packet->text);
	tw_fields_decode(writer->fields, event, TW_SCOPE_PACKET_CONTEXT);
	const TwField *context = tw_fields_scope(writer->fields, TW_SCOPE_PACKET_CONTEXT);
	if (context)
		tw_text_field(packet->text, writer->names, context);
	return tw_output_as_phrase(packet->text);
}

static void write_seconds(TwOutput *output, uint64_t nanoseconds)
{
	char *point = tw_output_reserve(output, TW_DIGITS_ROOM);
	if (G_LIKELY(nanoseconds < TW_SECOND))
		*point++ = '0';
	else
		point = tw_put_decimal(point, nanoseconds / TW_SECOND);
	output->next = tw_put_nanoseconds(point, (uint32_t)(nanoseconds % TW_SECOND));
}

/* Babeltrace cannot go back in time. Where we do, in reverse or with a clock that steps, the sign is minus.
 */
static void write_delta(const TextWriter *writer, TwTime time, bool in_cycles, uint64_t cycles)
{
	TwOutput *output = writer->output;
	if (!writer->has_previous) {
		tw_output_string(output, in_cycles ? "(+????????????" : "(+?.?????????");
	} else {
		const bool backwards = time < writer->previous_time;
		const uint64_t step =
			in_cycles ? cycles - writer->previous_cycles : (uint64_t)time - (uint64_t)writer->previous_time;
		tw_output_bytes(output, (TwBytes){ backwards ? "(-" : "(+", 2 });
		if (in_cycles)
			tw_output_padded(output, backwards ? -step : step, 12);
		else
			write_seconds(output, backwards ? -step : step);
	}
	tw_output_string(output, ") ");
}

static void write_time(TextWriter *writer, const TwEvent *event)
{
	TwTime time = 0;
	if (!tw_event_time(event, &time))
		return;
	uint64_t cycles = 0;
	const bool in_cycles = writer->style.in_cycles && tw_event_cycles(event, &cycles);
	tw_output_char(writer->output, '[');
	if (in_cycles)
		tw_output_padded(writer->output, cycles, 20);
	else
		tw_output_time(writer->output, &writer->style.times, time);
	tw_output_string(writer->output, "] ");
	if (writer->style.with_delta)
		write_delta(writer, time, in_cycles, cycles);
	writer->has_previous = true;
	writer->previous_time = time;
	writer->previous_cycles = cycles;
}

static void write_event(TwEventWriter *base, const TwEvent *event)
{
	TextWriter *writer = (TextWriter *)base;
	TwOutput *output = writer->output;
	const TypeText *type = type_text(writer, event->record->type);
	write_time(writer, event);
	tw_output_phrase(output, type->heading);

	bool follows_scope = type->members[TW_SCOPE_PACKET_CONTEXT] != NULL;
	if (follows_scope)
		tw_output_phrase(output, packet_text(writer, event));
	tw_fields_decode(writer->fields, event, TW_SCOPE_COMMON_CONTEXT);
	for (TwScope scope = TW_SCOPE_COMMON_CONTEXT; scope <= TW_SCOPE_PAYLOAD; scope++) {
		const TwField *root = type->members[scope] ? tw_fields_scope(writer->fields, scope) : NULL;
		if (!root)
			continue;
		if (follows_scope)
			tw_output_string(output, ", ");
		tw_text_structure(output, writer->names, root, type->members[scope]);
		follows_scope = true;
	}
	tw_output_char(output, '\n');
}

static void forget(TwEventWriter *base)
{
	TextWriter *writer = (TextWriter *)base;
	for (size_t i = 0; i < writer->packets->len; i++)
		tw_output_free(g_array_index(writer->packets, PacketText, i).text);
	g_array_set_size(writer->packets, 0);
	g_array_set_size(writer->types, 0);
	g_string_chunk_clear(writer->headings);
	tw_names_forget(writer->names);
}

static void free_writer(TwEventWriter *base)
{
	TextWriter *writer = (TextWriter *)base;
	forget(base);
	g_string_chunk_free(writer->headings);
	g_array_unref(writer->types);
	g_array_unref(writer->packets);
	tw_names_free(writer->names);
	tw_fields_free(writer->fields);
	g_free(writer);
}

TwEventWriter *tw_text_writer_new(TwOutput *output, TwTextStyle style)
{
	TextWriter *writer = g_new(TextWriter, 1);
	*writer = (TextWriter){
		.base = { write_event, forget, free_writer },
		.output = output,
		.fields = tw_fields_new(),
		.names = tw_text_names_new(output->audience),
		.headings = g_string_chunk_new(4096),
		.types = g_array_new(false, true, sizeof(TypeText)),
		.packets = g_array_new(false, true, sizeof(PacketText)),
		.style = style,
	};
	return &writer->base;
}
