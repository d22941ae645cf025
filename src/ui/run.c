/* The main loop. It sleeps until there is input, a signal or progress, and paints once all that is dealt
 * with. */
#include "ui/run.h"

#include <errno.h>
#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "base/right_of_way.h"
#include "base/thread.h"
#include "ui/clipboard.h"
#include "ui/driver.h"
#include "ui/signals.h"
#include "ui/terminal.h"

enum {
	ESCAPE_DELAY_MS = 25,
	SEQUENCE_DELAY_MS = 250, /* A slow link can split an escape sequence. */
	PASTE_DELAY_MS = 2000,
	WAIT_POLL_MS = 20,
	DOUBLE_CLICK_US = 400000,
	LONGEST_UNPAINTED_US = 100000,
	SCAN_PAINT_INTERVAL_US = 50000,
	NEWS_PAINT_INTERVAL_US = 45000,
	NEWS_GRACE_US = 10000,
};

typedef struct {
	TwListener listener;
	Browser *browser;
	const Theme *theme;
	const Theme *light_theme; /* To change to if the terminal says that it is light; or NULL. */
	GByteArray *unread;       /* The start of an input. */
	guint input_timer;
	guint wait_timer;
	guint poll_timer;
	Mouse last_press;
	int64_t last_press_time;
	int64_t painted_time;
	int64_t news_time; /* Of the first change that waits its turn to be painted; or 0. */
	bool needs_paint;
	bool has_ended;
	int ending_signal;
} Loop;

static void paint(Loop *loop)
{
	Caret caret;
	tw_way_claim();
	Canvas *screen = browser_draw(loop->browser, &caret);
	terminal_paint(screen, loop->theme, caret);
	tw_way_release();
	loop->needs_paint = false;
	loop->news_time = 0;
	loop->painted_time = g_get_monotonic_time();
}

static void measure(Loop *loop)
{
	const Rect size = terminal_measure();
	browser_resize(loop->browser, size.width, size.height);
}

/* For what no key has caused. The poll timer sees to it that this is painted in the end. */
static void note_change(Loop *loop)
{
	if (!loop->news_time)
		loop->news_time = g_get_monotonic_time();
	loop->needs_paint |= !browser_wants_polls(loop->browser);
}

static void on_progress(TwListener *listener)
{
	Loop *loop = (Loop *)listener;
	browser_tick(loop->browser);
	note_change(loop);
}

static gboolean on_poll_timer(gpointer data)
{
	Loop *loop = data;
	if (browser_poll(loop->browser) || loop->news_time)
		note_change(loop);
	if (!browser_wants_polls(loop->browser))
		loop->poll_timer = 0;
	return loop->poll_timer != 0;
}

/* The counts and states are given a moment to take in the same events as the list. */
static bool is_news_due(const Loop *loop)
{
	const int64_t late =
		g_get_monotonic_time() - MAX(loop->painted_time + NEWS_PAINT_INTERVAL_US, loop->news_time);
	return loop->news_time && late >= 0 && !browser_is_settling(loop->browser) &&
	       (late >= NEWS_GRACE_US || !tw_workspace_is_busy(browser_workspace(loop->browser)));
}

static gboolean on_wait_timer(gpointer data)
{
	Loop *loop = data;
	loop->wait_timer = 0;
	const bool was_waiting = browser_is_waiting(loop->browser);
	browser_tick(loop->browser);
	/* Painting takes longer than a slice of a scan. */
	if (browser_has_work(loop->browser) &&
	    g_get_monotonic_time() - loop->painted_time <= SCAN_PAINT_INTERVAL_US)
		return G_SOURCE_REMOVE;
	note_change(loop);
	loop->needs_paint |= was_waiting;
	return G_SOURCE_REMOVE;
}

