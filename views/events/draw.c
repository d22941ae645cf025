/* The columns of the list. A narrow pane gives up the grouping of digits, the trace and the delta, then puts
 * the thread after the name, and only then gives up the middle of names. */
#include "views/events/rows.h"

#include <inttypes.h>

#include "base/text.h"
#include "trace/log_level.h"
#include "views/log_entry.h"

enum {
	WIDTH_FOR_GROUPED_TIME = 100,
	WIDTH_FOR_TRACE = 72,
	WIDTH_FOR_TID = 110,
	SHORTEST_THREAD = 9,
	LONGEST_THREAD = 15,
	LONGEST_NARROW_THREAD = 10,
	LONGEST_COLUMN = 24,
	DELTA_WIDTH = 9,
	LONGEST_TRACE = 16,
	LONGEST_NARROW_HOST = 5,
	LONGEST_ALIGNED_NAME = 26,
	NAME_ROOM_BEFORE_DELTA = 30,
	SHORTEST_NAME = 12,
	LOG_NAME_WIDTH = 11,
	LONGEST_FIELDS = 2000,
};

/* Widths; 0 for a column that is left out. */
typedef struct {
	TwTimeStyle time_style;
	int time;
	int delta;
	int trace;
	int cpu;
	int thread;
	int tid;
	bool has_thread_last; /* After the name, where a long name may push it out of sight. */
	int name;
} Columns;

typedef struct {
	Browser *browser;
	ExtraColumns *extras;
	const Canvas *canvas;
	Columns columns;
	int scroll;
	TwFields *fields;
} Painter;

static void format_time(const Painter *painter, TwTime time, char text[TW_TIME_TEXT_SIZE])
{
	TwTimeFormatter formatter = { .style = painter->columns.time_style,
		                          .zone = tw_workspace_zone(browser_workspace(painter->browser)) };
	tw_time_write(&formatter, time, text);
}

/* Its name, else its id, else "". */
static char *spell_thread(const TwOwner *owner)
{
	GString *text = g_string_new(NULL);
	if (owner->comm.length > 0)
		tw_text_append_safe(text, owner->comm.data, owner->comm.length);
	else if (owner->tid != TW_NO_ID)
		g_string_printf(text, "%" PRId64, owner->tid);
	return g_string_free(text, FALSE);
}

static void widen_extras(const Painter *painter, const TwEvent *event)
{
	ExtraColumns *extras = painter->extras;
	const TwOwner owner = browser_owner(painter->browser, event);
	g_autofree char *thread = spell_thread(&owner);
	if (*thread)
		extras->thread_width = MAX(extras->thread_width, CLAMP(canvas_measure(painter->canvas, thread),
		                                                       SHORTEST_THREAD, LONGEST_THREAD));
	if (owner.tid != TW_NO_ID)
		extras->tid_width = MAX(extras->tid_width, g_snprintf(NULL, 0, "%" PRId64, owner.tid));
	for (guint i = 0; i < extras->values->len; i++) {
		ValueColumn *column = extras->values->pdata[i];
		g_autoptr(Phrase) value = value_column_read(column, painter->browser, event);
		const int width = canvas_measure(painter->canvas, value->text->str);
		column->width = CLAMP(width, column->width, LONGEST_COLUMN);
	}
}

static void widen_columns(Painter *painter, const TwEvent *event)
{
	Columns *columns = &painter->columns;
	char text[TW_TIME_TEXT_SIZE];
	TwTime time = 0;
	uint32_t cpu = 0;
	if (tw_event_time(event, &time)) {
		format_time(painter, time, text);
		columns->time = MAX(columns->time, canvas_measure(painter->canvas, text));
	}
	if (tw_event_cpu(event, &cpu))
		columns->cpu = MAX(columns->cpu, g_snprintf(text, sizeof text, "%u", cpu));
	if (!tw_event_notice(event))
		widen_extras(painter, event);
}

static int with_gap(int width)
{
	return width > 0 ? width + 1 : 0;
}

/* `taken` is the width of the columns that never give way. */
static void choose_thread_and_delta(Painter *painter, int taken)
{
	Columns *columns = &painter->columns;
	const ExtraColumns *extras = painter->extras;
	const int width = painter->canvas->width;
	for (guint i = 0; i < extras->values->len; i++)
		taken += with_gap(((const ValueColumn *)extras->values->pdata[i])->width);
	columns->thread =
		width >= WIDTH_FOR_TID ? extras->thread_width : MIN(extras->thread_width, LONGEST_NARROW_THREAD);
	columns->tid = width >= WIDTH_FOR_TID ? extras->tid_width : 0;
	taken += with_gap(columns->thread) + with_gap(columns->tid);
	columns->has_thread_last = columns->thread > 0 && taken > width;
	columns->delta = columns->time > 0 && taken + DELTA_WIDTH < width ? DELTA_WIDTH : 0;
}

