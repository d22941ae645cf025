/* Its first column marks the current line, and its last a pinned or provisional one. */
#include "views/timeline/margin.h"

#include "views/timeline/graph.h"
#include "views/timeline/outline.h"

/* What a name keeps, before anything at the right of it. */
#define SHORTEST_NAME 6
/* The usual margin is made for a Linux thread's. */
#define USUAL_NAME 16
#define MEASURED_ROWS 64
/* The marks at each end, and an indent or a triangle. */
#define BESIDE_NAME 3

/* 0 unless long names are common there: one alone is not worth the columns. */
static int measure_group(const TwRows *rows, size_t first, size_t end, const Canvas *canvas)
{
	int widest = 0;
	size_t long_names = 0;
	for (size_t i = first; i < end; i++) {
		const TwRow *row = tw_rows_get(rows, i);
		const TwRowGroup *group = tw_rows_group(rows, row);
		g_autofree char *name = tw_row_group_name(group, rows->request.states, row->key, TW_TIME_MAX);
		const int width = canvas_measure(canvas, name);
		const int id_width = group->shows_id ? 1 + canvas_measure(canvas, tw_row_id(group, row->key)) : 0;
		long_names += width > USUAL_NAME;
		widest = MAX(widest, width + id_width + BESIDE_NAME);
	}
	return long_names * 4 >= end - first ? widest : 0;
}

void margin_measure(Timeline *timeline)
{
	const TwRows *rows = timeline->roster.rows;
	if (!rows || rows->keys_seen == timeline->keys_measured)
		return;
	/* Names may come later than their keys. */
	timeline->keys_measured = rows->request.is_final ? rows->keys_seen : 0;
	const Canvas canvas = { .unicode = browser_charset(timeline->view.browser) == TW_CHARSET_UTF8 };
	roster_hold(&timeline->roster);
	for (size_t first = 0, end = 0; first < rows->rows->len; first = end) {
		end = rows_group_end(rows, first);
		const int width = measure_group(rows, first, MIN(end, first + MEASURED_ROWS), &canvas);
		timeline->wanted_margin = MAX(timeline->wanted_margin, width);
	}
	roster_let_go(&timeline->roster);
}

/* Returns the column at which the text to its left must end. */
static int draw_at_right(const Canvas *canvas, int left, int y, Role role, const char *text)
{
	const int right = canvas->width - 1;
	if (!text || left + canvas_measure(canvas, text) > right)
		return right;
	return canvas_text_right(canvas, right, y, role, text) - 1;
}

static void draw_name(const Line *line, const Canvas *canvas, int x, int y, Role aside_role,
                      const char *aside)
{
	if (line->fold == LINE_OPEN)
		x = canvas_text(canvas, x, y, ROLE_FAINT, canvas_glyph(canvas, "▾", "-"));
	else if (line->fold == LINE_FOLDED)
		x = canvas_text(canvas, x, y, ROLE_FAINT, canvas_glyph(canvas, "▸", "+"));
	const int kept = MIN(SHORTEST_NAME, canvas_measure(canvas, line->name));
	const int end = draw_at_right(canvas, x + kept + 1, y, aside_role, aside);
	const Role role = line->kind == LINE_HOST     ? ROLE_HEADER_NAME
	                  : line->kind == LINE_GROUP  ? ROLE_KEY
	                  : line->kind == LINE_FAMILY ? ROLE_STRONG
	                                              : ROLE_TEXT;
	canvas_text_elided(canvas, x, y, end - x, role, line->name);
}

/* The top of the scale is beside the first line and its bottom beside the last; the reading under the name.
 */
static void draw_graph_margin(const Track *track, const Canvas *canvas, int x, int y, bool is_first)
{
	const Line *line = track->line;
	const GraphScale scale = graph_scale(track);
	g_autofree char *reading = graph_reading(track);
	if (line->parts <= 1) {
		draw_name(line, canvas, x, y, ROLE_NUMBER, reading);
		return;
	}
	g_autofree char *end = NULL;
	if (scale.has_values && (line->part == 0 || line->part == line->parts - 1))
		end = tw_row_group_amount(line->group, line->part == 0 ? scale.top : scale.bottom);
	if (is_first) {
		draw_name(line, canvas, x, y, ROLE_FAINT, end);
		return;
	}
	if (line->part == 1 && reading)
		x = canvas_text_within(canvas, x + 1, y, canvas->width - x - 2, ROLE_NUMBER, reading) + 1;
	draw_at_right(canvas, x, y, ROLE_FAINT, end);
}

void margin_draw(const Track *track, const Canvas *canvas, int y, bool is_first, Role current_overlay)
{
	const Line *line = track->line;
	const int x = 1 + line->indent;
	if (line_is_graph(line)) {
		draw_graph_margin(track, canvas, x, y, is_first);
	} else if (is_first) {
		draw_name(line, canvas, x, y, ROLE_FAINT, line->id);
	} else {
		g_autofree char *depth = g_strdup_printf("%d", tw_row_group_depth(line->group, line->key));
		draw_at_right(canvas, x, y, ROLE_BORDER, depth);
	}
	if (line->is_provisional)
		canvas_text(canvas, canvas->width - 1, y, ROLE_WARNING, "~");
	if (line->is_pinned && is_first)
		canvas_text(canvas, 0, y, ROLE_BOOKMARK, canvas_glyph(canvas, "•", "*"));
	if (!line->is_current)
		return;
	if (is_first || !line_is_graph(line))
		canvas_text(canvas, 0, y, ROLE_CURSOR, ">");
	canvas_overlay(canvas, (Rect){ 0, y, canvas->width - 1, 1 }, current_overlay);
}
