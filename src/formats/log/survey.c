#include "formats/log/survey.h"

/* Less than this is threads racing to write, and the entries keep the file's order. */
#define FAR_STEP (60 * TW_SECOND)
#define SHORTEST_BOOT (2 * TW_SECOND)

enum {
	WHOLE_BYTES = 4 << 20,
	SAMPLES = 128,
	PROBE_BYTES = 2048,
	FURTHEST_PROBE = 1 << 20,
	/* A range this small is read rather than halved. */
	NARROW_BYTES = 32 * 1024,
	MOST_NARROW_RANGES = 512,
	MOST_STEPS = 63,
	/* Between two samples in the hour that repeats, the step may hide. */
	HALVINGS_IN_REPEATED_HOUR = 4,
};

typedef struct LogSurveyor {
	LogSurvey *survey;
	const LogText *text;
	const LogSyntax *syntax;
	LogDial dial;
	LogPassage passage; /* The last. */
	uint64_t seen;
	uint64_t rises;
	uint64_t falls;
	LogStamp previous;
	TwTime previous_time;
	TwTime highest; /* In this stream or boot. */
	unsigned narrow_ranges;
} Surveyor;

/* Puts changes to the surveyor's passage in force from `offset`. */
static void begin_passage(Surveyor *surveyor, uint64_t offset)
{
	GArray *passages = surveyor->survey->clock.passages;
	surveyor->passage.offset = passages->len > 0 ? offset : 0;
	g_array_append_val(passages, surveyor->passage);
}

static bool lacks_year(const LogStamp *stamp)
{
	return stamp->kind == LOG_STAMP_CALENDAR && stamp->year == 0;
}

static bool lacks_zone(const LogStamp *stamp)
{
	return stamp->kind == LOG_STAMP_CALENDAR && stamp->zone_kind == LOG_ZONE_MISSING;
}

static bool is_in_new_month(const Surveyor *surveyor, const LogStamp *stamp)
{
	return lacks_year(stamp) && stamp->month != surveyor->passage.month &&
	       log_passage_year(&surveyor->passage, stamp) >= surveyor->passage.year;
}

static bool steps_back(const Surveyor *surveyor, const LogStamp *stamp, TwTime time)
{
	if (surveyor->seen == 0)
		return false;
	if (stamp->kind == LOG_STAMP_UPTIME)
		return time < surveyor->highest / 2 && time < surveyor->highest - SHORTEST_BOOT;
	return time < surveyor->highest - FAR_STEP;
}

static void explain_step(Surveyor *surveyor, uint64_t offset, const LogStamp *stamp, TwTime time)
{
	LogSurvey *survey = surveyor->survey;
	LogPassage *passage = &surveyor->passage;
	if (stamp->kind == LOG_STAMP_UPTIME) {
		passage->key_shift = tw_time_add(passage->key_shift, (surveyor->highest / TW_SECOND + 1) * TW_SECOND);
		begin_passage(surveyor, offset);
		return;
	}
	if (lacks_zone(stamp)) {
		const int64_t wall = log_passage_wall(passage, stamp);
		const int repeated = surveyor->dial.offsets.first - surveyor->dial.offsets.second;
		if (wall > passage->repeats_until && !steps_back(surveyor, stamp, time + repeated * TW_SECOND)) {
			passage->repeats_until = wall + repeated;
			begin_passage(surveyor, offset);
			return;
		}
	}
	if (survey->steps->len == MOST_STEPS) {
		survey->has_too_many_steps = true;
		return;
	}
	const LogStep step = { offset, tw_time_between(time, surveyor->highest) };
	g_array_append_val(survey->steps, step);
	passage->repeats_until = INT64_MIN;
	begin_passage(surveyor, offset);
}

static void note_stamp(LogSurvey *survey, const LogPassage *passage, const LogStamp *stamp)
{
	survey->places = MAX(survey->places, stamp->places);
	survey->is_since_boot |= stamp->kind == LOG_STAMP_UPTIME;
	survey->lacks_year |= lacks_year(stamp);
	survey->lacks_zone |= lacks_zone(stamp);
	survey->has_false_leap_day |= lacks_year(stamp) && stamp->month == 2 && stamp->day == 29 &&
	                              !g_date_is_leap_year((GDateYear)log_passage_year(passage, stamp));
	if (stamp->zone_kind == LOG_ZONE_LOCAL) {
		survey->has_local_zone = true;
		survey->local_zone = stamp->zone;
	}
}

static void widen(TwRange *range, TwTime time)
{
	*range = (TwRange){ MIN(range->begin, time), MAX(range->end, time) };
}

/* Entries come in the file's order, with or without gaps. */
static void take(Surveyor *surveyor, uint64_t offset, const LogStamp *stamp)
{
	LogSurvey *survey = surveyor->survey;
	LogPassage *passage = &surveyor->passage;
	if (surveyor->seen == 0 || is_in_new_month(surveyor, stamp)) {
		passage->year = lacks_year(stamp) ? log_passage_year(passage, stamp) : passage->year;
		passage->month = stamp->month;
		passage->is_new_year = stamp->month == 1 && stamp->day == 1;
		begin_passage(surveyor, offset);
	}
	TwTime time = log_dial_time(&surveyor->dial, passage, stamp);
	if (steps_back(surveyor, stamp, time)) {
		explain_step(surveyor, offset, stamp, time);
		surveyor->highest = time = log_dial_time(&surveyor->dial, passage, stamp);
	}
	if (surveyor->seen++ == 0)
		surveyor->previous_time = time;
	surveyor->rises += time > surveyor->previous_time;
	surveyor->falls += time < surveyor->previous_time;
	surveyor->previous = *stamp;
	surveyor->previous_time = time;
	surveyor->highest = MAX(surveyor->highest, time);
	widen(&survey->times, time);
	if (lacks_year(stamp))
		widen(&survey->yearless_times, time);
	else if (survey->dated_time == TW_TIME_MAX)
		survey->dated_time = time;
	note_stamp(survey, passage, stamp);
}

