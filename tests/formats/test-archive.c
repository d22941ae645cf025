/* Which paths open as archives, what their traces are called, and which entries are unpacked. */
#include <locale.h>
#include <stdio.h>

#include "formats/archive.h"
#include "tests/formats/packer.h"

Test(archive, every_kind_is_told_by_its_contents)
{
	static const char *const names[] = { "a.tar", "a.tar.gz", "a.tar.xz", "a.tar.zst", "a.tar.bz2", "a.zip" };
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		const char *download = test_path(test_folder(), "download");
		cr_assert_eq(rename(packed_trace(names[i], "run/kernel/"), download), 0);
		expect_whole(download, "run/kernel");
	}
	const char *text = test_path(test_folder(), "text.tar.gz");
	test_write_text(text, "not an archive\n");
	expect_refusal(text, "not a trace");
}

Test(archive, a_compressed_text_is_not_one)
{
	const char *log = test_path(test_folder(), "log");
	test_write_text(log, "started\n");
	g_autoptr(TestRun) gzip = TEST_RUN("gzip", log);
	cr_assert_eq(gzip->status, 0);
	g_autofree char *path = g_strconcat(log, ".gz", NULL);
	expect_refusal(path, "not a trace");
}

Test(archive, with_no_top_folder_its_name_comes_first)
{
	expect_whole(packed_trace("run.1.tar.gz", ""), "run.1");
	expect_whole(packed_trace("dotted.zip", "./"), "dotted");
	const char *path = test_path(test_folder(), "run.tar.xz");
	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, "kernel/");
	pack_text(packer, "notes", "slow");
	pack_end(packer);
	expect_whole(path, "run/kernel");
}

Test(archive, is_opened_only_when_named)
{
	const char *path = packed_trace("inner.tar", "inner/");
	g_autofree char *folder = g_path_get_dirname(path);
	expect_refusal(folder, path);
	cr_assert_eq(count_names(cache_folder()), 0);

	test_copy(test_path(test_demo(), "kernel/metadata"), test_path(folder, "metadata"));
	expect_whole(path, "inner");
}

Test(archive, messages_name_it)
{
	const char *path = test_path(test_folder(), "bad.tar");
	struct archive *packer = pack_begin(path, NULL);
	pack_text(packer, "top/metadata", "/* CTF 1.8 */ trace {");
	pack_end(packer);
	expect_refusal(path, test_path(path, "top/metadata:1"));

	packer = pack_begin(path, NULL);
	pack_text(packer, "top/bad/metadata", "/* CTF 1.8 */ trace {");
	pack_trace(packer, "top/good/");
	pack_end(packer);
	g_autoptr(TwTraceset) traceset = open_packed(path);
	cr_assert_eq(count_notices(traceset, TW_NOTICE_DAMAGE, test_path(path, "top/bad/metadata")), 1);
	cr_assert_str_eq(tw_trace_path(tw_traceset_trace(traceset, 0)), test_path(path, "top/good"));

	packer = pack_begin(path, NULL);
	pack_text(packer, "notes", "no trace");
	pack_end(packer);
	expect_refusal(path, "bad.tar: no trace found in this archive");
}

Test(archive, links_within_it_work)
{
	const char *path = test_path(test_folder(), "links.tar");
	struct archive *packer = pack_begin(path, NULL);
	pack_special(packer, "top/soft/metadata", AE_IFLNK, "../alias/tsdl");
	pack_special(packer, "top/alias", AE_IFLNK, "common");
	pack_special(packer, "top/common/loop", AE_IFLNK, "../..");
	pack_metadata(packer, "top/common/tsdl");
	pack_stream(packer, "top/soft/stream");
	pack_special(packer, "top/soft/stream", AE_IFREG, "top/soft/stream");
	pack_special(packer, "top/hard/metadata", AE_IFREG, "top/common/tsdl");
	pack_stream(packer, "top/hard/stream");
	pack_end(packer);
	g_autoptr(TwTraceset) traceset = open_packed(path);
	cr_assert_eq(count_events(traceset), 2 * (uint64_t)PACKED_EVENTS);
	cr_assert_eq(tw_traceset_notice_count(traceset), 0);
}

