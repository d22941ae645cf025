/*
 * Taking in what a log gains. Nothing marks the end of an entry but the start of the next, so the last is
 * held back until the writer has paused.
 */
#include "base/status.h"
#include "formats/log/log.h"

enum {
	PAUSE_US = 100 * 1000,
	READ_BYTES = 16 * 1024,
};

static TwStream *last_stream(const LogTrace *log)
{
	return tw_trace_stream(&log->trace, log->trace.streams->len - 1);
}

void log_trim_half_line(LogTrace *log)
{
	LogText *text = &log->text;
	if (!text->converted)
		text->end = tw_tail_lines_end(&log->tail, text->file, text->begin, text->newline);
	while (text->converted && text->end > text->begin && text->converted[text->end - 1] != text->newline)
		text->end--;
}

static uint64_t find_last_entry(const LogTrace *log)
{
	for (uint64_t to = log->text.end; to > log->first_entry;) {
		const uint64_t from = to - MIN(to - log->first_entry, READ_BYTES);
		g_auto(LogEntries) entries = log_entries_in(&log->text, &log->syntax, from, to, READ_BYTES);
		bool is_found = false;
		while (log_entries_next(&entries))
			is_found = true;
		if (is_found)
			return entries.offset;
		to = from;
	}
	return log->first_entry;
}

/* Where the entries that are taken to be whole end. */
static uint64_t settled_end(const LogTrace *log)
{
	const LogGrowth *growth = &log->growth;
	/* An object of JSON is whole with its line. */
	if (log->syntax.definition->keys || g_get_monotonic_time() - growth->written >= PAUSE_US)
		return log->text.end;
	return growth->last_entry == log->first_entry ? log->text.begin : growth->last_entry;
}

void log_let_grow(LogTrace *log)
{
	LogGrowth *growth = &log->growth;
	const int64_t age = g_get_real_time() - tw_status_modified(&log->tail.status) / 1000;
	growth->written = g_get_monotonic_time() - CLAMP(age, 0, PAUSE_US);
	growth->last_entry = find_last_entry(log);
	growth->shown_end = settled_end(log);
	growth->stragglers = g_array_new(FALSE, FALSE, sizeof(LogStraggler));
	if (log->syntax.definition->keys && log_schema_is_exact(&log->text))
		log_schema_init(&growth->schema, &log->text, &log->syntax);
	log_stream_let_grow(last_stream(log), growth->last_entry, growth->shown_end);
	tw_trace_let_grow(&log->trace, TW_TAIL_PATIENCE);
}

void log_growth_clear(LogGrowth *growth)
{
	g_clear_pointer(&growth->stragglers, g_array_unref);
	log_schema_clear(&growth->schema);
}

/* Lines that carry on an entry which was given out without them. */
static void note_stragglers(LogTrace *log, uint64_t from)
{
	g_auto(LogEntries) entries = log_entries_in(&log->text, &log->syntax, from, log->text.end, READ_BYTES);
	const LogStraggler straggler = { from, log_entries_next(&entries) ? entries.offset : log->text.end };
	if (straggler.end > straggler.begin)
		g_array_append_val(log->growth.stragglers, straggler);
}

/* False if the lines up to `end` call for opening again. */
static bool take_lines(LogTrace *log, uint64_t end)
{
	LogGrowth *growth = &log->growth;
	const uint64_t from = log->text.end;
	if (end - from > TW_TAIL_MOST_GAINED)
		return false;
	log->text.end = end;
	if (growth->shown_end > growth->last_entry)
		note_stragglers(log, from);
	const bool learns = growth->schema.payload && log_schema_is_exact(&log->text);
	return log_syntax_holds(log, from) &&
	       !(learns && log_schema_learn(&growth->schema, &log->text, &log->syntax, from)) &&
	       log_survey_extend(&log->survey, &log->text, &log->syntax, from, &growth->last_entry);
}

TwGrowth log_grow(TwTrace *trace, bool is_final)
{
	LogTrace *log = (LogTrace *)trace;
	LogGrowth *growth = &log->growth;
	const TwGrowth change = tw_tail_look(&log->tail, log->text.file);
	if (change == TW_GROWTH_OUTGROWN || (change == TW_GROWTH_LONGER && log->text.converted))
		return tw_tail_outgrow(&log->tail);
	uint64_t end = log->text.end;
	if (change == TW_GROWTH_LONGER) {
		growth->written = g_get_monotonic_time();
		end = tw_tail_lines_end(&log->tail, log->text.file, end, log->text.newline);
	}
	if (is_final && !log->text.converted)
		end = log->tail.size;
	if (end > log->text.end && !take_lines(log, end))
		return tw_tail_outgrow(&log->tail);
	const uint64_t settled = is_final ? log->text.end : settled_end(log);
	if (settled <= growth->shown_end)
		return TW_GROWTH_NONE;
	growth->shown_end = settled;
	log_stream_lengthen(last_stream(log), settled);
	return TW_GROWTH_LONGER;
}
