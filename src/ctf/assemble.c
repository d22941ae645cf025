#include "ctf/assemble.h"

#include "ctf/packet/seek.h"
#include "ctf/passage.h"

enum {
	/* Opening looks at every packet of a small file, within this many for the whole trace. */
	SMALL_FILE = 32 * 1024 * 1024,
	SURVEYED_PACKETS = 16384,
	FEWEST_SURVEYED_PACKETS = 4,
	/* Of other files it takes a sample, within this many in all. */
	SAMPLED_PACKETS = 128,
	COMPARED_BYTES = 256,
};

/* Tracers let neighbouring packets overlap by microseconds. */
#define TOLERATED_OVERLAP (TW_SECOND / 100)

/* A stream that further files may join. */
typedef struct {
	CtfStream *stream;
	CtfPacket *last;
} OpenStream;

typedef struct {
	TwTrace *trace;
	GArray *open; /* Of OpenStream, all with one class and id. */
	size_t survey_budget;
	unsigned samples;
	const CtfPacketFile *copy; /* A file that only repeats another. */
} Assembly;

static bool can_join(const CtfPacket *first)
{
	if (!ctf_packet_has(first, CTF_ROLE_STREAM_ID))
		return false;
	/* Without full timestamps, only sequence numbers can put files in order. */
	return ctf_packet_stands_alone(first) ? !ctf_needs_sequential_reading(first)
	                                      : ctf_packet_has(first, CTF_ROLE_SEQUENCE_NUMBER);
}

static int compare_streams_of(const CtfPacket *a, const CtfPacket *b)
{
	const int by_class = ctf_compare_numbers(a->plan->stream_class->id, b->plan->stream_class->id);
	return by_class ? by_class
	                : ctf_compare_numbers(a->values[CTF_ROLE_STREAM_ID], b->values[CTF_ROLE_STREAM_ID]);
}

int ctf_compare_files(const CtfPacketFile *a, const CtfPacketFile *b)
{
	int order = compare_streams_of(a->first, b->first);
	if (!order && ctf_packet_has(a->first, CTF_ROLE_STREAM_ID) && ctf_packet_stands_alone(a->first))
		order =
			ctf_compare_numbers(a->first->values[CTF_ROLE_TIMESTAMP], b->first->values[CTF_ROLE_TIMESTAMP]);
	if (!order && ctf_packet_has(a->first, CTF_ROLE_STREAM_ID))
		order = ctf_compare_numbers(a->first->values[CTF_ROLE_SEQUENCE_NUMBER],
		                            b->first->values[CTF_ROLE_SEQUENCE_NUMBER]);
	return order ? order : strcmp(tw_file_path(a->file), tw_file_path(b->file));
}

static int compare_files(gconstpointer a, gconstpointer b)
{
	return ctf_compare_files(*(CtfPacketFile *const *)a, *(CtfPacketFile *const *)b);
}

bool ctf_packet_steps_back(const CtfPacket *before, const CtfPacket *after)
{
	TwTime end = 0;
	const bool begins_earlier = after->values[CTF_ROLE_TIMESTAMP] < before->values[CTF_ROLE_TIMESTAMP];
	return (after->opening < before->opening && (begins_earlier || ctf_packet_has_events(after))) ||
	       (ctf_packet_end_time(before, before->values[CTF_ROLE_TIMESTAMP], &end) &&
	        tw_time_add(after->opening, TOLERATED_OVERLAP) < end);
}

static bool is_same_packet(const CtfPacket *a, const CtfPacket *b)
{
	return a->values[CTF_ROLE_TIMESTAMP] == b->values[CTF_ROLE_TIMESTAMP] && a->opening == b->opening &&
	       a->values[CTF_ROLE_SEQUENCE_NUMBER] == b->values[CTF_ROLE_SEQUENCE_NUMBER];
}

bool ctf_packet_leads_to(const CtfPacket *last, const CtfPacket *first)
{
	if (!can_join(first) || !ctf_packet_has_size(first) || compare_streams_of(last, first) != 0)
		return false;
	const bool counts_on = first->values[CTF_ROLE_SEQUENCE_NUMBER] > last->values[CTF_ROLE_SEQUENCE_NUMBER];
	if (!ctf_packet_stands_alone(first))
		return counts_on;
	return (counts_on || first->values[CTF_ROLE_TIMESTAMP] > last->values[CTF_ROLE_TIMESTAMP]) &&
	       !ctf_packet_steps_back(last, first);
}

/* A coarse clock can give different packets the same times. */
static bool have_same_events(const CtfPacketFile *a_file, const CtfPacket *a, const CtfPacketFile *b_file,
                             const CtfPacket *b)
{
	uint8_t a_bytes[COMPARED_BYTES];
	uint8_t b_bytes[COMPARED_BYTES];
	size_t length =
		MIN(MIN(a->events_end - a->events_start, b->events_end - b->events_start) / 8, COMPARED_BYTES);
	length = tw_file_read(a_file->file, a->offset + a->events_start / 8, a_bytes, length);
	length = tw_file_read(b_file->file, b->offset + b->events_start / 8, b_bytes, length);
	return memcmp(a_bytes, b_bytes, length) == 0;
}

