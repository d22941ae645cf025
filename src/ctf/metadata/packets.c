/* Metadata packets: a header, a piece of the text cut anywhere, and padding. */
#include "ctf/metadata/packets.h"

#include <string.h>

#define MAGIC UINT32_C(0x75D11D57)

/* Offsets in the header. */
enum {
	MAGIC_SIZE = 4,
	AT_UUID = 4,
	AT_CONTENT_BITS = 24,
	AT_PACKET_BITS = 28,
	AT_COMPRESSION = 32,
	AT_ENCRYPTION = 33,
	AT_CHECKSUM_SCHEME = 34,
	AT_MAJOR = 35,
	AT_MINOR = 36,
	HEADER_SIZE = 37,
	AT_HEADER_BITS = 40, /* Only in the long header, which was proposed for CTF 2. */
	LONG_HEADER_SIZE = 44
};

typedef struct {
	CtfBuilder *builder;
	const uint8_t *file;
	const uint8_t *packet;
	size_t left; /* From `packet` to the end of the file. */
	CtfByteOrder order;
	char *damage;
} Unpacker;

static uint32_t read_word(const uint8_t *bytes, CtfByteOrder order)
{
	uint32_t word;
	memcpy(&word, bytes, sizeof word);
	return order == CTF_ORDER_BIG ? GUINT32_FROM_BE(word) : GUINT32_FROM_LE(word);
}

CtfByteOrder ctf_packets_byte_order(TwBytes contents)
{
	const uint8_t *bytes = (const uint8_t *)contents.data;
	if (contents.length < MAGIC_SIZE)
		return CTF_ORDER_UNKNOWN;
	if (read_word(bytes, CTF_ORDER_LITTLE) == MAGIC)
		return CTF_ORDER_LITTLE;
	return read_word(bytes, CTF_ORDER_BIG) == MAGIC ? CTF_ORDER_BIG : CTF_ORDER_UNKNOWN;
}

static size_t offset(const Unpacker *unpacker)
{
	return (size_t)(unpacker->packet - unpacker->file);
}

static void report_damage(Unpacker *unpacker, const char *problem)
{
	ctf_fail(unpacker->builder, 0, "the metadata packet at byte %zu %s", offset(unpacker), problem);
	if (offset(unpacker) == 0)
		return;
	unpacker->damage = g_strdup(unpacker->builder->fault.cause);
	ctf_tolerate_fault(unpacker->builder, "only the packets before it are used");
}

static void check_schemes(const Unpacker *unpacker)
{
	static const char *const compressions[] = { NULL, "bzip2", "gzip", "xz" };
	static const char *const checksums[] = { NULL, "MD5", "SHA-1", "CRC-32" };
	const uint8_t compression = unpacker->packet[AT_COMPRESSION];
	const uint8_t encryption = unpacker->packet[AT_ENCRYPTION];
	const uint8_t checksum = unpacker->packet[AT_CHECKSUM_SCHEME];
	if (compression != 0)
		ctf_refuse(unpacker->builder, 0,
		           "the metadata is compressed with scheme %u (%s), which is not supported", compression,
		           compression < G_N_ELEMENTS(compressions) ? compressions[compression] : "unknown");
	if (encryption != 0)
		ctf_refuse(unpacker->builder, 0,
		           "the metadata is encrypted with scheme %u (%s), which is not supported", encryption,
		           encryption == 1 ? "AES" : "unknown");
	if (checksum != 0)
		ctf_remark(unpacker->builder, 0, "the metadata has checksums of scheme %u (%s), which are unverified",
		           checksum, checksum < G_N_ELEMENTS(checksums) ? checksums[checksum] : "unknown");
}

static void check_identity(const Unpacker *unpacker)
{
	const uint8_t major = unpacker->packet[AT_MAJOR];
	const uint8_t minor = unpacker->packet[AT_MINOR];
	/* The drafts' header had no version, so the text starts in its place. */
	if (offset(unpacker) == 0 && g_ascii_isprint(major) && g_ascii_isprint(minor))
		ctf_refuse(
			unpacker->builder, 0,
			"the metadata packets have no version: they follow a draft from before CTF 1.8, which is not "
			"supported");
	else if (!(major == 1 && minor == 8) && !(major == 2 && minor == 0))
		ctf_violation(unpacker->builder, 0, "a metadata packet has version %u.%u instead of 1.8", major,
		              minor);
	if (memcmp(unpacker->packet + AT_UUID, unpacker->file + AT_UUID, CTF_UUID_SIZE) != 0)
		ctf_violation(unpacker->builder, 0, "the metadata packets do not all have the same UUID");
}

