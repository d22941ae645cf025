/* Kinds of span from the pairs that names suggest. */
#include "analysis/spans/discover.h"
#include "provider/generic/pairs.h"
#include "trace/recorded.h"

static TwKindRank rank_of(const TwPair *pair)
{
	if (pair->is_tracers_own)
		return TW_RANK_TRACER;
	return tw_trace_is_kernel(tw_pair_edge(pair, 0)->type->trace) ? TW_RANK_KERNEL : TW_RANK_APPLICATION;
}

/* The first such event of the pair's first family. */
static const char *event_name(const TwPair *pair, bool begins)
{
	const TwPairEdge *edge = tw_pair_edge(pair, 0);
	const unsigned family = edge->family;
	while (edge->family != family || edge->begins != begins)
		edge++;
	return edge->type->name;
}

static TwSpanKind *kind_of(const TwTraceset *traceset, const TwPair *pair, const GPtrArray *others)
{
	const char *begin = event_name(pair, true);
	const char *by = pair->runs_in_interrupts ? "CPU" : pair->id;
	const TwPairing pairing = pair->runs_in_interrupts ? TW_PAIR_CPU : pair->id ? TW_PAIR_ID : TW_PAIR_THREAD;
	TwSpanKind *kind = tw_span_kind_new(traceset, tw_span_kind_find(others, pair->stem) ? begin : pair->stem,
	                                    pairing, rank_of(pair));
	kind->description = g_strdup_printf("%s to %s, %s%s", begin, event_name(pair, false), by ? "by " : "",
	                                    by ? by : "nested");
	for (guint i = 0; i < pair->edges->len; i++) {
		const TwPairEdge *found = tw_pair_edge(pair, i);
		TwEdge *edge = tw_span_kind_add_edge(kind, found->type, found->begins ? TW_EDGE_BEGIN : TW_EDGE_END);
		edge->label = found->family;
		edge->id = pair->id ? tw_span_bind(found->type, pair->id, NULL) : NULL;
	}
	return kind;
}

/* Those that another kind uses, and those without times. */
static bool *types_left_out(const TwTraceset *traceset, const GPtrArray *kinds)
{
	bool *is_left_out = g_new(bool, tw_traceset_event_type_count(traceset));
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++)
		is_left_out[i] = !tw_trace_has_clock(tw_traceset_event_type(traceset, i)->trace);
	for (guint k = 0; k < kinds->len; k++) {
		const GPtrArray *edges = ((const TwSpanKind *)kinds->pdata[k])->edges;
		for (guint i = 0; i < edges->len; i++)
			is_left_out[((const TwEdge *)edges->pdata[i])->type->index] = true;
	}
	return is_left_out;
}

void tw_discover_pairs(const TwTraceset *traceset, GPtrArray *kinds)
{
	g_autofree bool *is_left_out = types_left_out(traceset, kinds);
	g_autoptr(GPtrArray) pairs = tw_pairs_suggested(traceset, is_left_out);
	for (guint i = 0; i < pairs->len; i++)
		g_ptr_array_add(kinds, kind_of(traceset, pairs->pdata[i], kinds));
}
