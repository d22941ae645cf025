/* Reading a line's columns, and drawing them as spans. */
#include "views/timeline/track.h"

#include "ui/scale.h"

/* Two spans, perhaps a gap between them, and one more to tell that there are no more. */
#define EDGE_INTERVALS 4

Track track_begin(const Browser *browser, int width)
{
	Track track = {
		.window = browser_window(browser),
		.width = width,
		.cursor = browser_time(browser),
		.has_clock = browser_has_clock(browser),
		.window_edges = g_new(TwTime, width + 1),
		.edges = g_new(TwTime, width + 1),
		.slices = g_new(TwSlice, width),
		.spare_slices = g_new(TwSlice, width),
		.columns = g_new(Column, width),
	};
	track.cursor_column = scale_column(track.window, width, track.cursor);
	for (int x = 0; x < width; x++)
		track.window_edges[x] = scale_time(track.window, width, x);
	track.window_edges[width] = tw_time_add(track.window.end, 1);
	return track;
}

void track_end(Track *track)
{
	g_free(track->window_edges);
	g_free(track->edges);
	g_free(track->slices);
	g_free(track->spare_slices);
	g_free(track->columns);
}

bool line_is_graph(const Line *line)
{
	return line->kind == LINE_ROW && line->group->kind == TW_ROWS_GRAPHS;
}

TwRange track_range(const Track *track, int x)
{
	return (TwRange){ track->edges[x], MAX(track->edges[x], tw_time_add(track->edges[x + 1], -1)) };
}

static void find_known_columns(Track *track, TwRange known)
{
	const TwTime *edges = track->window_edges;
	track->first = 0;
	while (track->first < track->width && edges[track->first] < known.begin &&
	       edges[track->first + 1] <= known.begin)
		track->first++;
	track->end = track->first;
	while (track->end < track->width && edges[track->end] < known.end && known.begin < known.end)
		track->end++;
	for (int x = track->first; x <= track->end; x++)
		track->edges[x] = CLAMP(edges[x], known.begin, known.end);
}

static void slice(const Track *track, const TwKey *key, TwSlice *slices)
{
	tw_states_sketch(track->line->states, key, track->edges + track->first, slices + track->first,
	                 (size_t)(track->end - track->first));
}

static void take_slice(Track *track, const TwKey *key, int x)
{
	track->columns[x] =
		(Column){ .key = key, .blend = blend_of_slice(track->line->group, key, &track->slices[x]) };
}

/* A heading shows its busiest row, and a folded stack the innermost call that fills most of the column. */
static bool outdoes(const Line *line, const Blend *blend, const Blend *shown)
{
	if (line->kind == LINE_ROW)
		return blend->active_share >= 0.5;
	return blend->active_share > shown->active_share || (!shown->active && !shown->resting);
}

static void sum_up_members(Track *track)
{
	const Line *line = track->line;
	for (int i = 0; i < line->member_count; i++) {
		slice(track, line->members[i], track->spare_slices);
		for (int x = track->first; x < track->end; x++) {
			const Blend blend = blend_of_slice(line->group, line->members[i], &track->spare_slices[x]);
			if (i == 0 || outdoes(line, &blend, &track->columns[x].blend)) {
				track->slices[x] = track->spare_slices[x];
				take_slice(track, line->members[i], x);
			}
		}
	}
}

void track_read(Track *track, const Line *line)
{
	const Line *previous = track->line;
	track->line = line;
	if (previous && line_is_graph(line) && previous->key == line->key && previous->group == line->group)
		return;
	find_known_columns(track, line->known);
	if (line->fold == LINE_FOLDED && line->member_count > 0 && line->group->kind != TW_ROWS_GRAPHS) {
		sum_up_members(track);
		return;
	}
	if (line->key)
		slice(track, line->key, track->slices);
	for (int x = track->first; x < track->end; x++) {
		if (line->key && !line_is_graph(line))
			take_slice(track, line->key, x);
		else
			track->columns[x] = (Column){ .key = NULL };
	}
}

static bool is_pure(const Track *track, int x)
{
	return x >= track->first && x < track->end && track->columns[x].blend.is_pure;
}

/*
 * Slices do not say in what order their values come, so this reads the intervals: but only beside a span that
 * fills a column, since elsewhere there are too many to show one by one.
 */
static bool find_edge(const Track *track, TwKeyScan *scan, const Canvas *canvas, int x, Look *look)
{
	const Column *column = &track->columns[x];
	if (column->blend.is_pure || !column->blend.active || column->blend.events > 0 ||
	    track->slices[x].count >= EDGE_INTERVALS || (!is_pure(track, x - 1) && !is_pure(track, x + 1)))
		return false;
	const TwRange range = track_range(track, x);
	const double length = (double)tw_time_between(range.begin, range.end) + 1;
	TwInterval spans[EDGE_INTERVALS];
	if (scan->key != column->key)
		tw_key_scan_begin(scan, track->line->states, column->key, track->window.end);
	const size_t count = tw_key_scan_read(scan, range, spans, EDGE_INTERVALS);
	const bool has_brief_gap = count == 3 && spans[1].value.kind == TW_VALUE_NONE &&
	                           (double)tw_time_between(spans[1].begin, spans[1].end) * 2 < length;
	if (count != 2 && !has_brief_gap)
		return false;
	const TwRowGroup *group = track->line->group;
	return look_of_edge(canvas, tw_row_group_style_at(group, column->key, &spans[0].value),
	                    tw_row_group_style_at(group, column->key, &spans[count - 1].value),
	                    (double)tw_time_between(range.begin, spans[0].end) / length, look);
}

static bool repeats_previous(const Track *track, int x)
{
	const Blend *blend = &track->columns[x].blend;
	return blend->is_pure && is_pure(track, x - 1) && blend->active == track->columns[x - 1].blend.active &&
	       blend->resting == track->columns[x - 1].blend.resting &&
	       blend->events == track->columns[x - 1].blend.events;
}

void track_draw(Track *track, const Canvas *canvas, int y)
{
	Look look = { .glyph = " " };
	TwKeyScan scan;
	tw_key_scan_begin(&scan, track->line->states, NULL, track->window.end);
	for (int x = track->first; x < track->end; x++) {
		Column *column = &track->columns[x];
		column->is_edge = find_edge(track, &scan, canvas, x, &look);
		if (!column->is_edge && !repeats_previous(track, x))
			look = look_of_blend(canvas, &column->blend);
		look_draw(&look, canvas, x, y);
	}
}
