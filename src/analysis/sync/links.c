#include "analysis/sync/links.h"

#include "analysis/sync/ledger.h"

enum {
	FEWEST_THINNED = 2048,
	/* A segment passes a few devices on a machine; one seen more often was repeated. */
	MOST_TAPS = 16,
};

/* All that one machine saw of one segment. */
typedef struct {
	const TwSighting *first;
	const TwSighting *first_sent; /* Or NULL. */
} Visit;

static guint hash_ends(const TwLink *link)
{
	return link->ends[0] * 65599 + link->ends[1];
}

static gboolean has_same_ends(const TwLink *a, const TwLink *b)
{
	return a->ends[0] == b->ends[0] && a->ends[1] == b->ends[1];
}

static void free_link(TwLink *link)
{
	g_array_unref(link->trips[0]);
	g_array_unref(link->trips[1]);
	g_free(link);
}

TwLinks *tw_links_new(void)
{
	TwLinks *links = g_new(TwLinks, 1);
	*links = (TwLinks){
		.links = g_ptr_array_new_with_free_func((GDestroyNotify)free_link),
		.by_ends = g_hash_table_new((GHashFunc)hash_ends, (GEqualFunc)has_same_ends),
	};
	return links;
}

void tw_links_free(TwLinks *links)
{
	if (!links)
		return;
	g_hash_table_unref(links->by_ends);
	g_ptr_array_unref(links->links);
	g_free(links);
}

static TwLink *link_between(TwLinks *links, guint a, guint b)
{
	const TwLink wanted = { .ends = { MIN(a, b), MAX(a, b) }, .thin_at = { FEWEST_THINNED, FEWEST_THINNED } };
	TwLink *link = g_hash_table_lookup(links->by_ends, &wanted);
	if (link)
		return link;
	link = g_memdup2(&wanted, sizeof wanted);
	for (size_t end = 0; end < 2; end++)
		link->trips[end] = g_array_new(FALSE, FALSE, sizeof(TwTrip));
	g_hash_table_add(links->by_ends, link);
	g_ptr_array_add(links->links, link);
	return link;
}

static void add_trip(TwLinks *links, const TwSighting *sent, const TwSighting *received)
{
	TwLink *link = link_between(links, sent->clock, received->clock);
	const size_t sender = link->ends[1] == sent->clock;
	const TwTrip trip = { sent->time, received->time };
	g_array_append_val(link->trips[sender], trip);
	link->count++;
	if (link->trips[sender]->len < link->thin_at[sender])
		return;
	tw_hull_keep(link->trips[sender], TW_HULL_LAYERS);
	link->thin_at[sender] = MAX(FEWEST_THINNED, 2 * link->trips[sender]->len);
}

/*
 * False if the segment passed one tap twice, as retransmissions and duplicate acknowledgements do: nothing
 * tells which copy the other machine saw. Passing a bond or a bridge and then its port is no repeat.
 */
static bool read_visit(const TwSighting *sightings, guint count, Visit *visit)
{
	*visit = (Visit){ .first = sightings };
	if (count > MOST_TAPS)
		return false;
	for (guint i = 0; i < count; i++) {
		for (guint k = 0; k < i; k++)
			if (sightings[k].tap == sightings[i].tap)
				return false;
		if (sightings[i].is_sent && !visit->first_sent)
			visit->first_sent = &sightings[i];
	}
	return true;
}

/* Its origin sent it before any other machine had it, and a router before a machine that kept it. */
static void pair_visits(TwLinks *links, const Visit *visits, guint count)
{
	guint origins = 0;
	for (guint i = 0; i < count; i++)
		origins += visits[i].first->is_sent;
	for (guint from = 0; origins <= 1 && from < count; from++)
		for (guint to = 0; visits[from].first_sent && to < count; to++)
			if (to != from && (visits[from].first->is_sent || !visits[to].first_sent))
				add_trip(links, visits[from].first_sent, visits[to].first);
}

void tw_links_pair(TwLinks *links, const GArray *sightings)
{
	const TwSighting *all = (const TwSighting *)sightings->data;
	g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
	bool is_repeated = false;
	for (guint begin = 0, end = 0; begin < sightings->len; begin = end) {
		while (end < sightings->len && tw_is_same_segment(&all[begin], &all[end]) &&
		       all[begin].clock == all[end].clock)
			end++;
		Visit visit;
		is_repeated |= !read_visit(&all[begin], end - begin, &visit);
		g_array_append_val(visits, visit);
		if (end < sightings->len && tw_is_same_segment(&all[begin], &all[end]))
			continue;
		if (!is_repeated)
			pair_visits(links, (const Visit *)visits->data, visits->len);
		g_array_set_size(visits, 0);
		is_repeated = false;
	}
}
