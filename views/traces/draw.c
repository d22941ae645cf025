/* The columns of the traces, and below them all that is known of the current one's clock. */
#include "views/traces/traces.h"

#include <string.h>

#include "ui/scale.h"
#include "ui/text.h"

typedef enum {
	COLUMN_NAME,
	COLUMN_HOST,
	COLUMN_FORMAT,
	COLUMN_RANGE,
	COLUMN_BEGIN,
	COLUMN_LENGTH,
	COLUMN_OFFSET,
	COLUMN_DRIFT,
	COLUMN_UNCERTAINTY,
	COLUMN_COUNT
} Column;

static const struct {
	const char *heading;
	int longest;
	bool is_number;
	Role role;
} columns[COLUMN_COUNT] = {
	[COLUMN_NAME] = { "trace", 40, false, ROLE_TEXT },
	[COLUMN_HOST] = { "host", 16, false, ROLE_LABEL },
	[COLUMN_FORMAT] = { "format", 16, false, ROLE_TYPE },
	[COLUMN_RANGE] = { "range", 40, false, ROLE_TEXT },
	[COLUMN_BEGIN] = { "begins", 20, false, ROLE_TIME },
	[COLUMN_LENGTH] = { "lasts", 14, true, ROLE_NUMBER },
	[COLUMN_OFFSET] = { "offset", 16, true, ROLE_WARNING },
	[COLUMN_DRIFT] = { "drift", 14, true, ROLE_WARNING },
	[COLUMN_UNCERTAINTY] = { "within", 14, true, ROLE_FAINT },
};

enum {
	GAP = 2,
	SWATCH_WIDTH = 2,
	SHORTEST_BAR = 8,
	SHORTEST_NAME = 14,
	DETAIL_LINES = 3,
	HEIGHT_FOR_DETAILS = 7,
};

int trace_list_page(const TraceList *list)
{
	const int height = list->base.height;
	return MAX(1, height - 1 - (height >= HEIGHT_FOR_DETAILS ? DETAIL_LINES : 0));
}

static bool is_hidden(const Browser *browser, const TwMember *member)
{
	g_autoptr(GPtrArray) traces = tw_member_list_traces(member);
	bool hides_all = true;
	for (guint i = 0; i < traces->len; i++)
		hides_all &= browser_hides_trace(browser, traces->pdata[i]);
	return hides_all;
}

/* Under its traceset, a name need not begin with that one's. */
static char *spell_name(const Browser *browser, const TraceRow *row)
{
	const char *name = tw_member_name(row->member);
	g_autofree char *outer = g_strconcat(tw_member_name(tw_member_parent(row->member)), "/", NULL);
	if (g_str_has_prefix(name, outer) && name[strlen(outer)])
		name += strlen(outer);
	return g_strdup_printf("%*s%s%s", row->depth * GAP, "", name,
	                       is_hidden(browser, row->member) ? " (hidden)" : "");
}

static char *spell_offset(const Browser *browser, TwDuration offset)
{
	return offset ? g_strconcat(offset > 0 ? "+" : "",
	                            tw_format_duration(offset, browser_charset(browser)).text, NULL)
	              : NULL;
}

static char *spell_drift(int64_t drift)
{
	return drift ? g_strdup_printf("%+.4g ppm", (double)drift * 1e6 / (double)TW_DRIFT_SCALE) : NULL;
}

static void spell_trace(const Browser *browser, const TwTrace *trace, char *cells[COLUMN_COUNT])
{
	const TwTraceset *traceset = browser_traceset(browser);
	const TwAlignment alignment = tw_traceset_alignment(traceset, trace);
	cells[COLUMN_HOST] = *tw_trace_host(trace) ? g_strdup(tw_trace_host(trace)) : NULL;
	cells[COLUMN_FORMAT] = g_strdup(tw_trace_format(trace));
	cells[COLUMN_OFFSET] = spell_offset(browser, alignment.offset);
	cells[COLUMN_DRIFT] = spell_drift(alignment.drift);
	cells[COLUMN_UNCERTAINTY] = browser_spell_uncertainty(browser, tw_traceset_uncertainty(traceset, trace));
}

