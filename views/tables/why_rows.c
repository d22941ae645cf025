/* The rows of the why view: a sentence that sums a wait up, and under it the chain of who ended it. */
#include "views/tables/why.h"

#include <string.h>

#include "provider/linux/linux.h"
#include "tracewalk/owner.h"
#include "ui/fail.h"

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

const TwWhyLink *why_link_at(const Table *table, size_t row)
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
	const TwWhyLink *link = why_link_at(table, row);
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
	const TwWhyLink *link = why_link_at(table, row);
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

void question_take_thread(Question *question, ThreadOffer thread)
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
		question_take_thread(question, thread);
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
		const TwWhyLink *link = why_link_at(table, row);
		g_ptr_array_add(why->threads, indented_thread(link, browser_charset(table->base.browser)));
		g_ptr_array_add(why->statuses, status_of(link));
		why->longest = MAX(why->longest, tw_time_between(link->begin, link->end));
	}
	table_show(table, &sheet, count);
	browser_reveal_thread(table->base.browser, why_link_at(table, 0)->host, why_link_at(table, 0)->tid);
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
	const TwWhyLink *link = why_link_at(table, row);
	const TwRange window = browser_window(browser);
	browser_remember_place(browser);
	table_go_to(table, link->place);
	if (link->end < window.begin || link->begin > window.end)
		browser_zoom_to(browser, (TwRange){ link->begin, link->end });
	browser_reveal_thread(browser, link->host, link->tid);
	return true;
}

const TableType why_type = {
	.activity = "Following the wait",
	.purpose = "explains what the current thread was waiting for.",
	.needs_states = needs_states,
	.begin = begin,
	.finish = finish,
	.drop = drop,
	.open = open_link,
};