static bool is_second_click(Loop *loop, const Input *input)
{
	if (input->kind != INPUT_MOUSE || input->mouse.action != MOUSE_PRESS)
		return false;
	const int64_t now = g_get_monotonic_time();
	const bool is_second = now - loop->last_press_time < DOUBLE_CLICK_US &&
	                       input->mouse.x == loop->last_press.x && input->mouse.y == loop->last_press.y;
	loop->last_press = input->mouse;
	loop->last_press_time = is_second ? 0 : now;
	return is_second;
}

static void suit_background(Loop *loop, bool is_light)
{
	if (!is_light || !loop->light_theme)
		return;
	loop->theme = g_steal_pointer(&loop->light_theme);
	terminal_resume();
	loop->needs_paint = true;
}

static void feed(Loop *loop, bool timed_out)
{
	for (Input *input = input_decode(loop->unread, timed_out); input;
	     input = input_decode(loop->unread, timed_out)) {
		if (input->kind == INPUT_BACKGROUND) {
			suit_background(loop, input->is_light);
			input_free(input);
			continue;
		}
		Input double_click = { .kind = INPUT_MOUSE, .mouse = input->mouse };
		const bool is_double = is_second_click(loop, input);
		double_click.mouse.action = MOUSE_DOUBLE_CLICK;
		/* Until the answer is painted. */
		tw_way_claim();
		browser_feed(loop->browser, input);
		if (is_double)
			browser_feed(loop->browser, g_memdup2(&double_click, sizeof double_click));
		loop->needs_paint = true;
	}
}

static gboolean on_input_timer(gpointer data)
{
	Loop *loop = data;
	loop->input_timer = 0;
	feed(loop, true);
	return G_SOURCE_REMOVE;
}

static guint input_delay(const GByteArray *unread)
{
	if (input_is_pasting(unread))
		return PASTE_DELAY_MS;
	return unread->len == 1 ? ESCAPE_DELAY_MS : SEQUENCE_DELAY_MS;
}

static gboolean on_keyboard(int descriptor, G_GNUC_UNUSED GIOCondition condition, gpointer data)
{
	Loop *loop = data;
	uint8_t bytes[1024];
	const ssize_t count = read(descriptor, bytes, sizeof bytes);
	if (count <= 0) {
		/* The terminal has hung up. */
		loop->has_ended |= count == 0 || (errno != EINTR && errno != EAGAIN);
		return G_SOURCE_CONTINUE;
	}
	g_clear_handle_id(&loop->input_timer, g_source_remove);
	g_byte_array_append(loop->unread, bytes, (guint)count);
	feed(loop, false);
	if (loop->unread->len > 0)
		loop->input_timer = g_timeout_add(input_delay(loop->unread), on_input_timer, loop);
	return G_SOURCE_CONTINUE;
}

static void suspend(void)
{
	terminal_pause();
	signals_stop_process();
	terminal_resume();
}

static gboolean on_signal(G_GNUC_UNUSED int descriptor, G_GNUC_UNUSED GIOCondition condition, gpointer data)
{
	Loop *loop = data;
	const int number = signals_next();
	if (signal_ends_program(number)) {
		loop->ending_signal = number;
		loop->has_ended = true;
		return G_SOURCE_CONTINUE;
	}
	if (number == SIGTSTP)
		suspend();
	else if (number == SIGCONT)
		terminal_resume();
	measure(loop);
	loop->needs_paint = true;
	return G_SOURCE_CONTINUE;
}

static void serve_request(Loop *loop)
{
	g_autofree char *copied = browser_take_copied(loop->browser);
	if (copied)
		clipboard_set(copied);
	switch (browser_take_request(loop->browser)) {
	case REQUEST_QUIT:
		loop->has_ended = true;
		break;
	case REQUEST_SUSPEND:
		/* To the whole job, as the terminal would: a script that started us must stop too. */
		kill(0, SIGTSTP);
		break;
	case REQUEST_REDRAW:
		terminal_resume();
		measure(loop);
		break;
	case REQUEST_NONE:
		break;
	}
}

static bool is_input_waiting(void)
{
	GPollFD keyboard = { .fd = terminal_descriptor(), .events = G_IO_IN };
	return g_poll(&keyboard, 1, 0) > 0;
}

