#include "cli/report.h"

#include <unistd.h>

#include "cli/signals.h"
#include "export/escape.h"
#include "export/loss_text.h"
#include "trace/notice.h"

enum {
	/* Of each kind of notice. A log has more room than a screen. */
	MOST_ON_A_TERMINAL = 10,
	MOST_IN_A_FILE = 1000,
	KIND_COUNT = TW_NOTICE_REMARK + 1,
};

struct Report {
	TwOutput *output;
	TwOutput *data;
	TwTimeFormatter *times;
	bool is_terminal;
	size_t progress_width; /* Of the line on the screen; 0 if there is none. */
	uint64_t notices[KIND_COUNT];
	TwTotals losses;
};

Report *report_new(TwOutput *data, TwTimeFormatter *times)
{
	Report *report = g_new(Report, 1);
	*report = (Report){ .output = tw_output_new(STDERR_FILENO), .data = data, .times = times };
	report->is_terminal = report->output->audience != TW_AUDIENCE_PROGRAM;
	/* Messages are for people, even when they come by way of a log. */
	if (!report->is_terminal)
		report->output->audience = TW_AUDIENCE_TERMINAL;
	return report;
}

void report_free(Report *report)
{
	tw_output_free(report->output);
	g_free(report);
}

void report_say(Report *report, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	report_end_progress(report);
	tw_output_flush(report->data);
	tw_output_string(report->output, "tracewalk: ");
	tw_output_bare(report->output, tw_bytes_of(message));
	tw_output_char(report->output, '\n');
	tw_output_flush(report->output);
}

void report_lines(Report *report, const char *lines)
{
	for (const char *at = lines; *at; at++) {
		tw_output_string(report->output, at == lines || at[-1] == '\n' ? "  " : "");
		tw_output_char(report->output, *at);
	}
	tw_output_flush(report->output);
}

static uint64_t most_shown(const Report *report)
{
	return report->is_terminal ? MOST_ON_A_TERMINAL : MOST_IN_A_FILE;
}

/* Counts the notice, and tells whether it is to be shown. */
static bool admit(Report *report, const TwNotice *notice)
{
	const TwNoticeKind kind = tw_notice_kind(notice);
	if (kind == TW_NOTICE_LOST_EVENTS)
		report->losses.lost_events += tw_notice_count(notice);
	else if (kind == TW_NOTICE_LOST_PACKETS)
		report->losses.lost_packets += tw_notice_count(notice);
	else if (kind == TW_NOTICE_DAMAGE)
		report->losses.damaged_places++;
	return ++report->notices[kind] <= most_shown(report);
}

void report_notice(Report *report, const TwNotice *notice)
{
	if (!admit(report, notice))
		return;
	g_autofree char *description = tw_notice_describe(notice);
	report_say(report, "warning: %s", description);
}

void report_entry(Report *report, const TwEvent *entry)
{
	const TwNotice *notice = tw_event_notice(entry);
	const TwNoticeKind kind = tw_notice_kind(notice);
	if (notice->is_by_keeping || (kind != TW_NOTICE_LOST_EVENTS && kind != TW_NOTICE_LOST_PACKETS)) {
		report_notice(report, notice);
	} else if (admit(report, notice)) {
		report_end_progress(report);
		tw_output_flush(report->data);
		tw_text_loss(report->output, report->times, entry);
		tw_output_flush(report->output);
	}
}

static const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

static void say_discarded(Report *report, uint64_t count, const char *noun)
{
	if (count > 0)
		report_say(report, "warning: in all, the tracer discarded %" G_GUINT64_FORMAT " %s%s", count, noun,
		           plural(count));
}

void report_summarise(Report *report)
{
	static const char *const subjects[KIND_COUNT] = {
		[TW_NOTICE_LOST_EVENTS] = "lost events",
		[TW_NOTICE_LOST_PACKETS] = "lost packets",
		[TW_NOTICE_DAMAGE] = "damage",
		[TW_NOTICE_VIOLATION] = "breaches of the format",
		[TW_NOTICE_REMARK] = "harmless oddities",
	};
	for (TwNoticeKind kind = 0; kind < G_N_ELEMENTS(subjects); kind++) {
		if (report->notices[kind] <= most_shown(report))
			continue;
		const uint64_t hidden = report->notices[kind] - most_shown(report);
		report_say(report, "warning: %" G_GUINT64_FORMAT " more warning%s about %s not shown", hidden,
		           plural(hidden), subjects[kind]);
		if (kind == TW_NOTICE_LOST_EVENTS)
			say_discarded(report, report->losses.lost_events, "event");
		else if (kind == TW_NOTICE_LOST_PACKETS)
			say_discarded(report, report->losses.lost_packets, "packet");
	}
}

void report_totals(Report *report, TwTotals totals)
{
	report->losses.lost_events += totals.lost_events;
	report->losses.lost_packets += totals.lost_packets;
	report->losses.damaged_places += totals.damaged_places;
	say_discarded(report, totals.lost_events, "event");
	say_discarded(report, totals.lost_packets, "packet");
	if (totals.damaged_places > 0)
		report_say(report,
		           "warning: event data could not be read in %" G_GUINT64_FORMAT
		           " place%s; 'tracewalk check' says where and why",
		           totals.damaged_places, plural(totals.damaged_places));
}

TwTotals report_losses(const Report *report)
{
	return report->losses;
}

void report_progress(Report *report, const char *activity, double fraction)
{
	if (!report->is_terminal)
		return;
	g_autofree char *line = fraction < 0
	                            ? g_strdup_printf("%-*s\r", (int)MAX(report->progress_width, 1) - 1, activity)
	                            : g_strdup_printf("%s %3d%%\r", activity, (int)(fraction * 100));
	report->progress_width = strlen(line);
	signals_blank_line(report->progress_width);
	tw_output_string(report->output, line);
	tw_output_flush(report->output);
}

void report_end_progress(Report *report)
{
	if (report->progress_width == 0)
		return;
	for (; report->progress_width > 0; report->progress_width--)
		tw_output_char(report->output, ' ');
	tw_output_char(report->output, '\r');
	tw_output_flush(report->output);
	signals_blank_line(0);
}