static void take_all(Surveyor *surveyor, uint64_t from, uint64_t to)
{
	g_auto(LogEntries) entries =
		log_entries_in(surveyor->text, surveyor->syntax, from, to, NARROW_BYTES + PROBE_BYTES);
	while (log_entries_next(&entries))
		take(surveyor, entries.offset, &entries.head.stamp);
}

/* Whether something may happen between the entry taken last and a later one. */
static bool is_suspect(Surveyor *surveyor, const LogStamp *stamp, int *halvings)
{
	const LogPassage *passage = &surveyor->passage;
	if (surveyor->seen == 0 || is_in_new_month(surveyor, stamp) ||
	    steps_back(surveyor, stamp, log_dial_time(&surveyor->dial, passage, stamp)))
		return true;
	if (!lacks_zone(stamp) || !lacks_zone(&surveyor->previous))
		return false;
	const int64_t wall = log_passage_wall(passage, &surveyor->previous);
	const LogOffsets before = log_zone_offsets(surveyor->survey->clock.zone, wall);
	const LogOffsets after = surveyor->dial.offsets;
	if (wall <= passage->repeats_until || before.first <= after.second)
		return false;
	const bool are_both_in_hour = before.first != before.second && after.first != after.second;
	return !are_both_in_hour || (*halvings)-- > 0;
}

static void cover(Surveyor *surveyor, uint64_t from, uint64_t to, int halvings)
{
	if (to < surveyor->text->end) {
		g_auto(LogEntries) probe =
			log_entries_in(surveyor->text, surveyor->syntax, to, to + FURTHEST_PROBE, PROBE_BYTES);
		if (!log_entries_next(&probe))
			return;
		if (surveyor->narrow_ranges >= MOST_NARROW_RANGES ||
		    !is_suspect(surveyor, &probe.head.stamp, &halvings)) {
			take(surveyor, probe.offset, &probe.head.stamp);
			return;
		}
	}
	if (to - from <= NARROW_BYTES) {
		surveyor->narrow_ranges++;
		take_all(surveyor, from, to);
		return;
	}
	cover(surveyor, from, from + (to - from) / 2, halvings);
	cover(surveyor, from + (to - from) / 2, to, halvings);
}

void log_survey(LogSurvey *survey, const LogText *text, const LogSyntax *syntax, GTimeZone *zone, int year)
{
	LogSurvey fresh = {
		.clock = { g_time_zone_ref(zone), g_array_new(FALSE, FALSE, sizeof(LogPassage)) },
		.steps = g_array_new(FALSE, FALSE, sizeof(LogStep)),
		.times = { TW_TIME_MAX, TW_TIME_MIN },
		.yearless_times = { TW_TIME_MAX, TW_TIME_MIN },
		.dated_time = TW_TIME_MAX,
	};
	Surveyor surveyor = {
		.survey = &fresh,
		.text = text,
		.syntax = syntax,
		.dial = { .clock = &fresh.clock },
		.passage = { .year = year, .repeats_until = INT64_MIN },
		.highest = TW_TIME_MIN,
	};
	const bool is_small = text->end - text->begin <= WHOLE_BYTES;
	const uint64_t head_end = is_small ? text->end : text->begin + FURTHEST_PROBE / 8;
	take_all(&surveyor, text->begin, head_end);
	const uint64_t share = (text->end - head_end) / SAMPLES + 1;
	for (uint64_t from = head_end; from < text->end; from += share)
		cover(&surveyor, from, MIN(from + share, text->end), HALVINGS_IN_REPEATED_HOUR);
	/* The file has been emptied since its format was found. */
	if (surveyor.seen == 0)
		take(&surveyor, text->begin, &(LogStamp){ .kind = LOG_STAMP_EPOCH });
	fresh.is_newest_first = surveyor.falls > 3 * surveyor.rises + 2;
	if (fresh.is_newest_first)
		g_array_set_size(fresh.steps, 0);
	log_survey_clear(survey);
	*survey = fresh;
	surveyor.survey = survey;
	surveyor.dial.clock = &survey->clock;
	survey->surveyor = g_memdup2(&surveyor, sizeof surveyor);
}

bool log_survey_extend(LogSurvey *survey, const LogText *text, const LogSyntax *syntax, uint64_t from,
                       uint64_t *last_entry)
{
	const guint passages = survey->clock.passages->len;
	g_auto(LogEntries) entries = log_entries_in(text, syntax, from, text->end, NARROW_BYTES);
	while (log_entries_next(&entries)) {
		take(survey->surveyor, entries.offset, &entries.head.stamp);
		*last_entry = entries.offset;
	}
	return survey->clock.passages->len == passages;
}

void log_survey_clear(LogSurvey *survey)
{
	g_clear_pointer(&survey->clock.zone, g_time_zone_unref);
	g_clear_pointer(&survey->clock.passages, g_array_unref);
	g_clear_pointer(&survey->surveyor, g_free);
	g_clear_pointer(&survey->steps, g_array_unref);
}
