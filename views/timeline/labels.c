/* A label never covers the lone mark of a brief state: it goes on columns that are all alike. */
#include "views/timeline/labels.h"

#include "ui/scale.h"

/* The columns that a detail's label leaves to its span, on each side: a space, and one that shows the state.
 */
#define DETAIL_MARGIN 2
#define NARROWEST_DETAIL 7
#define NARROWEST_VALUE 3
/* A label that is cut short must still say something. */
#define SHORTEST_CUT 5

typedef struct {
	int first;
	int end;
} Run;

static int length_of(Run run)
{
	return run.end - run.first;
}

static bool are_pure_and_equal(const Track *track, int x, int other)
{
	return track->columns[x].blend.is_pure && track->columns[other].blend.is_pure &&
	       tw_value_equal(&track->slices[x].shares[0].value, &track->slices[other].shares[0].value);
}

static bool is_busy(const Column *column)
{
	return !column->blend.is_pure && !column->is_edge && column->blend.active_share >= 0.5;
}

static bool are_busy(const Track *track, int x, int other)
{
	return is_busy(&track->columns[x]) && is_busy(&track->columns[other]);
}

static Run longest_run(const Track *track, Run within, bool (*are_alike)(const Track *, int, int))
{
	Run longest = { within.first, within.first };
	for (int start = within.first, x = start; x < within.end; x++) {
		if (!are_alike(track, x, start))
			start = are_alike(track, x, x) ? x : x + 1;
		if (x + 1 - start > length_of(longest))
			longest = (Run){ start, x + 1 };
	}
	return longest;
}

/* Cut out of a bar, or plain among the dots of a row at rest. */
static void write_on(const Track *track, const Canvas *canvas, int y, Run run, int x, int width,
                     const char *text, bool *covered)
{
	const TwValueStyle *active = track->columns[x].blend.active;
	const Role role = active ? role_of_style(active) : track->line->is_current ? ROLE_TEXT : ROLE_FAINT;
	const Rect area = { run.first, y, length_of(run), 1 };
	canvas_fill(canvas, area, role, " ");
	const int end = canvas_text_within(canvas, x, y, width, role, text);
	if (active && active->texture != TW_TEXTURE_LIGHT)
		canvas_invert(canvas, area);
	for (; x < end; x++)
		covered[x] = true;
}

static void draw_detail(const Track *track, const Canvas *canvas, int y, Run span, const char *text,
                        bool *covered)
{
	const int whole = canvas_measure(canvas, text);
	Run run = longest_run(track, span, are_pure_and_equal);
	const Run busy = longest_run(track, span, are_busy);
	if (length_of(run) < whole + 2 * DETAIL_MARGIN && length_of(busy) > length_of(run))
		run = busy;
	const int width = MIN(whole, length_of(run) - 2 * DETAIL_MARGIN);
	if (width <= 0 || (width < whole && width <= SHORTEST_CUT))
		return;
	const int x = run.first + (length_of(run) - width) / 2;
	write_on(track, canvas, y, (Run){ x - 1, x + width + 1 }, x, width, text, covered);
}

/* Looks only every few columns, since a span that falls between two looks is too narrow for a label. */
static void draw_details(const Track *track, const Canvas *canvas, int y, bool *covered)
{
	const Line *line = track->line;
	const Run all = { track->first, track->end };
	if (length_of(longest_run(track, all, are_pure_and_equal)) <= 2 * DETAIL_MARGIN &&
	    length_of(longest_run(track, all, are_busy)) <= 2 * DETAIL_MARGIN)
		return;
	TwRowDetails details;
	tw_row_details_begin(&details, line->group, line->states, line->key, track->window.end);
	for (int x = track->first; x < track->end;) {
		const TwInterval span = tw_row_details_at(&details, track->edges[x]);
		const Run run = { MAX(track->first, scale_column(track->window, track->width, span.begin) + 1),
			              MIN(track->end, scale_column(track->window, track->width, span.end)) };
		g_autofree char *text =
			length_of(run) >= NARROWEST_DETAIL ? tw_row_details_describe(&details, &span) : NULL;
		if (text)
			draw_detail(track, canvas, y, run, text, covered);
		x = MAX(x + NARROWEST_DETAIL, run.end + 1);
	}
}

/* Whether most of the column is one value that the legend does not explain. */
static bool wants_label(const Column *column)
{
	return column->blend.active && !column->blend.active->word && column->blend.longest_share >= 0.5 &&
	       !column->is_edge;
}

/* `span` with its duration, if the run is all of one interval whose ends are known and there is room. */
static char *add_duration(const Track *track, const Canvas *canvas, Run run, const TwInterval *span,
                          const char *word)
{
	const TwRange known = track->line->known;
	if (!track->has_clock || !track->columns[run.first].blend.is_pure || span->begin <= known.begin ||
	    span->end >= known.end)
		return g_strdup(word);
	const TwCharset charset = canvas->unicode ? TW_CHARSET_UTF8 : TW_CHARSET_ASCII;
	g_autofree char *text = g_strconcat(
		word, "  ", tw_format_duration(tw_time_between(span->begin, span->end), charset).text, NULL);
	return g_strdup(canvas_measure(canvas, text) + 2 <= length_of(run) ? text : word);
}

/* The interval of the value that dominates column `x`; failing that, the value for the time of the column. */
static TwInterval find_span(const Track *track, int x)
{
	const Column *column = &track->columns[x];
	if (column->blend.is_pure)
		return tw_states_at(track->line->states, column->key, track->edges[x]);
	return (TwInterval){ *column->blend.active_value, track->edges[x], track->edges[x + 1] };
}

/* At the left, as in any flame chart. */
static void draw_value(const Track *track, const Canvas *canvas, int y, Run span, bool *covered)
{
	Run run = longest_run(track, span, are_pure_and_equal);
	Run busy = longest_run(track, span, are_busy);
	busy = (Run){ busy.first + 1, busy.end - 1 };
	if (length_of(run) < 2 * SHORTEST_CUT && length_of(busy) > length_of(run))
		run = busy;
	if (length_of(run) < NARROWEST_VALUE)
		return;
	const Line *line = track->line;
	const TwInterval interval = find_span(track, run.first);
	g_autofree char *word =
		tw_row_group_word(line->group, line->states, track->columns[run.first].key, &interval);
	if (!word)
		return;
	g_autofree char *text = add_duration(track, canvas, run, &interval, word);
	const int whole = canvas_measure(canvas, text);
	const int margin = whole + 2 <= length_of(run);
	const int width = MIN(whole, length_of(run));
	if (width > 0 && (width == whole || width >= SHORTEST_CUT - 1))
		write_on(track, canvas, y, (Run){ run.first, run.first + width + 2 * margin }, run.first + margin,
		         width, text, covered);
}

static void draw_values(const Track *track, const Canvas *canvas, int y, bool *covered)
{
	const Column *columns = track->columns;
	for (Run run = { track->first, track->first }; run.first < track->end; run.first = run.end) {
		const Column *first = &columns[run.first];
		run.end = run.first + 1;
		if (!wants_label(first))
			continue;
		while (run.end < track->end && wants_label(&columns[run.end]) && columns[run.end].key == first->key &&
		       tw_value_equal(columns[run.end].blend.active_value, first->blend.active_value))
			run.end++;
		draw_value(track, canvas, y, run, covered);
	}
}

void labels_draw(const Track *track, const Canvas *canvas, int y, bool *covered)
{
	const Line *line = track->line;
	if (line->key && line->group->detail && line->group->kind == TW_ROWS_STATES)
		draw_details(track, canvas, y, covered);
	else
		draw_values(track, canvas, y, covered);
}
