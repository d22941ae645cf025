/* The job that finds the rows, puts them in order, and sees which of them a window has a use for. */
#include <string.h>

#include "base/job.h"
#include "provider/rows.h"
#include "state/query.h"

#define ITEMS_PER_STEP 128

/* A row, with what it is sorted by. */
typedef struct {
	TwRow row;
	const TwKey *host;
	const char *label; /* Its id, or its name if that is the order. */
	uint64_t weight;   /* The heavier comes first. In a family, that of them all. */
	int tier;
	int family_tier; /* The lowest of its family. */
} Candidate;

/* In the order in which they are done. */
typedef enum {
	STAGE_FIND,
	STAGE_WEIGH,
	STAGE_SHARE,
	STAGE_SORT,
	STAGE_JUDGE,
} Stage;

typedef struct {
	TwJob job;
	TwRows *rows;
	const TwRows *previous; /* Until the first step has copied it. */
	const TwRowRequest *request;
	Stage stage;
	size_t next;
	size_t key_count;
	GArray *candidates;
	GHashTable *families; /* The first Candidate of each, which gathers its weight and tier. */
	GStringChunk *names;
	bool *has_changes; /* Of each group: whether any of its rows ever changes. */
} Listing;

TwRows *tw_rows_new(const TwRowRequest *request)
{
	TwRows *rows = g_new0(TwRows, 1);
	rows->request = *request;
	rows->request.text = g_strdup(request->text);
	rows->rows = g_array_new(false, false, sizeof(TwRow));
	return rows;
}

void tw_rows_free(TwRows *rows)
{
	if (!rows)
		return;
	g_free((char *)rows->request.text);
	g_array_unref(rows->rows);
	g_free(rows);
}

static Candidate *candidate_at(const Listing *listing, size_t index)
{
	return &g_array_index(listing->candidates, Candidate, index);
}

static guint hash_family(gconstpointer data)
{
	const Candidate *candidate = data;
	return g_int64_hash(&candidate->row.family) * 31 + g_direct_hash(candidate->host) + candidate->row.group;
}

static gboolean same_family(gconstpointer first, gconstpointer second)
{
	const Candidate *a = first;
	const Candidate *b = second;
	return a->row.family == b->row.family && a->host == b->host && a->row.group == b->row.group;
}

static void find(Listing *listing, size_t index)
{
	const TwKey *key = tw_states_key(listing->request->states, index);
	for (guint i = 0; i < listing->request->groups->len; i++) {
		const TwRowGroup *group = listing->request->groups->pdata[i];
		if (tw_row_group_has(group, key) && tw_row_group_depth(group, key) == 0) {
			const TwRow row = { .key = key, .group = (uint16_t)i };
			g_array_append_val(listing->rows->rows, row);
		}
	}
}

/* False if the states tell nothing of `range`. */
static bool keep_to_known(const TwRowRequest *request, TwRange *range)
{
	range->begin = MAX(range->begin, request->known.begin);
	range->end = MIN(range->end, tw_time_add(request->known.end, -1));
	return range->begin <= range->end;
}

static uint64_t activity(const TwRowRequest *request, const TwRow *row, TwRange range)
{
	if (!keep_to_known(request, &range))
		return 0;
	return tw_row_activity(request->groups->pdata[row->group], request->states, row->key, range);
}

static void rank(Listing *listing, const TwRowGroup *group, Candidate *candidate, uint64_t changes)
{
	TwRow *row = &candidate->row;
	const TwRank rank = group->rank(group, listing->request->states, tw_row_group_folder(group, row->key));
	int64_t id = 0;
	row->family = rank.family;
	row->leads_family = group->family_name &&
	                    g_ascii_string_to_signed(candidate->label, 10, rank.family, rank.family, &id, NULL);
	candidate->tier = rank.tier;
	candidate->family_tier = rank.tier;
	Candidate *first = g_hash_table_lookup(listing->families, candidate);
	if (!first) {
		first = candidate;
		g_hash_table_add(listing->families, first);
	}
	first->family_tier = MIN(first->family_tier, rank.tier);
	/* Rows would never keep still if this counted while the states grow. */
	first->weight += listing->request->is_final ? changes : 0;
}

