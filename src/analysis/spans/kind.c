/* Making kinds, and reading them once they are measured. */
#include "analysis/spans/kind.h"

#include <string.h>

static void free_edge(gpointer data)
{
	TwEdge *edge = data;
	tw_accessor_free(edge->label_field);
	tw_accessor_free(edge->name_field);
	tw_accessor_free(edge->id);
	tw_accessor_free(edge->subject);
	tw_accessor_free(edge->subject_name);
	tw_symbol_reader_free(edge->symbols);
	g_free(edge->name);
	g_free(edge);
}

TwSpanKind *tw_span_kind_new(const TwTraceset *traceset, const char *name, TwPairing pairing, TwKindRank rank)
{
	TwSpanKind *kind = g_new(TwSpanKind, 1);
	*kind = (TwSpanKind){
		.name = g_strdup(name),
		.pairing = pairing,
		.rank = rank,
		.edges = g_ptr_array_new_with_free_func(free_edge),
		.traces = g_new0(bool, tw_traceset_trace_count(traceset)),
	};
	return kind;
}

void tw_span_kind_free(TwSpanKind *kind)
{
	if (!kind)
		return;
	tw_span_tally_clear(&kind->tally);
	tw_pending_clear(&kind->pending);
	g_clear_pointer(&kind->begins, tw_matcher_free);
	g_clear_pointer(&kind->ends, tw_matcher_free);
	g_clear_pointer(&kind->key, tw_value_reader_free);
	g_ptr_array_unref(kind->edges);
	g_free(kind->traces);
	g_free(kind->description);
	g_free(kind->name);
	g_free(kind);
}

GPtrArray *tw_span_kind_array_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)tw_span_kind_free);
}

TwEdge *tw_span_kind_add_edge(TwSpanKind *kind, const TwEventType *type, TwEdgeRole role)
{
	TwEdge *edge = g_new(TwEdge, 1);
	*edge = (TwEdge){ .kind = kind, .type = type, .role = role };
	g_ptr_array_add(kind->edges, edge);
	kind->traces[type->trace->index] = true;
	return edge;
}

bool tw_span_kind_has_role(const TwSpanKind *kind, TwEdgeRole role)
{
	for (guint i = 0; i < kind->edges->len; i++) {
		if (((const TwEdge *)kind->edges->pdata[i])->role == role)
			return true;
	}
	return false;
}

TwSpanKind *tw_span_kind_find(const GPtrArray *kinds, const char *name)
{
	for (guint i = 0; i < kinds->len; i++) {
		TwSpanKind *kind = kinds->pdata[i];
		if (strcmp(kind->name, name) == 0)
			return kind;
	}
	return NULL;
}

const char *tw_span_kind_name(const TwSpanKind *kind)
{
	return kind->name;
}

const char *tw_span_kind_description(const TwSpanKind *kind)
{
	return kind->description;
}

const TwSpanSummary *tw_span_kind_summary(const TwSpanKind *kind)
{
	static const TwSpanSummary empty;
	return kind->tally.is_finished ? &kind->tally.summary : &empty;
}

size_t tw_span_kind_span_count(const TwSpanKind *kind)
{
	return kind->tally.is_finished ? kind->tally.longest->len : 0;
}

const TwSpan *tw_span_kind_span(const TwSpanKind *kind, size_t index)
{
	return index < tw_span_kind_span_count(kind) ? tw_span_tally_span(&kind->tally, index) : NULL;
}
