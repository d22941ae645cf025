/* Drives a browser as the main loop does, and reads its canvas back. */
#include "tests/screens/screen.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/sandbox.h"
#include "trace/format.h"
#include "ui/driver.h"
#include "views/views.h"

struct Screen {
	TwListener listener;
	TwWorkspace *workspace;
	const char *paths[2];
	TwOpenOptions opening;
	Settings *settings;
	Browser *browser;
	bool has_started_work;
	Canvas *canvas;
	GStringChunk *texts;
};

static void on_progress(TwListener *listener)
{
	browser_tick(((Screen *)listener)->browser);
}

Screen *screen_open(ScreenOptions options)
{
	g_autoptr(GError) error = NULL;
	const char *const offsets[] = { options.offset, NULL };
	Screen *screen = g_new0(Screen, 1);
	cr_assert(setlocale(LC_CTYPE, options.ascii ? "C" : "C.UTF-8"));
	screen->listener.changed = on_progress;
	screen->texts = g_string_chunk_new(4096);
	screen->paths[0] = g_string_chunk_insert(screen->texts, options.path ? options.path : test_demo());
	screen->opening = (TwOpenOptions){ .follows = options.follows, .kept_span = options.kept_span };
	const BrowserOptions browsing = { .views = all_views,
		                              .opening = &screen->opening,
		                              .paths = screen->paths,
		                              .filter = options.filter,
		                              .go_to = options.go_to,
		                              .keymap = options.keymap };
	screen->workspace = tw_workspace_open(screen->paths, &screen->opening, offsets, TW_ZONE_UTC, &error);
	if (screen->workspace && options.provider)
		cr_assert(tw_workspace_add_provider(screen->workspace, options.provider, NULL));
	if (screen->workspace)
		screen->settings = settings_load(&browsing, &error);
	if (screen->settings)
		screen->browser = browser_new(screen->workspace, screen->settings, &browsing, &error);
	cr_assert(screen->browser, "%s", error ? error->message : "");
	browser_set_listener(screen->browser, &screen->listener);
	screen_resize(screen, options.width ? options.width : 80, options.width ? options.height : 24);
	if (!options.paused)
		screen_finish_work(screen);
	return screen;
}

void screen_free(Screen *screen)
{
	if (!screen)
		return;
	cr_expect(browser_save_position(screen->browser, NULL));
	browser_free(screen->browser);
	settings_free(screen->settings);
	tw_workspace_free(screen->workspace);
	canvas_free(screen->canvas);
	g_string_chunk_free(screen->texts);
	g_free(screen);
}

Browser *screen_browser(const Screen *screen)
{
	return screen->browser;
}

void screen_start_work(Screen *screen)
{
	if (!screen->has_started_work)
		tw_workspace_start(screen->workspace, &screen->listener);
	screen->has_started_work = true;
}

void screen_finish_work(Screen *screen)
{
	screen_start_work(screen);
	do {
		while (browser_is_busy(screen->browser))
			g_main_context_iteration(NULL, TRUE);
		browser_tick(screen->browser);
	} while (browser_is_busy(screen->browser) || browser_has_work(screen->browser));
}

bool screen_poll(Screen *screen)
{
	const bool has_news = browser_poll(screen->browser);
	screen_finish_work(screen);
	return has_news;
}

void screen_await(Screen *screen, const char *text)
{
	const int64_t deadline = g_get_monotonic_time() + 20 * G_TIME_SPAN_SECOND;
	for (screen_poll(screen); !strstr(screen_text(screen), text) && g_get_monotonic_time() < deadline;
	     screen_poll(screen))
		g_usleep(TW_POLL_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
	screen_expect(screen, text);
}

static void feed(Screen *screen, Input input)
{
	browser_feed(screen->browser, g_memdup2(&input, sizeof input));
}

void screen_keys(Screen *screen, const char *keys)
{
	while (*keys) {
		Key key = g_utf8_get_char(keys);
		const char *end = *keys == '<' ? strchr(keys, '>') : NULL;
		if (end) {
			g_autofree char *name = g_strndup(keys + 1, (size_t)(end - keys - 1));
			cr_assert(strcmp(name, "lt") == 0 || key_parse(name, &key, NULL), "no key is called %s", name);
		}
		feed(screen, (Input){ .kind = INPUT_KEY, .key = key });
		keys = end ? end + 1 : g_utf8_next_char(keys);
	}
}

void screen_run(Screen *screen, const char *keys)
{
	screen_keys(screen, keys);
	screen_finish_work(screen);
}

void screen_paste(Screen *screen, const char *text)
{
	feed(screen, (Input){ .kind = INPUT_PASTE, .paste = g_strdup(text) });
}

void screen_mouse(Screen *screen, MouseAction action, int x, int y)
{
	feed(screen, (Input){ .kind = INPUT_MOUSE, .mouse = { .action = action, .x = x, .y = y } });
}

void screen_resize(Screen *screen, int width, int height)
{
	browser_resize(screen->browser, width, height);
}

static const Canvas *draw(Screen *screen)
{
	Caret caret;
	canvas_free(screen->canvas);
	screen->canvas = browser_draw(screen->browser, &caret);
	return screen->canvas;
}

static const char *drawn_line(const Screen *screen, int y)
{
	g_autoptr(GString) line = g_string_new(NULL);
	for (int x = 0; x < screen->canvas->width; x++)
		g_string_append(line, canvas_cell(screen->canvas, x, y)->text);
	return g_string_chunk_insert(screen->texts, g_strchomp(line->str));
}

const char *screen_text(Screen *screen)
{
	g_autoptr(GString) text = g_string_new(NULL);
	const int height = draw(screen)->height;
	for (int y = 0; y < height; y++)
		g_string_append_printf(text, "%s\n", drawn_line(screen, y));
	return g_string_chunk_insert(screen->texts, text->str);
}

const char *screen_line(Screen *screen, int y)
{
	const int height = draw(screen)->height;
	return drawn_line(screen, y < 0 ? height + y : y);
}

Rect screen_find(Screen *screen, const char *text)
{
	screen_expect(screen, text);
	const Canvas *canvas = screen->canvas;
	for (int y = 0; y < canvas->height; y++) {
		const char *line = drawn_line(screen, y);
		const char *found = strstr(line, text);
		if (!found)
			continue;
		g_autofree char *before = g_strndup(line, (size_t)(found - line));
		return (Rect){ canvas_measure(canvas, before), y, canvas_measure(canvas, text), 1 };
	}
	cr_assert_fail("\"%s\" is not on one line", text);
	return (Rect){ 0 };
}

const char *screen_line_with(Screen *screen, const char *text)
{
	return drawn_line(screen, screen_find(screen, text).y);
}

Cell screen_cell(Screen *screen, int x, int y)
{
	const Cell *cell = canvas_cell(draw(screen), x, y);
	cr_assert(cell, "%d, %d is off the screen", x, y);
	return cell ? *cell : (Cell){ 0 };
}

/* Criterion cuts long messages short, so the screen is printed by itself. */
static void expect_presence(Screen *screen, const char *text, bool wanted)
{
	const char *shown = screen_text(screen);
	const bool is_right = (strstr(shown, text) != NULL) == wanted;
	if (!is_right)
		fputs(shown, stderr);
	cr_assert(is_right, "\"%s\" should%s be on the screen", text, wanted ? "" : " not");
}

void screen_expect(Screen *screen, const char *text)
{
	expect_presence(screen, text, true);
}

void screen_expect_no(Screen *screen, const char *text)
{
	expect_presence(screen, text, false);
}
