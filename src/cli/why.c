/* tracewalk why: what a thread was waiting for, and the chain of who ended the wait. */
#include "tracewalk/why.h"

#include "base/value.h"
#include "cli/subcommand.h"
#include "export/escape.h"

static struct {
	char *thread;
	char *host;
	char *at;
} flags;

static const TwColumn columns[] = {
	{ NULL, "Thread", TW_COLUMN_PLAIN },      { "tid", "TID", TW_COLUMN_PLAIN },
	{ "comm", NULL, TW_COLUMN_PLAIN },        { "status", "Status", TW_COLUMN_PLAIN },
	{ "syscall", "In", TW_COLUMN_PLAIN },     { "begin_ns", "Begin", TW_COLUMN_TIME },
	{ "end_ns", NULL, TW_COLUMN_TIME },       { NULL, "Duration", TW_COLUMN_DURATION },
	{ "cause", NULL, TW_COLUMN_PLAIN },       { "cause_kind", NULL, TW_COLUMN_PLAIN },
	{ NULL, "Cause", TW_COLUMN_PLAIN },       { "other_tid", NULL, TW_COLUMN_PLAIN },
	{ "depth", NULL, TW_COLUMN_PLAIN },       { "activity", NULL, TW_COLUMN_PLAIN },
	{ "cpu", NULL, TW_COLUMN_PLAIN },         { "host", NULL, TW_COLUMN_PLAIN },
	{ "across_loss", NULL, TW_COLUMN_PLAIN }, { "uncertain", NULL, TW_COLUMN_PLAIN },
};

static bool read_flags(const Options *options, int64_t *tid, GError **error)
{
	if (!flags.thread)
		return fail_usage(error, "why needs --thread TID; 'tracewalk stats --by thread' lists the threads");
	if (!g_ascii_string_to_signed(flags.thread, 10, 0, INT32_MAX, tid, NULL))
		return fail_usage(error,
		                  "--thread: '%s' is not a thread's number; 'tracewalk stats --by thread' lists them",
		                  flags.thread);
	if (flags.at && (options->begin || options->end))
		return fail_usage(error, "--at cannot go with --begin or --end; give a time or a range");
	if (!flags.at && !options->begin && !options->end)
		return fail_usage(error, "why needs --at TIME, or a range such as --begin +1.5s --end +2s");
	return true;
}

static bool read_times(Invocation *invocation, TwRange *range, GError **error)
{
	TwRange events = { 0, 0 };
	invocation_find_end(invocation);
	tw_traceset_range(invocation->traceset, &events);
	range->begin =
		invocation->options.begin ? invocation->range.begin : MIN(events.begin, invocation->range.end);
	range->end = invocation->options.end ? invocation->range.end : MAX(events.end, invocation->range.begin);
	if (!invocation_time(invocation, "--at", flags.at, &range->begin, error))
		return false;
	if (flags.at)
		range->end = range->begin;
	return true;
}

static void add_link(TwTable *table, const TwWhyLink *link)
{
	g_autofree char *indented =
		g_strdup_printf("%*s%s", (int)link->depth * 2, "", *link->comm ? link->comm : "?");
	g_autofree char *story = link->activity
	                             ? g_strdup_printf("%s; meanwhile %s", link->cause_text, link->activity)
	                             : g_strdup(link->cause_text);
	const TwValue row[] = {
		tw_value_string(indented),
		tw_value_signed(link->tid),
		tw_cell_text(link->comm),
		tw_value_string(link->status),
		tw_cell_text(link->syscall),
		tw_cell_time(link->begin),
		tw_cell_time(link->end),
		tw_cell_duration((TwRange){ link->begin, link->end }),
		tw_value_string(link->cause_text),
		tw_value_string(tw_cause_name(link->cause)),
		tw_value_string(story),
		tw_cell_number(link->other_tid, link->other_tid >= 0),
		tw_value_unsigned(link->depth),
		tw_cell_text(link->activity),
		tw_cell_number(link->cpu, link->cpu >= 0),
		tw_cell_text(link->host),
		tw_cell_flag(link->across_loss),
		tw_cell_flag(link->is_uncertain),
	};
	tw_table_add(table, row);
}

static void write_summary(const Invocation *invocation, const TwWhy *why, TwRange range)
{
	static const TwColumn totals_columns[] = {
		{ NULL, "On CPU", TW_COLUMN_DURATION },  { NULL, "Runnable", TW_COLUMN_DURATION },
		{ NULL, "Blocked", TW_COLUMN_DURATION }, { NULL, "Unknown", TW_COLUMN_DURATION },
		{ NULL, "Waits", TW_COLUMN_COUNT },
	};
	g_autofree char *sentence = tw_why_sentence(why, NULL);
	tw_output_bare(invocation->output, tw_bytes_of(sentence));
	tw_output_string(invocation->output, ".\n\n");
	if (range.begin == range.end)
		return;
	const TwWhyTotals totals = *tw_why_totals(why);
	const TwValue row[] = {
		tw_value_signed(totals.on_cpu),  tw_value_signed(totals.runnable),
		tw_value_signed(totals.blocked), tw_cell_number(totals.unknown, totals.unknown > 0),
		tw_value_unsigned(totals.waits),
	};
	tw_text_record(invocation->output, TW_COLUMNS(totals_columns), row, invocation->options.times);
	tw_output_char(invocation->output, '\n');
}

static bool run(Invocation *invocation, GError **error)
{
	int64_t tid = 0;
	TwRange range = { 0, 0 };
	invocation->own_arguments = (const Argument[]){ { "--at", flags.at, ARGUMENT_TIME }, { 0 } };
	if (!read_flags(&invocation->options, &tid, error) || !invocation_open(invocation, error) ||
	    !read_times(invocation, &range, error))
		return false;
	g_autofree char *outside = invocation_describe_outside(invocation, range);
	if (outside)
		return fail_usage(error, "that time is %s", outside);
	invocation_build_states(invocation);
	g_autoptr(TwWhy) why = tw_why_new(invocation->traceset, tw_workspace_states(invocation->workspace),
	                                  flags.host, tid, range, error);
	if (!why)
		return false;
	invocation_run_job(invocation, tw_why_job(why), "Following wake-ups");
	invocation_totals(invocation);

	if (invocation->options.format == TW_TABLE_TEXT)
		write_summary(invocation, why, range);
	TwTable *table = invocation_table(invocation, TW_COLUMNS(columns));
	for (size_t i = 0; i < MIN(tw_why_link_count(why), invocation->options.limit); i++)
		add_link(table, tw_why_link(why, i));
	tw_table_finish(table);
	if (tw_why_advice(why))
		report_say(invocation->report, "warning: %s", tw_why_advice(why));
	return true;
}

static const GOptionEntry own_options[] = {
	TEXT_OPTION("thread", &flags.thread, "The thread to explain", "TID"),
	TEXT_OPTION("host", &flags.host, "Its host, if several have such a thread", "NAME"),
	TEXT_OPTION("at", &flags.at, "Explain the wait that holds at this time", "TIME"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand why_subcommand = {
	.name = "why",
	.required = "--thread TID (--at TIME | --begin TIME --end TIME)",
	.summary = "Explain what a thread waited for, and who ended the wait",
	.shared_options =
		OPTIONS_STATES | OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_LIMIT | OPTIONS_CLOCK | OPTIONS_LIVE,
	.own_options = own_options,
	.run = run,
};
