/* Adding losses up. */
#include "ui/loss_run.h"

#include "base/quantity.h"
#include "trace/notice.h"

LossRun loss_run_of(const TwEvent *row)
{
	const TwNotice *notice = tw_event_notice(row);
	if (!notice || notice->is_by_keeping ||
	    (notice->kind != TW_NOTICE_LOST_EVENTS && notice->kind != TW_NOTICE_LOST_PACKETS))
		return (LossRun){ 0 };
	LossRun run = {
		.losses = 1,
		.events = notice->kind == TW_NOTICE_LOST_EVENTS ? notice->count : 0,
		.packets = notice->kind == TW_NOTICE_LOST_PACKETS ? notice->count : 0,
		.has_uncounted = notice->count == 0,
	};
	if (!tw_event_notice_range(row, &run.range))
		run.range = (TwRange){ TW_TIME_MIN, TW_TIME_MAX };
	return run;
}

void loss_run_add(LossRun *run, const LossRun *other)
{
	run->losses += other->losses;
	run->events += other->events;
	run->packets += other->packets;
	run->has_uncounted |= other->has_uncounted;
	run->range =
		(TwRange){ MIN(run->range.begin, other->range.begin), MAX(run->range.end, other->range.end) };
}

static void append_amount(GString *text, uint64_t count, const char *noun)
{
	if (count > 0)
		g_string_append_printf(text, "%s%s %s%s", text->len > 0 ? " and " : "", tw_format_count(count).text,
		                       noun, count == 1 ? "" : "s");
}

char *loss_run_describe(const LossRun *run)
{
	GString *text = g_string_new(NULL);
	append_amount(text, run->events, "event");
	append_amount(text, run->packets, "packet");
	if (text->len == 0)
		g_string_append(text, "events perhaps");
	else if (run->has_uncounted)
		g_string_prepend(text, "at least ");
	g_string_append_printf(text, " lost in %s places", tw_format_count(run->losses).text);
	return g_string_free(text, FALSE);
}