Test(archive, nothing_leads_outside)
{
	const char *outside = test_folder();
	const char *victim = test_path(outside, "victim");
	test_write_text(victim, "untouched");
	const char *climb = test_path("../../../../../../../../../../../..", outside);
	const char *path = test_path(test_folder(), "odd.tar");
	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, "top/");
	pack_text(packer, victim, "absolute");
	pack_text(packer, test_path(climb, "new"), "climbs");
	pack_text(packer, test_path(test_path("top", climb), "new"), "climbs later");
	pack_special(packer, "absolute", AE_IFLNK, outside);
	pack_text(packer, "absolute/victim", "through a link");
	pack_special(packer, "relative", AE_IFLNK, climb);
	pack_special(packer, "hard", AE_IFREG, test_path(test_path("top", climb), "victim"));
	pack_text(packer, "hard", "through a hard link");
	pack_special(packer, "a/b/up", AE_IFLNK, "../..");
	pack_special(packer, "chain", AE_IFLNK, "a/b/up/..");
	pack_special(packer, "fifo", AE_IFIFO, NULL);
	pack_special(packer, "device", AE_IFCHR, NULL);
	pack_end(packer);

	g_autoptr(TwTraceset) traceset = open_packed(path);
	cr_assert_eq(count_events(traceset), PACKED_EVENTS);
	cr_assert_eq(count_notices(traceset, TW_NOTICE_REMARK, "is taken as"), 2);
	cr_assert_eq(count_notices(traceset, TW_NOTICE_REMARK, "is skipped"), 6);
	g_autofree char *contents = test_read_file(victim);
	cr_assert_str_eq(contents, "untouched");
	cr_assert_eq(count_names(outside), 1);

	g_autoptr(TwArchive) archive = tw_archive_open(path, &tw_archive_limits, NULL, NULL);
	g_autofree char *chain = realpath(test_path(archive->root, "chain"), NULL);
	g_autofree char *root = realpath(archive->root, NULL);
	cr_assert(g_str_has_prefix(chain, root), "%s", chain);
	cr_assert_not(g_file_test(test_path(root, "relative"), G_FILE_TEST_IS_SYMLINK));
	cr_assert_not(g_file_test(test_path(root, "fifo"), G_FILE_TEST_EXISTS));
}

Test(archive, many_skipped_entries_are_summed_up)
{
	const char *path = test_path(test_folder(), "many.tar");
	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, "top/");
	for (int i = 0; i < 100; i++)
		pack_special(packer, "top/fifo", AE_IFIFO, NULL);
	pack_end(packer);
	g_autoptr(TwTraceset) traceset = open_packed(path);
	cr_assert_eq(tw_traceset_notice_count(traceset), 21);
	cr_assert_eq(count_notices(traceset, TW_NOTICE_REMARK, "and 80 more"), 1);
}

Test(archive, zips_from_other_systems_open)
{
	const char *path = test_path(test_folder(), "mac.zip");
	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, "top/");
	pack_text(packer, "top/._stream", "resource fork");
	pack_text(packer, "__MACOSX/top/metadata", "resource fork");
	pack_text(packer, ".DS_Store", "icons");
	pack_end(packer);
	expect_whole(path, "top");

	expect_whole(packed_trace("windows.zip", "top\\kernel\\"), "top/kernel");
	expect_whole(packed_trace("latin.zip", "caf\xe9\\kernel\\"), "caf\xe9/kernel");
	cr_assert(setlocale(LC_CTYPE, "C.UTF-8"));
	const char *utf8 = packed_trace("utf8.zip", "café/");
	cr_assert(setlocale(LC_CTYPE, "C"));
	expect_whole(utf8, "café");
}

Test(archive, shares_bookmarks_with_the_folder)
{
	const char *path = test_path(test_folder(), "demo.tar.gz");
	g_autoptr(TestRun) tar = TEST_RUN("tar", "-czf", path, "-C", test_demo(), ".");
	cr_assert_eq(tar->status, 0);
	g_autoptr(TestRun) add = TEST_TRACEWALK("bookmark", "add", path, "--name=stall", "--at=50%");
	cr_assert_eq(add->status, 0, "%s", add->err);
	g_autoptr(TestRun) list = TEST_TRACEWALK("bookmark", "list", test_demo());
	cr_assert(strstr(list->out, "stall"), "%s", list->out);
}
