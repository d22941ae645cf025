/* How a provider's keys appear as rows of a timeline, which itself knows nothing of any traced system. */
#pragma once

#include "tracewalk/state.h"

/* What tells values apart where there is no colour. */
typedef enum {
	TW_TEXTURE_SOLID,
	TW_TEXTURE_DENSE,
	TW_TEXTURE_LIGHT,
	TW_TEXTURE_FALLING,
	TW_TEXTURE_RISING,
	TW_TEXTURE_DOTTED,
	TW_TEXTURE_DOUBTFUL,
} TwTexture;

typedef struct {
	const char *value; /* The string that the key holds. */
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

/* Has a row for each key "hosts/HOST/`folder`/ID/`state`". The callbacks get the folder ID as `row`. */
typedef struct {
	const char *title; /* Plural: "threads". */
	const char *folder;
	const char *state;
	const char *detail;         /* The key beside `state` whose values label wide spans. */
	const TwValueStyle *styles; /* Ends with an entry that has no value. */
	bool shows_id;              /* Beside the name. */

	char *(*name)(const TwStates *states, const TwKey *row, TwTime time);
	/* An interval of `detail` in words; NULL if there is nothing to say. */
	char *(*describe_detail)(const TwStates *states, const TwKey *row, const TwInterval *detail);
	/* NULL to sort by ID alone. */
	TwRank (*rank)(const TwStates *states, const TwKey *row);
} TwRowGroup;

/* The groups (const TwRowGroup *) of all providers that know the traceset. */
GPtrArray *tw_row_groups_for(const TwTraceset *traceset);
/* NULL if the group has no style for the value, as for none. */
const TwValueStyle *tw_row_group_style(const TwRowGroup *group, const TwValue *value);