/* NULL for a cell that is blank. */
static void spell_row(const TraceList *list, const TraceRow *row, char *cells[COLUMN_COUNT])
{
	const Browser *browser = list->base.browser;
	const TwTrace *trace = tw_member_trace(row->member);
	TwRange range;
	cells[COLUMN_NAME] = spell_name(browser, row);
	if (!trace_list_range(list, row->member, &range)) {
		cells[COLUMN_LENGTH] = g_strdup("no events");
	} else if (trace ? !tw_trace_has_clock(trace) : !browser_has_clock(browser)) {
		cells[COLUMN_LENGTH] = g_strdup("no clock");
	} else {
		const TwZone zone = tw_workspace_zone(browser_workspace(browser));
		cells[COLUMN_BEGIN] = g_strdup(tw_format_time(range.begin, TW_TIME_OF_DAY, zone).text);
		cells[COLUMN_LENGTH] = g_strdup(
			tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(browser)).text);
	}
	if (trace)
		spell_trace(browser, trace, cells);
	else
		cells[COLUMN_OFFSET] = spell_offset(browser, tw_member_offset(row->member));
}

static int room_left(const int widths[COLUMN_COUNT], int width)
{
	int room = width - 1 - SWATCH_WIDTH + GAP - 1;
	for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++)
		room -= widths[column] > 0 ? widths[column] + GAP : 0;
	return room;
}

/* A column that no row fills is left out, but for the offset. In a narrow pane, others give way in turn. */
static void choose_widths(char **cells, int count, const Canvas *canvas, int widths[COLUMN_COUNT])
{
	static const Column spare[] = { COLUMN_BEGIN, COLUMN_NAME,        COLUMN_LENGTH, COLUMN_DRIFT,
		                            COLUMN_HOST,  COLUMN_UNCERTAINTY, COLUMN_FORMAT };
	widths[COLUMN_RANGE] = SHORTEST_BAR;
	widths[COLUMN_OFFSET] = (int)strlen(columns[COLUMN_OFFSET].heading);
	for (int i = 0; i < count * COLUMN_COUNT; i++) {
		const Column column = (Column)(i % COLUMN_COUNT);
		const int width =
			cells[i] ? MAX(canvas_measure(canvas, cells[i]), (int)strlen(columns[column].heading)) : 0;
		widths[column] = CLAMP(width, widths[column], columns[column].longest);
	}
	for (size_t i = 0; i < G_N_ELEMENTS(spare) && room_left(widths, canvas->width) < 0; i++) {
		const int kept = spare[i] == COLUMN_NAME
		                     ? MAX(widths[COLUMN_NAME] + room_left(widths, canvas->width), SHORTEST_NAME)
		                     : 0;
		widths[spare[i]] = MIN(widths[spare[i]], kept);
	}
	widths[COLUMN_RANGE] +=
		CLAMP(room_left(widths, canvas->width), 0, columns[COLUMN_RANGE].longest - SHORTEST_BAR);
}

static void draw_bar(const TraceList *list, const TwMember *member, Role role, const Canvas *bar)
{
	TwRange whole;
	TwRange range;
	canvas_fill(bar, (Rect){ 0, 0, bar->width, 1 }, ROLE_BORDER, canvas_glyph(bar, "·", "."));
	if (!browser_range(list->base.browser, &whole) || !trace_list_range(list, member, &range))
		return;
	const int left = CLAMP(scale_column(whole, bar->width, range.begin), 0, bar->width - 1);
	const int right = CLAMP(scale_column(whole, bar->width, range.end), left, bar->width - 1);
	canvas_fill(bar, (Rect){ left, 0, right - left + 1, 1 }, role,
	            tw_member_trace(member) ? canvas_glyph(bar, "━", "=") : canvas_glyph(bar, "─", "-"));
}

static void draw_cell(const Canvas *line, int x, int width, Column column, Role role, const char *text)
{
	const int spare = columns[column].is_number ? MAX(width - canvas_measure(line, text), 0) : 0;
	canvas_text_elided(line, x + spare, 0, width - spare, role, text);
}

/* With no `row`, the headings. */
static void draw_line(const TraceList *list, const TraceRow *row, char *const *cells, const int *widths,
                      const Canvas *line)
{
	const TwTrace *trace = row ? tw_member_trace(row->member) : NULL;
	const bool is_faint = !row || is_hidden(list->base.browser, row->member);
	const Role own = trace ? browser_trace_role(list->base.browser, trace) : ROLE_STRONG;
	int x = 1 + SWATCH_WIDTH;
	if (trace)
		canvas_text(line, 1, 0, own, is_faint ? canvas_glyph(line, "□", "o") : canvas_glyph(line, "■", "#"));
	for (Column column = COLUMN_NAME; column < COLUMN_COUNT; column++) {
		const char *text = row ? cells[column] : columns[column].heading;
		const Canvas part = canvas_part(line, (Rect){ x, 0, widths[column], 1 });
		const Role role = column == COLUMN_NAME ? own : columns[column].role;
		if (widths[column] == 0)
			continue;
		if (text)
			draw_cell(line, x, widths[column], column, is_faint ? ROLE_FAINT : role, text);
		else if (row && column == COLUMN_RANGE)
			draw_bar(list, row->member, is_faint ? ROLE_FAINT : own, &part);
		x += widths[column] + GAP;
	}
}

