/* The metadata of real traces, and of the conformance suites. */
#include <string.h>

#include "tests/ctf/metadata/helpers.h"

#define TRACES TEST_SOURCE_ROOT "/../shared/traces"

typedef void Check(const char *path, const CtfMetadata *metadata, const GError *error);

/* Returns how many metadata files there were. */
static size_t check_all(const char *folder, Check *check)
{
	g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
	size_t count = 0;
	for (const char *name; entries && (name = g_dir_read_name(entries));) {
		g_autofree char *path = g_build_filename(folder, name, NULL);
		if (strcmp(name, "metadata") != 0) {
			count += check_all(path, check);
			continue;
		}
		g_autoptr(GError) error = NULL;
		g_autoptr(CtfMetadata) metadata = ctf_metadata_load(path, &error);
		check(path, metadata, error);
		count++;
	}
	return count;
}

static void check_shared(const char *folder, Check *check)
{
	if (!g_file_test(TRACES, G_FILE_TEST_IS_DIR))
		cr_skip_test("../shared is not there");
	cr_expect_gt(check_all(folder, check), 0, "%s", folder);
}

static void is_read(const char *path, const CtfMetadata *metadata, const GError *error)
{
	cr_expect_not_null(metadata, "%s", error ? error->message : path);
}

static void is_valid(const char *path, const CtfMetadata *metadata, const GError *error)
{
	is_read(path, metadata, error);
	cr_expect(!metadata || count_violations(metadata) == 0, "%s has violations", path);
}

/* The other rejected traces have their fault in the data. */
static void is_faulty_if_named_so(const char *path, const CtfMetadata *metadata, const GError *error)
{
	if (strstr(path, "/suite-metadata-") || strstr(path, "/ctf1-metadata-") ||
	    strstr(path, "/ctf2-metadata-"))
		cr_expect(!metadata || count_violations(metadata) > 0, "%s passes", path);
	else
		is_read(path, metadata, error);
}

Test(corpus, the_demo)
{
	g_autoptr(CtfMetadata) metadata = ctf_metadata_load(TEST_SOURCE_ROOT "/data/demo/kernel/metadata", NULL);
	cr_assert_not_null(metadata);
	cr_expect_eq(metadata->notices->len, 0);
	cr_expect(stream_class_at(metadata, 0)->clock->counts_from_epoch);
	expect_members(
		stream_class_at(metadata, 0)->packet_context,
		"timestamp_begin:u64#time! timestamp_end:u64#end! content_size:u64#content! packet_size:u64#total! "
		"packet_seq_num:u64#sequence! events_discarded:u64#discarded! cpu_id:u32#cpu");
	cr_expect_eq(check_all(TEST_SOURCE_ROOT "/data/demo", is_valid), 2);
}

Test(corpus, real_traces)
{
	check_shared(TRACES "/public", is_valid);
	check_shared(TRACES "/recorded", is_valid);
}

Test(corpus, accept)
{
	check_shared(TRACES "/conformance/accept", is_valid);
}

Test(corpus, reject)
{
	check_shared(TRACES "/conformance/reject", is_faulty_if_named_so);
}

Test(corpus, either)
{
	check_shared(TRACES "/conformance/either", is_read);
}
