#include "export/ctf/cut.h"

#include "export/ctf/lane.h"
#include "traceset/traceset.h"

/* Other readers stop where a stream's time steps back, so such events go on in another file, up to this many.
 */
enum {
	MOST_LANES_OF_A_STREAM = 64
};

typedef struct {
	CtfLayoutPlan *layout;
	char *folder;
	uint32_t lane_count;
} TraceCut;

typedef struct {
	GPtrArray *lanes; /* NULL until the stream has something to write. */
	CtfLane *last_used;
	/* The kind and the packet context of the events in `chunk`. */
	TwChunk *chunk;
	CtfStreamKind *kind;
	CtfEncoded context;
	GPtrArray *by_cpu; /* Of StreamCut or NULL, if the stream is divided. */
} StreamCut;

typedef struct {
	TwSink sink;
	const TwTraceset *traceset;
	TwRange range;
	TwDestination *destination;
	TraceCut *traces;
	StreamCut *streams;
	TwFields *fields;
	CtfEncoded body;
	guint finished; /* Streams, and after them traces. */
} Cut;

static TraceCut *trace_of(const Cut *cut, const TwEvent *event)
{
	return &cut->traces[tw_event_trace(event)->index];
}

/* ftrace's text mixes CPUs, where a CTF stream has one. perf's CTF names them in its payloads. */
static bool is_divided(const Cut *cut, const TwEvent *event)
{
	return event->chunk->cpus && !trace_of(cut, event)->layout->is_ctf &&
	       tw_event_cpu_number(event) != TW_NO_CPU;
}

static StreamCut *part_for_cpu(StreamCut *whole, uint32_t cpu)
{
	if (!whole->by_cpu)
		whole->by_cpu = g_ptr_array_new_with_free_func(g_free);
	if (cpu >= whole->by_cpu->len)
		g_ptr_array_set_size(whole->by_cpu, (gint)cpu + 1);
	if (!whole->by_cpu->pdata[cpu])
		whole->by_cpu->pdata[cpu] = g_new0(StreamCut, 1);
	return whole->by_cpu->pdata[cpu];
}

static StreamCut *stream_of(const Cut *cut, const TwEvent *event)
{
	StreamCut *stream = &cut->streams[event->chunk->stream->index];
	if (is_divided(cut, event))
		stream = part_for_cpu(stream, tw_event_cpu_number(event));
	if (!stream->lanes) {
		stream->lanes = g_ptr_array_new_with_free_func((GDestroyNotify)ctf_lane_free);
		stream->context.bytes = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	}
	return stream;
}

/* Makes the stream's kind and packet context those of `event`. */
static void follow_packet(Cut *cut, StreamCut *stream, const TwEvent *event)
{
	const TwEventType *type = event->record->type;
	if (type && stream->chunk == event->chunk &&
	    stream->kind->common_context == type->scopes[TW_SCOPE_COMMON_CONTEXT])
		return;
	g_clear_pointer(&stream->chunk, tw_chunk_unref);
	stream->chunk = type ? tw_chunk_ref(event->chunk) : NULL;
	stream->kind = ctf_layout_stream(trace_of(cut, event)->layout, event);
	ctf_encoded_reset(&stream->context);
	if (stream->kind->adds_cpu)
		ctf_encode_integer(&stream->context,
		                   is_divided(cut, event) ? tw_event_cpu_number(event) : event->chunk->cpu, 32);
	const CtfShape *shape = stream->kind->scopes[TW_SCOPE_PACKET_CONTEXT].root;
	if (shape) {
		tw_fields_decode(cut->fields, event, TW_SCOPE_PACKET_CONTEXT);
		ctf_encode_field(&stream->context, shape, tw_fields_scope(cut->fields, TW_SCOPE_PACKET_CONTEXT));
	}
}

static CtfLane *add_lane(Cut *cut, StreamCut *stream, const TwEvent *event)
{
	TraceCut *trace = trace_of(cut, event);
	g_autofree char *file = g_strdup_printf("%s/stream_%u", trace->folder, trace->lane_count);
	CtfLane *lane = ctf_lane_new(trace->layout, stream->kind, cut->destination, file, trace->lane_count++);
	g_ptr_array_add(stream->lanes, lane);
	return lane;
}

