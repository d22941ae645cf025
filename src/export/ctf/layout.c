#include "export/ctf/layout.h"

#include <inttypes.h>

#include "ctf/decode/clock.h"
#include "export/ctf/declare.h"

static void free_event_kind(CtfEventKind *kind)
{
	ctf_shape_free(kind->scopes[TW_SCOPE_SPECIFIC_CONTEXT].root);
	ctf_shape_free(kind->scopes[TW_SCOPE_PAYLOAD].root);
	g_free(kind);
}

static void free_stream_kind(CtfStreamKind *kind)
{
	ctf_shape_free(kind->scopes[TW_SCOPE_PACKET_CONTEXT].root);
	ctf_shape_free(kind->scopes[TW_SCOPE_COMMON_CONTEXT].root);
	g_ptr_array_unref(kind->events);
	g_hash_table_unref(kind->events_by_type);
	g_free(kind);
}

/* The source's own origin keeps the raw values of a 1 GHz clock as they were, and no time comes before it. */
static void choose_clock(CtfLayoutPlan *layout, const TwTraceset *traceset)
{
	const TwTrace *trace = layout->trace;
	const char *name = NULL;
	TwTime origin = 0;
	for (size_t i = 0; layout->is_ctf && i < trace->event_type_count; i++) {
		const CtfClock *clock = ((const CtfEventClass *)trace->event_types[i])->stream_class->clock;
		if (!clock)
			continue;
		CtfTimebase timebase;
		ctf_timebase_init(&timebase, clock);
		origin = name ? MIN(origin, timebase.origin) : timebase.origin;
		name = name ? name : clock->name;
	}
	const TwAlignment alignment = tw_traceset_alignment(traceset, trace);
	layout->origin = tw_alignment_apply(alignment, origin);
	/*
	 * A clock that the user has moved is no longer its boot's, and readers should not offer to move it back.
	 * But they merge clocks with no epoch only if those share a UUID.
	 */
	const bool is_moved = alignment.by == TW_ALIGNED_BY_HAND || alignment.by == TW_ALIGNED_BY_EVENTS;
	layout->clock_uuid = is_moved && trace->counts_from_epoch ? NULL : trace->clock_uuid;
	layout->precision = tw_traceset_uncertainty(traceset, trace);
	TwRange range;
	if (!layout->is_ctf && tw_traceset_trace_range(traceset, trace, &range))
		layout->origin = MIN(layout->origin, range.begin);
	layout->clock_name = ctf_plain_identifier(name ? name : "default");
}

CtfLayoutPlan *ctf_layout_new(const TwTraceset *traceset, const TwTrace *trace)
{
	CtfLayoutPlan *layout = g_new(CtfLayoutPlan, 1);
	const size_t types = trace->event_type_count;
	*layout = (CtfLayoutPlan){
		.trace = trace,
		.is_ctf = g_str_has_prefix(trace->format, "ctf-"),
		.uuid = g_uuid_string_random(),
		.event_id_bits = types > UINT16_MAX ? 32 : 16,
		.streams = g_ptr_array_new_with_free_func((GDestroyNotify)free_stream_kind),
	};
	if (types <= UINT8_MAX)
		layout->event_id_bits = 8;
	choose_clock(layout, traceset);
	return layout;
}

void ctf_layout_free(CtfLayoutPlan *layout)
{
	g_ptr_array_unref(layout->streams);
	g_free(layout->uuid);
	g_free(layout->clock_name);
	g_free(layout);
}