/* Where an event is from. A narrow pane tells only the host, and only if there are several. */
static const char *origin_of(const Painter *painter, const TwTrace *trace)
{
	const TraceNames *names = browser_trace_names(painter->browser, trace);
	if (painter->canvas->width >= WIDTH_FOR_TRACE)
		return names->origin;
	if (!browser_has_several_hosts(painter->browser))
		return "";
	return canvas_measure(painter->canvas, names->host) <= LONGEST_NARROW_HOST ? names->host
	                                                                           : names->short_host;
}

static int measure_origins(const Painter *painter)
{
	const TwTraceset *traceset = browser_traceset(painter->browser);
	const size_t count = tw_traceset_trace_count(traceset);
	int widest = 0;
	for (size_t i = 0; count > 1 && i < count; i++) {
		const int width = canvas_measure(painter->canvas, origin_of(painter, tw_traceset_trace(traceset, i)));
		widest = MAX(widest, width);
	}
	return MIN(widest, painter->canvas->width >= WIDTH_FOR_TRACE ? LONGEST_TRACE : LONGEST_NARROW_HOST);
}

/* As far as may be, widths come from the traceset and not the rows, so that scrolling does not shift them. */
static void choose_columns(Painter *painter, const GArray *rows)
{
	const Canvas *canvas = painter->canvas;
	Columns *columns = &painter->columns;
	columns->time_style = canvas->width >= WIDTH_FOR_GROUPED_TIME ? TW_TIME_GROUPED : TW_TIME_OF_DAY;
	for (guint i = 0; i < rows->len; i++)
		widen_columns(painter, g_array_index(rows, EventRow, i).event);
	columns->trace = measure_origins(painter);
	const int name = MIN(browser_widest_type_name(painter->browser, canvas), NAME_ROOM_BEFORE_DELTA);
	columns->name = MIN(name, LONGEST_ALIGNED_NAME);
	const int taken =
		columns->time + 2 + (columns->trace > 0 ? columns->trace + 2 : 0) + columns->cpu + 1 + name + 1;
	choose_thread_and_delta(painter, taken);
}

static const Phrase *fields_of(const Painter *painter, EventRow *row)
{
	static const TwScope scopes[] = { TW_SCOPE_PAYLOAD, TW_SCOPE_SPECIFIC_CONTEXT, TW_SCOPE_COMMON_CONTEXT };
	if (row->fields)
		return row->fields;
	row->fields = phrase_new_about(row->event, tw_workspace_symbols(browser_workspace(painter->browser)));
	tw_fields_decode(painter->fields, row->event, TW_SCOPE_COMMON_CONTEXT);
	const TwField *message = log_entry_message(row->event, painter->fields);
	if (message)
		log_entry_add_summary(row->fields, painter->fields, message, painter->canvas->unicode,
		                      LONGEST_FIELDS);
	for (size_t i = 0; !message && i < G_N_ELEMENTS(scopes); i++) {
		const TwField *scope = tw_fields_scope(painter->fields, scopes[i]);
		if (!scope || !tw_field_next_child(scope, NULL))
			continue;
		if (row->fields->text->len > 0)
			phrase_add(row->fields, ROLE_FAINT, canvas_glyph(painter->canvas, " · ", " | "));
		phrase_add_members(row->fields, scope, LONGEST_FIELDS);
	}
	return row->fields;
}

/* These return the column for whatever comes next. */
static int draw_thread(const Painter *painter, const TwEvent *event, const Canvas *line, int x)
{
	const Columns *columns = &painter->columns;
	const TwOwner owner = browser_owner(painter->browser, event);
	g_autofree char *thread = spell_thread(&owner);
	const int room = painter->scroll > 0 ? columns->thread : CLAMP(line->width - x, 1, columns->thread);
	canvas_text_within(line, x, 0, room, owner.tid == 0 ? ROLE_FAINT : ROLE_LABEL, thread);
	x += with_gap(columns->thread);
	if (columns->tid > 0 && owner.tid != TW_NO_ID && owner.comm.length > 0)
		canvas_printf(line, x, 0, ROLE_FAINT, "%*" PRId64, columns->tid, owner.tid);
	return x + with_gap(columns->tid);
}

