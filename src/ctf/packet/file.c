/* Reading a file's packets one after another, and getting past damage. */
#include "ctf/packet/file.h"

enum {
	PAGE = 4096,
	SEARCH_BLOCK = 16 * 1024,
	PROBE_WINDOW = 128 * 1024,
	/* How far into a file that does not start with a packet the first one is looked for. */
	FIRST_PACKET_REACH = 64 * 1024 * 1024,
};

static void replace(CtfPacket **packet, CtfPacket *replacement)
{
	ctf_packet_unref(*packet);
	*packet = replacement;
}

/*
 * A capture from a serial port can have the packets of several streams. Where packets say which stream they
 * are of, each has its own file, and another kind is garbled.
 */
static bool may_share_file(const CtfPacket *first, const CtfPacket *packet)
{
	return packet->plan == first->plan ||
	       (!ctf_packet_has(first, CTF_ROLE_STREAM_ID) &&
	        packet->plan->stream_class->clock == first->plan->stream_class->clock &&
	        ctf_packet_stands_alone(packet) == ctf_packet_stands_alone(first));
}

/*
 * A packet that opens after its own end, and after its successor, has a garbled begin time. Left alone, it
 * would hide all that follows from bisection.
 */
static void distrust_opening(const CtfPacketFile *file, CtfPacket *packet)
{
	const uint64_t stamp = packet->values[CTF_ROLE_END_TIMESTAMP];
	if (!ctf_packet_stands_alone(packet) || packet->value_bits[CTF_ROLE_END_TIMESTAMP] != 64 || stamp == 0 ||
	    stamp >= packet->values[CTF_ROLE_TIMESTAMP])
		return;
	const TwTime end = ctf_timebase_time(&packet->plan->timebase, stamp);
	g_autoptr(CtfPacket) next = ctf_packet_read(file->schema, file->file, ctf_packet_end(packet), NULL);
	if (next && next->opening < packet->opening && next->opening >= end)
		packet->opening = end;
}

static CtfPacket *read_at(const CtfPacketFile *file, uint64_t offset, char **fault)
{
	CtfPacket *packet = ctf_packet_read(file->schema, file->file, offset, fault);
	if (packet && file->first && !may_share_file(file->first, packet)) {
		if (fault)
			*fault = g_strdup_printf("the packet has stream id %" G_GUINT64_FORMAT
			                         ", but the file's first has %" G_GUINT64_FORMAT,
			                         packet->plan->stream_class->id, file->first->plan->stream_class->id);
		replace(&packet, NULL);
	}
	if (packet)
		distrust_opening(file, packet);
	return packet;
}

CtfPacket *ctf_packet_file_at(const CtfPacketFile *file, uint64_t offset)
{
	return read_at(file, offset, NULL);
}

CtfPacket *ctf_packet_file_indexed(const CtfPacketFile *file, CtfIndexEntry entry)
{
	CtfPacket *packet = ctf_packet_file_at(file, entry.offset);
	if (packet && (packet->size != entry.size || packet->events_end != entry.content_bits ||
	               packet->values[CTF_ROLE_TIMESTAMP] != entry.begin_cycles))
		replace(&packet, NULL);
	return packet;
}

/* A payload can look like a header. Only a real packet is followed by another, or by the end of the file. */
static bool is_chained(const CtfPacketFile *file, const CtfPacket *packet)
{
	if (ctf_packet_end(packet) >= tw_file_size(file->file))
		return ctf_packet_end(packet) == tw_file_size(file->file);
	g_autoptr(CtfPacket) next = ctf_packet_file_at(file, ctf_packet_end(packet));
	return next != NULL;
}

/* The first offset from `from` and below `to` that has the magic number; `to` if none has. */
static uint64_t search_magic(const CtfPacketFile *file, uint64_t from, uint64_t to)
{
	uint8_t block[SEARCH_BLOCK + sizeof file->magic - 1];
	for (uint64_t offset = from; offset < to; offset += SEARCH_BLOCK) {
		const size_t got =
			tw_file_read(file->file, offset, block, MIN(sizeof block, to - offset + sizeof file->magic - 1));
		const uint8_t *found = memmem(block, got, file->magic, sizeof file->magic);
		if (found)
			return offset + (uint64_t)(found - block);
		if (got == 0)
			break;
	}
	return to;
}

static CtfPacket *candidate_at(const CtfPacketFile *file, uint64_t offset)
{
	uint8_t start[sizeof file->magic];
	if (file->has_magic && (tw_file_read(file->file, offset, start, sizeof start) < sizeof start ||
	                        memcmp(start, file->magic, sizeof start) != 0))
		return NULL;
	CtfPacket *packet = ctf_packet_file_at(file, offset);
	if (packet && packet->has_foreign_uuid && file->first && !file->has_foreign_uuid)
		replace(&packet, NULL);
	/* With no magic number, only having the size of the others vouches for a packet. */
	if (packet && !file->has_magic && packet->size != file->stride)
		replace(&packet, NULL);
	return packet;
}

