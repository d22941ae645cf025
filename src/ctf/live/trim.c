/* Dropping a spool's old files, but for the packets that are held. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "ctf/live/files.h"
#include "ctf/live/spool_private.h"

/* A copy is made in memory. A file with more than this held stays until less is. */
enum {
	LARGEST_COPY = 64 << 20
};

static bool is_held(const CtfSpooledPacket *packet, const GArray *held)
{
	for (guint i = 0; held && i < held->len; i++) {
		const TwRange range = g_array_index(held, TwRange, i);
		if (packet->span.begin <= range.end && range.begin <= packet->span.end)
			return true;
	}
	return false;
}

static uint64_t held_size(const CtfSegment *segment, const GArray *held)
{
	uint64_t size = 0;
	for (guint i = 0; i < segment->packets->len; i++) {
		const CtfSpooledPacket *packet = &g_array_index(segment->packets, CtfSpooledPacket, i);
		size += is_held(packet, held) ? packet->size : 0;
	}
	return size;
}

/* The copy has a new name, since readers may open the old one again and expect what it had. */
static CtfSegment *copy_held(CtfSpoolStream *stream, const CtfSegment *segment, const GArray *held)
{
	g_autoptr(TwFile) file = tw_file_open(segment->path, NULL);
	if (!file)
		return NULL;
	g_autoptr(CtfSegment) copy = ctf_segment_new(stream);
	g_autoptr(GByteArray) bytes = g_byte_array_new();
	uint64_t offset = 0;
	for (guint i = 0; i < segment->packets->len; i++) {
		const CtfSpooledPacket *packet = &g_array_index(segment->packets, CtfSpooledPacket, i);
		if (is_held(packet, held)) {
			g_byte_array_set_size(bytes, (guint)(copy->size + packet->size));
			if (tw_file_read(file, offset, bytes->data + copy->size, packet->size) != packet->size)
				return NULL;
			ctf_segment_note_packet(copy, stream->trace->spool, *packet);
		}
		offset += packet->size;
	}
	if (!ctf_live_file_put(copy->path, bytes, NULL))
		return NULL;
	stream->next_number++;
	return g_steal_pointer(&copy);
}

static bool remove_file(const char *path)
{
	return unlink(path) == 0 || errno == ENOENT;
}

/* Takes `segment`, and returns what is left in its place: itself, a smaller one, or NULL. */
static CtfSegment *trim_segment(CtfSpoolStream *stream, CtfSegment *segment, const GArray *held)
{
	const uint64_t size = held_size(segment, held);
	/* Unless it halves, a hold that creeps forward would have the file copied over and over. */
	if (size > segment->size / 2 || size > LARGEST_COPY)
		return segment;
	g_autoptr(CtfSegment) copy = size > 0 ? copy_held(stream, segment, held) : NULL;
	if (size > 0 && !copy)
		return segment;
	if (!remove_file(segment->path)) {
		if (copy)
			remove_file(copy->path);
		return segment;
	}
	CtfSpool *spool = stream->trace->spool;
	spool->size -= segment->size - size;
	spool->version++;
	ctf_segment_free(segment);
	return g_steal_pointer(&copy);
}

static void trim_stream(CtfSpoolStream *stream, TwTime before, const GArray *held)
{
	gsize count = 0;
	g_autofree CtfSegment **segments = (CtfSegment **)g_ptr_array_steal(stream->segments, &count);
	for (gsize i = 0; i < count; i++) {
		CtfSegment *left = segments[i]->end < before ? trim_segment(stream, segments[i], held) : segments[i];
		if (left)
			g_ptr_array_add(stream->segments, left);
	}
}

static bool is_spent(const CtfSpoolTrace *trace)
{
	for (guint i = 0; trace->has_ended && i < trace->streams->len; i++)
		if (((const CtfSpoolStream *)g_ptr_array_index(trace->streams, i))->segments->len > 0)
			return false;
	return trace->has_ended;
}

static gboolean remove_if_spent(gpointer path, gpointer value, gpointer data)
{
	const CtfSpoolTrace *trace = value;
	CtfSpool *spool = data;
	if (!is_spent(trace))
		return FALSE;
	g_autofree char *metadata = g_build_filename(path, "metadata", NULL);
	if (!remove_file(metadata))
		return FALSE;
	g_autofree char *folder = g_strdup(path);
	while (strlen(folder) > strlen(spool->folder) && rmdir(folder) == 0)
		*strrchr(folder, '/') = '\0';
	spool->size -= trace->metadata_size;
	spool->version++;
	return TRUE;
}

void ctf_spool_trim(CtfSpool *spool, const char *trace_path, TwTime before, const GArray *held)
{
	if (spool->kept_span == 0 && spool->kept_bytes == 0)
		return;
	g_mutex_lock(&spool->mutex);
	const CtfSpoolTrace *trace = g_hash_table_lookup(spool->traces, trace_path);
	for (guint i = 0; trace && i < trace->streams->len; i++)
		trim_stream(g_ptr_array_index(trace->streams, i), before, held);
	/* All of them, since nobody would name one that never had a packet. */
	g_hash_table_foreach_remove(spool->traces, remove_if_spent, spool);
	spool->trimmed_size = spool->size;
	g_mutex_unlock(&spool->mutex);
}
