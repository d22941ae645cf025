#include "formats/log/clock.h"

enum {
	/* A month this much before the last is next year's. Less is files joined in the wrong order. */
	MONTHS_BACK_TO_NEXT_YEAR = 4,
	/* Zones change their offsets on these. */
	QUARTER_HOUR = 900,
};

int log_passage_year(const LogPassage *passage, const LogStamp *stamp)
{
	if (stamp->year != 0)
		return stamp->year;
	if (passage->is_new_year && stamp->month == 12 && stamp->day == 31)
		return passage->year - 1;
	return passage->year + (passage->month - stamp->month >= MONTHS_BACK_TO_NEXT_YEAR);
}

/* GDate does this at several times the cost, and it is needed for every line. */
static int64_t days_since_1970(int year, int month, int day)
{
	static const int days_since_march[] = { 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275 };
	static const int from_year_0_to_1970 = 719468;
	const int years = year - (month < 3);
	return years * 365 + years / 4 - years / 100 + years / 400 + days_since_march[month - 1] + day - 1 -
	       from_year_0_to_1970;
}

int64_t log_passage_wall(const LogPassage *passage, const LogStamp *stamp)
{
	const int year = log_passage_year(passage, stamp);
	return days_since_1970(CLAMP(year, LOG_FIRST_YEAR, LOG_LAST_YEAR), stamp->month, stamp->day) * 86400 +
	       stamp->seconds;
}

static int offset_of(GTimeZone *zone, GTimeType type, gint64 wall)
{
	return g_time_zone_get_offset(zone, g_time_zone_adjust_time(zone, type, &wall));
}

LogOffsets log_zone_offsets(GTimeZone *zone, int64_t wall)
{
	const int summer = offset_of(zone, G_TIME_TYPE_DAYLIGHT, wall);
	const int winter = offset_of(zone, G_TIME_TYPE_STANDARD, wall);
	return (LogOffsets){ MAX(summer, winter), MIN(summer, winter) };
}

const LogPassage *log_dial_passage(LogDial *dial, uint64_t offset)
{
	const GArray *passages = dial->clock->passages;
	while (dial->passage + 1 < passages->len &&
	       g_array_index(passages, LogPassage, dial->passage + 1).offset <= offset)
		dial->passage++;
	return &g_array_index(passages, LogPassage, dial->passage);
}

TwTime log_dial_time(LogDial *dial, const LogPassage *passage, const LogStamp *stamp)
{
	if (stamp->kind != LOG_STAMP_CALENDAR)
		return stamp->seconds * TW_SECOND + stamp->nanoseconds;
	const int64_t wall = log_passage_wall(passage, stamp);
	int zone = stamp->zone;
	if (stamp->zone_kind == LOG_ZONE_MISSING) {
		if (!dial->knows_offsets || dial->quarter != wall / QUARTER_HOUR) {
			dial->knows_offsets = true;
			dial->quarter = wall / QUARTER_HOUR;
			dial->offsets = log_zone_offsets(dial->clock->zone, dial->quarter * QUARTER_HOUR);
		}
		zone = wall <= passage->repeats_until ? dial->offsets.second : dial->offsets.first;
	}
	return (wall - zone) * TW_SECOND + stamp->nanoseconds;
}