/*
 * The first packet that starts from `from` and below `to`, at a multiple of `step`. From `lone_from` on, one
 * that is in a likely place needs no successor, as that may be damaged too.
 */
static CtfPacket *search(const CtfPacketFile *file, uint64_t from, uint64_t to, uint64_t step,
                         uint64_t lone_from)
{
	uint64_t expected_to = from;
	for (uint64_t offset = (from + step - 1) / step * step; offset < to; offset += step) {
		/* Left alone, the kernel would take a look at each page for the start of a scan, and read far ahead.
		 */
		if (step == PAGE && offset >= expected_to) {
			expected_to = MIN(offset + PROBE_WINDOW, to);
			tw_file_expect(file->file, offset, expected_to - offset);
		}
		if (step == 1 && file->has_magic && (offset = search_magic(file, offset, to)) == to)
			break;
		g_autoptr(CtfPacket) packet = candidate_at(file, offset);
		if (packet && ((offset >= lone_from && offset % file->stride == 0) || is_chained(file, packet)))
			return g_steal_pointer(&packet);
	}
	return NULL;
}

CtfPacket *ctf_packet_file_probe(const CtfPacketFile *file, uint64_t from, uint64_t to)
{
	const uint64_t size = file->first->size;
	const uint64_t if_all_alike = (from + size - 1) / size * size;
	CtfPacket *packet =
		if_all_alike < to ? search(file, if_all_alike, if_all_alike + 1, size, UINT64_MAX) : NULL;
	return packet || !file->has_magic ? packet : search(file, from, to, file->stride, UINT64_MAX);
}

CtfPacket *ctf_packet_file_find_header(const CtfPacketFile *file, uint64_t from, uint64_t to)
{
	const uint64_t step = file->has_magic ? 1 : file->stride;
	for (uint64_t offset = (from + step - 1) / step * step; offset < to; offset += step) {
		if (file->has_magic && (offset = search_magic(file, offset, to)) == to)
			break;
		CtfPacket *packet = candidate_at(file, offset);
		if (packet)
			return packet;
	}
	return NULL;
}

static uint64_t content_end(const CtfPacket *packet)
{
	return packet->offset + packet->events_end / 8;
}

/* Searches once only: the tail of a preallocated file can be gigabytes of zeros. */
static CtfPacket *recover(CtfPacketFile *file, const CtfPacket *packet)
{
	const uint64_t size = tw_file_size(file->file);
	g_mutex_lock(&file->lock);
	const uint64_t *entry = g_hash_table_lookup(file->recovered, &packet->offset);
	const uint64_t known = entry ? *entry : 0;
	g_mutex_unlock(&file->lock);
	if (known)
		return known < size ? ctf_packet_file_at(file, known) : NULL;
	CtfPacket *next = search(file, packet->offset + MAX(packet->events_start / 8, 1), size,
	                         file->has_magic ? 1 : file->stride, content_end(packet));
	const uint64_t found = next ? next->offset : size;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->lock);
	g_hash_table_insert(file->recovered, g_memdup2(&packet->offset, sizeof found),
	                    g_memdup2(&found, sizeof found));
	return next;
}

static TwNotice *skipped_bytes(const CtfPacketFile *file, uint64_t from, const CtfPacket *next,
                               const char *cause)
{
	const uint64_t count = (next ? next->offset : tw_file_size(file->file)) - from;
	TwNotice *notice = tw_notice_new(TW_NOTICE_DAMAGE, tw_file_path(file->file), from,
	                                 "%s; %" G_GUINT64_FORMAT " byte%s skipped, to the %s", cause, count,
	                                 count == 1 ? "" : "s", next ? "next packet" : "end of the file");
	notice->count = count;
	return notice;
}

static bool has_garbled_size(const CtfPacket *packet)
{
	return ctf_packet_has(packet, CTF_ROLE_TOTAL_LENGTH) &&
	       packet->values[CTF_ROLE_TOTAL_LENGTH] != packet->size * 8;
}

static TwNotice *describe_break(const CtfPacketFile *file, const CtfPacket *packet, const CtfPacket *next,
                                const char *fault)
{
	const char *path = tw_file_path(file->file);
	const uint64_t reached = next ? next->offset : tw_file_size(file->file);
	if (has_garbled_size(packet))
		return tw_notice_new(TW_NOTICE_VIOLATION, path, packet->offset,
		                     "the packet's size, %" G_GUINT64_FORMAT
		                     " bits, is impossible; the next starts after %" G_GUINT64_FORMAT " bytes",
		                     packet->values[CTF_ROLE_TOTAL_LENGTH], reached - packet->offset);
	if (reached > ctf_packet_end(packet))
		return skipped_bytes(file, ctf_packet_end(packet), next, fault);
	/* Where events are cut off, reading them says so. */
	if (reached * 8 < packet->offset * 8 + packet->events_end)
		return NULL;
	if (!next)
		return tw_notice_new(TW_NOTICE_DAMAGE, path, reached,
		                     "the file is cut short, %" G_GUINT64_FORMAT
		                     " bytes before the end of a packet's padding",
		                     ctf_packet_end(packet) - reached);
	return tw_notice_new(TW_NOTICE_VIOLATION, path, packet->offset,
	                     "the packet's size is %" G_GUINT64_FORMAT
	                     " bytes, but the next starts after %" G_GUINT64_FORMAT,
	                     packet->size, reached - packet->offset);
}

