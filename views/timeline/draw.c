/* Putting the pane together: the ruler, each line's margin and track, what lies over them, and the legend. */
#include "views/timeline/draw.h"

#include <string.h>

#include "ui/scale.h"
#include "views/timeline/graph.h"
#include "views/timeline/labels.h"
#include "views/timeline/legend.h"
#include "views/timeline/margin.h"
#include "views/timeline/ruler.h"
#include "views/timeline/wakeups.h"

/* The part of some lines that their states do not reach. */
typedef struct {
	Rect area;
	double progress;
} Unbuilt;

typedef struct {
	const Timeline *timeline;
	const Line *current;
	Canvas margins;
	Canvas tracks;
	Track track;
	Wakeups wakeups;
	Legend *legend;
	Unbuilt unbuilt; /* The widest, which says why. */
	bool is_provisional;
} Frame;

static void hatch(Frame *frame, int first, int end, int y)
{
	const Rect area = { first, y, end - first, 1 };
	Rect *widest = &frame->unbuilt.area;
	canvas_fill(&frame->tracks, area, ROLE_BORDER, canvas_glyph(&frame->tracks, "╱", "/"));
	if (area.width > widest->width)
		frame->unbuilt = (Unbuilt){ area, frame->track.line->progress };
	else if (area.width == widest->width && area.x == widest->x && y == widest->y + widest->height)
		widest->height++;
}

static void explain_hatching(const Frame *frame)
{
	const Rect area = frame->unbuilt.area;
	g_autofree char *text = g_strdup_printf(" building states: %d%% ", (int)(frame->unbuilt.progress * 100));
	const int width = canvas_measure(&frame->tracks, text);
	if (width <= area.width)
		canvas_text(&frame->tracks, area.x + (area.width - width) / 2, area.y + (area.height - 1) / 2,
		            ROLE_TEXT, text);
}

static bool is_mostly_active(const Track *track, int x)
{
	return x >= track->first && x < track->end && track->columns[x].blend.active_share >= 0.5;
}

/* Whether the column has activity that no bar beside it would tell of. */
static bool has_lone_mark(const Track *track, int x)
{
	return x >= track->first && x < track->end && track->columns[x].blend.active &&
	       !is_mostly_active(track, x - 1) && !is_mostly_active(track, x + 1);
}

/* It passes through a label without breaking the word, and over a bar without making a hole in it. */
static void draw_cursor(const Frame *frame, int y, bool is_on_label)
{
	const Canvas *canvas = &frame->tracks;
	const int x = frame->track.cursor_column;
	const Cell *cell = canvas_cell(canvas, x, y);
	if (!cell || (is_on_label && (cell->is_wide || !cell->text[0])))
		return;
	const Cell under = *cell;
	if (is_on_label && under.text[0] != ' ') {
		canvas_text(canvas, x, y, ROLE_CURSOR, under.text);
		return;
	}
	if (has_lone_mark(&frame->track, x)) {
		canvas_text(canvas, x, y, role_of_style(frame->track.columns[x].blend.active),
		            canvas_glyph(canvas, "╋", "o"));
		return;
	}
	canvas_text(canvas, x, y, ROLE_CURSOR,
	            canvas_glyph(canvas, frame->track.line->is_current ? "┃" : "│", "|"));
	if (strcmp(under.text, "█") == 0 || (under.is_inverse && under.text[0] == ' '))
		canvas_paper(canvas, x, y, under.role, NULL);
}

static void draw_track(Frame *frame, int y)
{
	Track *track = &frame->track;
	const Line *line = track->line;
	const Canvas *canvas = &frame->tracks;
	g_autofree bool *labelled = g_new0(bool, track->width);
	if (line->kind == LINE_HOST && line->fold != LINE_FOLDED) {
		canvas_fill(canvas, (Rect){ 0, y, track->width, 1 }, ROLE_BORDER, canvas_glyph(canvas, "═", "="));
	} else if (line->kind == LINE_GROUP && line->fold != LINE_FOLDED) {
		canvas_fill(canvas, (Rect){ 0, y, track->width, 1 }, ROLE_BORDER, canvas_glyph(canvas, "╌", " "));
	} else if (line_is_graph(line)) {
		graph_draw(track, graph_scale(track), canvas, y);
	} else {
		track_draw(track, canvas, y);
		labels_draw(track, canvas, y, labelled);
		wakeups_find(&frame->wakeups, track, y);
	}
	hatch(frame, 0, track->first, y);
	if (!line->is_whole)
		hatch(frame, track->end, track->width, y);
	if (line->is_provisional)
		canvas_overlay(canvas, (Rect){ track->first, y, track->end - track->first, 1 }, ROLE_PROVISIONAL);
	const int x = track->cursor_column;
	draw_cursor(frame, y, x >= 0 && x < track->width && labelled[x]);
}

