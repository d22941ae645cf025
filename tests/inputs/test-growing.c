/* Logs and ftrace's text, appended to in pieces of any size. */
#include "tests/inputs/following.h"

#define FIRST "2026-03-01T10:00:00Z INFO first\n"
#define SECOND "2026-03-01T10:00:01Z INFO second\n"

typedef void (*WriteEntry)(GString *text, unsigned number, GRand *random);

static void write_plain(GString *text, unsigned number, GRand *random)
{
	/* Threads race to write, so some times step back a little. */
	const unsigned time = 1000 + number * 10 - (unsigned)g_rand_int_range(random, 0, 25);
	g_string_append_printf(text, "2026-03-01T10:%02u:%02u.%03uZ WARN entry %u%*s.\n", time / 60000,
	                       time / 1000 % 60, time % 1000, number, g_rand_int_range(random, 0, 80), "");
}

static void write_dump(GString *text, unsigned number, GRand *random)
{
	write_plain(text, number, random);
	const int lines = number == 700 ? 9000 : g_rand_int_range(random, -3, 4);
	for (int i = 0; i < lines; i++)
		g_string_append_printf(text, "\tat frame %d of %u\n", i, number);
}

static void write_json(GString *text, unsigned number, G_GNUC_UNUSED GRand *random)
{
	g_string_append_printf(text,
	                       "{\"time\":\"2026-03-01T10:00:%02u.%02uZ\",\"msg\":\"entry\",\"key%u\":%u}\n",
	                       number / 100, number % 100, number / 1000, number);
}

static void write_ftrace(GString *text, unsigned number, G_GNUC_UNUSED GRand *random)
{
	if (number == 0)
		g_string_append(text, "# tracer: nop\n#\n");
	g_string_append_printf(text, "  sh-384 [%03u] d..2. 47.%06u: step_%u: number=%u\n", number % 4, number,
	                       number / 1000, number);
}

static void check_growth(WriteEntry write, guint32 seed)
{
	enum {
		ENTRIES = 3000,
		MOST_RENEWALS = 6
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autoptr(GString) text = g_string_new(NULL);
	for (unsigned i = 0; i < ENTRIES; i++)
		write(text, i, random);
	g_string_truncate(text, text->len - seed % 2);
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, "");
	g_autoptr(Following) following = following_new(path, NULL);
	for (size_t done = 0; done < text->len;) {
		const size_t most = (size_t)1 << g_rand_int_range(random, 1, done < 300 ? 6 : 15);
		const size_t wanted = 1 + g_rand_int(random) % most;
		const size_t length = MIN(wanted, text->len - done);
		append_bytes(path, text->str + done, length);
		done += length;
		following_step(following);
		if (done > 300)
			UNTIL (tw_traceset_trace_count(following->traceset) > 0)
				following_step(following);
	}
	tw_traceset_stop(following->traceset);
	following_await_end(following);
	g_autofree char *finished = read_finished(path);
	cr_assert_leq(following->renewals, MOST_RENEWALS);
	cr_assert_geq(following->events, ENTRIES - (write == write_ftrace));
	cr_assert_leq(following->events, ENTRIES);
	/* On a busy machine this writer may pause within an entry, which is then given out in two parts. */
	if (!strstr(following->notices->str, "after a pause"))
		cr_assert(g_str_equal(following->text->str, finished), "seed %u", seed);

	g_string_truncate(following->text, 0);
	tw_cursor_seek(following->cursor, TW_TIME_MIN);
	following_step(following);
	cr_assert(g_str_equal(following->text->str, finished), "seed %u, read again", seed);
}

Test(growing, plain_log)
{
	for (guint32 seed = 0; seed < 4; seed++)
		check_growth(write_plain, seed);
}

Test(growing, entries_of_several_lines)
{
	for (guint32 seed = 0; seed < 4; seed++)
		check_growth(write_dump, seed);
}

Test(growing, json_gains_keys)
{
	for (guint32 seed = 0; seed < 2; seed++)
		check_growth(write_json, seed);
}

Test(growing, ftrace_text_gains_types)
{
	for (guint32 seed = 0; seed < 2; seed++)
		check_growth(write_ftrace, seed);
}

Test(growing, half_a_line_waits)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, FIRST "2026-03-01T10:00:01Z INFO sec");
	g_autoptr(Following) following = following_new(path, NULL);
	following_await(following, 1);
	cr_assert_eq(following->events, 1);
	append_text(path, "ond\n");
	following_await(following, 2);
	cr_assert(g_str_has_suffix(following->text->str, "message=second\n"));
	cr_assert_eq(following->renewals, 0);
}

Test(growing, lines_after_a_pause_join_their_entry_and_are_told_of)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, FIRST);
	g_autoptr(Following) following = following_new(path, NULL);
	following_await(following, 1);
	append_text(path, "  and more\n" SECOND);
	following_await(following, 2);
	cr_assert_str_eq(following->notices->str, "after a pause, the entry before goes on:   and more\n");
	g_string_truncate(following->text, 0);
	tw_cursor_seek(following->cursor, TW_TIME_MIN);
	following_step(following);
	g_autofree char *finished = read_finished(path);
	cr_assert_str_eq(following->text->str, finished);
}

Test(growing, the_year_turns)
{
	const char *path = test_path(test_folder(), "syslog");
	test_write_text(path, "Dec 31 23:59:59 host app[1]: old\n");
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_log_year(options, 2025, NULL);
	g_autoptr(Following) following = following_new(path, options);
	following_await(following, 1);
	append_text(path, "Jan  1 00:00:00 host app[1]: new\n");
	following_await(following, 2);
	cr_assert(strstr(following->text->str, "\n1767225600000000000 "), "%s", following->text->str);
}

Test(growing, a_tiny_log_keeps_its_identity)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, FIRST);
	g_autoptr(Following) following = following_new(path, NULL);
	g_autofree char *identity = tw_trace_identity(tw_traceset_trace(following->traceset, 0));
	append_text(path, SECOND);
	following_await(following, 2);
	g_autoptr(TwTraceset) later = tw_traceset_open((const char *const[]){ path, NULL }, NULL);
	cr_assert(tw_trace_has_identity(tw_traceset_trace(following->traceset, 0), identity));
	cr_assert(tw_trace_has_identity(tw_traceset_trace(later, 0), identity));
}
