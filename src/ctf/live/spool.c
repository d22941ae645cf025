#include <inttypes.h>
#include <string.h>

#include "ctf/live/files.h"
#include "ctf/live/spool_private.h"

/* A limit is spread over about this many files of each stream. */
enum {
	SEGMENTS_KEPT = 16
};

static bool has_limit(const CtfSpool *spool)
{
	return spool->kept_span > 0 || spool->kept_bytes > 0;
}

CtfSegment *ctf_segment_new(const CtfSpoolStream *stream)
{
	const CtfSpoolTrace *trace = stream->trace;
	CtfSegment *segment = g_new0(CtfSegment, 1);
	segment->path = has_limit(trace->spool) ? g_strdup_printf("%s/%s_%" PRIu64, trace->path,
	                                                          stream->file_name, stream->next_number)
	                                        : g_build_filename(trace->path, stream->file_name, NULL);
	segment->end = TW_TIME_MIN;
	segment->packets = g_array_new(FALSE, FALSE, sizeof(CtfSpooledPacket));
	return segment;
}

void ctf_segment_free(CtfSegment *segment)
{
	if (!segment)
		return;
	g_free(segment->path);
	g_array_unref(segment->packets);
	g_free(segment);
}

void ctf_segment_note_packet(CtfSegment *segment, const CtfSpool *spool, CtfSpooledPacket packet)
{
	segment->size += packet.size;
	segment->end = MAX(segment->end, packet.span.end);
	if (has_limit(spool))
		g_array_append_val(segment->packets, packet);
}

static void free_stream(CtfSpoolStream *stream)
{
	g_free(stream->channel);
	g_free(stream->file_name);
	g_ptr_array_unref(stream->segments);
	g_free(stream);
}

static void free_trace(CtfSpoolTrace *trace)
{
	g_free(trace->path);
	g_free(trace->relay_path);
	g_free(trace->uid);
	g_ptr_array_unref(trace->streams);
	g_free(trace);
}

CtfSpool *ctf_spool_new(const char *folder, const TwOpenOptions *options)
{
	CtfSpool *spool = g_new0(CtfSpool, 1);
	spool->folder = g_strdup(folder);
	spool->kept_span = options ? options->kept_span : 0;
	spool->kept_bytes = options ? options->kept_bytes : 0;
	g_mutex_init(&spool->mutex);
	spool->traces = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)free_trace);
	spool->era = 1;
	return spool;
}

void ctf_spool_free(CtfSpool *spool)
{
	if (!spool)
		return;
	g_hash_table_unref(spool->traces);
	g_mutex_clear(&spool->mutex);
	g_free(spool->folder);
	g_free(spool);
}

uint64_t ctf_spool_version(CtfSpool *spool)
{
	return spool->version;
}

bool ctf_spool_is_overfull(const CtfSpool *spool)
{
	const uint64_t size = spool->size;
	const uint64_t trimmed_size = spool->trimmed_size;
	const uint64_t allowed = MAX(spool->kept_bytes, trimmed_size);
	return spool->kept_bytes > 0 && size > allowed && size - allowed > spool->kept_bytes / 4;
}

char *ctf_spool_path_for(const CtfSpool *spool, const char *relay_path)
{
	g_autofree char *safe = ctf_live_safe_path(relay_path);
	return g_build_filename(spool->folder, safe, NULL);
}

static char *number_name(const char *name, unsigned number)
{
	return number > 1 ? g_strdup_printf("%s~%u", name, number) : g_strdup(name);
}

static CtfSpoolTrace *find_unclaimed(const CtfSpool *spool, const char *relay_path, const char *uid)
{
	GHashTableIter iterator;
	g_hash_table_iter_init(&iterator, spool->traces);
	for (gpointer value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
		CtfSpoolTrace *trace = value;
		if (!trace->is_claimed && g_strcmp0(trace->uid, uid) == 0 &&
		    strcmp(trace->relay_path, relay_path) == 0)
			return trace;
	}
	return NULL;
}

static CtfSpoolTrace *add_trace(CtfSpool *spool, const char *relay_path, const char *uid)
{
	CtfSpoolTrace *trace = g_new0(CtfSpoolTrace, 1);
	trace->spool = spool;
	trace->relay_path = g_strdup(relay_path);
	trace->uid = g_strdup(uid);
	trace->streams = g_ptr_array_new_with_free_func((GDestroyNotify)free_stream);
	g_autofree char *path = ctf_spool_path_for(spool, relay_path);
	for (unsigned number = 1; !trace->path; number++) {
		g_autofree char *candidate = number_name(path, number);
		if (!g_hash_table_contains(spool->traces, candidate) && !g_file_test(candidate, G_FILE_TEST_EXISTS))
			trace->path = g_steal_pointer(&candidate);
	}
	g_hash_table_insert(spool->traces, trace->path, trace);
	return trace;
}

CtfSpoolTrace *ctf_spool_claim_trace(CtfSpool *spool, const char *relay_path, const char *uid)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->mutex);
	CtfSpoolTrace *trace = find_unclaimed(spool, relay_path, uid);
	if (!trace)
		trace = add_trace(spool, relay_path, uid);
	trace->is_claimed = true;
	trace->has_ended = false;
	return trace;
}

void ctf_spool_release_trace(CtfSpoolTrace *trace, bool has_ended)
{
	CtfSpool *spool = trace->spool;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->mutex);
	trace->is_claimed = false;
	trace->has_ended = has_ended;
	for (guint i = 0; i < trace->streams->len; i++)
		((CtfSpoolStream *)g_ptr_array_index(trace->streams, i))->is_claimed = false;
}

