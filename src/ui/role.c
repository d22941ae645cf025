/* The names of the roles. */
#include "ui/role.h"

#include <string.h>

static const char *const names[ROLE_COUNT] = {
	[ROLE_TEXT] = "text",
	[ROLE_FAINT] = "faint",
	[ROLE_STRONG] = "strong",
	[ROLE_HEADER] = "header",
	[ROLE_HEADER_NAME] = "header-name",
	[ROLE_BORDER] = "border",
	[ROLE_TITLE] = "title",
	[ROLE_FOCUSED_TITLE] = "focused-title",
	[ROLE_KEY] = "key",
	[ROLE_MESSAGE] = "message",
	[ROLE_WARNING] = "warning",
	[ROLE_ERROR] = "error",
	[ROLE_MATCH] = "match",
	[ROLE_CURRENT_ROW] = "current-row",
	[ROLE_UNFOCUSED_ROW] = "unfocused-row",
	[ROLE_TIME] = "time",
	[ROLE_EVENT_NAME] = "event-name",
	[ROLE_FIELD_NAME] = "field-name",
	[ROLE_NUMBER] = "number",
	[ROLE_STRING] = "string",
	[ROLE_LABEL] = "label",
	[ROLE_TYPE] = "type",
	[ROLE_DENSITY] = "density",
	[ROLE_WINDOW] = "window",
	[ROLE_RULER] = "ruler",
	[ROLE_CURSOR] = "cursor",
	[ROLE_SELECTION] = "selection",
	[ROLE_BOOKMARK] = "bookmark",
	[ROLE_LOSS] = "loss",
	[ROLE_DAMAGE] = "damage",
	[ROLE_USER] = "user",
	[ROLE_SYSCALL] = "syscall",
	[ROLE_INTERRUPTED] = "interrupted",
	[ROLE_SOFTIRQ] = "softirq",
	[ROLE_RUNNABLE] = "runnable",
	[ROLE_BLOCKED] = "blocked",
	[ROLE_IDLE] = "idle",
	[ROLE_UNKNOWN] = "unknown",
	[ROLE_WAKEUP] = "wakeup",
	[ROLE_GRAPH] = "graph",
	[ROLE_GRAPH_RANGE] = "graph-range",
	[ROLE_PROVISIONAL] = "provisional",
	[ROLE_SERIES_1] = "series-1",
	[ROLE_SERIES_2] = "series-2",
	[ROLE_SERIES_3] = "series-3",
	[ROLE_SERIES_4] = "series-4",
	[ROLE_SERIES_5] = "series-5",
	[ROLE_SERIES_6] = "series-6",
	[ROLE_SERIES_7] = "series-7",
	[ROLE_SERIES_8] = "series-8",
};

const char *role_name(Role role)
{
	return names[role];
}

Role role_find(const char *name)
{
	Role role = ROLE_TEXT;
	while (role < ROLE_COUNT && (*names[role] != *name || strcmp(names[role], name) != 0))
		role++;
	return role;
}
