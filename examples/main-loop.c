/*
 * Counts events from a GLib main loop, which stays free to do other things: here, to show the count so far
 * and to hear Ctrl-C. With --follow, or a net:// URL, it counts events as they come, until Ctrl-C.
 *
 *     cc main-loop.c $(pkg-config --cflags --libs tracewalk) -o main-loop
 *     ./main-loop 'name == "sched_switch"' data/demo
 *     ./main-loop --follow '' growing.log
 */
#include <glib-unix.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <tracewalk/tracewalk.h>

typedef struct {
	GMainLoop *loop;
	TwTraceset *traceset;
	TwRequest *request;
	uint64_t events;
	GError *error;
} Counter;

static void count_event(G_GNUC_UNUSED TwRequest *request, G_GNUC_UNUSED const TwEvent *event, void *data)
{
	((Counter *)data)->events++;
}

static void finish(G_GNUC_UNUSED TwRequest *request, const GError *error, void *data)
{
	Counter *counter = data;
	counter->error = error ? g_error_copy(error) : NULL;
	g_main_loop_quit(counter->loop);
}

static gboolean show_progress(void *data)
{
	fprintf(stderr, "%" PRIu64 " so far\n", ((const Counter *)data)->events);
	return G_SOURCE_CONTINUE;
}

/* A live traceset that is stopped still gives all that has come. */
static gboolean interrupt(void *data)
{
	const Counter *counter = data;
	if (tw_traceset_is_live(counter->traceset))
		tw_traceset_stop(counter->traceset);
	else
		tw_request_cancel(counter->request);
	return G_SOURCE_CONTINUE;
}

/*
 * The source polls the traceset, and serves its requests for a few milliseconds at a time. Another kind of
 * loop would call tw_traceset_wait() and tw_traceset_process() itself, with deadlines.
 */
static void run_loop(Counter *counter)
{
	g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
	counter->loop = loop;
	g_autoptr(GSource) source = tw_traceset_source_new(counter->traceset);
	g_source_attach(source, NULL);
	const guint handler = g_unix_signal_add(SIGINT, interrupt, counter);
	const guint timer = g_timeout_add(250, show_progress, counter);
	g_main_loop_run(loop);
	g_source_remove(timer);
	g_source_remove(handler);
	g_source_destroy(source);
}

static bool count(const char *filter, const char *const *paths, bool follows, GError **error)
{
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, follows);
	g_autoptr(TwTraceset) traceset = tw_traceset_open_with(paths, options, error);
	g_autoptr(TwQuery) query = traceset ? tw_query_new(traceset, NULL, filter, error) : NULL;
	if (!query)
		return false;
	Counter counter = { .traceset = traceset };
	g_autoptr(TwRequest) request =
		tw_traceset_request(traceset, (TwRange){ TW_TIME_MIN, TW_TIME_MAX }, query, TW_REQUEST_PLAIN,
	                        count_event, finish, &counter, error);
	if (!request)
		return false;
	counter.request = request;
	run_loop(&counter);
	if (counter.error) {
		g_propagate_error(error, counter.error);
		return false;
	}
	printf("%" PRIu64 "\n", counter.events);
	return true;
}

int main(int argc, char **argv)
{
	const bool follows = argc > 1 && g_str_equal(argv[1], "--follow");
	if (argc < 3 + follows) {
		fputs("usage: main-loop [--follow] FILTER TRACE...\n", stderr);
		return 2;
	}
	g_autoptr(GError) error = NULL;
	if (count(argv[1 + follows], (const char *const *)argv + 2 + follows, follows, &error))
		return 0;
	fprintf(stderr, "main-loop: %s\n", error->message);
	return 1;
}
