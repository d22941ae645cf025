/* Times and durations as text, in the forms of tracewalk-times(7). Any thread may call these. */
#pragma once

#include "tracewalk/traceset.h"

G_BEGIN_DECLS

typedef enum {
	TW_ZONE_LOCAL,
	TW_ZONE_UTC,
} TwZone;

/* As in Babeltrace, a time before the clock's origin is written in seconds in every style: "-1.500000000". */
typedef enum {
	TW_TIME_OF_DAY,  /* 14:02:07.151204117 */
	TW_TIME_GROUPED, /* 14:02:07.151 204 117 */
	TW_TIME_DATE,    /* 2026-03-01 14:02:07.151204117 */
	TW_TIME_SECONDS, /* 1772373727.151204117 */
} TwTimeStyle;

/* With every digit; the infinities are "-inf" and "inf". g_free() it. */
TW_API char *tw_time_to_string(TwTime time, TwTimeStyle style, TwZone zone);
/*
 * Reads what tw_time_to_string() writes, and every other form but a bookmark's name. Those such as "14:02",
 * "50%" and "end" go by the range of `traceset`, and fail if that is NULL. "+1ms" and "-1ms" count from
 * `*origin` or, if that is NULL, from the start and the end. Errors are TW_ERROR_USAGE.
 */
TW_API bool tw_time_from_string(const char *text, const TwTraceset *traceset, TwZone zone,
                                const TwTime *origin, TwTime *time, GError **error);

/* With every digit, as one ASCII word: "-1.500001ms". g_free() it. */
TW_API char *tw_duration_to_string(TwDuration duration);
/* Rounded for people, in ASCII: "317.9 ms", "2 min 3.5 s". g_free() it. */
TW_API char *tw_duration_describe(TwDuration duration);
/* Reads "-1.5ms", "250 µs", "1h30min" or "0". Errors are TW_ERROR_USAGE. */
TW_API bool tw_duration_from_string(const char *text, TwDuration *duration, GError **error);

G_END_DECLS