/* The first lane that can take `time`; failing that a new one, or the one that is least ahead. */
static CtfLane *choose_lane(Cut *cut, StreamCut *stream, const TwEvent *event, TwTime time)
{
	CtfLane *earliest = NULL;
	for (guint i = 0; i < stream->lanes->len; i++) {
		CtfLane *lane = g_ptr_array_index(stream->lanes, i);
		if (lane->kind != stream->kind)
			continue;
		if (lane->latest <= time)
			return lane;
		if (!earliest || lane->latest < earliest->latest)
			earliest = lane;
	}
	return earliest && stream->lanes->len >= MOST_LANES_OF_A_STREAM ? earliest : add_lane(cut, stream, event);
}

static void add_event(TwSink *sink, const TwEvent *event)
{
	Cut *cut = (Cut *)sink;
	StreamCut *stream = stream_of(cut, event);
	follow_packet(cut, stream, event);
	const CtfLayoutPlan *layout = trace_of(cut, event)->layout;
	const CtfEventKind *kind = ctf_layout_event(layout, stream->kind, event->record->type);
	ctf_encoded_reset(&cut->body);
	tw_fields_decode(cut->fields, event, TW_SCOPE_COMMON_CONTEXT);
	for (TwScope scope = TW_SCOPE_COMMON_CONTEXT; scope <= TW_SCOPE_PAYLOAD; scope++)
		if (kind->scopes[scope].root)
			ctf_encode_field(&cut->body, kind->scopes[scope].root, tw_fields_scope(cut->fields, scope));

	TwTime time = 0;
	if (!tw_event_time(event, &time))
		time = layout->origin;
	CtfLane *lane = stream->last_used = choose_lane(cut, stream, event, time);
	sink->delayed_events += time < lane->latest;
	ctf_lane_add_event(lane, &stream->context, kind->id, MAX(time, lane->latest), &cut->body);
}

/* A loss may come before any event that is written, and still needs a packet like those that follow. */
static void follow_first_packet(Cut *cut, StreamCut *stream, const TwEvent *loss)
{
	TwStream *source = loss->chunk->stream;
	for (TwChunk *next = tw_chunk_ref(loss->chunk); next;) {
		g_autoptr(TwChunk) chunk = next;
		for (uint32_t i = 0; i < chunk->count; i++) {
			const TwEvent event = { chunk, &chunk->records[i], loss->clock };
			if (event.record->type &&
			    (!is_divided(cut, loss) || tw_event_cpu_number(&event) == tw_event_cpu_number(loss))) {
				follow_packet(cut, stream, &event);
				return;
			}
		}
		next = chunk->is_open_ended ? NULL : tw_stream_after(source, chunk);
	}
	follow_packet(cut, stream, loss);
}

static void add_gap(TwSink *sink, const TwEvent *entry)
{
	Cut *cut = (Cut *)sink;
	const TwNotice *notice = tw_event_notice(entry);
	if (notice->kind == TW_NOTICE_DAMAGE)
		return;
	StreamCut *stream = stream_of(cut, entry);
	if (!stream->last_used) {
		follow_first_packet(cut, stream, entry);
		stream->last_used = add_lane(cut, stream, entry);
	}
	/* CTF cannot say that an unknown number were lost. */
	CtfLoss loss = { .kind = notice->kind, .count = MAX(notice->count, 1) };
	loss.noticed = stream->kind->has_clock ? tw_event_sort_time(entry) : stream->last_used->latest;
	if (!stream->kind->has_clock || !tw_event_notice_range(entry, &loss.range))
		loss.range = (TwRange){ loss.noticed, loss.noticed };
	else
		loss.range =
			(TwRange){ MAX(loss.range.begin, cut->range.begin), MIN(loss.range.end, cut->range.end) };
	ctf_lane_add_loss(stream->last_used, &stream->context, loss);
}

static void finish_stream(const StreamCut *stream)
{
	for (guint i = 0; stream && stream->lanes && i < stream->lanes->len; i++)
		ctf_lane_finish(g_ptr_array_index(stream->lanes, i));
	for (guint i = 0; stream && stream->by_cpu && i < stream->by_cpu->len; i++)
		finish_stream(g_ptr_array_index(stream->by_cpu, i));
}

