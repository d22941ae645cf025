/* Each begin goes on a stack that its kind's pairing chooses, and each end looks down the same stack. */
#include "analysis/spans/pairer.h"

#include "analysis/spans/row_names.h"
#include "analysis/spans/spell.h"
#include "base/bytes.h"
#include "base/value.h"

/* How far down a stack an end looks for its begin. */
#define MOST_DEPTH 1024

struct TwPairer {
	const GPtrArray *kinds;
	const TwSchedule *schedule;
	const TwStates *states;
	TwPicker *filter;
	TwOwners *owners;
	GPtrArray **edges; /* By event type; NULL for one with none. */
	size_t type_count;
	size_t open_count;
};

/* An event in one of its parts. */
typedef struct {
	const TwEdge *edge;
	const TwEvent *event;
	uint32_t host;
	int64_t tid;
	TwBytes comm; /* Of a begin's owner. */
	uint64_t label;
	uint64_t lane;
	TwReading id;
	TwStackKey key;
} Sighting;

static void list_edges(TwPairer *pairer, const TwSpanKind *kind, TwEdgeRole role)
{
	for (guint i = 0; i < kind->edges->len; i++) {
		TwEdge *edge = kind->edges->pdata[i];
		if (edge->role != role)
			continue;
		if (!pairer->edges[edge->type->index])
			pairer->edges[edge->type->index] = g_ptr_array_new();
		g_ptr_array_add(pairer->edges[edge->type->index], edge);
	}
}

TwPairer *tw_pairer_new(const TwTraceset *traceset, const GPtrArray *kinds, const TwSchedule *schedule,
                        const TwStates *states, TwPicker *filter)
{
	const size_t type_count = tw_traceset_event_type_count(traceset);
	TwPairer *pairer = g_new(TwPairer, 1);
	*pairer = (TwPairer){
		.kinds = kinds,
		.schedule = schedule,
		.states = states,
		.filter = filter,
		.owners = tw_owners_new(traceset, NULL, TW_OWNERS_EXACT),
		.edges = g_new0(GPtrArray *, type_count),
		.type_count = type_count,
	};
	for (guint i = 0; i < kinds->len; i++) {
		for (TwEdgeRole role = TW_EDGE_ABANDON; role <= TW_EDGE_BEGIN; role++)
			list_edges(pairer, kinds->pdata[i], role);
	}
	return pairer;
}

static void forget(TwPairer *pairer, TwOpenSpan *span)
{
	g_free(span->findings);
	tw_pending_remove(&span->edge->kind->pending, span);
	pairer->open_count--;
}

void tw_pairer_free(TwPairer *pairer)
{
	if (!pairer)
		return;
	for (guint i = 0; pairer->open_count > 0 && i < pairer->kinds->len; i++) {
		const TwSpanKind *kind = pairer->kinds->pdata[i];
		while (tw_pending_oldest(&kind->pending))
			forget(pairer, tw_pending_oldest(&kind->pending));
	}
	for (size_t i = 0; i < pairer->type_count; i++)
		g_clear_pointer(&pairer->edges[i], g_ptr_array_unref);
	g_free(pairer->edges);
	tw_owners_free(pairer->owners);
	g_free(pairer);
}

static void find_thread(TwPairer *pairer, Sighting *seen)
{
	const TwEdge *edge = seen->edge;
	if (edge->role == TW_EDGE_ABANDON || edge->kind->pairing == TW_PAIR_WAKEUP) {
		seen->tid = tw_span_read_tid(edge->subject, seen->event);
	} else if (edge->role == TW_EDGE_END) {
		seen->tid = tw_owners_find_tid(pairer->owners, seen->event)->tid;
	} else {
		const TwOwner owner = *tw_owners_find(pairer->owners, seen->event);
		seen->tid = owner.tid;
		seen->comm = owner.comm;
	}
	/* Each CPU has an idle thread of its own, so the stream stands in for tid 0 as for no thread. */
	seen->lane =
		seen->tid > 0 ? (uint64_t)seen->host << 32 ^ seen->tid : ~(uint64_t)seen->event->chunk->stream->index;
}

