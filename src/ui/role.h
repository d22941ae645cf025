/* What a piece of the screen means. A theme gives each role its colours. */
#pragma once

typedef enum {
	ROLE_TEXT,
	ROLE_FAINT,
	ROLE_STRONG,
	ROLE_HEADER,
	ROLE_HEADER_NAME,
	ROLE_BORDER,
	ROLE_TITLE,
	ROLE_FOCUSED_TITLE,
	ROLE_KEY,
	ROLE_MESSAGE,
	ROLE_WARNING,
	ROLE_ERROR,
	ROLE_MATCH,
	ROLE_CURRENT_ROW,   /* The overlay on the current row of the pane that has the focus. */
	ROLE_UNFOCUSED_ROW, /* The same in any other pane. */

	ROLE_TIME,
	ROLE_EVENT_NAME,
	ROLE_FIELD_NAME,
	ROLE_NUMBER,
	ROLE_STRING,
	ROLE_LABEL,
	ROLE_TYPE,

	ROLE_DENSITY,
	ROLE_WINDOW, /* An overlay. */
	ROLE_RULER,
	ROLE_CURSOR,
	ROLE_SELECTION, /* An overlay. */
	ROLE_BOOKMARK,
	ROLE_LOSS,
	ROLE_DAMAGE,

	ROLE_USER,
	ROLE_SYSCALL,
	ROLE_INTERRUPTED,
	ROLE_SOFTIRQ,
	ROLE_RUNNABLE,
	ROLE_BLOCKED,
	ROLE_IDLE,
	ROLE_UNKNOWN,
	ROLE_WAKEUP,
	ROLE_GRAPH,
	ROLE_GRAPH_RANGE, /* Between the least and the greatest value in a column. */
	ROLE_PROVISIONAL, /* An overlay. */

	ROLE_SERIES_1,
	ROLE_SERIES_2,
	ROLE_SERIES_3,
	ROLE_SERIES_4,
	ROLE_SERIES_5,
	ROLE_SERIES_6,
	ROLE_SERIES_7,
	ROLE_SERIES_8,

	ROLE_COUNT
} Role;

/* A colour for the nth of some things that only need telling apart. */
static inline Role role_of_series(unsigned n)
{
	return (Role)(ROLE_SERIES_1 + n % (ROLE_SERIES_8 - ROLE_SERIES_1 + 1));
}

/* As themes spell it: "current-row", "series-1". */
const char *role_name(Role role);
/* ROLE_COUNT if there is none of that name. */
Role role_find(const char *name);