static int draw_values(const Painter *painter, const TwEvent *event, const Canvas *line, int x)
{
	for (guint i = 0; i < painter->extras->values->len; i++) {
		ValueColumn *column = painter->extras->values->pdata[i];
		g_autoptr(Phrase) value = value_column_read(column, painter->browser, event);
		const int spare = column->width - canvas_measure(line, value->text->str);
		const bool is_number = g_ascii_isdigit(value->text->str[value->text->str[0] == '-']);
		if (spare < 0)
			canvas_text_within(line, x, 0, column->width, is_number ? ROLE_NUMBER : ROLE_STRING,
			                   value->text->str);
		else
			phrase_draw(value, line, x + (is_number ? spare : 0), 0);
		x += with_gap(column->width);
	}
	return x;
}

/* The name and all after it. Returns where that ends. */
static int draw_name(const Painter *painter, EventRow *row, const Canvas *line, int x)
{
	const Columns *columns = &painter->columns;
	const char *name = tw_event_type_name(tw_event_type(row->event));
	/* Scrolling sideways shows the whole name. */
	const int room = painter->scroll > 0 ? INT_MAX : MAX(line->width - x - 1, SHORTEST_NAME);
	canvas_text_elided(line, x, 0, room, log_entry_name_role(tw_event_type(row->event)), name);
	int end = x + canvas_measure(line, name);
	/* A log's message says more than any column, so it comes at once. */
	const bool is_log = tw_is_log_entry(tw_event_type(row->event));
	int next = MAX(end, x + (is_log ? LOG_NAME_WIDTH : columns->name)) + 1;
	if (columns->has_thread_last && !is_log) {
		const int aligned = MIN(next, line->width - painter->scroll - columns->thread);
		next = draw_thread(painter, row->event, line, MAX(end + 1, aligned));
		end = next - 1;
	}
	const Phrase *fields = fields_of(painter, row);
	return fields->text->len > 0 ? phrase_draw(fields, line, next, 0) : end;
}

/* Draws what follows the time, and returns where it ends. */
static int draw_details(const Painter *painter, EventRow *row, const Canvas *line)
{
	const Columns *columns = &painter->columns;
	const TwTrace *trace = tw_event_trace(row->event);
	int x = -painter->scroll;
	uint32_t cpu = 0;
	if (columns->delta > 0) {
		/* The two events may really have come the other way round. */
		const bool is_doubtful = row->delta >= 0 && row->delta_uncertainty > row->delta;
		g_autofree char *delta =
			g_strconcat(is_doubtful      ? "~"
		                : row->delta < 0 ? ""
		                                 : "+",
		                tw_format_duration(row->delta, browser_charset(painter->browser)).text, NULL);
		if (row->has_delta)
			canvas_text_within(line, x + MAX(columns->delta - canvas_measure(line, delta), 0), 0,
			                   columns->delta, row->delta < 0 || is_doubtful ? ROLE_WARNING : ROLE_FAINT,
			                   delta);
		x += columns->delta + 1;
	}
	if (columns->trace > 0) {
		canvas_text_within(line, x + 1, 0, columns->trace, browser_trace_role(painter->browser, trace),
		                   origin_of(painter, trace));
		x += columns->trace + 2;
	}
	/* With no room for the trace's name, its colour tells it. */
	if (tw_event_cpu(row->event, &cpu))
		canvas_printf(line, x, 0,
		              columns->trace > 0 ? ROLE_FAINT : browser_trace_role(painter->browser, trace), "%*u",
		              columns->cpu, cpu);
	x += with_gap(columns->cpu);
	if (!columns->has_thread_last && columns->thread > 0)
		x = draw_thread(painter, row->event, line, x);
	return draw_name(painter, row, line, draw_values(painter, row->event, line, x));
}

static int draw_event(const Painter *painter, EventRow *row, int y)
{
	const Canvas *canvas = painter->canvas;
	const int left = painter->columns.time > 0 ? painter->columns.time + 2 : 2;
	const bool is_found = browser_is_found(painter->browser, row->event);
	TwTime time = 0;
	if (is_found)
		canvas_text(canvas, 0, y, ROLE_MATCH, "*");
	if (tw_event_time(row->event, &time)) {
		char text[TW_TIME_TEXT_SIZE];
		format_time(painter, time, text);
		canvas_text(canvas, 1, y, is_found ? ROLE_MATCH : ROLE_TIME, text);
	}
	const Canvas line = canvas_part(canvas, (Rect){ left, y, MAX(canvas->width - left, 0), 1 });
	const int end = left + draw_details(painter, row, &line);
	bool ignores_case = false;
	const char *found = is_found ? browser_found_text(painter->browser, &ignores_case) : NULL;
	if (found)
		canvas_highlight(&line, 0, found, ignores_case);
	return end;
}

