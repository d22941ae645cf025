#include "tests/monkey/monkey.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/right_of_way.h"
#include "tests/monkey/gestures.h"
#include "tests/monkey/journal.h"
#include "tests/monkey/phrases.h"
#include "tests/screens/hosts.h"
#include "tests/support/files.h"

enum {
	DEFAULT_INPUTS = 600,
	LONGEST_SITTING = 1500, /* In inputs. */
	LONGEST_LIVE_PAUSE_US = 30000,
};

static unsigned setting(const char *name, unsigned otherwise)
{
	const char *text = g_getenv(name);
	guint64 value = otherwise;
	cr_assert(!text || g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT, &value, NULL), "%s is no number",
	          name);
	return (unsigned)value;
}

unsigned monkey_input_count(void)
{
	return setting("MONKEY_INPUTS", DEFAULT_INPUTS);
}

GRand *monkey_start(const char *scene_name)
{
	const unsigned seed = setting("MONKEY_SEED", 1);
	g_autofree char *title =
		g_strdup_printf("%s, with MONKEY_SEED=%u MONKEY_INPUTS=%u", scene_name, seed, monkey_input_count());
	journal_open(title);
	return g_rand_new_with_seed_array((const guint32[]){ seed, g_str_hash(scene_name) }, 2);
}

static void check_cell(const Canvas *canvas, int x, int y)
{
	const Cell *cell = canvas_cell(canvas, x, y);
	const char *text = cell->text;
	const bool follows_wide = x > 0 && cell[-1].is_wide;
	if ((*text == '\0') != follows_wide || (cell->is_wide && x == canvas->width - 1))
		g_error("half of a wide character is at %d,%d", x, y);
	if (g_ascii_isprint(text[0]) && text[1] == '\0')
		return;
	if (*text && (!canvas->unicode || !g_utf8_validate(text, -1, NULL)))
		g_error("the terminal cannot show the cell at %d,%d", x, y);
	for (; *text; text = g_utf8_next_char(text))
		if (g_unichar_iscntrl(g_utf8_get_char(text)))
			g_error("a control character is at %d,%d", x, y);
}

static void check_screen(const Hands *hands)
{
	Caret caret;
	g_autoptr(Canvas) canvas = browser_draw(hands->browser, &caret);
	if (canvas->width != hands->width || canvas->height != hands->height)
		g_error("the screen is %dx%d", canvas->width, canvas->height);
	if (caret.visible && !canvas_cell(canvas, caret.x, caret.y))
		g_error("the caret is off the screen, at %d,%d", caret.x, caret.y);
	for (int y = 0; y < canvas->height; y++)
		for (int x = 0; x < canvas->width; x++)
			check_cell(canvas, x, y);
}

static void check_place(const Browser *browser)
{
	const TwRange window = browser_window(browser);
	const TwTime time = browser_time(browser);
	const TwEvent *event = tw_cursor_event(browser_cursor(browser));
	TwRange range;
	if (window.begin > window.end)
		g_error("the window ends before it begins");
	if (browser_selection(browser, &range) && range.begin > range.end)
		g_error("the selection ends before it begins");
	/* A notice may lie beyond the events, and a live traceset drops events from under the cursor. */
	if (!browser_range(browser, &range) || (event && tw_event_notice(event)) || browser_wants_polls(browser))
		return;
	if (time < range.begin || time > range.end)
		g_error("the cursor is at %" PRId64 ", outside %" PRId64 " to %" PRId64, time, range.begin,
		        range.end);
}

/* One turn of the main loop. */
static void turn(Browser *browser)
{
	g_main_context_iteration(NULL, FALSE);
	if (browser_wants_polls(browser))
		browser_poll(browser);
	browser_tick(browser);
}

/* With a live traceset a command may wait for events that are not coming. */
static void let_finish(Browser *browser, bool awaits_workers)
{
	const int64_t began = g_get_monotonic_time();
	journal_note("wait for the %s", awaits_workers ? "workers" : "command");
	while (browser_is_waiting(browser) ||
	       (awaits_workers && (browser_is_busy(browser) || browser_has_work(browser)))) {
		if (browser_wants_polls(browser) && g_get_monotonic_time() - began > LONGEST_LIVE_PAUSE_US)
			return;
		if (!browser_has_work(browser))
			g_usleep(500);
		turn(browser);
	}
}

static Screen *open_at_random(const Scene *scene, GRand *random)
{
	static const char *const keymaps[] = { "default", "default", "vim", "emacs" };
	ScreenOptions options = { .path = scene->path, .paused = true, .follows = scene->grow != NULL };
	options.keymap = PICK(random, keymaps);
	options.ascii = roll(random, 4) == 0;
	options.kept_span = scene->grow && roll(random, 3) == 0 ? TW_SECOND / 2 : 0;
	/* So that the index and states are built again while keys come. */
	const bool is_cold = roll(random, 2);
	if (is_cold)
		test_remove(g_get_user_cache_dir());
	journal_note("open with the %s keys%s%s%s", options.keymap, options.ascii ? ", in ASCII" : "",
	             options.kept_span ? ", keeping little" : "", is_cold ? ", with no cache" : "");
	return screen_open(options);
}

/* From starting the browser to quitting it. */
static void sit(Scene *scene, Hands *hands, unsigned last_input)
{
	GRand *random = hands->random;
	g_autoptr(Screen) screen = open_at_random(scene, random);
	Browser *browser = hands->browser = screen_browser(screen);
	gesture_resize(hands);
	check_screen(hands);
	screen_start_work(screen);
	while (hands->inputs < last_input && browser_take_request(browser) != REQUEST_QUIT) {
		tw_way_claim();
		gesture_make(hands);
		if (roll(random, 3))
			check_screen(hands);
		tw_way_release();
		g_free(browser_take_copied(browser));
		if (scene->grow && roll(random, 4) == 0)
			scene->grow(scene, random);
		turn(browser);
		const int patience = roll(random, 20);
		if (patience < 10 && (patience == 0 || browser_is_waiting(browser)))
			let_finish(browser, patience == 0);
		check_place(browser);
	}
	journal_note("quit");
}

/* What `add-trace` finds in the working directory. */
static void furnish(void)
{
	test_copy(write_two_hosts(), "hosts");
	test_write_text("app.log", "2026-12-25T08:35:25.000Z INFO one\n2026-12-25T08:35:26.000Z ERROR two\n");
	g_mkdir_with_parents("empty", 0700);
}

void monkey_play(Scene *scene)
{
	const unsigned count = monkey_input_count();
	g_autoptr(GRand) random = monkey_start(scene->name);
	Hands hands = { .random = random };
	furnish();
	while (hands.inputs < count)
		sit(scene, &hands, MIN(count, hands.inputs + LONGEST_SITTING));
	journal_close();
	if (g_getenv("MONKEY_INPUTS"))
		fprintf(stderr, "%s took %u inputs\n", scene->name, hands.inputs);
}