CtfStreamKind *ctf_layout_stream(CtfLayoutPlan *layout, const TwEvent *event)
{
	const TwEventType *type = event->record->type;
	CtfStreamKind wanted = {
		.id = layout->streams->len,
		.packet_context = type ? type->scopes[TW_SCOPE_PACKET_CONTEXT] : NULL,
		.common_context = type ? type->scopes[TW_SCOPE_COMMON_CONTEXT] : NULL,
		.has_clock = event->chunk->stream->has_clock,
	};
	const uint32_t cpu = layout->is_ctf ? event->chunk->cpu : tw_event_cpu_number(event);
	wanted.adds_cpu =
		cpu != TW_NO_CPU && !(wanted.packet_context && tw_field_type_find(wanted.packet_context, "cpu_id"));
	for (guint i = 0; i < layout->streams->len; i++) {
		CtfStreamKind *kind = g_ptr_array_index(layout->streams, i);
		if (kind->packet_context == wanted.packet_context && kind->common_context == wanted.common_context &&
		    kind->has_clock == wanted.has_clock && kind->adds_cpu == wanted.adds_cpu)
			return kind;
	}
	CtfStreamKind *kind = g_memdup2(&wanted, sizeof wanted);
	ctf_shape_scope(kind->scopes, TW_SCOPE_PACKET_CONTEXT, kind->packet_context, layout->is_ctf);
	ctf_shape_scope(kind->scopes, TW_SCOPE_COMMON_CONTEXT, kind->common_context, layout->is_ctf);
	kind->events = g_ptr_array_new_with_free_func((GDestroyNotify)free_event_kind);
	kind->events_by_type = g_hash_table_new(NULL, NULL);
	g_ptr_array_add(layout->streams, kind);
	return kind;
}

const CtfEventKind *ctf_layout_event(const CtfLayoutPlan *layout, CtfStreamKind *stream,
                                     const TwEventType *type)
{
	CtfEventKind *kind = g_hash_table_lookup(stream->events_by_type, type);
	if (kind)
		return kind;
	kind = g_new(CtfEventKind, 1);
	*kind = (CtfEventKind){ .id = stream->events->len, .type = type };
	memcpy(kind->scopes, stream->scopes, sizeof kind->scopes);
	for (TwScope scope = TW_SCOPE_SPECIFIC_CONTEXT; scope <= TW_SCOPE_PAYLOAD; scope++)
		ctf_shape_scope(kind->scopes, scope, type->scopes[scope], layout->is_ctf);
	g_ptr_array_add(stream->events, kind);
	g_hash_table_insert(stream->events_by_type, (gpointer)type, kind);
	return kind;
}

/* An unsigned member of a header, which follows `clock` unless that is NULL. */
static void declare_counter(GString *text, const char *name, uint32_t bits, const char *clock)
{
	g_string_append_printf(text, "\t\tinteger { size = %" PRIu32 "; align = 8; ", bits);
	if (clock)
		g_string_append_printf(text, "map = clock.%s.value; ", clock);
	g_string_append_printf(text, "} %s;\n", name);
}

static void declare_trace(GString *text, const CtfLayoutPlan *layout)
{
	g_string_append(text, "/* CTF 1.8 */\n\ntrace {\n\tmajor = 1;\n\tminor = 8;\n\tbyte_order = le;\n");
	ctf_declare_text(text, "uuid", layout->uuid);
	g_string_append(text, "\tpacket.header := struct {\n");
	declare_counter(text, "magic", 32, NULL);
	declare_counter(text, "uuid[16]", 8, NULL);
	declare_counter(text, "stream_id", 32, NULL);
	declare_counter(text, "stream_instance_id", 32, NULL);
	g_string_append(text, "\t};\n};\n\n");
}

static void declare_env(GString *text, const TwTrace *trace)
{
	g_string_append(text, "env {\n");
	for (size_t i = 0; i < trace->env_count; i++) {
		const TwEnvEntry *entry = &trace->env[i];
		g_autofree char *name = ctf_plain_identifier(entry->name);
		if (entry->value.kind == TW_VALUE_SIGNED)
			g_string_append_printf(text, "\t%s = %" PRId64 ";\n", name, entry->value.signed_int);
		else if (entry->value.kind == TW_VALUE_UNSIGNED)
			g_string_append_printf(text, "\t%s = %" PRIu64 ";\n", name, entry->value.unsigned_int);
		else
			ctf_declare_text(text, name, entry->value.bytes.data);
	}
	/* A trace in another format may know its host without an entry for it. */
	if (*trace->host && !tw_trace_env(trace, "hostname") && !tw_trace_env(trace, "host"))
		ctf_declare_text(text, "hostname", trace->host);
	g_string_append(text, "};\n\n");
}

