/* Each event type gets a list of the rules that can apply to it, so most events cost one look-up. */
#include "provider/rules/run.h"

#include "base/value.h"
#include "provider/gaps.h"
#include "provider/rules/fit.h"
#include "provider/rules/reckoner.h"
#include "trace/recorded.h"

typedef struct {
	const Term *condition; /* NULL if the event's type settles it. */
	const GArray *actions;
} Step;

typedef struct {
	TwProvider provider;
	RuleCells cells;
	Reckoner reckoner;
	GArray **steps; /* By event type; NULL for those with none. */
	size_t type_count;
	RuleCell **hosts; /* By trace; NULL for one that no rule reads. */
} Run;

static double as_real(const TwValue *number)
{
	if (number->kind == TW_VALUE_FLOAT)
		return number->real;
	return number->kind == TW_VALUE_SIGNED ? (double)number->signed_int : (double)number->unsigned_int;
}

static bool is_number(const TwValue *value)
{
	return tw_value_is_integer(value) || value->kind == TW_VALUE_FLOAT || value->kind == TW_VALUE_BOOL;
}

/* Exact while it fits 64 signed bits. */
static TwValue sum(const TwValue *total, const TwValue *amount, bool subtracts)
{
	int64_t exact = 0;
	const bool are_small = total->kind == TW_VALUE_SIGNED && amount->kind != TW_VALUE_FLOAT &&
	                       (amount->kind == TW_VALUE_SIGNED || amount->unsigned_int <= INT64_MAX);
	if (are_small && !(subtracts ? __builtin_sub_overflow(total->signed_int, amount->signed_int, &exact)
	                             : __builtin_add_overflow(total->signed_int, amount->signed_int, &exact)))
		return tw_value_signed(exact);
	return (TwValue){ .kind = TW_VALUE_FLOAT,
		              .real = as_real(total) + (subtracts ? -1 : 1) * as_real(amount) };
}

static TwAtom add(Run *run, const RuleCell *cell, const Action *action)
{
	const TwValue amount = reckon_value(&run->reckoner, action->value);
	TwValue total = tw_states_atom_value(run->cells.states, cell->value);
	if (total.kind == TW_VALUE_NONE || (total.kind == TW_VALUE_UNSIGNED && total.unsigned_int <= INT64_MAX))
		total = tw_value_signed(total.kind == TW_VALUE_NONE ? 0 : total.signed_int);
	if (!is_number(&total) || !is_number(&amount))
		return run->cells.unknown;
	const TwValue result = sum(&total, &amount, action->kind == ACTION_SUBTRACT);
	return tw_states_atom(run->cells.states, &result);
}

static void pop(Run *run, RuleCell *cell, const Term *wanted)
{
	TwValue value = wanted ? reckon_value(&run->reckoner, wanted) : (TwValue){ 0 };
	/* That is what a push of the same would have left. */
	if (value.kind == TW_VALUE_NONE)
		value = tw_states_atom_value(run->cells.states, run->cells.unknown);
	cell_pop(&run->cells, cell, wanted ? &value : NULL);
}

/* What a key is set to, or what is pushed. */
static TwAtom new_value(Run *run, const RuleCell *cell, const Action *action)
{
	Reckoner *reckoner = &run->reckoner;
	reckoner->met_unknown = reckoner->met_unseen = false;
	const bool adds = action->kind == ACTION_ADD || action->kind == ACTION_SUBTRACT;
	const TwAtom value = adds ? add(run, cell, action) : reckon_atom(reckoner, action->value);
	if (reckoner->met_unseen || (adds && reckoner->is_midway && !cell->is_written))
		return run->cells.unknown;
	const bool is_needed = reckoner->met_unknown || action->kind == ACTION_PUSH;
	return value.kind == TW_VALUE_NONE && is_needed ? run->cells.unknown : value;
}

/* `is_doubtful` if it cannot be told whether the rule applies. */
static void act(Run *run, const Action *action, bool is_doubtful)
{
	RuleCells *cells = &run->cells;
	RuleCell *cell = reckon_cell(&run->reckoner, action->key);
	if (!cell)
		return;
	if (G_UNLIKELY(is_doubtful))
		cell_doubt(cells, cell, action->kind == ACTION_CLEAR);
	else if (action->kind == ACTION_CLEAR)
		cell_clear(cells, cell);
	else if (action->kind == ACTION_POP)
		pop(run, cell, action->value);
	else if (action->kind == ACTION_PUSH)
		cell_push(cells, cell, new_value(run, cell, action));
	else
		cell_set(cells, cell, new_value(run, cell, action));
}

