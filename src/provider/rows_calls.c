/* Finding a call in a stack by name, from summaries: a stretch is split only if its own leaves values out. */
#include <string.h>

#include "provider/rows.h"
#include "state/query.h"

#define MOST_STRETCHES 4096

typedef struct {
	const TwKey *key;
	TwTime edges[2];
} Stretch;

static bool is_named(const TwValue *value, const char *text)
{
	g_autofree char *name =
		value->kind == TW_VALUE_STRING ? g_strndup(value->bytes.data, value->bytes.length) : NULL;
	return name && strcasestr(name, text);
}

static bool tells_of(const TwStates *states, Stretch stretch, const char *text, TwSlice *slice)
{
	tw_states_slice(states, stretch.key, stretch.edges, slice, 1);
	for (size_t i = 0; i < slice->count; i++) {
		if (is_named(&slice->shares[i].value, text))
			return true;
	}
	return false;
}

/* False if it is too short. */
static bool halve(Stretch stretch, Stretch *halves)
{
	const TwDuration half = tw_time_between(stretch.edges[0], stretch.edges[1]) / 2;
	halves[0] = halves[1] = stretch;
	halves[0].edges[1] = halves[1].edges[0] = stretch.edges[0] + half;
	return half > 0;
}

static TwTime close_in(const TwStates *states, Stretch stretch, const char *text)
{
	Stretch halves[2];
	TwSlice slice;
	while (halve(stretch, halves)) {
		if (tells_of(states, halves[0], text, &slice))
			stretch = halves[0];
		else if (tells_of(states, halves[1], text, &slice))
			stretch = halves[1];
		else
			break;
	}
	return stretch.edges[0];
}

bool tw_row_find_call(const TwRowGroup *group, const TwStates *states, const TwKey *key, const char *text,
                      TwRange range, TwRowCall *call)
{
	if (group->kind != TW_ROWS_STACKS)
		return false;
	g_autoptr(GArray) queue = g_array_new(false, false, sizeof(Stretch));
	const int depths = tw_row_depths(states, key, range);
	for (int depth = 0; depth < depths; depth++) {
		const Stretch all = { tw_row_at_depth(states, key, depth),
			                  { range.begin, tw_time_add(range.end, 1) } };
		g_array_append_val(queue, all);
	}
	for (guint i = 0; i < MIN(queue->len, MOST_STRETCHES); i++) {
		const Stretch stretch = g_array_index(queue, Stretch, i);
		Stretch halves[2];
		TwSlice slice;
		if (tells_of(states, stretch, text, &slice)) {
			*call = (TwRowCall){ tw_row_group_depth(group, stretch.key), close_in(states, stretch, text) };
			return true;
		}
		if (slice.count == TW_SUMMARY_VALUES && halve(stretch, halves))
			g_array_append_vals(queue, halves, G_N_ELEMENTS(halves));
	}
	return false;
}
