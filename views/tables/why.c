/* The why view: a sentence that sums a wait up, and under it the chain of who ended it. */
#include "tracewalk/why.h"

#include <inttypes.h>
#include <string.h>

#include "provider/linux/linux.h"
#include "tracewalk/owner.h"
#include "ui/fail.h"
#include "views/tables/subject.h"
#include "views/tables/table.h"
#include "views/tables/tables.h"

enum {
	WHY_THREAD,
	WHY_TID,
	WHY_DURATION,
	WHY_STATUS,
	WHY_CAUSE,
	WHY_BEGIN,
	WHY_CPU,
	WHY_BAR,
};

enum {
	DEEPEST_INDENT = 6
};

typedef struct {
	char *host;  /* Or NULL. */
	int64_t tid; /* TW_NO_ID until the states tell. */
	TwRange range;
	char *subject; /* Or NULL. */
} Question;

typedef struct {
	Table table;
	Question question;
	TwWhy *answer;
	char *sentence;
	GPtrArray *threads; /* For each link, its thread's name, indented. */
	GPtrArray *statuses;
	TwDuration longest;
} Why;

static const TwWhyLink *link_at(const Table *table, size_t row)
{
	return tw_why_link(((const Why *)table)->answer, row);
}

/* The colour of "blocked" is too faint for text. */
static Role role_of_status(const char *status)
{
	const Role role = role_find(status);
	return role == ROLE_COUNT || role == ROLE_BLOCKED ? ROLE_TEXT : role;
}

static Role role_of_cause(const TwWhyLink *link)
{
	if (link->across_loss || link->cause == TW_CAUSE_LOST)
		return ROLE_LOSS;
	return link->is_uncertain ? ROLE_WARNING : ROLE_TEXT;
}

static Entry entry(const Table *table, size_t row, int column)
{
	const Why *why = (const Why *)table;
	const TwWhyLink *link = link_at(table, row);
	const TwDuration duration = tw_time_between(link->begin, link->end);
	switch (column) {
	case WHY_THREAD:
		return entry_text(ROLE_STRING, why->threads->pdata[row]);
	case WHY_TID:
		return entry_number(ENTRY_NUMBER, ROLE_FAINT, link->tid);
	case WHY_DURATION:
		return entry_number(ENTRY_DURATION, link->depth == 0 ? ROLE_STRONG : ROLE_NUMBER, duration);
	case WHY_STATUS:
		return entry_text(role_of_status(link->status), why->statuses->pdata[row]);
	case WHY_CAUSE:
		return entry_text(role_of_cause(link), link->cause_text);
	case WHY_BEGIN:
		return entry_number(ENTRY_TIME, ROLE_TIME, link->begin);
	case WHY_CPU:
		return link->cpu >= 0 ? entry_number(ENTRY_NUMBER, ROLE_FAINT, link->cpu) : (Entry){ 0 };
	default:
		return entry_share(ENTRY_BAR, ROLE_DENSITY, duration, why->longest);
	}
}

static void write_heading(const Table *table, Phrase *heading)
{
	const Why *why = (const Why *)table;
	phrase_add(heading, ROLE_STRONG, why->sentence);
	if (tw_why_advice(why->answer)) {
		phrase_add(heading, ROLE_TEXT, "\n");
		phrase_add(heading, ROLE_WARNING, tw_why_advice(why->answer));
	}
}

static void add_total(const Table *table, Phrase *details, Role role, TwDuration total, const char *what)
{
	g_autofree char *text =
		g_strdup_printf("%s %s", tw_format_duration(total, browser_charset(table->base.browser)).text, what);
	if (total == 0)
		return;
	phrase_add(details, ROLE_FAINT, details->text->len > 0 ? ", " : "In all: ");
	phrase_add(details, role, text);
}

static void write_details(const Table *table, size_t row, Phrase *details)
{
	const TwWhyLink *link = link_at(table, row);
	const TwWhyTotals totals = *tw_why_totals(((const Why *)table)->answer);
	if (link->activity) {
		phrase_add(details, ROLE_FAINT, "Meanwhile: ");
		phrase_add(details, ROLE_TEXT, link->activity);
	} else {
		add_total(table, details, ROLE_TEXT, totals.blocked, "blocked");
		add_total(table, details, ROLE_RUNNABLE, totals.runnable, "runnable");
		add_total(table, details, ROLE_USER, totals.on_cpu, "on a CPU");
		add_total(table, details, ROLE_UNKNOWN, totals.unknown, "unknown");
	}
	if (table_cuts(table, row, WHY_CAUSE)) {
		phrase_add(details, ROLE_TEXT, details->text->len > 0 ? "\n" : "");
		phrase_add(details, role_of_cause(link), link->cause_text);
	}
}

static const Sheet sheet = {
	.columns = {
		[WHY_THREAD] = { "thread", COLUMN_TEXT, .least = 16 },
		[WHY_TID] = { "tid", COLUMN_ID, .drop_rank = 2 },
		[WHY_DURATION] = { "for", COLUMN_AMOUNT, .drop_rank = 0 },
		[WHY_STATUS] = { "was", COLUMN_TEXT, .drop_rank = 1, .least = 18 },
		[WHY_CAUSE] = { "cause", COLUMN_TEXT, .least = 24 },
		[WHY_BEGIN] = { "begin", COLUMN_TEXT, .drop_rank = 3, .is_extra = true },
		[WHY_CPU] = { "CPU", COLUMN_ID, .drop_rank = 5, .is_extra = true },
		[WHY_BAR] = { "", COLUMN_CHART, .drop_rank = 4, .least = 10, .most = 80, .is_extra = true },
	},
	.sorted_by = UNSORTED,
	.entry = entry,
	.write_heading = write_heading,
	.write_details = write_details,
};

