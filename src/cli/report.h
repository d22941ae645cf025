/* Everything that goes to standard error: errors, warnings, losses and progress. */
#pragma once

#include "base/time_format.h"
#include "export/output.h"
#include "traceset/index.h"

typedef struct Report Report;

/* In microseconds. Work that ends sooner shows no progress. */
enum {
	PROGRESS_AFTER = G_USEC_PER_SEC / 2,
	PROGRESS_EVERY = G_USEC_PER_SEC / 10,
};

/* Both are borrowed. `data` is flushed before each message, so that the two keep their order. */
Report *report_new(TwOutput *data, TwTimeFormatter *times);
void report_free(Report *report);

/* A line that starts with the program's name. Text from a trace or a user is made safe. */
void report_say(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Lines as they are, indented, to go with the message before. */
void report_lines(Report *report, const char *lines);

/* After many of one kind, notices are only counted, for report_summarise(). */
void report_notice(Report *report, const TwNotice *notice);
/* For what a cursor yields in place of an event. */
void report_entry(Report *report, const TwEvent *entry);
void report_summarise(Report *report);
/* For a pass that tells how much was lost or damaged, but not where. */
void report_totals(Report *report, TwTotals totals);

/* What the notices so far add up to, but for `events`. */
TwTotals report_losses(const Report *report);

/* On a terminal only. `fraction` is from 0 to 1, or negative if it is not known. */
void report_progress(Report *report, const char *activity, double fraction);
void report_end_progress(Report *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)
