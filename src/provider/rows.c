/* Finding, ordering and searching the rows of a group. */
#include "provider/rows.h"

#include <string.h>

#include "state/query.h"

/* The rows ranked by one update while the states are being built: a few milliseconds' worth. */
#define RANKS_PER_UPDATE 2000

typedef struct {
	const TwKey *key;
	TwRank rank;
	uint64_t family_changes; /* 0 until the states are complete. */
} Row;

struct TwRows {
	const TwStates *states;
	const TwRowGroup *group;
	GArray *rows; /* Of Row. */
	size_t keys_seen;
	size_t next_to_rank;
	bool needs_sort;
	bool is_final;
	uint64_t version;
};

typedef enum {
	MATCH_NONE,
	MATCH_PART,
	MATCH_WHOLE,
} Match;

TwRows *tw_rows_new(const TwStates *states, const TwRowGroup *group)
{
	TwRows *rows = g_new0(TwRows, 1);
	rows->states = states;
	rows->group = group;
	rows->rows = g_array_new(false, false, sizeof(Row));
	return rows;
}

void tw_rows_free(TwRows *rows)
{
	if (!rows)
		return;
	g_array_unref(rows->rows);
	g_free(rows);
}

static Row *row_at(const TwRows *rows, size_t index)
{
	return &g_array_index(rows->rows, Row, index);
}

size_t tw_rows_count(const TwRows *rows)
{
	return rows->rows->len;
}

const TwKey *tw_rows_key(const TwRows *rows, size_t index)
{
	return row_at(rows, index)->key;
}

uint64_t tw_rows_version(const TwRows *rows)
{
	return rows->version;
}

const char *tw_row_id(const TwKey *row)
{
	return tw_key_name(tw_key_parent(row));
}

/* They go last until they are ranked. */
static void add_new_rows(TwRows *rows)
{
	for (const size_t count = tw_states_key_count(rows->states); rows->keys_seen < count; rows->keys_seen++) {
		const Row row = { .key = tw_states_key(rows->states, rows->keys_seen), .rank.tier = INT_MAX };
		if (tw_row_group_has(rows->group, row.key)) {
			g_array_append_val(rows->rows, row);
			rows->version++;
		}
	}
}

static void rank_row(TwRows *rows, Row *row)
{
	const TwRowGroup *group = rows->group;
	const TwRank rank =
		group->rank ? group->rank(group, rows->states, tw_row_group_folder(group, row->key)) : (TwRank){ 0 };
	rows->needs_sort |= rank.tier != row->rank.tier || rank.family != row->rank.family;
	row->rank = rank;
}

static int compare_families(const Row *a, const Row *b)
{
	if (a->rank.tier != b->rank.tier)
		return a->rank.tier < b->rank.tier ? -1 : 1;
	if (a->family_changes != b->family_changes)
		return a->family_changes > b->family_changes ? -1 : 1;
	if (tw_key_host(a->key) != tw_key_host(b->key))
		return strverscmp(tw_key_name(tw_key_host(a->key)), tw_key_name(tw_key_host(b->key)));
	return (a->rank.family > b->rank.family) - (a->rank.family < b->rank.family);
}

static int compare_rows(gconstpointer first, gconstpointer second)
{
	const Row *a = first;
	const Row *b = second;
	const int order = compare_families(a, b);
	return order ? order : strverscmp(tw_row_id(a->key), tw_row_id(b->key));
}

static void sort_rows(TwRows *rows)
{
	g_array_sort(rows->rows, compare_rows);
	rows->needs_sort = false;
	rows->version++;
}

static void put_busy_families_first(TwRows *rows)
{
	for (size_t first = 0, end = 0; first < tw_rows_count(rows); first = end) {
		uint64_t changes = 0;
		for (; end < tw_rows_count(rows) && !compare_families(row_at(rows, first), row_at(rows, end)); end++)
			changes += tw_states_change_count(rows->states, tw_rows_key(rows, end));
		for (size_t i = first; i < end; i++)
			row_at(rows, i)->family_changes = changes;
	}
	sort_rows(rows);
}

void tw_rows_update(TwRows *rows)
{
	if (rows->is_final)
		return;
	rows->is_final = tw_states_built_until(rows->states) == TW_TIME_MAX;
	add_new_rows(rows);
	const size_t count = tw_rows_count(rows);
	const size_t first = rows->is_final ? 0 : rows->next_to_rank;
	const size_t end = rows->is_final ? count : MIN(count, first + RANKS_PER_UPDATE);
	for (size_t i = first; i < end; i++)
		rank_row(rows, row_at(rows, i));
	rows->next_to_rank = end < count ? end : 0;
	if (end == count && rows->needs_sort)
		sort_rows(rows);
	if (rows->is_final && rows->group->rank)
		put_busy_families_first(rows);
}

char *tw_row_name(const TwRows *rows, const TwKey *row, TwTime time)
{
	g_autofree char *name = tw_row_group_name(rows->group, rows->states, row, time);
	if (tw_states_host_count(rows->states) > 1)
		return g_strdup_printf("%s: %s", tw_key_name(tw_key_host(row)), name);
	return g_steal_pointer(&name);
}

char *tw_row_detail(const TwRows *rows, const TwKey *row, TwTime time, TwInterval *interval)
{
	return tw_row_group_detail(rows->group, rows->states, row, time, interval);
}

bool tw_row_exists(const TwRows *rows, const TwKey *row, TwRange range)
{
	const TwInterval first = tw_states_at(rows->states, row, range.begin);
	return first.value.kind != TW_VALUE_NONE || (first.end <= range.end && first.end != TW_TIME_MAX);
}

bool tw_row_is_idle(const TwRows *rows, const TwKey *row, TwRange range)
{
	for (;;) {
		const TwInterval interval = tw_states_at(rows->states, row, range.begin);
		const TwValueStyle *style = tw_row_group_style(rows->group, &interval.value);
		if (style && style->is_activity)
			return false;
		if (interval.end > range.end || interval.end == TW_TIME_MAX)
			return true;
		range.begin = interval.end;
	}
}

static Match match_name(const TwRows *rows, const TwKey *row, const char *text, TwTime time)
{
	g_autofree char *name = tw_row_name(rows, row, time);
	if (strcmp(name, text) == 0)
		return MATCH_WHOLE;
	return strcasestr(name, text) ? MATCH_PART : MATCH_NONE;
}

static Match match_row(const TwRows *rows, const TwKey *row, const char *text, TwTime time)
{
	if (strcmp(tw_row_id(row), text) == 0)
		return MATCH_WHOLE;
	const Match match = match_name(rows, row, text, time);
	return match != MATCH_NONE ? match : match_name(rows, row, text, TW_TIME_MAX);
}

bool tw_row_is_called(const TwRows *rows, const TwKey *row, const char *text, TwTime time)
{
	return match_row(rows, row, text, time) == MATCH_WHOLE;
}

const TwKey *tw_rows_find(const TwRows *rows, const char *text, const TwKey *after, TwTime time)
{
	const size_t count = tw_rows_count(rows);
	size_t start = 0;
	for (size_t i = 0; i < count; i++) {
		if (tw_rows_key(rows, i) == after)
			start = i + 1;
	}
	const TwKey *partial = NULL;
	for (size_t i = 0; i < count; i++) {
		const TwKey *row = tw_rows_key(rows, (start + i) % count);
		const Match match = match_row(rows, row, text, time);
		if (match == MATCH_WHOLE)
			return row;
		if (match == MATCH_PART && !partial)
			partial = row;
	}
	return partial;
}
