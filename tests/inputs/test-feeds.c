/* Followed pipes, and where feeds put what comes. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cache.h"
#include "tests/inputs/following.h"
#include "tests/support/daemons.h"
#include "tests/support/lttng.h"

#define FIRST "2026-03-01T10:00:00Z INFO first\n"
#define UNENDED "2026-03-01T10:00:01Z INFO second"

static const char *new_fifo(void)
{
	const char *path = test_path(test_folder(), "serial");
	cr_assert_eq(mkfifo(path, 0600), 0);
	return path;
}

static guint count_spools(void)
{
	g_autoptr(GArray) items = tw_cache_list();
	return items->len;
}

static void expect_refusal(const char *path, const TwOpenOptions *options, const char *part)
{
	g_autoptr(GError) error = NULL;
	cr_assert_null(tw_traceset_open_with((const char *const[]){ path, NULL }, options, &error));
	cr_assert_eq(error->code, TW_ERROR_USAGE);
	cr_assert(strstr(error->message, part), "%s", error->message);
}

Test(feeds, a_pipe_is_read_as_it_comes_until_it_is_closed)
{
	const char *fifo = new_fifo();
	Following *following = following_new(fifo, NULL);
	const int writer = open(fifo, O_WRONLY | O_CLOEXEC);
	append_text(fifo, FIRST UNENDED);
	following_await(following, 1);
	const TwTrace *trace = tw_traceset_trace(following->traceset, 0);
	cr_assert_str_eq(tw_trace_name(trace), "serial");
	cr_assert_str_eq(tw_trace_path(trace), fifo);
	cr_assert_eq(count_spools(), 1);
	close(writer);
	following_await_end(following);
	cr_assert_eq(following->events, 2);
	following_free(following);
	cr_assert_eq(count_spools(), 0);
}

Test(feeds, standard_input_is_shared_and_outlives_its_descriptor)
{
	int ends[2];
	cr_assert_eq(pipe(ends), 0);
	dup2(ends[0], STDIN_FILENO);
	Following *first = following_new("-", NULL);
	g_autoptr(Following) second = following_new("-", NULL);
	following_free(first);
	close(STDIN_FILENO);
	cr_assert_gt(write(ends[1], UNENDED, strlen(UNENDED)), 0);
	close(ends[1]);
	following_await_end(second);
	cr_assert_eq(second->events, 1);
}

Test(feeds, a_bare_capture_comes_in_pieces)
{
	enum {
		EVENTS = 2000
	};
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_next_file(stream, "capture");
	for (uint64_t time = 1; time <= EVENTS; time++)
		test_stream_event(stream, time, "tick", "");
	test_trace_finish(trace);
	g_autofree char *bytes = test_read_file(test_path(folder, "capture"));
	const size_t size = test_file_size(test_path(folder, "capture"));

	const char *fifo = new_fifo();
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_metadata(options, test_path(folder, "metadata"));
	g_autoptr(Following) following = following_new(fifo, options);
	const int writer = open(fifo, O_WRONLY | O_CLOEXEC);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (size_t done = 0; done < size;) {
		const size_t wanted = (size_t)g_rand_int_range(random, 1, 900);
		append_bytes(fifo, bytes + done, MIN(wanted, size - done));
		done += wanted;
		following_step(following);
	}
	following_await(following, EVENTS);
	close(writer);
	following_await_end(following);
	g_autofree char *finished = read_finished(folder);
	cr_assert(g_str_equal(following->text->str, finished));
	cr_assert_str_empty(following->notices->str);
}

Test(feeds, a_serial_port_is_read_until_it_is_unplugged)
{
	const int board = posix_openpt(O_RDWR | O_NOCTTY);
	char port[64];
	cr_assert(board >= 0 && unlockpt(board) == 0 && ptsname_r(board, port, sizeof port) == 0);
	g_autoptr(Following) following = following_new(port, NULL);
	cr_assert_gt(write(board, FIRST, strlen(FIRST)), 0);
	following_await(following, 1);
	close(board);
	following_await_end(following);
	cr_assert_eq(following->events, 1);
}

Test(feeds, a_silent_pipe_can_be_stopped)
{
	g_autoptr(Following) following = following_new(new_fifo(), NULL);
	tw_traceset_stop(following->traceset);
	following_await_end(following);
	cr_assert_eq(following->events, 0);
}

Test(feeds, a_pipe_that_ends_with_no_trace_says_why)
{
	const char *fifo = new_fifo();
	g_autoptr(Following) following = following_new(fifo, NULL);
	append_text(fifo, "hello\n");
	following_await_end(following);
	cr_assert_eq(tw_traceset_notice_count(following->traceset), 1);
	cr_assert(strstr(tw_notice_cause(tw_traceset_notice(following->traceset, 0)), "no time"));
}

Test(feeds, saving_keeps_what_came_and_overwrites_nothing)
{
	const char *fifo = new_fifo();
	const char *folder = test_path(test_folder(), "saved");
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_save(options, folder);
	Following *following = following_new(fifo, options);
	append_text(fifo, FIRST);
	following_await_end(following);
	following_free(following);
	expect_refusal(fifo, options, "not an empty folder");
	g_autofree char *saved = test_read_file(test_path(folder, "serial"));
	cr_assert_str_eq(saved, FIRST);
}

Test(feeds, several_are_saved_apart)
{
	const char *folder = test_folder();
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	tw_open_options_set_save(options, folder);
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open_with((const char *const[]){ new_fifo(), new_fifo(), NULL }, options, NULL);
	cr_assert(traceset);
	cr_assert(g_file_test(test_path(folder, "serial/serial"), G_FILE_TEST_IS_REGULAR));
	cr_assert(g_file_test(test_path(folder, "serial-2/serial"), G_FILE_TEST_IS_REGULAR));
}

Test(feeds, a_relays_traces_are_named_after_the_session)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	const char *url = test_live_session(daemons, "demo");
	g_autoptr(TestRun) ticks = TEST_RUN(test_ticker(), "--count", "3");
	cr_assert_eq(ticks->status, 0);
	g_autoptr(Following) following = following_new(url, NULL);
	following_await(following, 3);
	/* The relay would refuse a second viewer. */
	g_autoptr(Following) second = following_new(url, NULL);
	g_autofree char *within = g_strdup_printf("/ust/uid/%u/%zu-bit", getuid(), 8 * sizeof(void *));
	const TwTrace *trace = tw_traceset_trace(second->traceset, 0);
	g_autofree char *name = g_strconcat("demo", within, NULL);
	g_autofree char *path = g_strconcat(url, within, NULL);
	cr_assert_str_eq(tw_trace_name(trace), name);
	cr_assert_str_eq(tw_trace_path(trace), path);
}

Test(feeds, what_cannot_be_done_is_refused)
{
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, true);
	g_autofree char *relay = g_strdup_printf("net://127.0.0.1:%d", test_free_port());
	expect_refusal(relay, options, "names no session");
	tw_open_options_set_keep(options, TW_SECOND, 0);
	expect_refusal(new_fifo(), options, "--keep");
	tw_open_options_set_save(options, test_folder());
	expect_refusal(test_demo(), options, "--save");
}