/* Adds `more` if the row has room for it; what is left out is in the fields. */
static bool append_if_room(const Painter *painter, GString *text, const char *more)
{
	const bool fits =
		1 + canvas_measure(painter->canvas, text->str) + canvas_measure(painter->canvas, more) <=
		painter->canvas->width;
	if (fits)
		g_string_append(text, more);
	return fits;
}

static void append_span(const Painter *painter, GString *text, TwRange range)
{
	char time[TW_TIME_TEXT_SIZE];
	if (range.begin == TW_TIME_MIN || range.end == TW_TIME_MAX || !browser_has_clock(painter->browser))
		return;
	format_time(painter, range.begin, time);
	g_autofree char *length = g_strconcat(
		", within ",
		tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(painter->browser)).text,
		NULL);
	g_autofree char *start = g_strconcat(" of ", time, NULL);
	if (append_if_room(painter, text, length))
		append_if_room(painter, text, start);
}

static int draw_notice(const Painter *painter, const TwEvent *event, int y)
{
	const TwNotice *notice = tw_event_notice(event);
	const TwNoticeKind kind = tw_notice_kind(notice);
	const bool is_loss = kind == TW_NOTICE_LOST_EVENTS || kind == TW_NOTICE_LOST_PACKETS;
	const char *rule = canvas_glyph(painter->canvas, "──", "--");
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *file = g_path_get_basename(tw_notice_path(notice));
	const LossRun *run = browser_loss_run(painter->browser, event);
	g_autofree char *sum = run ? loss_run_describe(run) : NULL;
	uint32_t cpu = 0;
	TwRange range;
	if (run)
		g_string_printf(text, "%s %s", rule, sum);
	else if (kind == TW_NOTICE_DAMAGE)
		g_string_printf(text, "%s damage in %s: %s", rule, file, tw_notice_cause(notice));
	else if (is_loss && tw_event_cpu(event, &cpu))
		g_string_printf(text, "%s %s on cpu %u", rule, tw_notice_cause(notice), cpu);
	else
		g_string_printf(text, "%s %s in %s", rule, tw_notice_cause(notice), file);
	if (run)
		append_span(painter, text, run->range);
	else if (tw_event_notice_range(event, &range))
		append_span(painter, text, range);
	append_if_room(painter, text, canvas_glyph(painter->canvas, " ──", " --"));
	const Role role = kind == TW_NOTICE_DAMAGE ? ROLE_DAMAGE : ROLE_WARNING;
	const Canvas line = canvas_part(painter->canvas, (Rect){ 1, y, painter->canvas->width, 1 });
	return 1 + canvas_text(&line, -painter->scroll, 0, is_loss ? ROLE_LOSS : role, text->str);
}

int event_rows_draw(GArray *rows, Browser *browser, ExtraColumns *extras, const Canvas *canvas, int scroll)
{
	g_autoptr(TwFields) fields = tw_fields_new();
	Painter painter = {
		.browser = browser, .extras = extras, .canvas = canvas, .scroll = scroll, .fields = fields
	};
	int widest = 0;
	choose_columns(&painter, rows);
	for (int y = 0; y < (int)rows->len; y++) {
		EventRow *row = &g_array_index(rows, EventRow, y);
		const int end =
			tw_event_notice(row->event) ? draw_notice(&painter, row->event, y) : draw_event(&painter, row, y);
		const Cell *last = canvas_cell(canvas, canvas->width - 1, y);
		/* Only what is cut in the middle needs a sign. */
		const bool ends_in_thread = painter.columns.has_thread_last && scroll == 0 &&
		                            !tw_event_notice(row->event) &&
		                            !tw_is_log_entry(tw_event_type(row->event));
		if (end > canvas->width && last && last->role != ROLE_TEXT && !ends_in_thread)
			canvas_text(canvas, canvas->width - 1, y, ROLE_FAINT, canvas_glyph(canvas, "…", "~"));
		widest = MAX(widest, end);
	}
	return MAX(widest - canvas->width, 0);
}