static void take_step(Run *run, const Step *step)
{
	run->reckoner.met_unseen = false;
	const bool holds = !step->condition || reckon_holds(&run->reckoner, step->condition);
	const bool is_doubtful = run->reckoner.met_unseen;
	for (guint i = 0; (holds || is_doubtful) && i < step->actions->len; i++)
		act(run, &g_array_index(step->actions, Action, i), is_doubtful);
}

static void take_notice(Run *run, const TwEvent *event)
{
	const RuleCell *host = run->hosts[tw_event_trace(event)->index];
	if (host && tw_notice_hides_events(tw_event_notice(event)))
		cells_lose_track(&run->cells, host);
}

static void take(TwProvider *provider, const TwEvent *event, TwTime time)
{
	Run *run = (Run *)provider;
	const TwEventType *type = event->record->type;
	for (TwGap gap; tw_gaps_take(provider->gaps, time, &gap);) {
		run->cells.now = gap.range.begin;
		cells_end_recording(&run->cells, run->hosts[gap.trace->index]);
	}
	run->cells.now = time;
	if (G_UNLIKELY(!type))
		take_notice(run, event);
	const GArray *steps = type ? run->steps[type->index] : NULL;
	if (!steps)
		return;
	run->reckoner.event = event;
	run->reckoner.host = run->hosts[type->trace->index];
	for (guint i = 0; i < steps->len; i++)
		take_step(run, &g_array_index(steps, Step, i));
}

static void add_step(Run *run, const TwEventType *type, Step step)
{
	if (!run->steps[type->index])
		run->steps[type->index] = g_array_new(false, false, sizeof(Step));
	g_array_append_val(run->steps[type->index], step);
	if (!run->hosts[type->trace->index]) {
		g_autofree char *host = tw_provider_host_name(type->trace);
		run->hosts[type->trace->index] = cells_make(&run->cells, NULL, tw_bytes_of(host));
	}
}

static void compile(Run *run, const Clause *clause, const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) types = fit_types(clause->on, traceset);
	if (types->len == 0)
		return;
	reckoner_bind(&run->reckoner, clause->condition, types);
	for (guint i = 0; i < clause->actions->len; i++) {
		const Action *action = &g_array_index(clause->actions, Action, i);
		reckoner_bind(&run->reckoner, action->key, types);
		reckoner_bind(&run->reckoner, action->value, types);
	}
	for (guint i = 0; i < types->len; i++) {
		const TwVerdict verdict = reckon_verdict(&run->reckoner, clause->condition, types->pdata[i]);
		if (verdict != TW_VERDICT_NEVER)
			add_step(run, types->pdata[i],
			         (Step){ verdict == TW_VERDICT_DEPENDS ? clause->condition : NULL, clause->actions });
	}
}

static bool heeds(const TwProvider *provider, const TwEventType *type)
{
	return ((const Run *)provider)->steps[type->index] != NULL;
}

static void free_run(TwProvider *provider)
{
	Run *run = (Run *)provider;
	for (size_t i = 0; i < run->type_count; i++)
		g_clear_pointer(&run->steps[i], g_array_unref);
	g_free(run->steps);
	g_free(run->hosts);
	g_array_unref(provider->gaps);
	g_free(provider->recordings);
	reckoner_clear(&run->reckoner);
	cells_clear(&run->cells);
	g_free(run);
}

TwProvider *tw_definition_start(const TwDefinition *definition, TwStates *states, const TwTraceset *traceset,
                                bool is_midway)
{
	Run *run = g_new0(Run, 1);
	run->provider = (TwProvider){ .take = take, .free = free_run, .heeds = heeds };
	cells_init(&run->cells, definition, states);
	reckoner_init(&run->reckoner, &run->cells, traceset, is_midway);
	run->type_count = tw_traceset_event_type_count(traceset);
	run->steps = g_new0(GArray *, run->type_count);
	run->hosts = g_new0(RuleCell *, tw_traceset_trace_count(traceset));
	for (guint i = 0; i < definition->clauses->len; i++)
		compile(run, &g_array_index(definition->clauses, Clause, i), traceset);
	bool *is_read = run->provider.recordings = g_new(bool, tw_traceset_trace_count(traceset));
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		is_read[i] = run->hosts[i] != NULL;
	run->provider.gaps = tw_gaps_find(traceset, is_read);
	return &run->provider;
}
