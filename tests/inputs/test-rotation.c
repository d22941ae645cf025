/* A followed log is rotated, and no entry is lost or repeated. */
#include <stdio.h>

#include "tests/inputs/following.h"

typedef struct {
	const char *folder;
	const char *path;
	const char *whole; /* Gets every entry, and is never rotated. */
	unsigned entries;
	unsigned rotations;
} Logger;

static Logger logger_new(void)
{
	const char *folder = test_folder();
	return (Logger){ .folder = folder,
		             .path = test_path(folder, "app.log"),
		             .whole = test_path(test_folder(), "whole.log") };
}

static void write_to(Logger *logger, const char *path, int count)
{
	for (int i = 0; i < count; i++, logger->entries++) {
		g_autofree char *line =
			g_strdup_printf("2026-03-01T10:00:%02u.%02uZ INFO entry %u\n", logger->entries / 100,
		                    logger->entries % 100, logger->entries);
		append_text(path, line);
		append_text(logger->whole, line);
	}
}

static const char *numbered(const Logger *logger, unsigned number)
{
	g_autofree char *name = g_strdup_printf("app.log.%u", number);
	return test_path(logger->folder, name);
}

static void rotate(Logger *logger, bool copies)
{
	for (unsigned number = logger->rotations++; number > 0; number--)
		cr_assert_eq(rename(numbered(logger, number), numbered(logger, number + 1)), 0);
	if (copies) {
		test_copy(logger->path, numbered(logger, 1));
		test_truncate(logger->path, 0);
	} else {
		cr_assert_eq(rename(logger->path, numbered(logger, 1)), 0);
	}
}

static void expect_all(Following *following, const Logger *logger)
{
	following_await(following, logger->entries);
	tw_traceset_stop(following->traceset);
	following_await_end(following);
	g_autofree char *whole = read_finished(logger->whole);
	cr_assert_str_eq(following->text->str, whole);
	cr_assert_str_empty(following->notices->str);
}

Test(rotation, at_random)
{
	for (guint32 seed = 0; seed < 6; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		Logger logger = logger_new();
		write_to(&logger, logger.path, 1);
		g_autoptr(Following) following = following_new(logger.path, NULL);
		for (int round = 0; round < 20; round++) {
			write_to(&logger, logger.path, g_rand_int_range(random, 1, 30));
			if (g_rand_int_range(random, 0, 3) == 0)
				rotate(&logger, seed % 2);
			if (g_rand_boolean(random))
				following_step(following);
		}
		expect_all(following, &logger);
	}
}

Test(rotation, the_writer_goes_on_in_the_renamed_file)
{
	Logger logger = logger_new();
	write_to(&logger, logger.path, 2);
	g_autoptr(Following) following = following_new(logger.path, NULL);
	const char *elsewhere = test_path(logger.folder, "any name");
	cr_assert_eq(rename(logger.path, elsewhere), 0);
	UNTIL (following->renewals > 0)
		following_step(following);
	write_to(&logger, elsewhere, 2);
	following_await(following, 4);
	write_to(&logger, logger.path, 2);
	expect_all(following, &logger);
}

Test(rotation, older_files_and_neighbours_stay_out)
{
	Logger logger = logger_new();
	test_write_text(numbered(&logger, ++logger.rotations), "2026-03-01T09:00:00Z INFO before\n");
	write_to(&logger, logger.path, 2);
	g_autoptr(Following) following = following_new(logger.path, NULL);
	test_write_text(test_path(logger.folder, "app-2.log"), "2026-03-01T11:00:00Z INFO another\n");
	rotate(&logger, false);
	write_to(&logger, logger.path, 2);
	expect_all(following, &logger);
	cr_assert_eq(tw_traceset_trace_count(following->traceset), 2);
}

Test(rotation, a_file_that_is_removed_is_dropped_quietly)
{
	Logger logger = logger_new();
	write_to(&logger, logger.path, 2);
	g_autoptr(Following) following = following_new(logger.path, NULL);
	rotate(&logger, false);
	write_to(&logger, logger.path, 2);
	following_await(following, 4);
	test_remove(numbered(&logger, 1));
	test_write_text(test_path(logger.folder, "app.log.1.gz"), "\x1f\x8b\x08");
	write_to(&logger, logger.path, 2);
	expect_all(following, &logger);
	cr_assert_eq(tw_traceset_trace_count(following->traceset), 1);
	cr_assert_eq(tw_traceset_notice_count(following->traceset), 0);
}

Test(rotation, the_writer_keeps_its_offset_and_leaves_a_hole)
{
	Logger logger = logger_new();
	write_to(&logger, logger.path, 300);
	g_autoptr(Following) following = following_new(logger.path, NULL);
	for (int round = 0; round < 2; round++) {
		following_await(following, logger.entries);
		write_to(&logger, logger.path, 2);
		const uint64_t offset = test_file_size(logger.path);
		rotate(&logger, true);
		test_truncate(logger.path, offset);
		write_to(&logger, logger.path, 2);
	}
	expect_all(following, &logger);
}

Test(rotation, an_empty_log_is_filled_and_rotated_between_two_looks)
{
	Logger logger = logger_new();
	test_write_text(logger.path, "");
	g_autoptr(Following) following = following_new(logger.path, NULL);
	write_to(&logger, logger.path, 2);
	rotate(&logger, true);
	expect_all(following, &logger);
}