unsigned ctf_spool_end_unclaimed(CtfSpool *spool)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->mutex);
	unsigned count = 0;
	GHashTableIter iterator;
	g_hash_table_iter_init(&iterator, spool->traces);
	for (gpointer value = NULL; g_hash_table_iter_next(&iterator, NULL, &value);) {
		CtfSpoolTrace *trace = value;
		count += !trace->is_claimed && !trace->has_ended;
		trace->has_ended = !trace->is_claimed;
	}
	return count;
}

const char *ctf_spool_trace_path(const CtfSpoolTrace *trace)
{
	return trace->path;
}

bool ctf_spool_write_metadata(CtfSpoolTrace *trace, const GByteArray *metadata, GError **error)
{
	CtfSpool *spool = trace->spool;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->mutex);
	if (metadata->len <= trace->metadata_size)
		return true;
	g_autofree char *path = g_build_filename(trace->path, "metadata", NULL);
	if (!ctf_live_file_put(path, metadata, error))
		return false;
	spool->size += metadata->len - trace->metadata_size;
	trace->metadata_size = metadata->len;
	spool->version++;
	return true;
}

static gboolean has_file_name(gconstpointer stream, gconstpointer name)
{
	return strcmp(((const CtfSpoolStream *)stream)->file_name, name) == 0;
}

static gboolean awaits_claim(gconstpointer element, gconstpointer channel)
{
	const CtfSpoolStream *stream = element;
	return !stream->is_claimed && strcmp(stream->channel, channel) == 0;
}

static void add_stream(CtfSpoolTrace *trace, const char *channel)
{
	CtfSpoolStream *stream = g_new0(CtfSpoolStream, 1);
	stream->trace = trace;
	stream->channel = g_strdup(channel);
	stream->segments = g_ptr_array_new_with_free_func((GDestroyNotify)ctf_segment_free);
	g_autofree char *name = ctf_live_safe_name(channel);
	for (unsigned number = 1; !stream->file_name; number++) {
		/* Starting from the number of streams finds a free one at once. */
		g_autofree char *candidate = number_name(name, number == 1 ? 1 : trace->streams->len + number - 1);
		if (!g_ptr_array_find_with_equal_func(trace->streams, candidate, has_file_name, NULL))
			stream->file_name = g_steal_pointer(&candidate);
	}
	g_ptr_array_add(trace->streams, stream);
}

CtfSpoolStream *ctf_spool_claim_stream(CtfSpoolTrace *trace, const char *channel)
{
	CtfSpool *spool = trace->spool;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->mutex);
	guint at = 0;
	if (!g_ptr_array_find_with_equal_func(trace->streams, channel, awaits_claim, &at)) {
		at = trace->streams->len;
		add_stream(trace, channel);
	}
	CtfSpoolStream *stream = g_ptr_array_index(trace->streams, at);
	stream->is_claimed = true;
	stream->tied_to_replay = stream->tied_packets;
	return stream;
}

static bool ties_with_last(const CtfSpoolStream *stream, const CtfRelayIndex *index)
{
	return index->begin == stream->last_begin && index->end == stream->last_end;
}

bool ctf_spool_skip_packet(CtfSpoolStream *stream, const CtfRelayIndex *index)
{
	if (stream->tied_to_replay == 0)
		return false;
	if (ties_with_last(stream, index)) {
		stream->tied_to_replay--;
		return true;
	}
	if (index->begin <= stream->last_begin && index->end <= stream->last_end)
		return true;
	stream->tied_to_replay = 0;
	return false;
}

/* The file that a packet which ends at `end` is to be added to; NULL if it is to begin another. */
static CtfSegment *open_segment(const CtfSpoolStream *stream, TwTime end)
{
	const CtfSpool *spool = stream->trace->spool;
	CtfSegment *last =
		stream->segments->len ? g_ptr_array_index(stream->segments, stream->segments->len - 1) : NULL;
	if (!last || last->era != spool->era)
		return NULL;
	if (spool->kept_span == 0)
		return last;
	const TwTime first_end = g_array_index(last->packets, CtfSpooledPacket, 0).span.end;
	return tw_time_between(first_end, end) < spool->kept_span / SEGMENTS_KEPT ? last : NULL;
}

static CtfSegment *begin_segment(CtfSpoolStream *stream, const GByteArray *packet, GError **error)
{
	g_autoptr(CtfSegment) segment = ctf_segment_new(stream);
	if (!ctf_live_file_put(segment->path, packet, error))
		return NULL;
	segment->era = stream->trace->spool->era;
	stream->next_number++;
	g_ptr_array_add(stream->segments, segment);
	return g_steal_pointer(&segment);
}

bool ctf_spool_write_packet(CtfSpoolStream *stream, const CtfRelayIndex *index, TwRange span,
                            const GByteArray *packet, GError **error)
{
	CtfSpool *spool = stream->trace->spool;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->mutex);
	CtfSegment *segment = open_segment(stream, span.end);
	if (!segment)
		segment = begin_segment(stream, packet, error);
	else if (!ctf_live_file_append(segment->path, segment->size, packet, error))
		return false;
	if (!segment)
		return false;
	ctf_segment_note_packet(segment, spool, (CtfSpooledPacket){ packet->len, span });
	stream->tied_packets = ties_with_last(stream, index) ? stream->tied_packets + 1 : 1;
	stream->last_begin = index->begin;
	stream->last_end = index->end;
	spool->size += packet->len;
	spool->era_size += packet->len;
	if (spool->kept_bytes > 0 && spool->era_size >= spool->kept_bytes / SEGMENTS_KEPT) {
		spool->era++;
		spool->era_size = 0;
	}
	spool->version++;
	return true;
}
