#include "ctf/packet/packet.h"

#include <errno.h>

enum {
	FIRST_READ = 256,
	LARGEST_HEAD = 1 << 20,
	/* Read beyond the context, to date the first event. */
	EVENT_HEADER_ALLOWANCE = 32,
	ZERO_SAMPLE = 64,
};

typedef struct {
	const CtfSchema *schema;
	uint64_t file_bytes; /* From the packet's start to the end of the file. */
	const CtfStreamPlan *plan;
	CtfDecoder decoder;
} HeadReader;

static char *check_identity(HeadReader *reader)
{
	const CtfDecoder *decoder = &reader->decoder;
	const CtfSchema *schema = reader->schema;
	if (ctf_decoder_met(decoder, CTF_ROLE_MAGIC) && decoder->role_values[CTF_ROLE_MAGIC] != CTF_MAGIC &&
	    decoder->role_values[CTF_ROLE_MAGIC] != CTF_SWAPPED_MAGIC)
		return g_strdup_printf("the packet's magic number is 0x%08" G_GINT64_MODIFIER "X, not 0x%X",
		                       decoder->role_values[CTF_ROLE_MAGIC], CTF_MAGIC);

	const bool has_id = ctf_decoder_met(decoder, CTF_ROLE_STREAM_CLASS_ID);
	const uint64_t id = has_id ? decoder->role_values[CTF_ROLE_STREAM_CLASS_ID] : 0;
	reader->plan = !has_id && schema->stream_count == 1 ? schema->streams : ctf_schema_stream(schema, id);
	if (!reader->plan)
		return g_strdup_printf("the metadata declares no stream with id %" G_GUINT64_FORMAT, id);
	return NULL;
}

/* Returns what is wrong, if anything. A head that passes the window is only reported in `truncated`. */
static char *decode_head(HeadReader *reader, bool *truncated)
{
	CtfDecoder *decoder = &reader->decoder;
	ctf_decoder_begin(decoder, 0);
	decoder->clock = 0;
	memset(decoder->slots, 0, reader->schema->metadata->packet_slot_count * sizeof *decoder->slots);
	CtfFault fault = ctf_plan_run(&reader->schema->packet_header, decoder);
	if (!fault) {
		char *mismatch = check_identity(reader);
		if (mismatch)
			return mismatch;
		fault = ctf_plan_run(&reader->plan->packet_context, decoder);
	}
	*truncated = fault == CTF_FAULT_TRUNCATED;
	if (!fault || *truncated)
		return NULL;
	g_autofree char *cause = ctf_fault_describe(fault, decoder);
	return g_strconcat("bad packet header: ", cause, NULL);
}

static char *check_scheme(const CtfPacket *packet, CtfRole role, const char *done, const char *const *names)
{
	const uint64_t scheme = ctf_packet_has(packet, role) ? packet->values[role] : 0;
	if (scheme == 0)
		return NULL;
	return g_strdup_printf("the packet is %s (scheme %" G_GUINT64_FORMAT ", %s), which is not supported",
	                       done, scheme,
	                       scheme <= g_strv_length((char **)names) ? names[scheme - 1] : "unknown");
}

static char *check_schemes(const CtfPacket *packet)
{
	static const char *const compressions[] = { "bzip2", "gzip", "xz", NULL };
	static const char *const ciphers[] = { "AES", NULL };
	char *fault = check_scheme(packet, CTF_ROLE_ENCRYPTION_SCHEME, "encrypted", ciphers);
	return fault ? fault : check_scheme(packet, CTF_ROLE_COMPRESSION_SCHEME, "compressed", compressions);
}