static void declare_clock(GString *text, const CtfLayoutPlan *layout)
{
	const TwTrace *trace = layout->trace;
	const int64_t rest = (layout->origin % TW_SECOND + TW_SECOND) % TW_SECOND;
	const int64_t seconds = layout->origin / TW_SECOND - (layout->origin % TW_SECOND < 0);
	g_string_append(text, "clock {\n");
	ctf_declare_text(text, "name", layout->clock_name);
	if (layout->clock_uuid && g_uuid_string_is_valid(layout->clock_uuid))
		ctf_declare_text(text, "uuid", layout->clock_uuid);
	g_string_append_printf(text,
	                       "\tfreq = 1000000000;\n\toffset_s = %" PRId64 ";\n\toffset = %" PRId64
	                       ";\n\tprecision = %" PRId64 ";\n\tabsolute = %s;\n};\n\n",
	                       seconds, rest, layout->precision, trace->counts_from_epoch ? "true" : "false");
}

static void declare_stream(GString *text, const CtfLayoutPlan *layout, const CtfStreamKind *stream)
{
	g_string_append_printf(text, "stream {\n\tid = %" PRIu32 ";\n\tpacket.context := struct {\n", stream->id);
	for (const char *const *name = ctf_packet_member_names; *name; name++) {
		const bool is_time = g_str_has_prefix(*name, "timestamp");
		if (!is_time || stream->has_clock)
			declare_counter(text, *name, 64, is_time ? layout->clock_name : NULL);
	}
	if (stream->adds_cpu)
		declare_counter(text, "cpu_id", 32, NULL);
	if (stream->scopes[TW_SCOPE_PACKET_CONTEXT].root)
		ctf_declare_members(text, stream->scopes[TW_SCOPE_PACKET_CONTEXT].root, 2);
	g_string_append(text, "\t};\n\tevent.header := struct {\n");
	declare_counter(text, "id", layout->event_id_bits, NULL);
	if (stream->has_clock)
		declare_counter(text, "timestamp", CTF_HEADER_TIME_BITS, layout->clock_name);
	g_string_append(text, "\t};\n");
	ctf_declare_scope(text, "event.context", stream->scopes[TW_SCOPE_COMMON_CONTEXT].root);
	g_string_append(text, "};\n\n");
}

static void declare_event(GString *text, const CtfStreamKind *stream, const CtfEventKind *event)
{
	const TwEventType *type = event->type;
	g_string_append(text, "event {\n");
	ctf_declare_text(text, "name", type->name);
	g_string_append_printf(text, "\tid = %" PRIu32 ";\n\tstream_id = %" PRIu32 ";\n", event->id, stream->id);
	if (type->log_level != TW_NO_LOG_LEVEL)
		g_string_append_printf(text, "\tloglevel = %" PRId64 ";\n", type->log_level);
	ctf_declare_text(text, "model.emf.uri", type->model_uri);
	ctf_declare_scope(text, "context", event->scopes[TW_SCOPE_SPECIFIC_CONTEXT].root);
	ctf_declare_scope(text, "fields", event->scopes[TW_SCOPE_PAYLOAD].root);
	g_string_append(text, "};\n\n");
	if (!type->source_file)
		return;
	g_string_append(text, "callsite {\n");
	ctf_declare_text(text, "name", type->name);
	ctf_declare_text(text, "func", type->source_function);
	ctf_declare_text(text, "file", type->source_file);
	g_string_append_printf(text, "\tline = %" PRIu64 ";\n};\n\n", type->source_line);
}

char *ctf_layout_metadata(const CtfLayoutPlan *layout)
{
	GString *text = g_string_new(NULL);
	declare_trace(text, layout);
	declare_env(text, layout->trace);
	if (tw_trace_has_clock(layout->trace))
		declare_clock(text, layout);
	for (guint i = 0; i < layout->streams->len; i++) {
		const CtfStreamKind *stream = g_ptr_array_index(layout->streams, i);
		declare_stream(text, layout, stream);
		for (guint e = 0; e < stream->events->len; e++)
			declare_event(text, stream, g_ptr_array_index(stream->events, e));
	}
	return g_string_free(text, FALSE);
}