static char *describe_alignment(const Browser *browser, const TwTrace *trace)
{
	static const char *const ways[] = {
		[TW_ALIGNED_BY_HAND] = "by hand",
		[TW_ALIGNED_BY_EVENTS] = "by two events of one moment",
		[TW_ALIGNED_BY_BOOT] = "with a trace of the same boot",
		[TW_ALIGNED_BY_TRAFFIC] = "by TCP traffic",
		[TW_ALIGNED_BY_STARTS] = "by its start",
	};
	const TwAlignment alignment = tw_traceset_alignment(browser_traceset(browser), trace);
	if (alignment.by == TW_ALIGNED_NOT)
		return g_strdup(tw_trace_has_clock(trace) ? "on its own clock" : "no clock");
	g_autofree char *drift = spell_drift(alignment.drift);
	return g_strdup_printf("aligned %s: %s%s%s", ways[alignment.by],
	                       tw_format_duration_exact(alignment.offset).text, drift ? ", " : "",
	                       drift ? drift : "");
}

static void draw_details(const TraceList *list, const Canvas *canvas)
{
	const Browser *browser = list->base.browser;
	const TwMember *member = trace_list_row(list, list->scroller.current)->member;
	const TwTrace *trace = tw_member_trace(member);
	const TwZone zone = tw_workspace_zone(browser_workspace(browser));
	g_autoptr(GPtrArray) traces = tw_member_list_traces(member);
	g_autofree char *what =
		trace ? describe_alignment(browser, trace)
			  : g_strdup_printf("a traceset of %u traces, which keys act on together", traces->len);
	TwRange range;
	canvas_fill(canvas, (Rect){ 0, 0, canvas->width, 1 }, ROLE_BORDER, canvas_glyph(canvas, "┄", "."));
	const int x = canvas_text(canvas, 1, 1, ROLE_TEXT, what) + GAP;
	if (trace)
		canvas_text_elided(canvas, x, 1, MAX(canvas->width - x - 1, 1), ROLE_FAINT, tw_trace_path(trace));
	if (browser_has_clock(browser) && (!trace || tw_trace_has_clock(trace)) &&
	    trace_list_range(list, member, &range))
		canvas_printf(canvas, 1, 2, ROLE_TIME, "%s to %s",
		              tw_format_time(range.begin, TW_TIME_DATE, zone).text,
		              tw_format_time(range.end, TW_TIME_DATE, zone).text);
}

void trace_list_draw(View *view, const Canvas *canvas)
{
	const TraceList *list = (TraceList *)view;
	if (list->rows->len == 0) {
		canvas_placeholder(canvas, browser_is_live(view->browser) ? browser_awaited(view->browser)
		                                                          : "No trace came.");
		return;
	}
	const int page = trace_list_page(list);
	const int count = MIN(page, (int)list->rows->len - list->scroller.top);
	g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_set_size(texts, count * COLUMN_COUNT);
	char **cells = (char **)texts->pdata;
	int widths[COLUMN_COUNT] = { 0 };
	for (int y = 0; y < count; y++)
		spell_row(list, trace_list_row(list, list->scroller.top + y), &cells[(size_t)y * COLUMN_COUNT]);
	choose_widths(cells, count, canvas, widths);
	draw_line(list, NULL, NULL, widths, canvas);
	for (int y = 0; y < count; y++) {
		const Canvas line = canvas_part(canvas, (Rect){ 0, y + 1, canvas->width, 1 });
		draw_line(list, trace_list_row(list, list->scroller.top + y), &cells[(size_t)y * COLUMN_COUNT],
		          widths, &line);
	}
	const int y = list->scroller.current - list->scroller.top + 1;
	canvas_text(canvas, 0, y, ROLE_CURSOR, ">");
	canvas_overlay(canvas, (Rect){ 0, y, canvas->width, 1 }, view_row_overlay(view));
	if (canvas->height >= HEIGHT_FOR_DETAILS) {
		const Canvas below = canvas_part(canvas, (Rect){ 0, count + 1, canvas->width, DETAIL_LINES });
		draw_details(list, &below);
	}
}