static bool choose_stack_by_id(Sighting *seen)
{
	const TwEdge *edge = seen->edge;
	if (edge->kind->key)
		seen->id = tw_value_reader_read(edge->kind->key, seen->event);
	else
		seen->id = (TwReading){ .value = tw_accessor_read(edge->id, seen->event), .type = edge->id->type };
	const TwValue *id = &seen->id.value;
	if (id->kind == TW_VALUE_NONE)
		return false;
	const uint32_t host = edge->kind->pairing == TW_PAIR_KEY ? 0 : seen->host;
	if (id->kind == TW_VALUE_STRING || id->kind == TW_VALUE_BLOB || id->kind == TW_VALUE_WIDE)
		seen->key = (TwStackKey){ TW_STACK_TEXT, host, tw_bytes_hash(id->bytes) };
	else
		seen->key = (TwStackKey){ TW_STACK_NUMBER, host, id->unsigned_int };
	return true;
}

/* False if the event lacks what its kind pairs by. */
static bool choose_stack(Sighting *seen)
{
	const TwSpanKind *kind = seen->edge->kind;
	if (kind->pairing == TW_PAIR_ID || kind->pairing == TW_PAIR_KEY)
		return choose_stack_by_id(seen);
	if (kind->pairing != TW_PAIR_CPU && seen->tid > 0)
		seen->key = (TwStackKey){ TW_STACK_THREAD, seen->host, seen->tid };
	else if (kind->pairing == TW_PAIR_CALL || kind->pairing == TW_PAIR_WAKEUP)
		return false;
	else if (kind->pairing == TW_PAIR_CPU || seen->tid == 0 || kind->rank == TW_RANK_KERNEL)
		seen->key = (TwStackKey){ TW_STACK_CPU, seen->host, tw_event_cpu_number(seen->event) };
	else
		seen->key = (TwStackKey){ TW_STACK_TRACE, seen->host, seen->edge->type->trace->index };
	return true;
}

static bool is_selected(const TwPairer *pairer, const TwFindings *findings)
{
	return !pairer->filter || tw_picker_picks(pairer->filter, findings);
}

/* Shows the filter the span's begin, and later its end. Neither event of a wake-up is the woken thread's. */
static void examine(TwPairer *pairer, TwOpenSpan *span, const Sighting *seen)
{
	if (!pairer->filter)
		return;
	const TwSubject woken = { span->tid, span->comm };
	const TwSubject *subject = seen->edge->kind->pairing == TW_PAIR_WAKEUP ? &woken : NULL;
	if (span->findings)
		tw_picker_end(pairer->filter, span->findings, seen->event, subject);
	else
		span->findings = tw_picker_begin(pairer->filter, seen->event, subject);
}

static void abandon(TwPairer *pairer, TwOpenSpan *span)
{
	span->edge->kind->tally.summary.unmatched_begins += is_selected(pairer, span->findings);
	forget(pairer, span);
}

static void abandon_top(TwPairer *pairer, const Sighting *seen)
{
	TwOpenSpan *span = tw_pending_top(&seen->edge->kind->pending, seen->key);
	if (span)
		abandon(pairer, span);
}

static void make_room(TwPairer *pairer)
{
	const TwSpanKind *fullest = pairer->kinds->pdata[0];
	for (guint i = 1; i < pairer->kinds->len; i++) {
		const TwSpanKind *kind = pairer->kinds->pdata[i];
		if (kind->pending.by_age.length > fullest->pending.by_age.length)
			fullest = kind;
	}
	abandon(pairer, tw_pending_oldest(&fullest->pending));
}

static TwTime time_of(const TwEvent *event)
{
	TwTime time = 0;
	return tw_event_time(event, &time) ? time : tw_event_sort_time(event);
}