static void draw_line(Frame *frame, int y)
{
	const Line *line = timeline_line(frame->timeline, y);
	const Line *above = timeline_line(frame->timeline, y - 1);
	const bool is_first = !line->key || line->part == 0 || !above || above->part != line->part - 1 ||
	                      above->is_pinned != line->is_pinned;
	track_read(&frame->track, line);
	margin_draw(&frame->track, &frame->margins, y, is_first, view_row_overlay(&frame->timeline->view));
	draw_track(frame, y);
	if (line->is_current)
		legend_explain(frame->legend, &frame->track, &frame->tracks, frame->timeline->symbols_advice);
	else if (!frame->current || line->group != frame->current->group)
		legend_explain_other(frame->legend, &frame->track, &frame->tracks);
	frame->is_provisional |= line->is_provisional;
}

static void draw_selection(const Frame *frame)
{
	const TwRange window = frame->track.window;
	const Canvas *canvas = &frame->tracks;
	TwRange selection;
	/* From within a selection, tinting everything would only make it harder to read. */
	if (!browser_selection(frame->timeline->view.browser, &selection) ||
	    (selection.begin <= window.begin && selection.end >= window.end))
		return;
	const int first = scale_column(window, canvas->width, selection.begin);
	const int last = scale_column(window, canvas->width, selection.end);
	canvas_overlay(canvas, (Rect){ first, 0, last - first + 1, canvas->height }, ROLE_SELECTION);
}

/* Above the ids: "4/125", or "4" if that is all that fits beside the ruler's time. */
static void draw_row_number(const Timeline *timeline, const Canvas *canvas, const Layout *layout)
{
	int number;
	int count;
	timeline_count_rows(timeline, &number, &count);
	g_autofree char *text = g_strdup_printf("%d/%d", number, count);
	const int room = layout->tracks.x - (int)sizeof " 12:34:56 ";
	if (canvas_measure(canvas, text) > room)
		text[strcspn(text, "/")] = 0;
	if (canvas_measure(canvas, text) <= room)
		canvas_text_right(canvas, layout->tracks.x - 1, layout->ruler_line, ROLE_FAINT, text);
}

void timeline_draw(const Timeline *timeline, const Canvas *canvas)
{
	if (timeline_line_count(timeline) == 0) {
		g_autofree char *text = timeline_explain_no_lines(timeline);
		canvas_placeholder(canvas, text);
		return;
	}
	Layout layout = timeline_layout(timeline);
	layout.tracks.height = MIN(layout.tracks.height, timeline_line_count(timeline));
	draw_row_number(timeline, canvas, &layout);
	ruler_draw(timeline, canvas, &layout);

	g_autoptr(Legend) legend = legend_new();
	Frame frame = {
		.timeline = timeline,
		.current = timeline_current_line(timeline),
		.margins = canvas_part(canvas, (Rect){ 0, layout.tracks.y, layout.tracks.x, layout.tracks.height }),
		.tracks = canvas_part(canvas, layout.tracks),
		.track = track_begin(timeline->view.browser, layout.tracks.width),
		.wakeups = wakeups_begin(timeline_current_line(timeline)),
		.legend = legend,
	};
	for (int y = 0; y < layout.tracks.height; y++)
		draw_line(&frame, y);
	if (wakeups_draw(&frame.wakeups, timeline, &frame.tracks))
		legend_explain_wakeups(legend, canvas);
	if (frame.is_provisional)
		legend_explain_provisional(legend);
	explain_hatching(&frame);
	draw_selection(&frame);
	/* In a tall pane it stays near the rows that it explains. */
	legend_draw(legend, canvas, layout.tracks.x,
	            MIN(layout.legend_line, layout.tracks.y + layout.tracks.height + 1));
	wakeups_end(&frame.wakeups);
	track_end(&frame.track);
}
