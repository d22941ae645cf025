#include "ctf/decode/schema.h"

#include <stdlib.h>

#include "ctf/decode/bytewise.h"

enum {
	/* An array by id may be this many times larger than the classes need. */
	DIRECT_ID_SPARSENESS = 64,
	/* The fields of a fixed-size event go uncounted, so it must have few. */
	MOST_FIXED_FIELDS = 4096,
};

/* What some fields and their descendants have among them. */
typedef struct {
	bool byte_orders[2];
	unsigned timestamp_bits;
	CtfSlot lowest_slot, highest_slot;
	CtfSlot lowest_source; /* Of those beyond the packet's slots. */
} Survey;

static Survey empty_survey(void)
{
	return (Survey){ .lowest_slot = CTF_NO_SLOT, .lowest_source = CTF_NO_SLOT };
}

static void survey_field(Survey *survey, const CtfField *field, const CtfMetadata *metadata)
{
	if (!field)
		return;
	if (field->layout == CTF_FIXED)
		survey->byte_orders[field->big_endian] = true;
	if (field->roles & CTF_ROLE_BIT(CTF_ROLE_TIMESTAMP)) {
		const unsigned bits = field->layout == CTF_FIXED ? field->type.bits : 7;
		survey->timestamp_bits = survey->timestamp_bits ? MIN(survey->timestamp_bits, bits) : bits;
	}
	if (field->slot != CTF_NO_SLOT) {
		survey->lowest_slot = MIN(survey->lowest_slot, field->slot);
		survey->highest_slot = MAX(survey->highest_slot, field->slot);
	}
	const bool depends = field->layout == CTF_DYNAMIC_BYTES || field->layout > CTF_STATIC_ARRAY;
	if (depends && field->source_slot >= metadata->packet_slot_count)
		survey->lowest_source = MIN(survey->lowest_source, field->source_slot);
	for (size_t i = 0; i < field->type.child_count; i++)
		survey_field(survey, ctf_field_child(field, i), metadata);
}

static void survey_bodies(Survey *survey, const CtfStreamClass *stream_class, const CtfMetadata *metadata)
{
	survey_field(survey, stream_class->common_context, metadata);
	for (guint i = 0; i < stream_class->event_classes->len; i++) {
		const CtfEventClass *event_class = g_ptr_array_index(stream_class->event_classes, i);
		survey_field(survey, ctf_event_class_scope(event_class, TW_SCOPE_SPECIFIC_CONTEXT), metadata);
		survey_field(survey, ctf_event_class_scope(event_class, TW_SCOPE_PAYLOAD), metadata);
	}
}

static bool mixes_byte_orders(const CtfMetadata *metadata)
{
	Survey all = empty_survey();
	survey_field(&all, metadata->packet_header, metadata);
	for (guint i = 0; i < metadata->stream_classes->len; i++) {
		const CtfStreamClass *stream_class = g_ptr_array_index(metadata->stream_classes, i);
		survey_field(&all, stream_class->packet_context, metadata);
		survey_field(&all, stream_class->event_header, metadata);
		survey_bodies(&all, stream_class, metadata);
	}
	return all.byte_orders[0] && all.byte_orders[1];
}

static CtfPlan compile_scope(const CtfSchema *schema, const CtfField *root)
{
	return ctf_plan_compile(&root, 1, schema->mixed_byte_orders);
}

static CtfEventPlan compile_event(const CtfSchema *schema, const CtfEventClass *event_class)
{
	const CtfField *const body[] = {
		ctf_event_class_scope(event_class, TW_SCOPE_COMMON_CONTEXT),
		ctf_event_class_scope(event_class, TW_SCOPE_SPECIFIC_CONTEXT),
		ctf_event_class_scope(event_class, TW_SCOPE_PAYLOAD),
	};
	const CtfPlan plan = ctf_plan_compile(body, G_N_ELEMENTS(body), schema->mixed_byte_orders);
	return (CtfEventPlan){
		.event_class = event_class,
		.alignment = plan.ops[0].alignment,
		.bits = (uint32_t)plan.ops[0].skip,
		.is_fixed = plan.ops[0].code == CTF_OP_END && plan.ops[0].skip <= UINT32_MAX &&
		            plan.fields <= MOST_FIXED_FIELDS,
		.is_bytewise = ctf_plan_is_bytewise(&plan),
		.plan = plan,
	};
}

static void compile_events(const CtfSchema *schema, CtfStreamPlan *stream)
{
	const GPtrArray *classes = stream->stream_class->event_classes;
	stream->event_count = classes->len;
	stream->events = g_new(CtfEventPlan, classes->len);
	for (guint i = 0; i < classes->len; i++) {
		stream->events[i] = compile_event(schema, g_ptr_array_index(classes, i));
		const uint64_t id = stream->events[i].event_class->id;
		if (id < (uint64_t)classes->len * DIRECT_ID_SPARSENESS)
			stream->direct_ids = id + 1;
	}
	stream->events_by_id = g_new0(const CtfEventPlan *, stream->direct_ids);
	for (guint i = 0; i < classes->len && stream->events[i].event_class->id < stream->direct_ids; i++)
		stream->events_by_id[stream->events[i].event_class->id] = &stream->events[i];
}

