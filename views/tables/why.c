/* The why view: which thread and which time the user is asking about. */
#include "views/tables/why.h"

#include <inttypes.h>
#include <string.h>

#include "tracewalk/owner.h"
#include "ui/fail.h"
#include "views/tables/subject.h"
#include "views/tables/tables.h"

/* Takes over the strings of `question`. */
static void set_question(Why *why, Question question)
{
	g_free(why->question.host);
	g_free(why->question.subject);
	why->question = question;
}

static View *create(G_GNUC_UNUSED Browser *browser)
{
	return table_new(sizeof(Why), &why_type);
}

static void destroy(View *view)
{
	set_question((Why *)view, (Question){ 0 });
	table_free(view);
}

/* A selection that the cursor has left is not what the user is looking at. */
static TwRange range_at_cursor(const Browser *browser)
{
	const TwTime time = browser_time(browser);
	TwRange range;
	if (browser_selection(browser, &range) && time >= range.begin && time <= range.end)
		return range;
	return (TwRange){ time, time };
}

/* "request 184", of the kind "shop:request". */
static char *subject_of(const TwSpan *span)
{
	const char *colon = strchr(span->name, ':');
	const bool has_provider = colon && colon[1] && colon[1] != ':';
	return g_strjoin(" ", has_provider ? colon + 1 : span->name, span->id, NULL);
}

/* A selected span speaks for its own thread, unless the user has picked another's row. */
static Question question_of_cursor(Browser *browser)
{
	slowest_visit_current(browser);
	Question question = { .tid = TW_NO_ID, .range = range_at_cursor(browser) };
	const TwSpan *span = question.range.end > question.range.begin ? slowest_selected_span(browser) : NULL;
	ThreadOffer thread = { TW_NO_ID, NULL };
	const bool has_thread = browser_current_thread(browser, &thread);
	const bool is_picked = has_thread && browser_focused_view(browser)->type->offer_thread;
	if (span && span->tid != TW_NO_ID && (!is_picked || thread.tid == span->tid)) {
		question_take_thread(&question, (ThreadOffer){ span->tid, span->host });
		question.subject = subject_of(span);
	} else if (has_thread) {
		question_take_thread(&question, thread);
	}
	return question;
}

/* What the thread that ended a wait was doing meanwhile. */
static Question question_behind(const TwWhyLink *link)
{
	Question question = { .range = { link->begin, link->end } };
	question_take_thread(&question,
	                     (ThreadOffer){ link->other_tid > 0 ? link->other_tid : link->tid, link->host });
	return question;
}

static bool run_why(const Call *call, GError **error)
{
	Why *why = (Why *)call->view;
	gint64 tid = TW_NO_ID;
	size_t row = 0;
	if (*call->argument && !g_ascii_string_to_signed(call->argument, 10, 1, INT32_MAX, &tid, NULL))
		return fail(error, "'%s' is no thread's id; give a number, as in :why 203", call->argument);
	if (tid != TW_NO_ID)
		set_question(why, (Question){ .tid = tid, .range = range_at_cursor(call->browser) });
	else if (call->view->focused && table_current(&why->table, &row))
		set_question(why, question_behind(why_link_at(&why->table, row)));
	else
		set_question(why, question_of_cursor(call->browser));
	table_start(&why->table);
	/* The question may yet need the thread at the cursor, which must stay until then. */
	browser_await_work(call->view);
	return true;
}

/* With no answer on show there is no question to keep: its times may be of other offsets. */
static bool open_or_ask(View *view, GError **error)
{
	if (((Table *)view)->status == TABLE_EMPTY)
		return run_why(&(Call){ view->browser, view, "" }, error);
	return table_open(view, error);
}

static void describe(View *view, GString *title, GString *aside)
{
	const Why *why = (Why *)view;
	const TwRange range = why->question.range;
	if (why->table.status != TABLE_READY)
		return;
	const TwWhyLink *link = why_link_at(&why->table, 0);
	const TwZone zone = tw_workspace_zone(browser_workspace(view->browser));
	g_string_append_printf(title, ": %s%s%" G_GINT64_FORMAT, link->comm, *link->comm ? " " : "", link->tid);
	if (range.end > range.begin)
		g_string_append_printf(
			title, ", %s from",
			tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(view->browser)).text);
	else
		g_string_append(title, " at");
	g_string_append_printf(title, " %s", tw_format_time(range.begin, TW_TIME_OF_DAY, zone).text);
	table_describe(view, title, aside);
}

/* With no answer on show there is no question, and the command is the list's. */
static void equivalent(View *view, Equivalent *line)
{
	const Why *why = (Why *)view;
	if (why->table.status != TABLE_READY)
		return;
	const TwRange range = why->question.range;
	g_autofree char *tid = g_strdup_printf("%" PRId64, why->question.tid);
	line->subcommand = "why";
	g_strv_builder_add_many(line->flags, "--thread", tid, NULL);
	if (why->question.host && browser_has_several_hosts(view->browser))
		g_strv_builder_add_many(line->flags, "--host", why->question.host, NULL);
	if (range.end > range.begin)
		equivalent_add_range(line, range);
	else
		equivalent_add_time(line, "--at", range.begin);
}

static bool offer_thread(View *view, ThreadOffer *thread)
{
	size_t row = 0;
	if (!table_current((Table *)view, &row))
		return false;
	*thread = (ThreadOffer){ why_link_at((Table *)view, row)->tid, why_link_at((Table *)view, row)->host };
	return true;
}

static const Command commands[] = {
	{ "why", "[TID]", "Explain what a thread was waiting for", run_why, NULL },
	{ 0 },
};

const ViewType why_view = {
	.name = "why",
	.title = "Why",
	.slot = SLOT_LIST,
	.least_width = TABLE_WIDTH,
	.needs_whole_trace = true,
	.commands = commands,
	.hints = "open=jump,why=ask further,slowest=slowest,back=back,maximise=maximise",
	.create = create,
	.free = destroy,
	.update = table_update,
	.describe = describe,
	.equivalent = equivalent,
	.offer_thread = offer_thread,
	.move = table_move,
	.open = open_or_ask,
	.renew = table_renew,
	TABLE_OPERATIONS,
};
