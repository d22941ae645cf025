/* Marks are drawn first, then times where they run into none, and last the lines that show ranges. */
#include "views/timeline/ruler.h"

#include <string.h>

#include "ui/scale.h"
#include "workspace/workspace.h"

#define MINUTE (60 * TW_SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define TICK_GAP 2
#define DATE_LENGTH 10
#define YEAR_LENGTH 5 /* With its hyphen. */

static const TwDuration clock_steps[] = {
	TW_SECOND, 2 * TW_SECOND, 5 * TW_SECOND, 10 * TW_SECOND, 30 * TW_SECOND,
	MINUTE,    2 * MINUTE,    5 * MINUTE,    10 * MINUTE,    30 * MINUTE,
	HOUR,      2 * HOUR,      6 * HOUR,      12 * HOUR,      DAY,
};

/* Counts 1, 2, 5, 10 in nanoseconds and in days, and as a clock does between. */
static TwDuration next_step(TwDuration step)
{
	for (size_t i = 0; i + 1 < G_N_ELEMENTS(clock_steps); i++) {
		if (clock_steps[i] == step)
			return clock_steps[i + 1];
	}
	TwDuration digit = step >= DAY ? step / DAY : step;
	while (digit % 10 == 0)
		digit /= 10;
	return digit == 2 ? step / 2 * 5 : step * 2;
}

/* The date, or the time to the second. */
static char *spell_whole(TwTime time, TwDuration step, TwZone zone)
{
	if (step >= HOUR && time >= 0)
		return g_strndup(tw_format_time(time, TW_TIME_DATE, zone).text, DATE_LENGTH);
	g_autofree char *text = g_strdup(tw_format_time(time, TW_TIME_OF_DAY, zone).text);
	return g_strndup(text, strcspn(text, "."));
}

/* Within a second, only the digits that ticks `step` apart need: ".250", ".151 200". */
static char *spell_tick(TwTime time, TwDuration step, TwZone zone)
{
	/* Hours alone would repeat from day to day. */
	if (step >= HOUR && step < DAY && time >= 0)
		return g_strndup(tw_format_time(time, TW_TIME_DATE, zone).text + YEAR_LENGTH, strlen("12-25 08:00"));
	if (time % TW_SECOND == 0)
		return spell_whole(time, step, zone);
	const int64_t fraction = ABS(time % TW_SECOND);
	GString *text = g_string_new(NULL);
	for (int64_t unit = 1000000; unit > 0 && step < unit * 1000; unit /= 1000)
		g_string_append_printf(text, "%c%03d", text->len ? ' ' : '.', (int)(fraction / unit % 1000));
	return g_string_free(text, false);
}

static TwDuration choose_step(TwRange window, int width)
{
	const double per_column = ((double)tw_time_between(window.begin, window.end) + 1) / width;
	TwDuration step = 1;
	for (; step < INT64_MAX / 5; step = next_step(step)) {
		const int label_width =
			step < 1000 || step >= HOUR ? (int)sizeof ".123 456 789" : (int)sizeof "12:34:56";
		if ((double)step >= per_column * (label_width + TICK_GAP))
			break;
	}
	return step;
}

/* The blank columns from `x` on, up to `limit` of them. */
static int blank_columns(const Canvas *canvas, int x, int y, int limit)
{
	int count = 0;
	for (; count < limit; count++) {
		const Cell *cell = canvas_cell(canvas, x + count, y);
		if (!cell || cell->role != ROLE_TEXT)
			break;
	}
	return count;
}

static void draw_tick(const Canvas *canvas, int x, int y, const char *label)
{
	const int width = canvas_measure(canvas, label) + 1;
	const int room = blank_columns(canvas, x, y, width + 1);
	if (room > 0)
		canvas_text(canvas, x, y, ROLE_RULER, canvas_glyph(canvas, "▏", "'"));
	if (room > width || (room == width && x + width == canvas->width))
		canvas_text(canvas, x + 1, y, ROLE_RULER, label);
}

static void draw_ticks(const Canvas *canvas, int y, TwRange window, TwDuration step, TwZone zone)
{
	TwTime tick = window.begin / step * step;
	for (bool overflows = false; !overflows && tick <= window.end;) {
		if (tick >= window.begin) {
			g_autofree char *label = spell_tick(tick, step, zone);
			draw_tick(canvas, scale_column(window, canvas->width, tick), y, label);
		}
		overflows = __builtin_add_overflow(tick, step, &tick);
	}
}

static void draw_fault(const Canvas *canvas, int x, int y, const TwDensity *slice)
{
	if (slice->has_damage)
		canvas_text(canvas, x, y, ROLE_DAMAGE, canvas_glyph(canvas, "✗", "X"));
	else if (slice->has_loss)
		canvas_text(canvas, x, y, ROLE_LOSS, canvas_glyph(canvas, "×", "x"));
}