static CtfStream *begin_stream(Assembly *assembly, CtfPacketFile *file, CtfPacket *first)
{
	CtfStream *stream = ctf_stream_new(assembly->trace, first, file->schema);
	ctf_stream_add_part(stream, file, first);
	g_ptr_array_add(assembly->trace->streams, stream);
	return stream;
}

/* Goes through the stream's last part, beginning a new stream wherever time steps back. */
static void split_at_steps_back(Assembly *assembly, OpenStream *open, size_t budget)
{
	CtfPacketFile *file = ctf_stream_last_part(open->stream)->file;
	g_autoptr(CtfPacket) packet = ctf_packet_ref(file->first);
	CtfPacket *next = NULL;
	for (; budget > 0 && (next = ctf_packet_file_next(file, packet, NULL)); budget--) {
		if (ctf_packet_stands_alone(next) && ctf_packet_steps_back(packet, next) &&
		    assembly->trace->streams->len < SURVEYED_PACKETS) {
			ctf_stream_last_part(open->stream)->end = next->offset;
			open->stream = begin_stream(assembly, file, next);
			open->stream->predecessor = ctf_packet_ref(packet);
		}
		ctf_packet_unref(packet);
		packet = next;
	}
}

/* Where the stream already has the packet `first`; the stop is empty if it has not. */
static CtfStop find_repeated(const CtfStream *stream, const CtfPacket *first)
{
	CtfStop stop = { stream->parts->len - 1, NULL };
	while (stop.part > 0 && ctf_stream_part(stream, stop.part)->first->opening > first->opening)
		stop.part--;
	const CtfPart *part = ctf_stream_part(stream, stop.part);
	stop.packet = ctf_packet_file_bisect(part->file, part->first, part->end, first->opening);
	while (stop.packet && stop.packet->opening <= first->opening && !is_same_packet(stop.packet, first))
		ctf_stop_advance(&stop, stream, NULL);
	if (stop.packet && !is_same_packet(stop.packet, first))
		ctf_stop_clear(&stop);
	return stop;
}

/* Drops the stream's packets from `stop` on. */
static void cut_at(CtfStream *stream, CtfStop stop)
{
	CtfPart *part = ctf_stream_part(stream, stop.part);
	part->end = stop.packet->offset;
	const guint kept = stop.part + (part->first->offset < part->end);
	for (guint i = kept; i < stream->parts->len; i++)
		ctf_packet_unref(ctf_stream_part(stream, i)->first);
	g_array_set_size(stream->parts, kept);
}

static uint64_t readable_bits(const CtfPacketFile *file, const CtfPacket *packet)
{
	return MIN(packet->events_end, (tw_file_size(file->file) - packet->offset) * 8);
}

typedef enum {
	JOIN_REFUSED,
	JOIN_ADDED,
	JOIN_NEEDLESS, /* The stream has all of the file's packets already. */
} Join;

static Join join(OpenStream *open, CtfPacketFile *file, const CtfPacket *last)
{
	if (file->first->values[CTF_ROLE_TIMESTAMP] <= open->last->values[CTF_ROLE_TIMESTAMP] ||
	    ctf_packet_steps_back(open->last, file->first)) {
		g_auto(CtfStop) repeated = find_repeated(open->stream, file->first);
		if (!repeated.packet && ctf_packet_steps_back(open->last, file->first))
			return JOIN_REFUSED;
		if (repeated.packet) {
			if (!have_same_events(ctf_stream_part(open->stream, repeated.part)->file, repeated.packet, file,
			                      file->first))
				return JOIN_REFUSED;
			const bool adds = is_same_packet(last, open->last)
			                      ? readable_bits(file, last) >
			                            readable_bits(ctf_stream_last_part(open->stream)->file, open->last)
			                      : !ctf_packet_steps_back(open->last, last);
			if (!adds)
				return JOIN_NEEDLESS;
			cut_at(open->stream, repeated);
		}
	}
	ctf_stream_add_part(open->stream, file, file->first);
	return JOIN_ADDED;
}

static void add_sequential_file(Assembly *assembly, CtfPacketFile *file)
{
	CtfStream *stream = assembly->open->len ? g_array_index(assembly->open, OpenStream, 0).stream : NULL;
	if (stream && stream->is_sequential &&
	    ctf_stream_last_part(stream)->first->values[CTF_ROLE_SEQUENCE_NUMBER] <
	        file->first->values[CTF_ROLE_SEQUENCE_NUMBER]) {
		ctf_stream_add_part(stream, file, file->first);
		return;
	}
	const OpenStream fresh = { begin_stream(assembly, file, file->first), NULL };
	g_array_set_size(assembly->open, 0);
	g_array_append_val(assembly->open, fresh);
}

