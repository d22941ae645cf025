/*
 * How a provider's keys appear as rows of a timeline, which itself knows nothing of any traced system. A
 * group that is made at run time comes first in a struct of its maker's, which its callbacks get back by a
 * cast.
 */
#pragma once

#include "state/scan.h"

/* What tells values apart where there is no colour. */
typedef enum {
	TW_TEXTURE_SOLID,
	TW_TEXTURE_DENSE,
	TW_TEXTURE_LIGHT,
	TW_TEXTURE_FALLING,
	TW_TEXTURE_RISING,
	TW_TEXTURE_DOUBTFUL,
	/* From here on they are faint, for ways of resting. */
	TW_TEXTURE_DOTTED,
	TW_TEXTURE_RINGED,
	TW_TEXTURE_RAISED,
	TW_TEXTURE_WAVY,
	TW_TEXTURE_LOW,
	TW_TEXTURE_TICKED,
	TW_TEXTURE_COUNT
} TwTexture;

typedef struct {
	const char *value; /* The string that the key holds, or its integer in decimal. */
	const char *word;  /* For the legend. */
	const char *role;  /* As themes spell it. */
	TwTexture texture;
	bool is_activity; /* A row with none of these in some span is idle there. */
} TwValueStyle;

/* Rows are sorted by tier, lowest first. Within a tier, those of one family stay together. */
typedef struct {
	int tier;
	int64_t family;
} TwRank;

/* Make the keys of every kind TW_KEY_SUMMARISED. */
typedef enum {
	/* The key `state` is a row of spans. */
	TW_ROWS_STATES,
	/*
	 * `state` is a folder of keys "0", "1", "2"..., one to a depth, outermost first, each with no value while
	 * the stack is less deep. Each is a row, and together they make a flame chart.
	 */
	TW_ROWS_STACKS,
	/* The key `state` holds numbers, and is a row with a graph of them. */
	TW_ROWS_GRAPHS,
} TwRowKind;

typedef struct TwRowGroup TwRowGroup;

/* Has rows for each "hosts/HOST/`folder`/ID/`state`". The callbacks get the folder ID as `row`. */
struct TwRowGroup {
	const char *title; /* Plural: "threads". No two groups have the same, though they may share a folder. */
	TwRowKind kind;
	const char *folder;
	const char *state;
	bool shows_id; /* Beside the name. */
	/* Each value lasts a nanosecond and stands for an event, so a cell shows how many it holds. */
	bool counts_events;
	bool comes_first; /* The user asked for it by name. */

	/* All that follows may be NULL. */

	/* The key beside `state` whose values label wide spans. Failing that, values with no style label theirs.
	 */
	const char *detail;
	const char *second_detail; /* Stands in for `detail` while that has no value. */
	/* An event's name. Its spans are called by the detail of the row whose ID is their thread's. */
	const char *names_spans_of;
	/* The key beside `state` that each wake-up sets: to the ID of the row that caused it, or to some words.
	 */
	const char *waker;
	/* Ends with an entry that has no value. Any other value is activity, and gets a colour by its hash. */
	const TwValueStyle *styles;
	const char *unit; /* Of a graph's numbers: "kHz", "bytes", "ns", "requests". */

	/* By default the value of the key "name" beside `state`, or else the ID. */
	char *(*name)(const TwRowGroup *group, const TwStates *states, const TwKey *row, TwTime time);
	/* An interval of `state` that has no style, in words. By default the value itself. */
	char *(*describe_value)(const TwRowGroup *group, const TwStates *states, const TwKey *row,
	                        const TwInterval *interval);
	/* An interval of `detail` in words; NULL if there is nothing to say. By default the value itself. */
	char *(*describe_detail)(const TwRowGroup *group, const TwStates *states, const TwKey *row,
	                         const TwInterval *detail);
	/* By default rows are sorted by ID alone. */
	TwRank (*rank)(const TwRowGroup *group, const TwStates *states, const TwKey *row);
	/* The heading under which the rows of this one's family are nested: a thread's process. NULL for none. */
	char *(*family_name)(const TwRowGroup *group, const TwStates *states, const TwKey *row, TwTime time);
};

/* The groups (const TwRowGroup *) of all providers that know the traceset. */
GPtrArray *tw_row_groups_for(const TwTraceset *traceset);
/* By trace: whether its events make rows of `group`, which is one of those. */
bool *tw_row_group_sources(const TwRowGroup *group, const TwTraceset *traceset);

/* In these, `key` is one that is drawn as a row: `state`, or one depth of a stack. */

bool tw_row_group_has(const TwRowGroup *group, const TwKey *key);
/* The folder ID that it belongs to. */
const TwKey *tw_row_group_folder(const TwRowGroup *group, const TwKey *key);
/* 0 unless it is further down a stack. */
int tw_row_group_depth(const TwRowGroup *group, const TwKey *key);
char *tw_row_group_name(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time);
/* One of its intervals in words: "blocked", "parse_header", "2.4 GHz". NULL where it has no value. */
char *tw_row_group_word(const TwRowGroup *group, const TwStates *states, const TwKey *key,
                        const TwInterval *interval);
/* Its detail at `time` in words, or NULL. */
char *tw_row_group_detail(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time);

/* For reading a row's details at many times, in order, up to `until`. */
typedef struct {
	const TwRowGroup *group;
	const TwKey *folder;
	TwKeyScan scans[2];
} TwRowDetails;

void tw_row_details_begin(TwRowDetails *details, const TwRowGroup *group, const TwStates *states,
                          const TwKey *key, TwTime until);
TwInterval tw_row_details_at(TwRowDetails *details, TwTime time);
/* One of those intervals in words, or NULL. */
char *tw_row_details_describe(const TwRowDetails *details, const TwInterval *interval);

/* NULL only for none. The style of a value that the group does not list has no `value` and no `word`. */
const TwValueStyle *tw_row_group_style(const TwRowGroup *group, const TwValue *value);
/* Odd and even depths share out the colours of unlisted values, so a call never merges with its caller. */
const TwValueStyle *tw_row_group_style_at(const TwRowGroup *group, const TwKey *key, const TwValue *value);
/* A number of a graph, briefly and with its unit. */
char *tw_row_group_amount(const TwRowGroup *group, double amount);