/* Only where a run of them starts, so that long ones leave room for the times. */
static void draw_fault_starts(const Canvas *canvas, int y, const TwDensity *slices)
{
	for (int x = 0; x < canvas->width; x++) {
		if (x == 0 || (slices[x].has_damage ? !slices[x - 1].has_damage : !slices[x - 1].has_loss))
			draw_fault(canvas, x, y, &slices[x]);
	}
}

static void draw_other_faults(const Canvas *canvas, int y, const TwDensity *slices)
{
	for (int x = 0; x < canvas->width; x++) {
		if (blank_columns(canvas, x, y, 1))
			draw_fault(canvas, x, y, &slices[x]);
	}
}

static void draw_bookmarks(const Canvas *canvas, int y, TwRange window, const TwBookmarks *bookmarks)
{
	/* From the right, so that each name knows where the next mark is. */
	int next_mark = canvas->width + 1;
	for (size_t i = tw_bookmarks_count(bookmarks); i-- > 0;) {
		const TwBookmark *bookmark = tw_bookmarks_get(bookmarks, i);
		const TwRange range = tw_bookmark_range(bookmark);
		if (range.end < window.begin || range.begin > window.end)
			continue;
		const int x = MAX(0, scale_column(window, canvas->width, range.begin));
		canvas_text(canvas, x, y, ROLE_BOOKMARK, canvas_glyph(canvas, "▾", "v"));
		if (next_mark - x > 3)
			canvas_text_within(canvas, x + 1, y, next_mark - x - 2, ROLE_BOOKMARK,
			                   tw_bookmark_name(bookmark));
		next_mark = x;
	}
}

/* Its duration goes inside it if there is room, and else beside it. */
static void draw_duration(const Canvas *canvas, int y, TwRange window, TwRange selection)
{
	if (selection.end < window.begin || selection.begin > window.end)
		return;
	const int first = MAX(0, scale_column(window, canvas->width, selection.begin));
	const int end = MIN(canvas->width, scale_column(window, canvas->width, selection.end) + 1);
	const TwCharset charset = canvas->unicode ? TW_CHARSET_UTF8 : TW_CHARSET_ASCII;
	g_autofree char *text = g_strdup_printf(
		" %s ", tw_format_duration(tw_time_between(selection.begin, selection.end), charset).text);
	const int width = canvas_measure(canvas, text);
	const int places[] = { end - first >= width + 2 ? (first + end - width) / 2 : end, end, first - width };
	for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
		if (blank_columns(canvas, places[i], y, width) == width) {
			canvas_text(canvas, places[i], y, ROLE_STRONG, text);
			break;
		}
	}
}

static void draw_line(const Canvas *canvas, int y, TwRange window, TwRange range, Role role,
                      const char *glyph)
{
	const int last = scale_column(window, canvas->width, range.end);
	for (int x = scale_column(window, canvas->width, range.begin); x <= last; x++) {
		if (blank_columns(canvas, x, y, 1))
			canvas_text(canvas, x, y, role, glyph);
	}
}

void ruler_draw(const Timeline *timeline, const Canvas *canvas, const Layout *layout)
{
	const Browser *browser = timeline->view.browser;
	TwWorkspace *workspace = browser_workspace(browser);
	const TwZone zone = tw_workspace_zone(workspace);
	const TwRange window = browser_window(browser);
	const Canvas scale =
		canvas_part(canvas, (Rect){ layout->tracks.x, 0, layout->tracks.width, canvas->height });
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(workspace);
	const TwDuration step = choose_step(window, scale.width);
	const int y = layout->marks_line;
	const bool has_clock = browser_has_clock(browser);
	TwRange selection;
	const bool has_selection = browser_selection(browser, &selection);

	g_autofree TwDensity *slices = g_new0(TwDensity, scale.width);
	tw_index_faults(tw_workspace_index(workspace), window, slices, (size_t)scale.width);

	draw_fault_starts(&scale, y, slices);
	draw_bookmarks(&scale, y, window, bookmarks);
	if (has_selection && has_clock)
		draw_duration(&scale, y, window, selection);
	if (has_clock)
		draw_ticks(&scale, layout->ruler_line, window, step, zone);
	else
		draw_tick(&scale, 0, layout->ruler_line, "order of events (no clock)");
	draw_other_faults(&scale, y, slices);
	if (has_selection)
		draw_line(&scale, y, window, selection, ROLE_STRONG, canvas_glyph(canvas, "━", "="));
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks); i++) {
		const TwRange range = tw_bookmark_range(tw_bookmarks_get(bookmarks, i));
		draw_line(&scale, y, window, range, ROLE_BOOKMARK, canvas_glyph(canvas, "─", "-"));
	}
	g_autofree char *origin = spell_whole(window.begin, step, zone);
	if (has_clock)
		canvas_text_within(canvas, 1, layout->ruler_line, layout->tracks.x - 2, ROLE_TIME, origin);
}
