/* A row's cells, and the labels inside its wide spans. */
#include "views/timeline/track.h"

#include "ui/scale.h"
#include "views/timeline/glyphs.h"

/* The columns that a label leaves to its span, on each side: a space, and a cell that shows the state. */
#define LABEL_MARGIN 2
#define SHORTEST_LABEL 4
#define NARROWEST_SPAN (SHORTEST_LABEL + 2 * LABEL_MARGIN)

Tracks tracks_begin(const Timeline *timeline, int width)
{
	const Browser *browser = timeline->view.browser;
	const TwTime built_until = tw_states_built_until(timeline->states);
	Tracks tracks = {
		.timeline = timeline,
		.window = browser_window(browser),
		.edges = g_new(TwTime, width + 1),
		.slices = g_new(TwSlice, width),
	};
	tracks.cursor_column = scale_column(tracks.window, width, browser_time(browser));
	for (; tracks.built_columns < width; tracks.built_columns++) {
		const TwTime edge = scale_time(tracks.window, width, tracks.built_columns);
		if (edge >= built_until)
			break;
		tracks.edges[tracks.built_columns] = edge;
	}
	tracks.edges[tracks.built_columns] = MIN(built_until, tw_time_add(tracks.window.end, 1));
	return tracks;
}

void tracks_end(Tracks *tracks)
{
	g_free(tracks->edges);
	g_free(tracks->slices);
}

/* Narrows the columns from `*first` up to `*end` to their longest run that shows nothing new. */
static void find_calm_run(const Tracks *tracks, int *first, int *end)
{
	const int limit = *end;
	int start = *first;
	*end = *first;
	for (int x = start; x < limit; x++) {
		const TwSlice *slice = &tracks->slices[x];
		if (x == tracks->cursor_column)
			start = x + 1;
		else if (x > start && !tw_value_equal(&slice->shares[0].value, &slice[-1].shares[0].value))
			start = x;
		if (x + 1 - start > *end - *first) {
			*first = start;
			*end = x + 1;
		}
	}
}

static void draw_label(const Tracks *tracks, const Canvas *canvas, int y, int first, int end,
                       const char *text)
{
	find_calm_run(tracks, &first, &end);
	const int room = end - first - 2 * LABEL_MARGIN;
	const int width = MIN(room, canvas_measure(canvas, text));
	/* A label that is cut short must still say something. */
	if (width < canvas_measure(canvas, text) && width <= SHORTEST_LABEL + 1)
		return;
	const int x = first + (end - first - width) / 2;
	canvas_fill(canvas, (Rect){ x - 1, y, width + 2, 1 }, ROLE_TEXT, " ");
	canvas_text_within(canvas, x, y, width, ROLE_TEXT, text);
}

/* Looks only every few columns, since a span that falls between two looks is too narrow for a label. */
static void draw_labels(const Tracks *tracks, const Canvas *canvas, int y, const TwKey *row)
{
	for (int x = 0; x < tracks->built_columns;) {
		TwInterval span;
		g_autofree char *text = tw_row_detail(timeline_rows(tracks->timeline), row, tracks->edges[x], &span);
		const int first = scale_column(tracks->window, canvas->width, span.begin) + 1;
		const int end = MIN(tracks->built_columns, scale_column(tracks->window, canvas->width, span.end));
		if (text && end - first >= NARROWEST_SPAN)
			draw_label(tracks, canvas, y, first, end, text);
		x = MAX(x + NARROWEST_SPAN, end + 1);
	}
}

void tracks_draw(const Tracks *tracks, const Canvas *canvas, int y, const TwKey *row)
{
	const Timeline *timeline = tracks->timeline;
	tw_states_slice(timeline->states, row, tracks->edges, tracks->slices, (size_t)tracks->built_columns);
	for (int x = 0; x < tracks->built_columns; x++) {
		const Look look = look_of_slice(canvas, timeline_group(timeline), &tracks->slices[x]);
		canvas_fill(canvas, (Rect){ x, y, 1, 1 }, look.role, look.glyph);
	}
	draw_labels(tracks, canvas, y, row);
}
