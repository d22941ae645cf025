/* Ties the blocks together, in whatever order they came: events to streams, streams to clocks. */
#include "ctf/metadata/tsdl/lower.h"

#include <inttypes.h>
#include <string.h>

#include "ctf/metadata/classes.h"

/* LTTng's offset has always been from the epoch, but it does not always say `absolute`. */
static void mark_lttng_clock(const TsdlDocument *document)
{
	const TwValue *tracer = tsdl_env_value(document, "tracer_name");
	CtfName *monotonic = tsdl_find(document, document->clock_names, ctf_name(0, "monotonic"));
	if (monotonic && tracer && tracer->kind == TW_VALUE_STRING &&
	    g_str_has_prefix(tracer->bytes.data, "lttng"))
		CTF_NAME_OWNER(monotonic, TsdlClock, key)->clock->counts_from_epoch = true;
}

/* GstShark gives every trace the same UUIDs, which must not make separate recordings look like one. */
static void drop_constant_identity(const TsdlDocument *document)
{
	CtfMetadata *metadata = document->builder->metadata;
	if (g_strcmp0(metadata->trace_uid, "d18e6374-35a1-cd42-8e70-a9cffa712793") != 0)
		return;
	metadata->trace_uid = NULL;
	for (guint i = 0; i < document->clocks->len; i++) {
		CtfClock *clock = g_ptr_array_index(document->clocks, i);
		clock->uuid = NULL;
	}
}

static CtfField *expand_block_scope(TsdlLowering *lowering, const TsdlBlock *block, TwScope scope)
{
	return tsdl_expand_scope(lowering, scope, block->scopes[scope]);
}

static void lower_stream(TsdlLowering *lowering, const TsdlBlock *block)
{
	CtfStreamClass *stream_class = ctf_add_stream_class(lowering->builder, block->id, block->line);
	if (!stream_class)
		return;
	lowering->clock = NULL;
	lowering->unmapped_timestamp = 0;
	stream_class->packet_context = expand_block_scope(lowering, block, TW_SCOPE_PACKET_CONTEXT);
	stream_class->event_header = expand_block_scope(lowering, block, TW_SCOPE_EVENT_HEADER);
	stream_class->common_context = expand_block_scope(lowering, block, TW_SCOPE_COMMON_CONTEXT);
	stream_class->clock = tsdl_stream_clock(lowering);
}

/* NULL if the event has none, and so can never occur. */
static CtfStreamClass *find_stream_of(const TsdlDocument *document, const TsdlBlock *event)
{
	CtfBuilder *builder = document->builder;
	if (!event->has_stream_id && document->streams->len == 1)
		return g_ptr_array_index(builder->metadata->stream_classes, 0);
	if (!event->has_stream_id && document->streams->len > 1)
		ctf_violation(builder, event->line,
		              "event '%.200s' needs a 'stream_id', as there are several streams", event->name);
	CtfStreamClass *stream_class = ctf_find_stream_class(builder, event->stream_id);
	if (!stream_class && document->streams->len == 0)
		return ctf_add_stream_class(builder, event->stream_id, event->line);
	if (!stream_class)
		ctf_violation(builder, event->line, "event '%.200s' is in stream %" PRIu64 ", which is not declared",
		              event->name, event->stream_id);
	return stream_class;
}

static void add_callsite(const TsdlDocument *document, TwEventType *type)
{
	CtfName *found = tsdl_find(document, document->callsite_names, ctf_name(0, type->name));
	if (!found)
		return;
	const TsdlCallsite *callsite = CTF_NAME_OWNER(found, TsdlCallsite, key);
	type->source_file = callsite->file;
	type->source_function = callsite->function;
	type->source_line = callsite->line;
}

static void lower_event(TsdlLowering *lowering, const TsdlBlock *block)
{
	CtfStreamClass *stream_class = find_stream_of(lowering->document, block);
	CtfEventClass *event_class =
		stream_class ? ctf_add_event_class(lowering->builder, stream_class, block->id, block->line) : NULL;
	if (!event_class)
		return;
	TwEventType *type = &event_class->type;
	type->name = block->name;
	type->log_level = block->log_level;
	type->model_uri = block->model_uri;
	add_callsite(lowering->document, type);
	lowering->roots[TW_SCOPE_PACKET_CONTEXT] = (CtfNode *)stream_class->packet_context;
	lowering->roots[TW_SCOPE_EVENT_HEADER] = (CtfNode *)stream_class->event_header;
	lowering->roots[TW_SCOPE_COMMON_CONTEXT] = (CtfNode *)stream_class->common_context;
	for (TwScope scope = TW_SCOPE_SPECIFIC_CONTEXT; scope <= TW_SCOPE_PAYLOAD; scope++)
		type->scopes[scope] = (const TwFieldType *)expand_block_scope(lowering, block, scope);
}

/* A fault in a type that nothing uses harms no event, but the tracer's author will want to know. */
static void check_unused_types(const TsdlDocument *document)
{
	CtfBuilder *builder = document->builder;
	/* Last first, so that a type is tried within those that use it, where its lengths and tags are. */
	for (guint i = document->named_types->len; i > 0; i--) {
		TsdlType *type = g_ptr_array_index(document->named_types, i - 1);
		if (type->is_used)
			continue;
		TsdlLowering trial = { .document = document, .builder = builder, .is_trial = true };
		tsdl_expand_scope(&trial, TW_SCOPE_PAYLOAD, type);
		if (ctf_failed(builder) && builder->fault.code != TW_ERROR_INVALID) {
			ctf_forget_fault(builder);
			return;
		}
		if (ctf_failed(builder))
			ctf_tolerate_fault(builder, "nothing uses this type");
	}
}

void tsdl_lower(const TsdlDocument *document)
{
	CtfBuilder *builder = document->builder;
	TsdlLowering lowering = { .document = document, .builder = builder };
	mark_lttng_clock(document);
	drop_constant_identity(document);
	builder->metadata->packet_header = expand_block_scope(&lowering, document->trace, TW_SCOPE_PACKET_HEADER);
	for (guint i = 0; i < document->streams->len && !ctf_failed(builder); i++)
		lower_stream(&lowering, g_ptr_array_index(document->streams, i));
	for (guint i = 0; i < document->events->len && !ctf_failed(builder); i++)
		lower_event(&lowering, g_ptr_array_index(document->events, i));
	if (builder->metadata->stream_classes->len == 0)
		ctf_add_stream_class(builder, 0, 0);
	if (!ctf_failed(builder))
		check_unused_types(document);
}
