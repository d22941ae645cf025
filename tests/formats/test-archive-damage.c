/* Archives that are cut short, garbled or encrypted. */
#include "tests/formats/packer.h"

/* The second opening is from the cache. */
static void expect_damage(const char *path, uint64_t least_events, uint64_t most_events)
{
	for (int opening = 0; opening < 2; opening++) {
		g_autoptr(TwTraceset) traceset = open_packed(path);
		cr_assert_eq(count_notices(traceset, TW_NOTICE_DAMAGE, "archive is damaged or cut short"), 1, "%s",
		             path);
		const uint64_t events = count_events(traceset);
		cr_assert(events >= least_events && events <= most_events, "%s: %ju events", path, (uintmax_t)events);
	}
}

static void garble(const char *path, uint64_t offset)
{
	test_patch(path, offset, (const uint8_t *)"\xff\xfe\xfd\xfc", 4);
}

static uint64_t offset_of(const char *path, const char *text)
{
	g_autofree char *contents = test_read_file(path);
	const char *found = memmem(contents, test_file_size(path), text, strlen(text));
	cr_assert(found);
	return found - contents;
}

static const char *packed_pair(const char *name)
{
	const char *path = test_path(test_folder(), name);
	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, "top/");
	pack_stream(packer, "top/second");
	pack_end(packer);
	return path;
}

Test(archive_damage, a_cut_keeps_what_came_before)
{
	static const struct {
		const char *name;
		const char *options;
		uint64_t block_bytes; /* What the decompressor may hold back. */
	} cases[] = {
		{ "a.tar", NULL, 8192 },       { "a.tar.gz", NULL, 4096 },
		{ "a.zip", NULL, 4096 },       { "a.tar.xz", NULL, 70000 },
		{ "a.tar.zst", NULL, 140000 }, { "a.tar.bz2", "compression-level=1", 170000 },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		const char *path = test_path(test_folder(), cases[i].name);
		struct archive *packer = pack_begin(path, cases[i].options);
		pack_trace(packer, "top/");
		pack_end(packer);
		test_truncate(path, 300000);
		expect_damage(path, (300000 - cases[i].block_bytes) / 8, 300000 / 8);
		g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
		cr_assert_eq(run->status, 3, "%s", run->err);

		test_truncate(path, 20);
		if (!g_str_has_suffix(path, ".tar"))
			expect_refusal(path, "damaged or cut short");
	}
}

Test(archive_damage, a_cut_between_entries_is_noticed)
{
	const char *path = packed_pair("a.tar");
	test_truncate(path, offset_of(path, "top/second"));
	expect_damage(path, PACKED_EVENTS, PACKED_EVENTS);
}

Test(archive_damage, a_cut_in_the_metadata_is_blamed)
{
	const char *path = packed_pair("a.tar");
	test_truncate(path, offset_of(path, "byte_order"));
	expect_refusal(path, "cut short in top/metadata");
}

Test(archive_damage, reading_resumes_after_a_bad_tar_header)
{
	const char *path = packed_pair("a.tar");
	garble(path, offset_of(path, "top/stream"));
	expect_damage(path, PACKED_EVENTS, PACKED_EVENTS);

	struct archive *packer = pack_begin(path, NULL);
	pack_text(packer, "top/notes", "slow");
	pack_trace(packer, "top/");
	pack_end(packer);
	garble(path, 0);
	expect_damage(path, PACKED_EVENTS, PACKED_EVENTS);
}

Test(archive_damage, reading_resumes_after_a_bad_zip_entry)
{
	const char *path = packed_pair("a.zip");
	/* The data follows the name and the extra fields, whose length is just before the name. */
	const uint64_t name = offset_of(path, "top/stream");
	g_autofree char *contents = test_read_file(path);
	garble(path, name + strlen("top/stream") + (uint8_t)contents[name - 2]);
	expect_damage(path, PACKED_EVENTS, PACKED_EVENTS);
}

Test(archive_damage, a_wrong_checksum_is_noticed)
{
	static const char *const names[] = { "a.tar.gz", "a.tar.xz", "a.zip" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const char *path = packed_pair(names[i]);
		garble(path, 200000);
		expect_damage(path, 10000, 2 * (uint64_t)PACKED_EVENTS);
	}
}

Test(archive_damage, encryption_is_named)
{
	const char *path = test_path(test_folder(), "secret.zip");
	struct archive *packer = pack_begin(path, "encryption=zipcrypt");
	pack_trace(packer, "top/");
	pack_end(packer);
	expect_refusal(path, "is encrypted");
}