static void compile_strides(CtfStreamPlan *stream)
{
	const CtfShortHeader *form = &stream->short_header;
	stream->stride_count = form->highest_id < stream->direct_ids ? form->highest_id + 1 : stream->direct_ids;
	stream->strides = g_new0(CtfStride, stream->stride_count);
	for (size_t id = 0; id < stream->stride_count; id++) {
		const CtfEventPlan *event = stream->events_by_id[id];
		if (!event || !event->is_fixed || event->alignment > form->alignment)
			continue;
		const CtfBit bits = ctf_align(form->bits, event->alignment) + event->bits;
		if (bits <= UINT32_MAX)
			stream->strides[id] = (CtfStride){ &event->event_class->type, (uint32_t)bits,
				                               (uint32_t)(ctf_align(bits, form->alignment) / 8) };
	}
}

static void compile_stream(const CtfSchema *schema, CtfStreamPlan *stream)
{
	const CtfStreamClass *stream_class = stream->stream_class;
	stream->packet_context = compile_scope(schema, stream_class->packet_context);
	stream->event_header = compile_scope(schema, stream_class->event_header);
	stream->has_short_header = ctf_short_header_find(&stream->short_header, stream_class->event_header);

	Survey header = empty_survey();
	Survey bodies = empty_survey();
	survey_field(&header, stream_class->event_header, schema->metadata);
	survey_bodies(&bodies, stream_class, schema->metadata);
	stream->timestamp_bits = header.timestamp_bits;
	stream->body_needs_header =
		header.lowest_slot != CTF_NO_SLOT && bodies.lowest_source <= header.highest_slot;
	compile_events(schema, stream);
	if (stream->has_short_header)
		compile_strides(stream);
}

CtfSchema *ctf_schema_new(CtfMetadata *metadata, const char *path)
{
	CtfSchema *schema = g_new0(CtfSchema, 1);
	schema->metadata = metadata;
	schema->mixed_byte_orders = mixes_byte_orders(metadata);
	schema->packet_header = compile_scope(schema, metadata->packet_header);
	schema->stream_count = metadata->stream_classes->len;
	schema->streams = g_new0(CtfStreamPlan, schema->stream_count);
	const CtfClock *reported = NULL;
	for (size_t i = 0; i < schema->stream_count; i++) {
		CtfStreamPlan *stream = &schema->streams[i];
		stream->stream_class = g_ptr_array_index(metadata->stream_classes, i);
		compile_stream(schema, stream);
		const CtfClock *clock = stream->stream_class->clock;
		if (!clock || ctf_timebase_init(&stream->timebase, clock) || clock == reported)
			continue;
		reported = clock;
		g_ptr_array_add(metadata->notices,
		                tw_notice_new(TW_NOTICE_REMARK, path, TW_NO_OFFSET,
		                              "the offset of clock `%s`, %" G_GINT64_FORMAT
		                              " s, lies outside the years 1677 to 2262; times are shown without it",
		                              clock->name, clock->offset_seconds));
	}
	return schema;
}

void ctf_schema_free(CtfSchema *schema)
{
	if (!schema)
		return;
	for (size_t i = 0; i < schema->stream_count; i++) {
		CtfStreamPlan *stream = &schema->streams[i];
		for (size_t e = 0; e < stream->event_count; e++)
			ctf_plan_clear(&stream->events[e].plan);
		ctf_plan_clear(&stream->packet_context);
		ctf_plan_clear(&stream->event_header);
		g_free(stream->events);
		g_free(stream->events_by_id);
		g_free(stream->strides);
	}
	g_free(schema->streams);
	ctf_plan_clear(&schema->packet_header);
	ctf_metadata_free(schema->metadata);
	g_free(schema);
}

static int compare_stream(gconstpointer id, gconstpointer stream)
{
	return ctf_compare_numbers(*(const uint64_t *)id, ((const CtfStreamPlan *)stream)->stream_class->id);
}

static int compare_event(gconstpointer id, gconstpointer event)
{
	return ctf_compare_numbers(*(const uint64_t *)id, ((const CtfEventPlan *)event)->event_class->id);
}

const CtfStreamPlan *ctf_schema_stream(const CtfSchema *schema, uint64_t id)
{
	if (!schema->streams)
		return NULL;
	return bsearch(&id, schema->streams, schema->stream_count, sizeof *schema->streams, compare_stream);
}

const CtfEventPlan *ctf_stream_plan_search(const CtfStreamPlan *stream, uint64_t id)
{
	if (!stream->events)
		return NULL;
	return bsearch(&id, stream->events, stream->event_count, sizeof *stream->events, compare_event);
}
