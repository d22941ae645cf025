/* Metadata in packets. */
#include <string.h>

#include "tests/ctf/metadata/helpers.h"
#include "tests/support/bits.h"

enum {
	PACKET_SIZE = 128,
	SHORT_HEADER = 37,
	LONG_HEADER = 44,
	PIECE = 61,
	AT_UUID = 4,
	AT_CONTENT_BITS = 24,
	AT_COMPRESSION = 32,
	AT_ENCRYPTION = 33,
	AT_CHECKSUM_SCHEME = 34,
	AT_MAJOR = 35
};

/* The last packet holds only blanks and the second event. */
static char *make_text(void)
{
	static const char start[] = TRACE "stream { event.header := struct { u8 id; }; };" EVENT("u32 first;");
	return g_strdup_printf("%-*s event { name = last; id = 1; };", 8 * PIECE, start);
}

static TestBits *make_packets(TestByteOrder order, size_t header_size)
{
	g_autofree char *text = make_text();
	TestBits *bits = test_bits_new(order);
	for (size_t at = 0; at < strlen(text); at += PIECE) {
		const size_t length = MIN(PIECE, strlen(text) - at);
		test_bits_put(bits, 0x75D11D57, 32);
		test_bits_put_text(bits, "uuid", CTF_UUID_SIZE + 4);
		test_bits_put(bits, (header_size + length) * 8, 32);
		test_bits_put(bits, (size_t)PACKET_SIZE * 8, 32);
		test_bits_put(bits, 0, 24);
		test_bits_put_text(bits, header_size == LONG_HEADER ? "\2" : "\1\10", 2);
		if (header_size == LONG_HEADER) {
			test_bits_put(bits, 0, 24);
			test_bits_put(bits, header_size * 8, 32);
		}
		test_bits_put_bytes(bits, (const uint8_t *)text + at, length);
		test_bits_put_text(bits, "padding", PACKET_SIZE - header_size - length);
	}
	return bits;
}

static TwBytes bytes_of(const TestBits *bits)
{
	return (TwBytes){ (const char *)bits->data, test_bits_size(bits) };
}

static void expect_with_byte(size_t offset, uint8_t byte, const char *expected)
{
	g_autoptr(TestBits) bits = make_packets(TEST_LITTLE_ENDIAN, SHORT_HEADER);
	bits->data[offset] = byte;
	expect_outcome_of(bytes_of(bits), expected);
}

Test(packets, both_orders_and_both_headers)
{
	for (int form = 0; form < 4; form++) {
		g_autoptr(TestBits) bits = make_packets(form % 2 ? TEST_BIG_ENDIAN : TEST_LITTLE_ENDIAN,
		                                        form / 2 ? LONG_HEADER : SHORT_HEADER);
		g_autoptr(CtfMetadata) metadata = ctf_metadata_parse(bytes_of(bits), "m", NULL);
		cr_assert_not_null(metadata);
		cr_expect_eq(metadata->notices->len, 0);
		expect_members(first_payload(metadata), "first:u32");
		cr_expect_str_eq(event_class_at(metadata, 1)->type.name, "last");
	}
}

Test(packets, schemes_are_named)
{
	expect_with_byte(
		AT_COMPRESSION, 2,
		"unsupported: m: the metadata is compressed with scheme 2 (gzip), which is not supported");
	expect_with_byte(PACKET_SIZE + AT_ENCRYPTION, 1,
	                 "unsupported: m: the metadata is encrypted with scheme 1 (AES), which is not supported");
	expect_with_byte(AT_CHECKSUM_SCHEME, 3,
	                 "remark: m: the metadata has checksums of scheme 3 (CRC-32), which are unverified");
}

Test(packets, a_header_without_a_version_is_a_draft)
{
	g_autoptr(TestBits) bits = make_packets(TEST_LITTLE_ENDIAN, SHORT_HEADER);
	bits->data[AT_MAJOR] = 't';
	bits->data[AT_MAJOR + 1] = 'y';
	expect_outcome_of(bytes_of(bits),
	                  "unsupported: m: the metadata packets have no version: they follow a draft "
	                  "from before CTF 1.8, which is not supported");
}

Test(packets, damage_is_an_error_only_if_too_little_comes_before)
{
	expect_with_byte(PACKET_SIZE, 0,
	                 "error: m: the metadata packet at byte 128 does not start with the magic number");
	expect_with_byte(
		AT_CONTENT_BITS + 3, 1,
		"error: m: the metadata packet at byte 0 has a content size larger than its packet size");
	expect_with_byte(
		(size_t)8 * PACKET_SIZE, 0,
		"violation: m: the metadata packet at byte 1024 does not start with the magic number; only the "
		"packets before it are used");
	expect_with_byte(PACKET_SIZE + AT_UUID, 0,
	                 "violation: m: the metadata packets do not all have the same UUID");
}

Test(packets, wherever_the_last_is_cut_the_others_are_kept)
{
	g_autoptr(TestBits) bits = make_packets(TEST_BIG_ENDIAN, SHORT_HEADER);
	g_autofree char *text = make_text();
	const size_t last = test_bits_size(bits) - PACKET_SIZE;
	const size_t content_end = last + SHORT_HEADER + strlen(text) % PIECE;
	for (size_t length = last + 1; length < test_bits_size(bits); length++) {
		g_autofree char *cut = g_memdup2(bits->data, length);
		g_autoptr(CtfMetadata) metadata = ctf_metadata_parse((TwBytes){ cut, length }, "m", NULL);
		cr_assert_not_null(metadata, "%zu", length);
		expect_members(first_payload(metadata), "first:u32");
		cr_expect_eq(count_violations(metadata) > 0, length < content_end, "%zu", length);
	}
}

Test(packets, trailing_zeros_are_padding)
{
	g_autoptr(TestBits) bits = make_packets(TEST_LITTLE_ENDIAN, SHORT_HEADER);
	test_bits_put_text(bits, "", PACKET_SIZE);
	expect_outcome_of(bytes_of(bits), "");
}