static char *take_sizes(CtfPacket *packet, uint64_t file_bytes)
{
	const bool has_total = ctf_packet_has(packet, CTF_ROLE_TOTAL_LENGTH);
	const bool has_content = ctf_packet_has(packet, CTF_ROLE_CONTENT_LENGTH);
	uint64_t total = has_total ? packet->values[CTF_ROLE_TOTAL_LENGTH] : file_bytes * 8;
	const uint64_t content = has_content ? packet->values[CTF_ROLE_CONTENT_LENGTH] : total;
	if (has_content && !has_total)
		total = MAX(content, ctf_align(content, 8));
	/* The next packet can be found by its magic number, so a size that is plainly garbled need not lose this
	 * one. */
	if (has_total && has_content && ctf_packet_has(packet, CTF_ROLE_MAGIC) &&
	    (total % 8 || total < packet->events_start) && content / 8 <= file_bytes)
		total = ctf_align(content, 8);
	if (total % 8)
		return g_strdup_printf("the packet's size, %" G_GUINT64_FORMAT " bits, is no whole number of bytes",
		                       total);
	if (content > total)
		return g_strdup_printf("the packet's content, %" G_GUINT64_FORMAT
		                       " bits, is larger than the packet, %" G_GUINT64_FORMAT " bits",
		                       content, total);
	if (content < packet->events_start || total == 0)
		return g_strdup_printf("the packet's content, %" G_GUINT64_FORMAT
		                       " bits, is smaller than its header and context, %" G_GUINT64_FORMAT " bits",
		                       content, packet->events_start);
	packet->size = total / 8;
	packet->events_end = content;
	return NULL;
}

static TwTime find_opening(const CtfPacket *packet, CtfDecoder *decoder)
{
	const CtfTimebase *timebase = &packet->plan->timebase;
	const uint64_t begin = packet->values[CTF_ROLE_TIMESTAMP];
	decoder->clock = begin;
	decoder->window.limit = MIN(decoder->window.limit, packet->events_end);
	ctf_decoder_begin(decoder, packet->events_start);
	if (!ctf_packet_has_events(packet) || ctf_plan_run(&packet->plan->event_header, decoder))
		return ctf_timebase_time(timebase, begin);

	const TwTime first = ctf_timebase_time(timebase, decoder->clock);
	TwTime end = 0;
	const bool is_garbled = ctf_packet_end_time(packet, begin, &end) && first > end;
	return is_garbled ? ctf_timebase_time(timebase, begin) : first;
}

static bool has_foreign_uuid(const CtfDecoder *decoder, const CtfMetadata *metadata)
{
	return ctf_decoder_met(decoder, CTF_ROLE_UUID) && metadata->has_uuid &&
	       memcmp(ctf_window_at(&decoder->window, decoder->role_values[CTF_ROLE_UUID]), metadata->uuid,
	              CTF_UUID_SIZE) != 0;
}

static CtfPacket *make_packet(HeadReader *reader, uint64_t offset, char **fault)
{
	CtfDecoder *decoder = &reader->decoder;
	g_autoptr(CtfPacket) packet = g_atomic_rc_box_new0(CtfPacket);
	packet->plan = reader->plan;
	packet->offset = offset;
	packet->events_start = decoder->bit;
	packet->roles = decoder->roles;
	packet->has_foreign_uuid = has_foreign_uuid(decoder, reader->schema->metadata);
	for (CtfRole role = 0; role < CTF_ROLE_COUNT; role++) {
		packet->values[role] = ctf_packet_has(packet, role) ? decoder->role_values[role] : 0;
		packet->value_bits[role] = ctf_packet_has(packet, role) ? decoder->role_bits[role] : 0;
	}
	*fault = take_sizes(packet, reader->file_bytes);
	/* Sizes that make sense show that only the magic number was written the wrong way round. */
	if (packet->values[CTF_ROLE_MAGIC] == CTF_SWAPPED_MAGIC &&
	    (*fault || packet->size > reader->file_bytes)) {
		g_free(*fault);
		*fault = g_strdup("the packet is in the other byte order than the metadata declares");
	}
	if (*fault || (*fault = check_schemes(packet)))
		return NULL;
	packet->head = g_memdup2(decoder->window.data, ctf_align(decoder->bit, 8) / 8 + CTF_BUFFER_PADDING);
	packet->slots =
		g_memdup2(decoder->slots, reader->schema->metadata->packet_slot_count * sizeof *decoder->slots);
	if (ctf_packet_stands_alone(packet))
		packet->opening = find_opening(packet, decoder);
	return g_steal_pointer(&packet);
}