static void add_file(Assembly *assembly, CtfPacketFile *file)
{
	if (ctf_needs_sequential_reading(file->first)) {
		add_sequential_file(assembly, file);
		return;
	}
	g_autoptr(CtfPacket) last = ctf_packet_file_before(file, file->first, UINT64_MAX);
	OpenStream *open = NULL;
	Join result = JOIN_REFUSED;
	for (guint i = assembly->open->len; result == JOIN_REFUSED && i-- > 0;) {
		open = &g_array_index(assembly->open, OpenStream, i);
		result = open->last ? join(open, file, last) : JOIN_REFUSED;
	}
	if (result == JOIN_NEEDLESS) {
		if (is_same_packet(file->first, ctf_stream_last_part(open->stream)->first) &&
		    ctf_packet_has_events(file->first))
			assembly->copy = file;
		return;
	}
	if (result == JOIN_REFUSED) {
		const OpenStream fresh = { begin_stream(assembly, file, file->first), NULL };
		g_array_append_val(assembly->open, fresh);
		open = &g_array_index(assembly->open, OpenStream, assembly->open->len - 1);
	}
	const uint64_t size = tw_file_size(file->file);
	const bool is_small = size <= SMALL_FILE && size / file->first->size <= assembly->survey_budget;
	if (!ctf_packet_file_seems_ordered(file, last, is_small ? 0 : assembly->samples))
		split_at_steps_back(assembly, open, SIZE_MAX);
	else if (is_small)
		split_at_steps_back(assembly, open, assembly->survey_budget);
	ctf_packet_unref(open->last);
	open->last = g_steal_pointer(&last);
}

static void clear_open_stream(OpenStream *open)
{
	ctf_packet_unref(open->last);
}

/* Streams with no clock come just before the others, so that they do not stretch the trace back to 1970. */
static TwTime first_key_without_clock(const TwTrace *trace)
{
	TwTime earliest = TW_TIME_MAX;
	TwDuration bytes = 0;
	for (guint i = 0; i < trace->streams->len; i++) {
		const CtfStream *stream = (const CtfStream *)tw_trace_stream(trace, i);
		const CtfPacket *first = ctf_stream_part(stream, 0)->first;
		if (stream->stream.has_clock)
			earliest =
				MIN(earliest, ctf_packet_stands_alone(first) ? first->opening : ctf_stream_time(stream, 0));
		for (guint part = 0; !stream->stream.has_clock && part < stream->parts->len; part++)
			bytes += (TwDuration)(ctf_stream_part(stream, part)->end + CTF_PART_SPACING);
	}
	return earliest == TW_TIME_MAX ? 0 : tw_time_add(earliest, -bytes);
}

static void start_streams(TwTrace *trace)
{
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
	TwTime next_key = first_key_without_clock(trace);
	for (guint i = 0; i < trace->streams->len; i++) {
		CtfStream *stream = (CtfStream *)tw_trace_stream(trace, i);
		const CtfPart *part = ctf_stream_part(stream, 0);
		stream->first_key = next_key;
		ctf_stream_start(stream);
		if (!stream->stream.has_clock)
			next_key += (TwTime)stream->stream.key_span;
		if (!ctf_packet_has(part->first, CTF_ROLE_STREAM_ID))
			stream->stream.id = i;

		/* A rotated stream's first file comes and goes, but its numbers stay. */
		char *name = can_join(part->first) ? g_strdup_printf("%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
		                                                     stream->stream.class_id, stream->stream.id)
		                                   : g_path_get_basename(stream->stream.path);
		stream->stream.name =
			g_hash_table_contains(names, name) ? g_strdup_printf("%s#%u", name, i) : g_strdup(name);
		g_hash_table_add(names, stream->stream.name);
		g_free(name);
	}
}

void ctf_assemble_streams(TwTrace *trace, const GPtrArray *files, GPtrArray *notices)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new(files->len);
	g_ptr_array_extend(sorted, (GPtrArray *)files, NULL, NULL);
	g_ptr_array_sort(sorted, compare_files);
	g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(OpenStream));
	g_array_set_clear_func(open, (GDestroyNotify)clear_open_stream);
	Assembly assembly = {
		.trace = trace,
		.open = open,
		.survey_budget = MAX(SURVEYED_PACKETS / MAX(files->len, 1), FEWEST_SURVEYED_PACKETS),
		.samples = MIN(SAMPLED_PACKETS / MAX(files->len, 1), SAMPLED_PACKETS / 4),
	};
	const CtfPacket *previous = NULL;
	for (guint i = 0; i < sorted->len; i++) {
		CtfPacketFile *file = g_ptr_array_index(sorted, i);
		if (!previous || !can_join(file->first) || compare_streams_of(previous, file->first) != 0)
			g_array_set_size(open, 0);
		add_file(&assembly, file);
		previous = file->first;
	}
	start_streams(trace);
	if (assembly.copy)
		g_ptr_array_add(notices,
		                tw_notice_new(TW_NOTICE_REMARK, tw_file_path(assembly.copy->file), TW_NO_OFFSET,
		                              "repeats another file of the same recording; events are read once"));
}
