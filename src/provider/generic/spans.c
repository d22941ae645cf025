/* Each begin goes on a pile of those that the same end could close, and takes its lane's first free depth. */
#include "provider/generic/spans.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/value.h"
#include "trace/accessor.h"
#include "trace/trace.h"

/* How far down a pile an end looks for a begin in its own lane. */
#define MOST_SEARCHED 64
/* Labels from fields, after which spans go by their pair's name. */
#define MOST_LABELS 20000
#define LONGEST_LABEL 120
#define TOO_DEEP (-1)

static const char *const label_fields[] = { "name", "funcname", "function", "func", "label" };

typedef struct {
	uint64_t kind; /* The same for a begin and its end; 0 for an event type that is neither. */
	bool begins;
	bool runs_in_interrupts;
	TwAtom label;
	TwAccessor *label_field; /* Either may be NULL. */
	TwAccessor *id;
} Edge;

typedef struct {
	uint64_t kind;
	const TwKey *scope; /* The folder of a lane or of a host. */
	uint64_t id;
	GQueue spans; /* The latest last. */
} Pile;

typedef struct {
	Pile *pile;
	GQueue *of_trace;
	GList in_pile;
	GList in_trace;
	Lane *lane;
	int depth;
} Span;

struct LaneSpans {
	TwStates *states;
	Lanes *lanes;
	Edge *edges; /* By event type. */
	size_t type_count;
	GHashTable *piles;
	GQueue *open; /* By trace, the oldest first. */
	size_t trace_count;
	size_t open_count;
	size_t label_count;
};

static guint hash_pile(gconstpointer data)
{
	const Pile *pile = data;
	return ((guint)pile->kind * 31 + g_direct_hash(pile->scope)) * 31 + g_int64_hash(&pile->id);
}

static gboolean equal_piles(gconstpointer first, gconstpointer second)
{
	const Pile *a = first;
	const Pile *b = second;
	return a->kind == b->kind && a->scope == b->scope && a->id == b->id;
}

/* Without the tracepoint provider, since there is little room in a span. */
static const char *short_name(const char *stem)
{
	const char *colon = strchr(stem, ':');
	return colon && colon[1] ? colon + 1 : stem;
}

static TwAccessor *bind_label(const TwEventType *type)
{
	const TwFieldType *payload = type->scopes[TW_SCOPE_PAYLOAD];
	for (size_t i = 0; payload && i < G_N_ELEMENTS(label_fields); i++) {
		const TwFieldType *field = tw_field_type_find(payload, label_fields[i]);
		if (field && field->kind == TW_FIELD_STRING)
			return tw_accessor_new(type, TW_SCOPE_PAYLOAD, label_fields[i]);
	}
	return NULL;
}

static void add_edges(LaneSpans *spans, const TwPair *pair, uint64_t number)
{
	const TwValue label = tw_value_string(short_name(pair->stem));
	for (guint i = 0; i < pair->edges->len; i++) {
		const TwPairEdge *edge = tw_pair_edge(pair, i);
		spans->edges[edge->type->index] = (Edge){
			.kind = number << 8 | edge->family,
			.begins = edge->begins,
			.runs_in_interrupts = pair->runs_in_interrupts,
			.label = tw_states_atom(spans->states, &label),
			.label_field = edge->begins ? bind_label(edge->type) : NULL,
			.id = pair->id ? tw_accessor_new(edge->type, TW_SCOPE_PAYLOAD, pair->id) : NULL,
		};
	}
}

LaneSpans *lane_spans_new(TwStates *states, const TwTraceset *traceset, Lanes *lanes, const GPtrArray *pairs)
{
	LaneSpans *spans = g_new0(LaneSpans, 1);
	spans->states = states;
	spans->lanes = lanes;
	spans->type_count = tw_traceset_event_type_count(traceset);
	spans->edges = g_new0(Edge, spans->type_count);
	spans->piles = g_hash_table_new_full(hash_pile, equal_piles, g_free, NULL);
	spans->trace_count = tw_traceset_trace_count(traceset);
	spans->open = g_new0(GQueue, spans->trace_count);
	for (guint i = 0; i < pairs->len; i++)
		add_edges(spans, pairs->pdata[i], i + 1);
	return spans;
}

void lane_spans_free(LaneSpans *spans)
{
	for (size_t i = 0; i < spans->trace_count; i++) {
		while (spans->open[i].head)
			g_free(g_queue_pop_head_link(&spans->open[i])->data);
	}
	for (size_t i = 0; i < spans->type_count; i++) {
		tw_accessor_free(spans->edges[i].label_field);
		tw_accessor_free(spans->edges[i].id);
	}
	g_hash_table_unref(spans->piles);
	g_free(spans->open);
	g_free(spans->edges);
	g_free(spans);
}

