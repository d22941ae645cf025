#include "views/traces/traces.h"

#include "traceset/traceset.h"
#include "ui/fail.h"

#define ROW_SETTING "traces.row"

enum {
	WIDTH_FOR_ALL_COLUMNS = 124
};

static void add_rows(GArray *rows, const TwMember *parent, int depth)
{
	for (size_t i = 0; i < tw_member_child_count(parent); i++) {
		const TraceRow row = { tw_member_child(parent, i), depth };
		g_array_append_val(rows, row);
		add_rows(rows, row.member, depth + 1);
	}
}

static View *create(Browser *browser)
{
	TraceList *list = g_new0(TraceList, 1);
	list->rows = g_array_new(FALSE, FALSE, sizeof(TraceRow));
	add_rows(list->rows, tw_traceset_root(browser_traceset(browser)), 0);
	return &list->base;
}

static void renew(View *view)
{
	TraceList *list = (TraceList *)view;
	const char *name =
		list->rows->len > 0 ? tw_member_name(trace_list_row(list, list->scroller.current)->member) : "";
	const int depth = list->rows->len > 0 ? trace_list_row(list, list->scroller.current)->depth : 0;
	g_array_set_size(list->rows, 0);
	add_rows(list->rows, tw_traceset_root(browser_traceset(view->browser)), 0);
	for (int i = 0; i < (int)list->rows->len; i++) {
		if (trace_list_row(list, i)->depth == depth &&
		    g_str_equal(tw_member_name(trace_list_row(list, i)->member), name))
			list->scroller.current = i;
	}
	scroller_fit(&list->scroller, (int)list->rows->len, trace_list_page(list));
}

static void destroy(View *view)
{
	g_array_unref(((TraceList *)view)->rows);
	g_free(view);
}

static void update(View *view)
{
	TraceList *list = (TraceList *)view;
	scroller_fit(&list->scroller, (int)list->rows->len, trace_list_page(list));
}

static void save(View *view, TwPosition *position)
{
	const int current = ((TraceList *)view)->scroller.current;
	g_autofree char *number = current > 0 ? g_strdup_printf("%d", current) : NULL;
	tw_position_set_setting(position, ROW_SETTING, number);
}

static void restore(View *view, const TwPosition *position)
{
	TraceList *list = (TraceList *)view;
	const char *number = tw_position_setting(position, ROW_SETTING);
	list->scroller.current =
		number && list->rows->len > 0 ? (int)MIN(g_ascii_strtoull(number, NULL, 10), list->rows->len - 1) : 0;
}

bool trace_list_range(const TraceList *list, const TwMember *member, TwRange *range)
{
	const TwTraceset *traceset = browser_traceset(list->base.browser);
	g_autoptr(GPtrArray) traces = tw_member_list_traces(member);
	*range = (TwRange){ TW_TIME_MAX, TW_TIME_MIN };
	for (guint i = 0; i < traces->len; i++) {
		const TwClockMap *clock = tw_traceset_clock(traceset, traces->pdata[i]);
		TwRange own;
		if (!tw_traceset_own_ready_range(traceset, traces->pdata[i], &own))
			continue;
		range->begin = MIN(range->begin, tw_clock_from_own(clock, own.begin));
		range->end = MAX(range->end, tw_clock_from_own(clock, own.end));
	}
	return range->begin <= range->end;
}

static void describe(View *view, G_GNUC_UNUSED GString *title, GString *aside)
{
	const size_t count = tw_traceset_trace_count(browser_traceset(view->browser));
	if (count > 1 && browser_has_clock(view->browser))
		g_string_printf(
			aside, "a nudge is %s, ",
			tw_format_duration(browser_nudge_step(view->browser), browser_charset(view->browser)).text);
	g_string_append_printf(aside, "%zu trace%s", count, count == 1 ? "" : "s");
}

static void move(View *view, Move how)
{
	TraceList *list = (TraceList *)view;
	scroller_move(&list->scroller, how, (int)list->rows->len, trace_list_page(list));
}

static bool jump_to_start(View *view, GError **error)
{
	const TraceList *list = (TraceList *)view;
	if (list->rows->len == 0)
		return fail(error, "no trace has come yet");
	const TwMember *member = trace_list_row(list, list->scroller.current)->member;
	TwRange range;
	if (!trace_list_range(list, member, &range))
		return fail(error, "%s has no events", tw_member_name(member));
	browser_toggle(view->browser, view);
	browser_jump_to(view->browser, range.begin);
	return true;
}

static void use_mouse(View *view, const Mouse *mouse)
{
	TraceList *list = (TraceList *)view;
	Mouse below_headings = *mouse;
	below_headings.y--;
	if (scroller_mouse(&list->scroller, &below_headings, (int)list->rows->len, trace_list_page(list)) &&
	    mouse->action == MOUSE_DOUBLE_CLICK)
		jump_to_start(view, NULL);
}

static void offer_traces(View *view, GPtrArray *traces)
{
	const TraceList *list = (TraceList *)view;
	g_ptr_array_extend_and_steal(traces,
	                             tw_member_list_traces(trace_list_row(list, list->scroller.current)->member));
}

const ViewType traces_view = {
	.name = "traces",
	.title = "Traces",
	.slot = SLOT_LIST,
	.least_width = WIDTH_FOR_ALL_COLUMNS,
	.commands = trace_commands,
	.hints = "add-trace=add,hide-trace=hide,remove-trace=remove,nudge-earlier/nudge-later=nudge,sync=sync,"
			 "edit-offset=offset,reset-alignment=reset,open=go to start",
	.create = create,
	.free = destroy,
	.update = update,
	.draw = trace_list_draw,
	.renew = renew,
	.save = save,
	.restore = restore,
	.describe = describe,
	.move = move,
	.open = jump_to_start,
	.mouse = use_mouse,
	.offer_traces = offer_traces,
};
