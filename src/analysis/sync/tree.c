#include "analysis/sync/tree.h"

#define UNPLACED G_MAXUINT

/* Each line is rounded to the nanosecond. */
enum {
	ROUNDING = 2
};

typedef struct {
	const TwLink *link;
	TwFit fit; /* From its first end. */
} Edge;

/* Measured bounds come before assumed ones, and then the narrower first. */
static int compare_edges(const Edge *a, const Edge *b)
{
	const int by_kind = (int)MAX(a->fit.kind, TW_FIT_OFFSET) - (int)MAX(b->fit.kind, TW_FIT_OFFSET);
	const TwDuration first = a->fit.line.uncertainty;
	const TwDuration second = b->fit.line.uncertainty;
	return by_kind ? by_kind : (first > second) - (first < second);
}

static void clear_edge(Edge *edge)
{
	tw_fit_clear(&edge->fit);
}

/* Joins one more clock by the best link that leaves the tree. False if none does. */
static bool grow(TwClockTree *tree, const GArray *edges)
{
	for (guint i = 0; i < edges->len; i++) {
		const TwLink *link = g_array_index(edges, Edge, i).link;
		const size_t near = tree->branches[link->ends[0]].root != UNPLACED;
		TwBranch *child = &tree->branches[link->ends[near]];
		const TwBranch *parent = &tree->branches[link->ends[!near]];
		if (child->root != UNPLACED || parent->root == UNPLACED)
			continue;
		*child = (TwBranch){
			.root = parent->root, .parent = link->ends[!near], .link = link, .fit = tw_fit(link, near)
		};
		child->to_root = tw_line_then(child->fit.line, parent->to_root);
		return true;
	}
	return false;
}

/* How long the quickest segment from that end of the link takes, under the tree's lines and nudges. */
static TwDuration quickest_trip(const TwClockTree *tree, const Edge *edge, size_t sender)
{
	const GArray *hull = sender == 0 ? edge->fit.out : edge->fit.back;
	const TwBranch *from = &tree->branches[edge->link->ends[sender]];
	const TwBranch *to = &tree->branches[edge->link->ends[!sender]];
	TwDuration quickest = INT64_MAX;
	for (guint i = 0; i < hull->len; i++) {
		const TwTrip trip = g_array_index(hull, TwTrip, i);
		const TwTime sent = tw_time_add(tw_alignment_apply(from->to_root, trip.sent), from->nudge);
		const TwTime received = tw_time_add(tw_alignment_apply(to->to_root, trip.received), to->nudge);
		quickest = MIN(quickest, tw_time_between(sent, received));
	}
	return quickest;
}

/* Notes the worst strain. If `nudges`, it also delays each clock that receives a segment too early. */
static void go_over_links(TwClockTree *tree, const GArray *edges, bool nudges)
{
	tree->strained = NULL;
	tree->strain = 0;
	for (guint i = 0; i < edges->len; i++) {
		const Edge *edge = &g_array_index(edges, Edge, i);
		for (size_t sender = 0; sender < 2; sender++) {
			TwBranch *receiver = &tree->branches[edge->link->ends[!sender]];
			const bool is_in_tree =
				receiver->link == edge->link || tree->branches[edge->link->ends[sender]].link == edge->link;
			const TwDuration early = -quickest_trip(tree, edge, sender);
			if (early <= (nudges ? 0 : ROUNDING) || (edge->fit.kind == TW_FIT_NONE && (nudges || is_in_tree)))
				continue;
			if (nudges)
				receiver->nudge = tw_narrow((TwWideTime)receiver->nudge + early + ROUNDING);
			if (early > tree->strain) {
				tree->strained = edge->link;
				tree->strain = early;
			}
		}
	}
}

/*
 * Errors add up along the tree, and may exceed the latency of a link outside it. These are difference
 * constraints on the offsets: if they can all be met, a round for each clock meets them.
 */
static void honour_other_links(TwClockTree *tree, const GArray *edges)
{
	for (guint round = 0; round == 0 || (tree->strained && round <= tree->count); round++)
		go_over_links(tree, edges, true);
	const bool is_met = !tree->strained;
	for (guint i = 0; i < tree->count; i++) {
		TwBranch *branch = &tree->branches[i];
		if (branch->link)
			branch->nudge = is_met ? branch->nudge - tree->branches[branch->root].nudge : 0;
	}
	for (guint i = 0; i < tree->count; i++)
		if (!tree->branches[i].link)
			tree->branches[i].nudge = 0;
	go_over_links(tree, edges, false);
	for (guint i = 0; i < tree->count; i++)
		tree->branches[i].to_root.offset =
			tw_time_add(tree->branches[i].to_root.offset, tree->branches[i].nudge);
}

TwClockTree *tw_clock_tree_new(const GPtrArray *links, const guint *preference, guint count)
{
	g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
	g_array_set_clear_func(edges, (GDestroyNotify)clear_edge);
	for (guint i = 0; i < links->len; i++) {
		const Edge edge = { g_ptr_array_index(links, i), tw_fit(g_ptr_array_index(links, i), 0) };
		g_array_append_val(edges, edge);
	}
	g_array_sort(edges, (GCompareFunc)compare_edges);

	TwClockTree *tree = g_new(TwClockTree, 1);
	*tree = (TwClockTree){ .branches = g_new0(TwBranch, count), .count = count };
	for (guint i = 0; i < count; i++)
		tree->branches[i].root = UNPLACED;
	for (guint i = 0; i < count; i++) {
		if (tree->branches[preference[i]].root != UNPLACED)
			continue;
		tree->branches[preference[i]].root = preference[i];
		while (grow(tree, edges))
			continue;
	}
	honour_other_links(tree, edges);
	return tree;
}

void tw_clock_tree_free(TwClockTree *tree)
{
	if (!tree)
		return;
	for (guint i = 0; i < tree->count; i++)
		tw_fit_clear(&tree->branches[i].fit);
	g_free(tree->branches);
	g_free(tree);
}

TwDuration tw_clock_tree_error(const TwClockTree *tree, guint clock, TwTime time)
{
	const TwBranch *branch = &tree->branches[clock];
	TwWideTime error = ABS(branch->nudge);
	for (; branch->link; branch = &tree->branches[branch->parent]) {
		/* A later line is read at a time that is itself uncertain. */
		error += tw_drifted(tw_narrow(error), ABS(branch->fit.line.drift) + TW_ASSUMED_DRIFT);
		error += tw_fit_error(&branch->fit, time);
		time = tw_alignment_apply(branch->fit.line, time);
	}
	return tw_narrow(error);
}