static void weigh(Listing *listing, size_t index)
{
	const TwRowRequest *request = listing->request;
	const TwRow *row = tw_rows_get(listing->rows, index);
	const TwRowGroup *group = tw_rows_group(listing->rows, row);
	const uint64_t changes = tw_states_change_count(request->states, row->key);
	Candidate *candidate = candidate_at(listing, index);
	*candidate = (Candidate){
		.row = { .key = row->key, .group = row->group, .continuity = row->continuity },
		.host = tw_key_host(row->key),
		.label = tw_row_id(group, row->key),
	};
	listing->has_changes[row->group] |= changes > 1;
	if (request->order == TW_ROWS_BY_RELEVANCE && group->rank) {
		rank(listing, group, candidate, changes);
	} else if (request->order == TW_ROWS_BY_WINDOW) {
		candidate->weight = activity(request, row, request->window);
	} else if (request->order == TW_ROWS_BY_ACTIVITY) {
		candidate->weight = activity(request, row, request->whole);
	} else if (request->order == TW_ROWS_BY_NAME) {
		g_autofree char *name = tw_row_group_name(group, request->states, row->key, TW_TIME_MAX);
		g_autofree char *folded = g_ascii_strdown(name, -1);
		g_autofree char *label = g_strconcat(folded, "\t", candidate->label, NULL);
		candidate->label = g_string_chunk_insert(listing->names, label);
	}
}