static size_t header_size(const Unpacker *unpacker, size_t content_size)
{
	const bool is_long =
		unpacker->packet[AT_MAJOR] == 2 && content_size >= LONG_HEADER_SIZE &&
		read_word(unpacker->packet + AT_HEADER_BITS, unpacker->order) == LONG_HEADER_SIZE * 8;
	return is_long ? LONG_HEADER_SIZE : HEADER_SIZE;
}

static const char *header_problem(const Unpacker *unpacker)
{
	if (unpacker->left < HEADER_SIZE)
		return "is cut short in its header";
	if (read_word(unpacker->packet, unpacker->order) != MAGIC)
		return "does not start with the magic number";
	const uint32_t content_bits = read_word(unpacker->packet + AT_CONTENT_BITS, unpacker->order);
	const uint32_t packet_bits = read_word(unpacker->packet + AT_PACKET_BITS, unpacker->order);
	if (content_bits % 8 != 0 || packet_bits % 8 != 0)
		return "has a size that is not a whole number of bytes";
	if (content_bits < HEADER_SIZE * 8)
		return "has a content size smaller than its header";
	return content_bits > packet_bits ? "has a content size larger than its packet size" : NULL;
}

/* False if no more packets can be read. */
static bool unpack_packet(Unpacker *unpacker, GString *text)
{
	const char *problem = header_problem(unpacker);
	if (problem) {
		report_damage(unpacker, problem);
		return false;
	}
	check_identity(unpacker);
	check_schemes(unpacker);
	size_t content_size = read_word(unpacker->packet + AT_CONTENT_BITS, unpacker->order) / 8;
	if (content_size > unpacker->left) {
		ctf_violation(unpacker->builder, 0, "the metadata packet at byte %zu is cut short: %zu of %zu bytes",
		              offset(unpacker), unpacker->left, content_size);
		content_size = unpacker->left;
	}
	const size_t header = header_size(unpacker, content_size);
	g_string_append_len(text, (const char *)unpacker->packet + header, (gssize)(content_size - header));

	const size_t packet_size = read_word(unpacker->packet + AT_PACKET_BITS, unpacker->order) / 8;
	const size_t step = MIN(packet_size, unpacker->left);
	unpacker->packet += step;
	unpacker->left -= step;
	return !ctf_failed(unpacker->builder);
}

/* Whether what is left is padding, or too little to hold text and not the start of a packet. */
static bool is_at_end(const Unpacker *unpacker)
{
	size_t zeros = 0;
	while (zeros < unpacker->left && unpacker->packet[zeros] == 0)
		zeros++;
	if (zeros == unpacker->left)
		return true;
	if (unpacker->left >= HEADER_SIZE ||
	    memcmp(unpacker->packet, unpacker->file, MIN(unpacker->left, MAGIC_SIZE)) == 0)
		return false;
	ctf_remark(unpacker->builder, 0, "stray bytes follow the last metadata packet, from byte %zu",
	           offset(unpacker));
	return true;
}

char *ctf_packets_unpack(CtfBuilder *builder, TwBytes contents, GString *text)
{
	Unpacker unpacker = {
		.builder = builder,
		.file = (const uint8_t *)contents.data,
		.packet = (const uint8_t *)contents.data,
		.left = contents.length,
		.order = ctf_packets_byte_order(contents),
	};
	while (!is_at_end(&unpacker) && unpack_packet(&unpacker, text))
		continue;
	return unpacker.damage;
}

size_t ctf_packets_whole_length(TwBytes contents)
{
	const uint8_t *file = (const uint8_t *)contents.data;
	Unpacker unpacker = { .packet = file,
		                  .left = contents.length,
		                  .order = ctf_packets_byte_order(contents) };
	while (unpacker.left >= HEADER_SIZE) {
		if (header_problem(&unpacker))
			return contents.length;
		if (read_word(unpacker.packet + AT_CONTENT_BITS, unpacker.order) / 8 > unpacker.left)
			break;
		const size_t step =
			MIN(read_word(unpacker.packet + AT_PACKET_BITS, unpacker.order) / 8, unpacker.left);
		unpacker.packet += step;
		unpacker.left -= step;
	}
	return contents.length - unpacker.left;
}