static bool skips_packets(const CtfPacket *packet, const CtfPacket *next)
{
	return ctf_packet_count_since(next, CTF_ROLE_SEQUENCE_NUMBER, packet->values[CTF_ROLE_SEQUENCE_NUMBER]) >
	       1;
}

CtfPacket *ctf_packet_file_next(CtfPacketFile *file, const CtfPacket *packet, TwNotice **damage)
{
	const uint64_t end = ctf_packet_end(packet);
	const bool ends_file = end == tw_file_size(file->file);
	g_autofree char *fault = NULL;
	CtfPacket *next = end < tw_file_size(file->file) ? read_at(file, end, &fault) : NULL;
	if (!next && !ends_file) {
		next = recover(file, packet);
	} else if (file->has_magic && (!next || skips_packets(packet, next))) {
		/* A garbled size may have made padding of packets. */
		CtfPacket *hidden = search(file, content_end(packet), end, file->stride, UINT64_MAX);
		if (hidden)
			replace(&next, hidden);
	}
	if (damage && (has_garbled_size(packet) || (next ? next->offset != end : !ends_file)))
		*damage = describe_break(file, packet, next, fault);
	return next;
}

static void learn_magic(CtfPacketFile *file)
{
	const CtfField *header = file->schema->metadata->packet_header;
	const CtfField *first = header && header->type.child_count ? ctf_field_child(header, 0) : NULL;
	file->has_magic = first && first->roles & CTF_ROLE_BIT(CTF_ROLE_MAGIC) && first->layout == CTF_FIXED &&
	                  first->type.bits == 32 && !first->reversed_bits;
	const uint32_t stored =
		file->has_magic && first->big_endian ? GUINT32_TO_BE(CTF_MAGIC) : GUINT32_TO_LE(CTF_MAGIC);
	memcpy(file->magic, &stored, sizeof stored);
}

CtfPacketFile *ctf_packet_file_new(const CtfSchema *schema, TwFile *data, bool is_growing, GPtrArray *notices)
{
	CtfPacketFile *file = g_rc_box_new0(CtfPacketFile);
	file->schema = schema;
	file->file = data;
	file->stride = PAGE;
	g_mutex_init(&file->lock);
	file->landmarks = g_array_new(FALSE, FALSE, sizeof(CtfLandmark));
	file->recent_hops = g_array_new(FALSE, FALSE, sizeof(uint64_t));
	file->recovered = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
	learn_magic(file);

	g_autofree char *fault = NULL;
	file->first = read_at(file, 0, &fault);
	if (!file->first) {
		if (file->has_magic)
			file->first = search(file, 1, MIN(tw_file_size(data), FIRST_PACKET_REACH), 1, 0);
		file->bad_start = skipped_bytes(file, 0, file->first, fault);
	}
	if (!file->first)
		return file;
	if (file->first->values[CTF_ROLE_MAGIC] == CTF_SWAPPED_MAGIC) {
		memcpy(file->magic, file->first->head, sizeof file->magic);
		g_ptr_array_add(notices, tw_notice_new(TW_NOTICE_VIOLATION, tw_file_path(data), file->first->offset,
		                                       "the magic number's bytes are swapped; if values look wrong, "
		                                       "so is the metadata's byte order"));
	}
	if (!file->has_magic)
		file->stride = file->first->size;
	else if (file->first->offset % PAGE || file->first->size % PAGE)
		file->stride = 1;
	if (file->first->has_foreign_uuid) {
		g_autoptr(CtfPacket) second = ctf_packet_file_at(file, ctf_packet_end(file->first));
		file->has_foreign_uuid = !second || second->has_foreign_uuid;
	}
	g_autoptr(GPtrArray) untold = is_growing ? tw_notice_array_new() : NULL;
	if (ctf_packet_stands_alone(file->first))
		file->index = ctf_lttng_index_open(data, is_growing ? untold : notices);
	return file;
}

void ctf_packet_file_forget(CtfPacketFile *file)
{
	g_hash_table_remove_all(file->recovered);
	g_array_set_size(file->recent_hops, 0);
	g_array_set_size(file->landmarks, 0);
}

CtfPacketFile *ctf_packet_file_ref(CtfPacketFile *file)
{
	return g_rc_box_acquire(file);
}

static void clear_file(CtfPacketFile *file)
{
	g_hash_table_unref(file->recovered);
	g_array_unref(file->recent_hops);
	g_array_unref(file->landmarks);
	g_mutex_clear(&file->lock);
	ctf_lttng_index_free(file->index);
	tw_notice_free(file->bad_start);
	ctf_packet_unref(file->first);
	tw_file_free(file->file);
}

void ctf_packet_file_unref(CtfPacketFile *file)
{
	if (file)
		g_rc_box_release_full(file, (GDestroyNotify)clear_file);
}
