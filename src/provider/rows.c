/* What can be asked of one row. */
#include "provider/rows.h"

#include <stdio.h>
#include <string.h>

#include "state/query.h"

/* A runaway recursion must not make a list of millions of lines. */
#define MOST_DEPTHS 1024

const char *tw_row_host(const TwKey *key)
{
	return tw_key_host(key) ? tw_key_name(tw_key_host(key)) : "";
}

const char *tw_row_id(const TwRowGroup *group, const TwKey *key)
{
	return tw_key_name(tw_row_group_folder(group, key));
}

/* Takes `name`. */
static char *after_host(const TwStates *states, const TwKey *key, char *name)
{
	if (!name || !tw_key_host(key) || tw_states_host_count(states) <= 1)
		return name;
	char *both = g_strdup_printf("%s: %s", tw_key_name(tw_key_host(key)), name);
	g_free(name);
	return both;
}

char *tw_row_name(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time)
{
	return after_host(states, key, tw_row_group_name(group, states, key, time));
}

char *tw_row_family_name(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time)
{
	if (!group->family_name)
		return NULL;
	return after_host(states, key, group->family_name(group, states, tw_row_group_folder(group, key), time));
}

static TwRowMatch match_name(const TwRowGroup *group, const TwStates *states, const TwKey *key,
                             const char *text, TwTime time)
{
	g_autofree char *name = tw_row_name(group, states, key, time);
	if (strcmp(name, text) == 0)
		return TW_ROW_MATCH_WHOLE;
	return strcasestr(name, text) ? TW_ROW_MATCH_PART : TW_ROW_MATCH_NONE;
}

/* Not any part of it: "read" must not find all the threads. */
static bool has_word(const char *title, const char *word)
{
	const char *found = *word ? strcasestr(title, word) : NULL;
	return found && (found == title || found[-1] == ' ') &&
	       (!found[strlen(word)] || found[strlen(word)] == ' ');
}

TwRowMatch tw_row_match(const TwRowGroup *group, const TwStates *states, const TwKey *key, const char *text,
                        TwTime time)
{
	if (strcmp(tw_row_id(group, key), text) == 0 || g_ascii_strcasecmp(group->title, text) == 0)
		return TW_ROW_MATCH_WHOLE;
	TwRowMatch match = match_name(group, states, key, text, time);
	if (match == TW_ROW_MATCH_NONE)
		match = match_name(group, states, key, text, TW_TIME_MAX);
	return match == TW_ROW_MATCH_NONE && has_word(group->title, text) ? TW_ROW_MATCH_PART : match;
}

static bool changes_within(const TwInterval *first, TwRange range)
{
	return first->end <= range.end && first->end != TW_TIME_MAX;
}

bool tw_row_exists(const TwStates *states, const TwKey *key, TwRange range)
{
	const TwInterval first = tw_states_at(states, key, range.begin);
	return first.value.kind != TW_VALUE_NONE || changes_within(&first, range);
}

uint64_t tw_row_activity(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwRange range)
{
	const TwTime edges[] = { range.begin, tw_time_add(range.end, 1) };
	if (group->kind == TW_ROWS_GRAPHS) {
		const TwInterval first = tw_states_at(states, key, range.begin);
		return changes_within(&first, range) ? (uint64_t)edges[1] - (uint64_t)edges[0] : 0;
	}
	TwSlice slice;
	tw_states_slice(states, key, edges, &slice, 1);
	uint64_t active = slice.others;
	for (size_t i = 0; i < slice.count; i++) {
		const TwValueStyle *style = tw_row_group_style(group, &slice.shares[i].value);
		if (style && style->is_activity)
			active += slice.shares[i].duration;
	}
	return active;
}

const TwKey *tw_row_at_depth(const TwStates *states, const TwKey *key, int depth)
{
	char name[16];
	snprintf(name, sizeof name, "%d", depth);
	return tw_states_child(states, tw_key_parent(key), name);
}

int tw_row_depths(const TwStates *states, const TwKey *key, TwRange range)
{
	int depths = 1;
	for (; depths < MOST_DEPTHS; depths++) {
		const TwKey *deeper = tw_row_at_depth(states, key, depths);
		if (!deeper || !tw_row_exists(states, deeper, range))
			break;
	}
	return depths;
}
