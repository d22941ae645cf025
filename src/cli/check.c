/* tracewalk check: read everything strictly, and list what is wrong. */
#include "tracewalk/check.h"

#include "base/quantity.h"
#include "base/value.h"
#include "cli/subcommand.h"
#include "export/escape.h"

typedef enum {
	GROUP_FAULTS,
	GROUP_LOSSES,
	GROUP_REMARKS,
} Group;

static const struct {
	const char *word;
	Group group;
} kinds[] = {
	[TW_NOTICE_LOST_EVENTS] = { "lost_events", GROUP_LOSSES },
	[TW_NOTICE_LOST_PACKETS] = { "lost_packets", GROUP_LOSSES },
	[TW_NOTICE_DAMAGE] = { "damage", GROUP_FAULTS },
	[TW_NOTICE_VIOLATION] = { "violation", GROUP_FAULTS },
	[TW_NOTICE_REMARK] = { "remark", GROUP_REMARKS },
};

static const TwColumn notice_columns[] = {
	{ "kind", NULL, TW_COLUMN_PLAIN },   { "file", NULL, TW_COLUMN_PLAIN },
	{ "offset", NULL, TW_COLUMN_COUNT }, { "line", NULL, TW_COLUMN_COUNT },
	{ "cause", NULL, TW_COLUMN_PLAIN },  { "count", NULL, TW_COLUMN_COUNT },
};

static const TwColumn summary_columns[] = {
	{ "events", "Events", TW_COLUMN_COUNT },
	{ "lost_events", "Lost events", TW_COLUMN_COUNT },
	{ "lost_packets", "Lost packets", TW_COLUMN_COUNT },
	{ "fault_count", "Faults", TW_COLUMN_COUNT },
	{ "faults", NULL, TW_COLUMN_JSON },
	{ "losses", NULL, TW_COLUMN_JSON },
	{ "remarks", NULL, TW_COLUMN_JSON },
};

typedef struct {
	TwValue cells[G_N_ELEMENTS(notice_columns)];
} NoticeRow;

static TwValue unless_zero(uint64_t number)
{
	return number ? tw_value_unsigned(number) : (TwValue){ 0 };
}

static NoticeRow notice_row(const TwNotice *notice)
{
	uint64_t offset = 0;
	const bool has_offset = tw_notice_offset(notice, &offset);
	return (NoticeRow){ {
		tw_value_string(kinds[tw_notice_kind(notice)].word),
		tw_value_string(tw_notice_path(notice)),
		has_offset ? tw_value_unsigned(offset) : (TwValue){ 0 },
		unless_zero(tw_notice_line(notice)),
		tw_value_string(tw_notice_cause(notice)),
		unless_zero(tw_notice_count(notice)),
	} };
}

static char *group_as_json(const TwCheck *check, Group group, TwAudience audience)
{
	g_autoptr(TwOutput) json = tw_output_new_in_memory(audience);
	const char *separator = "";
	tw_output_char(json, '[');
	for (size_t i = 0; i < tw_check_notice_count(check); i++) {
		const TwNotice *notice = tw_check_notice(check, i);
		if (kinds[tw_notice_kind(notice)].group != group)
			continue;
		tw_output_string(json, separator);
		tw_json_record(json, TW_COLUMNS(notice_columns), notice_row(notice).cells);
		separator = ", ";
	}
	tw_output_char(json, ']');
	return tw_output_take(json);
}

static void write_notices_as_text(TwOutput *output, const TwCheck *check)
{
	for (size_t i = 0; i < tw_check_notice_count(check); i++) {
		const TwNotice *notice = tw_check_notice(check, i);
		g_autofree char *description = tw_notice_describe(notice);
		const TwNoticeKind kind = tw_notice_kind(notice);
		tw_output_string(output, kinds[kind].group == GROUP_LOSSES ? "loss" : kinds[kind].word);
		tw_output_string(output, ": ");
		tw_output_bare(output, tw_bytes_of(description));
		tw_output_char(output, '\n');
	}
	if (tw_check_notice_count(check) > 0)
		tw_output_char(output, '\n');
}

static uint64_t count_faults(const TwCheck *check)
{
	return tw_check_occurrences(check, TW_NOTICE_DAMAGE) + tw_check_occurrences(check, TW_NOTICE_VIOLATION);
}

static void write_report(const Invocation *invocation, const TwCheck *check)
{
	TwOutput *output = invocation->output;
	const bool as_json = invocation->options.format == TW_TABLE_JSON;
	g_autofree char *faults = as_json ? group_as_json(check, GROUP_FAULTS, output->audience) : g_strdup("");
	g_autofree char *losses = as_json ? group_as_json(check, GROUP_LOSSES, output->audience) : g_strdup("");
	g_autofree char *remarks = as_json ? group_as_json(check, GROUP_REMARKS, output->audience) : g_strdup("");
	const TwValue summary[] = {
		tw_value_unsigned(tw_check_events(check)),
		tw_value_unsigned(tw_check_total(check, TW_NOTICE_LOST_EVENTS)),
		tw_value_unsigned(tw_check_total(check, TW_NOTICE_LOST_PACKETS)),
		tw_value_unsigned(count_faults(check)),
		tw_value_string(faults),
		tw_value_string(losses),
		tw_value_string(remarks),
	};
	if (as_json) {
		tw_json_record(output, TW_COLUMNS(summary_columns), summary);
		tw_output_char(output, '\n');
	} else {
		write_notices_as_text(output, check);
		tw_text_record(output, TW_COLUMNS(summary_columns), summary, invocation->options.times);
	}
}

static void write_notices_as_csv(const Invocation *invocation, const TwCheck *check)
{
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(notice_columns));
	for (size_t i = 0; i < tw_check_notice_count(check); i++)
		tw_table_add(table, notice_row(tw_check_notice(check, i)).cells);
}

static void say_what_is_left_out(const Invocation *invocation, const TwCheck *check)
{
	uint64_t met = 0;
	for (TwNoticeKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
		met += tw_check_occurrences(check, kind);
	if (met > tw_check_notice_count(check))
		report_say(invocation->report, "warning: %s more entries are counted but not listed",
		           tw_format_count(met - tw_check_notice_count(check)).text);
}

static bool run(Invocation *invocation, GError **error)
{
	/* What opening noticed is part of the answer, not a warning. */
	if (!invocation_open_quietly(invocation, error))
		return false;
	g_autoptr(TwCheck) check = tw_check_new(invocation->traceset);
	invocation->gives_verdict = true;
	invocation_run_job(invocation, tw_check_job(check), "Checking");
	if (invocation->options.format == TW_TABLE_CSV)
		write_notices_as_csv(invocation, check);
	else
		write_report(invocation, check);
	say_what_is_left_out(invocation, check);
	invocation->found_faults = count_faults(check) > 0;
	return true;
}

const Subcommand check_subcommand = {
	.name = "check",
	.summary = "Read everything strictly, and list each fault",
	.shared_options = OPTIONS_FORMAT | OPTIONS_LIVE,
	.run = run,
};