static void run_loop(Loop *loop, TwWorkspace *workspace, int signal_descriptor)
{
	const guint keyboard = g_unix_fd_add_full(G_PRIORITY_HIGH, terminal_descriptor(),
	                                          G_IO_IN | G_IO_HUP | G_IO_ERR, on_keyboard, loop, NULL);
	const guint signals =
		g_unix_fd_add_full(G_PRIORITY_HIGH, signal_descriptor, G_IO_IN, on_signal, loop, NULL);
	measure(loop);
	paint(loop);
	browser_set_listener(loop->browser, &loop->listener);
	tw_workspace_start(workspace, &loop->listener);
	while (!loop->has_ended) {
		const bool is_overdue = g_get_monotonic_time() - loop->painted_time > LONGEST_UNPAINTED_US;
		if ((loop->needs_paint || is_news_due(loop)) && (is_overdue || !is_input_waiting()))
			paint(loop);
		const bool has_work = browser_has_work(loop->browser);
		if ((has_work || browser_is_waiting(loop->browser)) && !loop->wait_timer)
			loop->wait_timer = g_timeout_add(has_work ? 0 : WAIT_POLL_MS, on_wait_timer, loop);
		if (browser_wants_polls(loop->browser) && !loop->poll_timer)
			loop->poll_timer = g_timeout_add(TW_POLL_INTERVAL_MS, on_poll_timer, loop);
		g_main_context_iteration(NULL, TRUE);
		serve_request(loop);
	}
	tw_way_release();
	g_source_remove(keyboard);
	g_source_remove(signals);
	g_clear_handle_id(&loop->input_timer, g_source_remove);
	g_clear_handle_id(&loop->wait_timer, g_source_remove);
	g_clear_handle_id(&loop->poll_timer, g_source_remove);
}

static bool run_on_terminal(Loop *loop, TwWorkspace *workspace, const Settings *settings, GError **error)
{
	/* Before curses starts, or it would install handlers of its own. */
	const int signal_descriptor = signals_catch(error);
	if (signal_descriptor < 0)
		return false;
	const bool opened = terminal_open(settings->mouse, error);
	if (opened) {
		loop->theme = terminal_has_colour() ? &settings->theme : &settings->colourless_theme;
		if (terminal_has_colour() && settings->suits_background) {
			loop->light_theme = &settings->light_theme;
			terminal_ask_background();
		}
		run_loop(loop, workspace, signal_descriptor);
		terminal_close();
		g_autoptr(GError) unsaved = NULL;
		if (!browser_save_position(loop->browser, &unsaved))
			g_printerr("tracewalk: warning: the position was not saved: %s\n", unsaved->message);
	}
	signals_release();
	return opened;
}

/* Workers come and go, and glibc would keep for each what it once used. */
static void limit_heaps(void)
{
#ifdef __GLIBC__
	mallopt(M_ARENA_MAX, (int)MAX(tw_processor_count(), 2));
	mallopt(M_MMAP_THRESHOLD, 256 * 1024);
	mallopt(M_TRIM_THRESHOLD, 2 * 1024 * 1024);
#endif
}

bool browser_run(TwWorkspace *workspace, const BrowserOptions *options, GError **error)
{
	limit_heaps();
	g_autoptr(Settings) settings = settings_load(options, error);
	if (settings && settings->suits_font && terminal_is_console())
		settings->charset = TW_CHARSET_ASCII;
	Browser *browser = settings ? browser_new(workspace, settings, options, error) : NULL;
	if (!browser)
		return false;
	g_autoptr(GByteArray) unread = g_byte_array_new();
	Loop loop = { .listener = { on_progress }, .browser = browser, .unread = unread };
	const bool ran = run_on_terminal(&loop, workspace, settings, error);
	browser_free(browser);
	/* So that whoever started us sees what ended us. */
	if (loop.ending_signal)
		raise(loop.ending_signal);
	return ran;
}
