/* The last line: progress, messages, or else a bar that teaches the keys. */
#include "ui/internal.h"

#include <string.h>

#include "ui/text.h"

/* In the form of a view's hints. */
#define LEADING_HINTS "goto=goto,search=search,edit-filter=filter,slowest=slowest,why=why"
#define TRAILING_HINTS                                                                                       \
	"mark=mark,bookmarks=bookmarks,zoom-in/"                                                                 \
	"zoom-out=zoom,next-pane=pane,follow-thread=follow,stats=stats,types=types,pan-left/"                    \
	"pan-right=pan,select=select,back/"                                                                      \
	"forward=back/forward,maximise=maximise,prompt=command"
#define CLOSING_HINTS "close=close,help=help"
#define LAST_HINTS "help=help,leave=quit,quit=quit"

enum {
	HINT_GAP = 2,
	MOST_MESSAGE_ROWS = 8,
	PROGRESS_BAR_WIDTH = 20,
};

/* The keys of "COMMAND/COMMAND", or NULL if one has none. */
static char *hint_keys(const Browser *browser, const char *commands)
{
	g_auto(GStrv) names = g_strsplit(commands, "/", -1);
	g_autoptr(GString) keys = g_string_new(NULL);
	for (GStrv name = names; *name; name++) {
		const Binding *binding =
			keymap_find_command(browser->settings->keymap, browser_focused_view(browser)->type, *name);
		if (!binding)
			return NULL;
		if (keys->len > 0)
			g_string_append_c(keys, ' ');
		chord_append_name(keys, binding->chord);
	}
	return g_strdup(keys->str);
}

typedef struct {
	const Browser *browser;
	const Canvas *row;
	int x;
	GHashTable *labels; /* Those drawn so far. */
} KeyBar;

/* Draws those of `hints` that are new and end by column `limit`. */
static void draw_hints(KeyBar *bar, int limit, const char *hints)
{
	g_auto(GStrv) list = g_strsplit(hints ? hints : "", ",", -1);
	for (GStrv hint = list; *hint; hint++) {
		g_auto(GStrv) parts = g_strsplit(*hint, "=", 2);
		g_autofree char *keys = hint_keys(bar->browser, parts[0]);
		if (!keys ||
		    bar->x + canvas_measure(bar->row, keys) + 1 + canvas_measure(bar->row, parts[1]) > limit ||
		    !g_hash_table_add(bar->labels, g_strdup(parts[1])))
			continue;
		bar->x = canvas_text(bar->row, bar->x, 0, ROLE_KEY, keys);
		bar->x = canvas_text(bar->row, bar->x + 1, 0, ROLE_FAINT, parts[1]) + HINT_GAP;
	}
}

static void draw_key_bar(const Browser *browser, const Canvas *row)
{
	const View *view = browser_focused_view(browser);
	const bool is_cover = panes_can_close(&browser->panes, view);
	const char *last = is_cover ? CLOSING_HINTS : LAST_HINTS;
	const Canvas nowhere = canvas_part(row, (Rect){ 0 });
	g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	KeyBar trial = { browser, &nowhere, 0, labels };
	draw_hints(&trial, row->width, last);
	g_hash_table_remove_all(labels);

	KeyBar bar = { browser, row, 1, labels };
	if (browser_is_live(browser) && !is_cover)
		draw_hints(&bar, row->width - trial.x,
		           browser_is_following(browser) ? "follow=pause" : "follow=resume");
	draw_hints(&bar, row->width - trial.x, view->type->hints);
	draw_hints(&bar, row->width - trial.x, is_cover ? NULL : LEADING_HINTS);
	draw_hints(&bar, row->width - trial.x, is_cover ? NULL : TRAILING_HINTS);
	draw_hints(&bar, row->width, last);
}

static void draw_wait(const Wait *wait, const Canvas *row)
{
	const double progress = CLAMP(wait->progress, 0, 1);
	const int x = canvas_text(row, 1, 0, ROLE_MESSAGE, wait->activity) + 1;
	canvas_fill(row, (Rect){ x, 0, PROGRESS_BAR_WIDTH, 1 }, ROLE_BORDER, canvas_glyph(row, "─", "-"));
	canvas_fill(row, (Rect){ x, 0, (int)(progress * PROGRESS_BAR_WIDTH), 1 }, ROLE_KEY,
	            canvas_glyph(row, "━", "#"));
	canvas_printf(row, x + PROGRESS_BAR_WIDTH + 1, 0, ROLE_MESSAGE, "%d%%  Esc cancels",
	              (int)(progress * 100));
}

/* Messages cover the bottom of the panes rather than be cut off. `screen` ends where they should. */
static void draw_messages(Browser *browser, const Canvas *screen)
{
	const GPtrArray *messages = browser->messages.showing;
	const int most_rows = CLAMP(screen->height / 2, 1, MOST_MESSAGE_ROWS);
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
	Role roles[MOST_MESSAGE_ROWS] = { ROLE_TEXT };
	bool is_cut = false;
	for (guint i = 0; i < messages->len && !is_cut; i++) {
		const Message *message = messages->pdata[i];
		g_auto(GStrv) wrapped = text_wrap(message->text, screen->width - 2, browser_charset(browser));
		for (GStrv line = wrapped; *line; line++) {
			is_cut = (int)lines->len == most_rows;
			if (is_cut)
				break;
			roles[lines->len] = message_role(message);
			g_ptr_array_add(lines, g_strdup(*line));
		}
	}
	const int top = screen->height - (int)lines->len;
	canvas_clear(screen, (Rect){ 0, top, screen->width, (int)lines->len });
	for (guint i = 0; i < lines->len; i++) {
		const bool stands_for_rest = is_cut && i > 0 && i == lines->len - 1;
		canvas_text(screen, 1, top + (int)i, roles[i],
		            stands_for_rest ? "... :view messages shows the rest" : lines->pdata[i]);
	}
	browser->messages.were_drawn = true;
}

void status_draw(Browser *browser, const Canvas *screen)
{
	const Canvas row = canvas_part(screen, browser->panes.layout.status);
	const Canvas above = canvas_part(screen, (Rect){ 0, 0, screen->width, screen->height - 1 });
	if (browser->dispatch.wait) {
		draw_wait(browser->dispatch.wait, &row);
		draw_messages(browser, &above);
	} else if (browser->dispatch.chord.length > 0) {
		g_autoptr(GString) keys = g_string_new(NULL);
		chord_append_name(keys, browser->dispatch.chord);
		canvas_printf(&row, 1, 0, ROLE_KEY, "%s ...", keys->str);
	} else {
		draw_key_bar(browser, &row);
		draw_messages(browser, screen);
	}
}