static void close_span(LaneSpans *spans, Span *span, TwTime time)
{
	if (span->depth != TOO_DEEP) {
		tw_states_set(spans->states, span->lane->depth_keys->pdata[span->depth], time, TW_NO_ATOM);
		span->lane->depths_in_use &= ~(UINT32_C(1) << span->depth);
	}
	g_queue_unlink(span->of_trace, &span->in_trace);
	g_queue_unlink(&span->pile->spans, &span->in_pile);
	if (span->pile->spans.length == 0)
		g_hash_table_remove(spans->piles, span->pile);
	g_free(span);
	spans->open_count--;
}

static TwAtom label_of(LaneSpans *spans, const Edge *edge, const TwEvent *event)
{
	TwValue text = edge->label_field ? tw_accessor_read(edge->label_field, event) : (TwValue){ 0 };
	if (text.kind != TW_VALUE_STRING || text.bytes.length == 0)
		return edge->label;
	text.bytes.length = MIN(text.bytes.length, LONGEST_LABEL);
	TwAtom known;
	if (tw_atom_table_find(spans->states->atoms, &text, &known))
		return known;
	return spans->label_count++ < MOST_LABELS ? tw_states_atom(spans->states, &text) : edge->label;
}

/* Spans that nest make a stack of this; those that only overlap fill its gaps. */
static int take_depth(LaneSpans *spans, Lane *lane)
{
	const int depth = g_bit_nth_lsf((uint32_t)~lane->depths_in_use, -1);
	if (depth < 0)
		return TOO_DEEP;
	lane->depths_in_use |= UINT32_C(1) << depth;
	if (!lane->depth_keys)
		lane->depth_keys = g_ptr_array_new();
	if (depth == (int)lane->depth_keys->len) {
		char name[16];
		snprintf(name, sizeof name, "%d", depth);
		const TwKey *stack = tw_states_add_key(spans->states, lane->folder, STACK_FOLDER, TW_KEY_PLAIN);
		g_ptr_array_add(lane->depth_keys, tw_states_add_key(spans->states, stack, name, TW_KEY_SUMMARISED));
	}
	return depth;
}

static void open_span(LaneSpans *spans, const Pile *wanted, const TwEvent *event, Lane *lane, TwTime time)
{
	GQueue *of_trace = &spans->open[event->chunk->stream->trace->index];
	if (spans->open_count >= MOST_OPEN_SPANS && of_trace->head)
		close_span(spans, of_trace->head->data, time);
	Pile *pile = g_hash_table_lookup(spans->piles, wanted);
	if (!pile) {
		pile = g_memdup2(wanted, sizeof *wanted);
		g_hash_table_add(spans->piles, pile);
	}
	Span *span = g_new(Span, 1);
	*span = (Span){ pile, of_trace, { .data = span }, { .data = span }, lane, take_depth(spans, lane) };
	g_queue_push_tail_link(&pile->spans, &span->in_pile);
	g_queue_push_tail_link(of_trace, &span->in_trace);
	spans->open_count++;
	if (span->depth != TOO_DEEP)
		tw_states_set(spans->states, lane->depth_keys->pdata[span->depth], time,
		              label_of(spans, &spans->edges[event->record->type->index], event));
}

/* The lane's latest. Failing that the latest of all, since work moves between threads and CPUs. */
static Span *span_to_end(const Pile *pile, const Lane *lane)
{
	const GList *link = pile->spans.tail;
	Span *latest = link->data;
	for (int searched = 0; link && searched < MOST_SEARCHED; link = link->prev, searched++) {
		if (((const Span *)link->data)->lane == lane)
			return link->data;
	}
	return latest;
}

static uint64_t id_of(const Edge *edge, const TwEvent *event)
{
	const TwValue id = edge->id ? tw_accessor_read(edge->id, event) : (TwValue){ 0 };
	if (id.kind == TW_VALUE_NONE)
		return 0;
	return tw_value_is_integer(&id) ? id.unsigned_int : tw_bytes_hash(id.bytes);
}

void lane_spans_take(LaneSpans *spans, const TwEvent *event, Lane *lane, TwTime time)
{
	const Edge *edge = &spans->edges[event->record->type->index];
	if (!edge->kind)
		return;
	if (edge->runs_in_interrupts)
		lane = lanes_find_place(spans->lanes, event);
	const bool stays_in_lane = edge->runs_in_interrupts || (lane->is_thread && !edge->id);
	const Pile wanted = {
		.kind = edge->kind,
		.scope = stays_in_lane ? lane->folder : lanes_host(spans->lanes, event->chunk->stream->trace),
		.id = id_of(edge, event),
	};
	if (edge->begins) {
		open_span(spans, &wanted, event, lane, time);
		return;
	}
	const Pile *pile = g_hash_table_lookup(spans->piles, &wanted);
	if (pile)
		close_span(spans, span_to_end(pile, lane), time);
}

void lane_spans_lose(LaneSpans *spans, const TwTrace *trace, TwTime time)
{
	const GQueue *open = &spans->open[trace->index];
	for (const GList *link = open->head, *next; link; link = next) {
		next = link->next;
		close_span(spans, link->data, time);
	}
}
