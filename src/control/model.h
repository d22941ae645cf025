/* What the handles of tracewalk/control.h hold. Each owns its strings and arrays. */
#pragma once

#include "tracewalk/control.h"

/* Which levels a rule takes. A lesser level is more severe. */
typedef enum {
	TW_LEVELS_ALL,
	TW_LEVELS_UP_TO,
	TW_LEVELS_ONLY,
} TwLevels;

enum {
	TW_LEVEL_UNKNOWN = -1,
};

struct TwTracingRule {
	TwDomain domain;
	TwTracepointKind kind;
	char *pattern;
	char *location;
	char *channel;
	char *filter;
	GPtrArray *exclusions; /* Patterns, each once. */
	TwLevels levels;       /* Other programs make such rules, and reworking must keep them so. */
	int level;
	bool is_enabled;
};

struct TwChannel {
	char *name;
	TwDomain domain;
	bool is_enabled;
	uint64_t buffer_size;
	uint64_t buffer_count;
	TwBufferScope scope;
	TwWhenFull when_full;
	TwDuration flush_period;
	uint64_t file_size;
	uint64_t file_count;
	uint64_t lost_events;
	uint64_t lost_packets;
	GPtrArray *probes; /* Names; only in a plan. */
};

struct TwSession {
	char *name;
	TwSessionKind kind;
	char *destination;
	TwDuration live_period;
	bool is_recording;
	GPtrArray *channels;
	GPtrArray *rules;
	/* Where a live session that was listed can be viewed; else NULL and 0. */
	char *relay_host;
	uint16_t usual_viewer_port;
};

struct TwTracepoint {
	TwTracingRule *rule; /* For it alone; enabled if it is. */
	int level;
	const char *level_name; /* Static. */
	size_t process_count;
	GPtrArray *field_names;
	GPtrArray *field_types; /* Static. */
};

struct TwProbe {
	const char *name; /* Both are static. */
	const char *summary;
};

typedef enum {
	TW_LIST_OF_SESSIONS,
	TW_LIST_OF_TRACEPOINTS,
	TW_LIST_OF_PROBES,
} TwListType;

struct TwTracingList {
	TwListType type;
	GPtrArray *items;
};

TwTracingList *tw_tracing_list_new(TwListType type);

TwTracepoint *tw_tracepoint_new(TwDomain domain, TwTracepointKind kind, const char *name);
/* Does nothing if it has a field of that name. */
void tw_tracepoint_add_field(TwTracepoint *tracepoint, const char *name, const char *static_type);

TwChannel *tw_channel_copy(const TwChannel *channel);
/* With a NULL `name`, the first that is enabled. NULL if there is none. */
const TwChannel *tw_session_find_channel(const TwSession *session, TwDomain domain, const char *name);

TwTracingRule *tw_tracing_rule_copy(const TwTracingRule *rule);
/* An empty array that owns its rules. */
GPtrArray *tw_tracing_rules_new(void);
bool tw_tracing_rule_is_dynamic(const TwTracingRule *rule);

/* NULL beyond the end. */
static inline const void *tw_array_item(const GPtrArray *array, size_t index)
{
	return index < array->len ? array->pdata[index] : NULL;
}