static CtfPacket *read_packet(const CtfSchema *schema, TwFile *file, uint64_t offset, char **fault)
{
	HeadReader reader;
	reader.schema = schema;
	reader.file_bytes = tw_file_size(file) - MIN(offset, tw_file_size(file));
	reader.decoder.role_bits[CTF_ROLE_UUID] = 0;
	for (size_t wanted = FIRST_READ;; wanted *= 4) {
		const size_t size = MIN(wanted, reader.file_bytes);
		g_autofree uint8_t *buffer = g_malloc0(size + CTF_BUFFER_PADDING);
		const size_t got = tw_file_read(file, offset, buffer, size);
		const int cause = got < size ? errno : 0;
		reader.decoder.window = (CtfWindow){ buffer, 0, got * 8 };
		bool truncated = false;
		if ((*fault = decode_head(&reader, &truncated)))
			return NULL;
		const bool can_read_more = got == wanted && wanted < LARGEST_HEAD;
		if (!truncated && (!can_read_more || reader.decoder.bit / 8 + EVENT_HEADER_ALLOWANCE <= got))
			return make_packet(&reader, offset, fault);
		if (can_read_more)
			continue;
		if (got < size)
			*fault = g_strdup(cause ? g_strerror(cause) : "the file has shrunk since it was opened");
		else
			*fault = g_strdup(got == wanted ? "the packet's header is larger than the limit of 1 MiB"
			                                : "the file ends within a packet's header");
		return NULL;
	}
}

CtfPacket *ctf_packet_read(const CtfSchema *schema, TwFile *file, uint64_t offset, char **fault)
{
	g_autofree char *cause = NULL;
	CtfPacket *packet = read_packet(schema, file, offset, &cause);
	if (!packet && fault)
		*fault = ctf_file_is_zero(file, offset, ZERO_SAMPLE) ? g_strdup("zeros where a packet should start")
		                                                     : g_steal_pointer(&cause);
	return packet;
}

CtfPacket *ctf_packet_ref(CtfPacket *packet)
{
	return g_atomic_rc_box_acquire(packet);
}

static void clear_packet(CtfPacket *packet)
{
	g_free(packet->head);
	g_free(packet->slots);
}

void ctf_packet_unref(CtfPacket *packet)
{
	if (packet)
		g_atomic_rc_box_release_full(packet, (GDestroyNotify)clear_packet);
}

bool ctf_packet_has_size(const CtfPacket *packet)
{
	return ctf_packet_has(packet, CTF_ROLE_TOTAL_LENGTH) || ctf_packet_has(packet, CTF_ROLE_CONTENT_LENGTH);
}

bool ctf_packet_stands_alone(const CtfPacket *packet)
{
	return packet->value_bits[CTF_ROLE_TIMESTAMP] == 64;
}

uint64_t ctf_packet_begin_clock(const CtfPacket *packet, uint64_t clock)
{
	return ctf_clock_update(clock, packet->values[CTF_ROLE_TIMESTAMP],
	                        ctf_low_mask(packet->value_bits[CTF_ROLE_TIMESTAMP]));
}

bool ctf_packet_end_time(const CtfPacket *packet, uint64_t clock, TwTime *end)
{
	const unsigned bits = packet->value_bits[CTF_ROLE_END_TIMESTAMP];
	const uint64_t stamp = packet->values[CTF_ROLE_END_TIMESTAMP];
	if (!packet->plan->stream_class->clock || bits == 0 ||
	    (bits == 64 && (stamp == 0 || stamp == UINT64_MAX || stamp < packet->values[CTF_ROLE_TIMESTAMP])))
		return false;
	*end = ctf_timebase_time(&packet->plan->timebase, ctf_clock_update(clock, stamp, ctf_low_mask(bits)));
	return true;
}

uint64_t ctf_packet_count_since(const CtfPacket *packet, CtfRole role, uint64_t earlier)
{
	const uint64_t mask = ctf_low_mask(packet->value_bits[role]);
	const uint64_t rise = (packet->values[role] - earlier) & mask;
	/* A wide counter that seems to have gone nearly all the way round has been reset. */
	return packet->value_bits[role] >= 32 && rise > mask / 2 ? 0 : rise;
}

bool ctf_packet_count_fell(const CtfPacket *packet, CtfRole role, uint64_t earlier)
{
	return packet->values[role] != earlier && ctf_packet_count_since(packet, role, earlier) == 0;
}

bool ctf_file_is_zero(TwFile *file, uint64_t offset, size_t length)
{
	g_autofree uint8_t *bytes = g_malloc(length);
	const size_t got = tw_file_read(file, offset, bytes, length);
	for (size_t i = 0; i < got; i++)
		if (bytes[i])
			return false;
	return got > 0;
}