static bool is_running(const TwPairer *pairer, const Sighting *seen, TwRunning *running)
{
	return seen->tid > 0 && tw_schedule_running(pairer->schedule, seen->host, seen->tid,
	                                            tw_event_sort_time(seen->event), running);
}

static void note_names(TwOpenSpan *span, const Sighting *seen, const char *scheduled_comm)
{
	const TwEdge *edge = seen->edge;
	const TwValue name = tw_span_read(edge->name_field, seen->event);
	tw_span_copy_text(name.kind == TW_VALUE_STRING ? name.bytes : (TwBytes){ 0 }, span->name,
	                  sizeof span->name);
	span->number = tw_value_is_integer(&name) ? name.unsigned_int : 0;
	TwSymbol symbol;
	const bool has_symbol =
		edge->symbols && tw_symbol_reader_find(edge->symbols, seen->event, span->number, &symbol);
	span->symbol = has_symbol ? symbol.name : NULL;
	if (edge->subject_name)
		tw_span_read_text(edge->subject_name, seen->event, span->comm, sizeof span->comm);
	else if (seen->comm.length > 0)
		tw_span_copy_text(seen->comm, span->comm, sizeof span->comm);
	else
		g_strlcpy(span->comm, scheduled_comm, sizeof span->comm);
}

static void begin_span(TwPairer *pairer, const Sighting *seen)
{
	TwSpanKind *kind = seen->edge->kind;
	TwRunning running = { .comm = "" };
	const bool runs = is_running(pairer, seen, &running);
	if (kind->pairing == TW_PAIR_WAKEUP && runs)
		return;
	if (kind->pairing == TW_PAIR_CALL || kind->pairing == TW_PAIR_WAKEUP)
		abandon_top(pairer, seen);
	if (pairer->open_count == TW_MOST_OPEN_SPANS)
		make_room(pairer);
	pairer->open_count++;
	TwOpenSpan *span = tw_pending_push(&kind->pending, seen->key);
	span->edge = seen->edge;
	span->label = seen->label;
	span->lane = seen->lane;
	span->place = tw_event_place(seen->event);
	span->begin = time_of(seen->event);
	span->tid = seen->tid;
	span->has_ran = runs;
	span->ran = running.ran;
	note_names(span, seen, running.comm);
	span->findings = NULL;
	examine(pairer, span, seen);
}

/* The innermost with the end's label; where threads share the stack, one of the end's own if there is any. */
static TwOpenSpan *find_begin(const Sighting *end, bool is_shared)
{
	TwOpenSpan *other = NULL;
	TwOpenSpan *span = tw_pending_top(&end->edge->kind->pending, end->key);
	for (int depth = 0; span && depth < MOST_DEPTH; depth++, span = span->below) {
		if (end->label != TW_ANY_LABEL && end->label != span->label)
			continue;
		if (!is_shared || span->lane == end->lane)
			return span;
		other = other ? other : span;
	}
	return other;
}

static void measure_on_cpu(const TwPairer *pairer, const TwOpenSpan *open, const Sighting *end, TwSpan *span)
{
	const TwPairing pairing = end->edge->kind->pairing;
	TwRunning running;
	if (pairing == TW_PAIR_CPU || pairing == TW_PAIR_WAKEUP) {
		span->has_on_cpu = true;
		span->on_cpu = pairing == TW_PAIR_CPU ? span->duration : 0;
	} else if (open->has_ran && open->lane == end->lane && is_running(pairer, end, &running)) {
		const TwDuration ran = tw_time_between(open->ran, running.ran);
		span->has_on_cpu = true;
		span->on_cpu = CLAMP(ran, 0, span->duration);
	}
}

