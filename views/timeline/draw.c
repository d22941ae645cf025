/* The parts of the pane: the ruler, each row's label and track, the cursor, and the legend. */
#include "views/timeline/draw.h"

#include <string.h>

#include "ui/scale.h"
#include "views/timeline/glyphs.h"
#include "views/timeline/ruler.h"
#include "views/timeline/track.h"
#include "workspace/workspace.h"

static char *describe_progress(const Timeline *timeline)
{
	const double progress = tw_workspace_progress(browser_workspace(timeline->view.browser), TW_TASK_STATES);
	return g_strdup_printf(" building states: %d%% ", (int)(progress * 100));
}

static char *explain_no_rows(const Timeline *timeline)
{
	if (timeline->groups->len == 0) {
		g_autofree char *needs = tw_states_describe_needs();
		return g_strconcat("No states to show. ", needs, NULL);
	}
	if (!timeline_is_complete(timeline))
		return describe_progress(timeline);
	const char *title = timeline_group(timeline)->title;
	if (tw_rows_count(timeline_rows(timeline)) == 0) {
		g_autofree char *needs = tw_states_describe_needs();
		return g_strdup_printf("The events tell of no %s. %s", title, needs);
	}
	g_autofree char *key = browser_key_for(timeline->view.browser, &timeline->view, "toggle-idle-rows");
	return g_strdup_printf("All %s are idle in this window. %s shows them.", title, key);
}

static void draw_row_label(const Timeline *timeline, const Canvas *canvas, int index, int y, int width)
{
	const TwKey *row = timeline_row(timeline, index);
	const TwTime time = browser_window(timeline->view.browser).end;
	g_autofree char *name = tw_row_name(timeline_rows(timeline), row, time);
	int name_end = width - 1;
	if (timeline_group(timeline)->shows_id)
		name_end = canvas_text_right(canvas, width - 1, y, ROLE_FAINT, tw_row_id(row)) - 1;
	canvas_text_within(canvas, 1, y, MAX(0, name_end - 1), ROLE_TEXT, name);
	if (index == timeline->current) {
		canvas_text(canvas, 0, y, ROLE_CURSOR, ">");
		canvas_overlay(canvas, (Rect){ 0, y, width - 1, 1 }, view_row_overlay(&timeline->view));
	}
}

static void draw_unbuilt_part(const Timeline *timeline, const Canvas *canvas, int first)
{
	const int width = canvas->width - first;
	g_autofree char *text = describe_progress(timeline);
	const int text_width = canvas_measure(canvas, text);
	canvas_fill(canvas, (Rect){ first, 0, width, canvas->height }, ROLE_FAINT,
	            canvas_glyph(canvas, "╱", "/"));
	if (text_width <= width)
		canvas_text(canvas, first + (width - text_width) / 2, (canvas->height - 1) / 2, ROLE_TEXT, text);
}

static void draw_tracks(const Timeline *timeline, const Canvas *canvas)
{
	Tracks tracks = tracks_begin(timeline, canvas->width);
	for (int y = 0; y < canvas->height; y++)
		tracks_draw(&tracks, canvas, y, timeline_row(timeline, timeline->top + y));
	draw_unbuilt_part(timeline, canvas, tracks.built_columns);
	TwRange selection;
	/* From within a selection, tinting everything would only make it harder to read. */
	if (browser_selection(timeline->view.browser, &selection) &&
	    (selection.begin > tracks.window.begin || selection.end < tracks.window.end)) {
		const int first = scale_column(tracks.window, canvas->width, selection.begin);
		const int last = scale_column(tracks.window, canvas->width, selection.end);
		canvas_overlay(canvas, (Rect){ first, 0, last - first + 1, canvas->height }, ROLE_SELECTION);
	}
	canvas_fill(canvas, (Rect){ tracks.cursor_column, 0, 1, canvas->height }, ROLE_CURSOR,
	            canvas_glyph(canvas, "│", "|"));
	canvas_text(canvas, tracks.cursor_column, timeline->current - timeline->top, ROLE_CURSOR,
	            canvas_glyph(canvas, "┃", "|"));
	tracks_end(&tracks);
}

/* Returns where the next entry goes. An entry is drawn whole or not at all. */
static int draw_legend_entry(const Canvas *canvas, int x, int y, Look look, const char *word)
{
	const int word_x = x + canvas_measure(canvas, look.glyph) + 1;
	const int end = word_x + canvas_measure(canvas, word);
	if (end <= canvas->width) {
		canvas_text(canvas, x, y, look.role, look.glyph);
		canvas_text(canvas, word_x, y, ROLE_FAINT, word);
	}
	return end + 2;
}

/* Returns the column after it. */
static int draw_legend_at(const Timeline *timeline, const Canvas *canvas, int x, int y)
{
	for (const TwValueStyle *style = timeline_group(timeline)->styles; style->value; style++)
		x = draw_legend_entry(canvas, x, y, look_of_style(canvas, style), style->word);
	return draw_legend_entry(canvas, x, y, look_of_mixed_cells(canvas), "mixed") - 1;
}

/* Under the tracks, or as near as it fits. */
static void draw_legend(const Timeline *timeline, const Canvas *canvas, const Layout *layout)
{
	/* Drawing it outside the canvas measures it. */
	const int width = draw_legend_at(timeline, canvas, 0, -1);
	draw_legend_at(timeline, canvas, MAX(1, MIN(layout->tracks.x, canvas->width - width)),
	               layout->legend_line);
}

/* Above the ids: "4/125", or "4" if that is all that fits beside the ruler's time. */
static void draw_row_number(const Timeline *timeline, const Canvas *canvas, const Layout *layout)
{
	g_autofree char *text = g_strdup_printf("%d/%u", timeline->current + 1, timeline->listed->len);
	const int room = layout->tracks.x - (int)sizeof " 12:34:56 ";
	if (canvas_measure(canvas, text) > room)
		text[strcspn(text, "/")] = 0;
	if (canvas_measure(canvas, text) <= room)
		canvas_text_right(canvas, layout->tracks.x - 1, layout->ruler_line, ROLE_FAINT, text);
}

void timeline_draw(const Timeline *timeline, const Canvas *canvas)
{
	if (timeline->listed->len == 0) {
		g_autofree char *text = explain_no_rows(timeline);
		canvas_placeholder(canvas, text);
		return;
	}
	Layout layout = timeline_layout(timeline);
	layout.tracks.height = MIN(layout.tracks.height, (int)timeline->listed->len - timeline->top);
	draw_row_number(timeline, canvas, &layout);
	ruler_draw(timeline, canvas, &layout);
	for (int line = 0; line < layout.tracks.height; line++)
		draw_row_label(timeline, canvas, timeline->top + line, layout.tracks.y + line, layout.tracks.x);
	const Canvas tracks = canvas_part(canvas, layout.tracks);
	draw_tracks(timeline, &tracks);
	draw_legend(timeline, canvas, &layout);
}