static bool finish(TwSink *sink)
{
	Cut *cut = (Cut *)sink;
	const guint stream_count = cut->traceset->streams->len;
	if (cut->finished < stream_count) {
		finish_stream(&cut->streams[cut->finished]);
	} else if (cut->traceset->traces->len > 0) { /* A live traceset may have none. */
		const TraceCut *trace = &cut->traces[cut->finished - stream_count];
		g_autofree char *file = g_build_filename(trace->folder, "metadata", NULL);
		g_autofree char *metadata = ctf_layout_metadata(trace->layout);
		tw_destination_append(cut->destination, file, tw_bytes_of(metadata));
	}
	return ++cut->finished < stream_count + cut->traceset->traces->len;
}

static void clear_stream(StreamCut *stream)
{
	if (!stream)
		return;
	for (guint i = 0; stream->by_cpu && i < stream->by_cpu->len; i++)
		clear_stream(g_ptr_array_index(stream->by_cpu, i));
	g_clear_pointer(&stream->by_cpu, g_ptr_array_unref);
	g_clear_pointer(&stream->lanes, g_ptr_array_unref);
	g_clear_pointer(&stream->chunk, tw_chunk_unref);
	tw_output_free(stream->context.bytes);
}

static void free_cut(TwSink *sink)
{
	Cut *cut = (Cut *)sink;
	for (guint i = 0; i < cut->traceset->streams->len; i++)
		clear_stream(&cut->streams[i]);
	for (guint i = 0; i < cut->traceset->traces->len; i++) {
		ctf_layout_free(cut->traces[i].layout);
		g_free(cut->traces[i].folder);
	}
	g_free(cut->streams);
	g_free(cut->traces);
	tw_fields_free(cut->fields);
	tw_output_free(cut->body.bytes);
	g_free(cut);
}

/* The trace's name as a path that stays within the export, and that readers do not pass over as hidden. */
static char *folder_for(const TwTrace *trace)
{
	g_auto(GStrv) parts = g_strsplit(trace->name, "/", -1);
	GString *folder = g_string_new(NULL);
	for (char **part = parts; *part; part++) {
		const char *visible = *part + strspn(*part, ".");
		if (*visible)
			g_string_append_printf(folder, "%s%s%s", folder->len ? "/" : "", visible,
			                       g_str_equal(visible, "metadata") ? "_" : "");
	}
	return g_string_free(folder->len ? folder : g_string_assign(folder, "trace"), FALSE);
}

/* No two traces may share a folder, and none may lie within another. */
static void choose_folders(Cut *cut)
{
	const guint count = cut->traceset->traces->len;
	g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (guint i = 0; i < count; i++) {
		const char *folder = cut->traces[i].folder = folder_for(tw_traceset_trace(cut->traceset, i));
		for (const char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/'))
			g_hash_table_add(taken, g_strndup(folder, slash - folder));
	}
	for (guint i = 0; i < count; i++) {
		g_autofree char *wanted = cut->traces[i].folder;
		char *folder = g_strdup(wanted);
		for (guint number = 2; g_hash_table_contains(taken, folder); number++) {
			g_free(folder);
			folder = g_strdup_printf("%s-%u", wanted, number);
		}
		g_hash_table_add(taken, g_strdup(folder));
		cut->traces[i].folder = folder;
	}
}

TwSink *tw_ctf_sink_new(const TwTraceset *traceset, TwRange range, TwDestination *destination)
{
	static const TwSinkOps ops = { add_event, add_gap, finish, free_cut };
	Cut *cut = g_new(Cut, 1);
	*cut = (Cut){
		.sink.ops = &ops,
		.traceset = traceset,
		.range = range,
		.destination = destination,
		.traces = g_new0(TraceCut, traceset->traces->len),
		.streams = g_new0(StreamCut, traceset->streams->len),
		.fields = tw_fields_new(),
		.body.bytes = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM),
	};
	for (guint i = 0; i < traceset->traces->len; i++)
		cut->traces[i].layout = ctf_layout_new(traceset, tw_traceset_trace(traceset, i));
	choose_folders(cut);
	return &cut->sink;
}