static void record_span(const TwPairer *pairer, const TwOpenSpan *open, const Sighting *end)
{
	TwSpanKind *kind = end->edge->kind;
	const uint32_t cpu = tw_event_cpu_number(end->event);
	const TwTime end_time = time_of(end->event);
	const TwRange range = { open->begin, MAX(open->begin, end_time) };
	const TwDuration duration = tw_time_between(range.begin, range.end);
	const char *host = open->edge->type->trace->host;
	const TwReach reach = { range, kind->pairing == TW_PAIR_KEY ? NULL : host,
		                    kind->pairing == TW_PAIR_CPU ? cpu : TW_NO_CPU };
	if (!tw_span_tally_count(&kind->tally, duration, reach))
		return;
	char name[TW_SPAN_TEXT_SIZE];
	char id[TW_SPAN_TEXT_SIZE];
	g_autofree char *row_name = tw_row_names_find(pairer->states, open);
	TwSpan span = {
		.name = row_name ? row_name : tw_span_spell_name(open, name),
		.id = tw_span_spell_id(&end->id, id),
		.host = host,
		.comm = open->comm,
		.tid = open->tid,
		.begin = open->begin,
		.duration = duration,
		.begin_place = open->place,
		.end_place = tw_event_place(end->event),
		.cpu = cpu,
		.has_cpu = cpu != TW_NO_CPU,
	};
	measure_on_cpu(pairer, open, end, &span);
	tw_span_tally_keep(&kind->tally, &span, reach);
}

static void count_unmatched(TwPairer *pairer, const Sighting *seen)
{
	TwSpanKind *kind = seen->edge->kind;
	/* A thread that was preempted runs again with no wake-up. */
	if (seen->edge->role == TW_EDGE_ABANDON || kind->pairing == TW_PAIR_WAKEUP)
		return;
	g_autofree TwFindings *findings =
		pairer->filter ? tw_picker_begin(pairer->filter, seen->event, NULL) : NULL;
	if (!is_selected(pairer, findings))
		return;
	if (seen->edge->role == TW_EDGE_BEGIN)
		kind->tally.summary.unmatched_begins++;
	else
		kind->tally.summary.unmatched_ends++;
}

static void end_span(TwPairer *pairer, const Sighting *end)
{
	const bool is_shared = end->key.kind != TW_STACK_THREAD && end->key.kind != TW_STACK_CPU;
	TwOpenSpan *span = find_begin(end, is_shared);
	if (!span) {
		count_unmatched(pairer, end);
		return;
	}
	/* What began inside it has missed its end, through a longjmp or a loss. */
	while (!is_shared && span->above)
		abandon(pairer, span->above);
	examine(pairer, span, end);
	if (is_selected(pairer, span->findings))
		record_span(pairer, span, end);
	forget(pairer, span);
}

static void follow_edge(TwPairer *pairer, const TwEdge *edge, const TwEvent *event)
{
	if (edge->matcher && !tw_matcher_matches(edge->matcher, event))
		return;
	const TwValue label = tw_span_read(edge->label_field, event);
	Sighting seen = {
		.edge = edge,
		.event = event,
		.host = tw_schedule_host(pairer->schedule, edge->type->trace),
		.label = tw_value_is_integer(&label) ? label.unsigned_int : edge->label,
	};
	find_thread(pairer, &seen);
	if (!choose_stack(&seen))
		count_unmatched(pairer, &seen);
	else if (edge->role == TW_EDGE_BEGIN)
		begin_span(pairer, &seen);
	else if (edge->role == TW_EDGE_END)
		end_span(pairer, &seen);
	else
		abandon_top(pairer, &seen);
}

void tw_pairer_take(TwPairer *pairer, const TwEvent *event)
{
	const GPtrArray *edges = event->record->type ? pairer->edges[event->record->type->index] : NULL;
	for (guint i = 0; edges && i < edges->len; i++)
		follow_edge(pairer, edges->pdata[i], event);
}

void tw_pairer_finish(TwPairer *pairer)
{
	for (guint i = 0; i < pairer->kinds->len; i++) {
		TwSpanKind *kind = pairer->kinds->pdata[i];
		while (tw_pending_oldest(&kind->pending))
			abandon(pairer, tw_pending_oldest(&kind->pending));
		tw_pending_clear(&kind->pending);
	}
}