static void share(Listing *listing, size_t index)
{
	Candidate *candidate = candidate_at(listing, index);
	const Candidate *first = g_hash_table_lookup(listing->families, candidate);
	if (first) {
		candidate->weight = first->weight;
		candidate->family_tier = first->family_tier;
	}
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Whoever records call stacks wants to see those. Otherwise providers know best, unless nothing happens. */
static int standing(const Listing *listing, const TwRow *row)
{
	if (tw_rows_group(listing->rows, row)->comes_first)
		return -1;
	if (listing->request->is_final && !listing->has_changes[row->group])
		return 2;
	return tw_rows_group(listing->rows, row)->kind == TW_ROWS_STACKS ? 0 : 1;
}

static int compare_candidates(gconstpointer first, gconstpointer second, gpointer data)
{
	const Listing *listing = data;
	const Candidate *a = first;
	const Candidate *b = second;
	/* The sort is one long step, and whoever cancels the job waits for it. */
	if (listing->job.cancelled)
		return 0;
	if (a->host != b->host)
		return strverscmp(a->host ? tw_key_name(a->host) : "", b->host ? tw_key_name(b->host) : "");
	if (a->row.group != b->row.group) {
		const int order = standing(listing, &a->row) - standing(listing, &b->row);
		return order ? order : COMPARE(a->row.group, b->row.group);
	}
	if (a->family_tier != b->family_tier)
		return COMPARE(a->family_tier, b->family_tier);
	if (a->weight != b->weight)
		return COMPARE(b->weight, a->weight);
	if (a->row.family != b->row.family)
		return COMPARE(a->row.family, b->row.family);
	if (a->row.leads_family != b->row.leads_family)
		return a->row.leads_family ? -1 : 1;
	return a->tier != b->tier ? COMPARE(a->tier, b->tier) : strverscmp(a->label, b->label);
}

static void sort(Listing *listing, G_GNUC_UNUSED size_t index)
{
	g_clear_pointer(&listing->families, g_hash_table_unref);
	g_array_sort_with_data(listing->candidates, compare_candidates, listing);
	for (size_t i = 0; i < listing->candidates->len; i++) {
		const Candidate *candidate = candidate_at(listing, i);
		const TwRowGroup *group = tw_rows_group(listing->rows, &candidate->row);
		TwRow *row = &g_array_index(listing->rows->rows, TwRow, i);
		*row = candidate->row;
		row->joins_family = listing->request->order == TW_ROWS_BY_RELEVANCE && group->rank &&
		                    group->family_name && i > 0 && same_family(candidate, candidate - 1);
	}
	g_clear_pointer(&listing->candidates, g_array_unref);
}

static bool matches(const TwRowRequest *request, const TwRowGroup *group, const TwKey *key)
{
	if (tw_row_match(group, request->states, key, request->text, request->window.end) != TW_ROW_MATCH_NONE)
		return true;
	g_autofree char *family = tw_row_family_name(group, request->states, key, request->window.end);
	TwRowCall call;
	return (family && strcasestr(family, request->text)) ||
	       tw_row_find_call(group, request->states, key, request->text, request->window, &call);
}

static TwRowContinuity examine(const TwStates *states, const TwKey *key, TwRange lifetime)
{
	const TwTime edges[] = { lifetime.begin, tw_time_add(lifetime.end, 1) };
	TwSlice slice;
	tw_states_slice(states, key, edges, &slice, 1);
	/* A full slice may have left a gap out. */
	bool is_unbroken = slice.count < TW_SUMMARY_VALUES;
	for (size_t i = 0; i < slice.count; i++)
		is_unbroken &= slice.shares[i].value.kind != TW_VALUE_NONE;
	return is_unbroken ? TW_ROW_UNBROKEN : TW_ROW_MAYBE_BROKEN;
}

/* As tw_row_exists(), but for most rows only the first window costs a read. */
static bool exists(const TwRowRequest *request, TwRow *row)
{
	const TwRange window = request->window;
	const TwRange lifetime = tw_states_lifetime(request->states, row->key);
	if (window.end < lifetime.begin || window.begin > lifetime.end)
		return false;
	if (window.begin <= lifetime.begin)
		return true;
	if (row->continuity == TW_ROW_UNEXAMINED && request->is_final)
		row->continuity = (uint8_t)examine(request->states, row->key, lifetime);
	return row->continuity == TW_ROW_UNBROKEN || tw_row_exists(request->states, row->key, window);
}

static void judge(Listing *listing, size_t index)
{
	const TwRowRequest *request = listing->request;
	TwRow *row = &g_array_index(listing->rows->rows, TwRow, index);
	const TwRowGroup *group = tw_rows_group(listing->rows, row);
	row->presence = TW_ROW_PRESENT;
	if (request->text && !matches(request, group, row->key))
		row->presence = TW_ROW_UNMATCHED;
	else if (request->finds_idle && request->known.end > request->window.begin &&
	         activity(request, row, request->window) == 0)
		row->presence = TW_ROW_IDLE;
	else if (request->finds_absent && !exists(request, row))
		row->presence = TW_ROW_ABSENT;
	const bool is_deep = group->kind == TW_ROWS_STACKS && row->presence == TW_ROW_PRESENT;
	row->depths = is_deep ? (uint16_t)tw_row_depths(request->states, row->key, request->window) : 1;
}

static size_t stage_length(const Listing *listing)
{
	if (listing->stage == STAGE_FIND)
		return listing->key_count;
	return listing->stage == STAGE_SORT ? 1 : listing->rows->rows->len;
}

static bool keeps_order(const TwRowRequest *before, const TwRowRequest *now)
{
	return before->is_final && before->order == now->order && now->order != TW_ROWS_BY_WINDOW;
}

static void resume(Listing *listing)
{
	const TwRows *previous = g_steal_pointer(&listing->previous);
	g_array_append_vals(listing->rows->rows, previous->rows->data, previous->rows->len);
	if (keeps_order(&previous->request, listing->request))
		listing->stage = STAGE_JUDGE;
	else
		listing->next = previous->keys_seen;
}

static bool advance(TwJob *job)
{
	static void (*const work[])(Listing *, size_t) = { find, weigh, share, sort, judge };
	Listing *listing = (Listing *)job;
	if (listing->previous)
		resume(listing);
	const size_t length = stage_length(listing);
	for (const size_t end = MIN(length, listing->next + ITEMS_PER_STEP); listing->next < end; listing->next++)
		work[listing->stage](listing, listing->next);
	job->progress =
		((double)listing->stage + (double)listing->next / (double)(length + 1)) / (STAGE_JUDGE + 1);
	if (listing->next < length)
		return true;
	if (listing->stage == STAGE_JUDGE)
		return false;
	if (listing->stage == STAGE_FIND)
		g_array_set_size(listing->candidates, listing->rows->rows->len);
	listing->stage++;
	listing->next = 0;
	return true;
}

static void free_listing(TwJob *job)
{
	Listing *listing = (Listing *)job;
	g_clear_pointer(&listing->families, g_hash_table_unref);
	g_clear_pointer(&listing->candidates, g_array_unref);
	g_string_chunk_free(listing->names);
	g_free(listing->has_changes);
	g_free(listing);
}

TwJob *tw_rows_list(TwRows *rows, const TwRows *previous)
{
	static const TwJobOps ops = { advance, free_listing };
	Listing *listing = g_new0(Listing, 1);
	listing->job.ops = &ops;
	listing->rows = rows;
	listing->request = &rows->request;
	listing->previous = previous;
	/* Saved states tell nothing until they are all loaded, and listing their keys would hold that up. */
	listing->key_count =
		rows->request.known.end == TW_TIME_MIN ? 0 : tw_states_key_count(rows->request.states);
	listing->candidates = g_array_new(false, false, sizeof(Candidate));
	listing->families = g_hash_table_new(hash_family, same_family);
	listing->names = g_string_chunk_new(4096);
	listing->has_changes = g_new0(bool, rows->request.groups->len);
	rows->keys_seen = listing->key_count;
	return &listing->job;
}