static void take_thread(Question *question, ThreadOffer thread)
{
	question->tid = thread.tid;
	question->host = thread.host && *thread.host ? g_strdup(thread.host) : NULL;
}

static bool needs_states(G_GNUC_UNUSED const Table *table)
{
	return true;
}

static TwJob *begin(Table *table, GError **error)
{
	Why *why = (Why *)table;
	Question *question = &why->question;
	Browser *browser = table->base.browser;
	ThreadOffer thread;
	if (question->tid == TW_NO_ID && browser_event_thread(browser, &thread))
		take_thread(question, thread);
	if (question->tid <= 0 && tw_linux_states_available(browser_traceset(browser))) {
		fail(error, "%s. Move to another event, pick a thread in the timeline, or type :why TID.",
		     question->tid == 0 ? "The CPU was idle here" : "The thread of this event is unknown");
		return NULL;
	}
	why->answer = tw_why_new(browser_traceset(browser), tw_workspace_states(browser_workspace(browser)),
	                         question->host, question->tid, question->range, error);
	return why->answer ? tw_why_job(why->answer) : NULL;
}

static char *indented_thread(const TwWhyLink *link, TwCharset charset)
{
	const char *branch = charset == TW_CHARSET_UTF8 ? "└ " : "` ";
	const char *name = *link->comm ? link->comm : "?";
	if (link->depth == 0)
		return g_strdup(name);
	return g_strdup_printf("%*s%s%s", (int)MIN(link->depth - 1, DEEPEST_INDENT), "", branch, name);
}

static char *status_of(const TwWhyLink *link)
{
	if (!link->syscall || strcmp(link->status, "runnable") == 0)
		return g_strdup(link->status);
	return g_strconcat(strcmp(link->status, "blocked") == 0 ? "in " : "running ", link->syscall, NULL);
}

static void finish(Table *table)
{
	Why *why = (Why *)table;
	const size_t count = tw_why_link_count(why->answer);
	why->sentence = tw_why_sentence(why->answer, why->question.subject);
	why->threads = g_ptr_array_new_with_free_func(g_free);
	why->statuses = g_ptr_array_new_with_free_func(g_free);
	why->longest = 0;
	for (size_t row = 0; row < count; row++) {
		const TwWhyLink *link = link_at(table, row);
		g_ptr_array_add(why->threads, indented_thread(link, browser_charset(table->base.browser)));
		g_ptr_array_add(why->statuses, status_of(link));
		why->longest = MAX(why->longest, tw_time_between(link->begin, link->end));
	}
	table_show(table, &sheet, count);
	browser_reveal_thread(table->base.browser, link_at(table, 0)->host, link_at(table, 0)->tid);
}

static void drop(Table *table)
{
	Why *why = (Why *)table;
	g_clear_pointer(&why->answer, tw_why_free);
	g_clear_pointer(&why->sentence, g_free);
	g_clear_pointer(&why->threads, g_ptr_array_unref);
	g_clear_pointer(&why->statuses, g_ptr_array_unref);
}

static bool open_link(Table *table, size_t row, G_GNUC_UNUSED GError **error)
{
	Browser *browser = table->base.browser;
	const TwWhyLink *link = link_at(table, row);
	const TwRange window = browser_window(browser);
	browser_remember_place(browser);
	table_go_to(table, link->place);
	if (link->end < window.begin || link->begin > window.end)
		browser_zoom_to(browser, (TwRange){ link->begin, link->end });
	browser_reveal_thread(browser, link->host, link->tid);
	return true;
}

static const TableType why_type = {
	.activity = "Following the wait",
	.purpose = "explains what the current thread was waiting for.",
	.needs_states = needs_states,
	.begin = begin,
	.finish = finish,
	.drop = drop,
	.open = open_link,
};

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
	if (span && span->has_tid && (!is_picked || thread.tid == span->tid)) {
		take_thread(&question, (ThreadOffer){ span->tid, span->host });
		question.subject = subject_of(span);
	} else if (has_thread) {
		take_thread(&question, thread);
	}
	return question;
}

/* What the thread that ended a wait was doing meanwhile. */
static Question question_behind(const TwWhyLink *link)
{
	Question question = { .range = { link->begin, link->end } };
	take_thread(&question, (ThreadOffer){ link->other_tid > 0 ? link->other_tid : link->tid, link->host });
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
		set_question(why, question_behind(link_at(&why->table, row)));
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
	const TwWhyLink *link = link_at(&why->table, 0);
	const TwZone zone = tw_workspace_zone(browser_workspace(view->browser));
	g_string_append_printf(title, ": %s%s%d", link->comm, *link->comm ? " " : "", link->tid);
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
	*thread = (ThreadOffer){ link_at((Table *)view, row)->tid, link_at((Table *)view, row)->host };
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
