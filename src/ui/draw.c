/* Composing the screen: the panes, with their titles and borders, between the header and the status line. */
#include "ui/internal.h"

static void draw_title(const Browser *browser, View *view, const Canvas *row)
{
	g_autoptr(GString) title = g_string_new(view->type->title);
	g_autoptr(GString) aside = g_string_new(NULL);
	if (view->type->describe)
		view->type->describe(view, title, aside);
	TwTime since = 0;
	if (view->type->needs_whole_trace && browser_kept_since(browser, &since))
		g_string_append_printf(
			title, " (only since %.8s)",
			tw_format_time(since, TW_TIME_OF_DAY, tw_workspace_zone(browser->workspace)).text);
	if (view->focused && browser->panes.request.maximised && view->type->slot != SLOT_FULL)
		g_string_append(title, " (maximised)");
	g_string_append_c(g_string_prepend_c(title, ' '), ' ');

	canvas_fill(row, (Rect){ 0, 0, row->width, 1 }, ROLE_BORDER, canvas_glyph(row, "─", "-"));
	const int x = canvas_text_within(row, 1, 0, row->width - 1,
	                                 view->focused ? ROLE_FOCUSED_TITLE : ROLE_TITLE, title->str);
	if (aside->len > 0 && x + canvas_measure(row, aside->str) + 4 <= row->width) {
		g_string_append_c(g_string_prepend_c(aside, ' '), ' ');
		canvas_text_right(row, row->width - 1, 0, ROLE_FAINT, aside->str);
	}
}

static void draw_panes(Browser *browser, const Canvas *screen)
{
	const Layout *layout = &browser->panes.layout;
	for (Slot slot = SLOT_STRIP; slot < SLOT_COUNT; slot++) {
		View *view = browser->panes.shown[slot];
		if (!view || rect_is_empty(layout->panes[slot]))
			continue;
		const Canvas pane = canvas_part(screen, layout->panes[slot]);
		const Canvas title = canvas_part(screen, layout->titles[slot]);
		view->type->draw(view, &pane);
		draw_title(browser, view, &title);
	}
	const Canvas divider = canvas_part(screen, layout->divider);
	canvas_fill(&divider, (Rect){ 0, 0, 1, divider.height }, ROLE_BORDER, canvas_glyph(screen, "│", "|"));
	if (!rect_is_empty(layout->titles[SLOT_SIDE]))
		canvas_text(&divider, 0, 0, ROLE_BORDER, canvas_glyph(screen, "┬", "+"));
}

static void collect_warnings(Browser *browser)
{
	for (;;) {
		g_autofree char *warning = tw_workspace_take_warning(browser->workspace);
		if (!warning)
			return;
		browser_say(browser, MESSAGE_WARNING, "%s", warning);
	}
}

Canvas *browser_draw(Browser *browser, Caret *caret)
{
	const Panes *panes = &browser->panes;
	Canvas *screen =
		canvas_new(panes->request.width, panes->request.height, browser_charset(browser) == TW_CHARSET_UTF8);
	panes_update(browser);
	draw_panes(browser, screen);
	collect_warnings(browser);
	const Canvas header = canvas_part(screen, panes->layout.header);
	header_draw(browser, &header);
	*caret = (Caret){ .visible = false };
	if (prompt_is_open(browser->prompt))
		*caret = prompt_draw(browser->prompt, screen);
	else if (!rect_is_empty(panes->layout.status))
		status_draw(browser, screen);
	return screen;
}
