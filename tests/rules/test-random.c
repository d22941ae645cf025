/* Random rules on random traces, against a naive replay in arrays. */
#include <criterion/criterion.h>

#include "tests/rules/fixture.h"
#include "tests/support/sandbox.h"

enum {
	SEEDS = 40,
	RULES = 10,
	EVENTS = 300,
	IDS = 3,
};

typedef enum {
	SET,
	COPY,
	CLEAR,
	ADD,
	PUSH,
	POP,
	POP_TO,
	DEED_COUNT,
} Deed;

/* On `event`, if n is at least `least` and the key v/M/x is not `unless`: do the deed with m to v/N or s/N.
 */
typedef struct {
	char event;
	int least;
	int unless;
	Deed deed;
} Drawn;

static void spell_rule(GString *yaml, const Drawn *rule)
{
	static const char *const deeds[] = {
		[SET] = "set: {'v/{n}/x': '{m}'}",     [COPY] = "set: {'v/{n}/x': '{state(v/{m}/x)}'}",
		[CLEAR] = "clear: ['v/{n}', 's/{m}']", [ADD] = "add: {'v/{n}/x': '-{m}'}",
		[PUSH] = "push: {'s/{n}': '{m}'}",     [POP] = "pop: 's/{n}'",
		[POP_TO] = "pop: {'s/{n}': '{m}'}",
	};
	g_string_append_printf(yaml, "- on: app:%c\n  if: n >= %d && !(state(v/{m}/x) == %d)\n  %s\n",
	                       rule->event, rule->least, rule->unless, deeds[rule->deed]);
}

#define NONE INT64_MIN
#define UNKNOWN INT64_MAX

typedef struct {
	int64_t values[IDS];
	int64_t frames[IDS][EVENTS * RULES];
	int depths[IDS];
} Model;

static void pop_to(Model *model, int n, int m)
{
	for (int level = model->depths[n] - 1; level >= 0; level--) {
		if (model->frames[n][level] == m) {
			model->depths[n] = level;
			return;
		}
	}
}

static void apply(Model *model, Deed deed, int n, int m)
{
	int64_t *value = &model->values[n];
	if (deed >= PUSH && model->depths[n] == 1 && model->frames[n][0] == UNKNOWN)
		model->depths[n] = 0;
	if (deed == SET || deed == COPY)
		*value = deed == SET ? m : model->values[m];
	if (deed == CLEAR) {
		*value = NONE;
		model->depths[m] = 0;
	}
	if (deed == ADD && *value != UNKNOWN)
		*value = (*value == NONE ? 0 : *value) - m;
	if (deed == PUSH)
		model->frames[n][model->depths[n]++] = m;
	if (deed == POP && model->depths[n] > 0)
		model->depths[n]--;
	if (deed == POP_TO)
		pop_to(model, n, m);
}

static void lose(Model *model)
{
	for (int id = 0; id < IDS; id++) {
		/* The provider keeps v/0. */
		if (id > 0 && model->values[id] != NONE)
			model->values[id] = UNKNOWN;
		model->depths[id] = MIN(model->depths[id], 1);
		model->frames[id][0] = UNKNOWN;
	}
}

typedef struct {
	TwTime time;
	char key[16];
	int64_t value;
} Fact;

static void note_facts(GArray *facts, const Model *model, TwTime time)
{
	for (int id = 0; id < IDS; id++) {
		Fact fact = { .time = time, .value = model->values[id] };
		g_snprintf(fact.key, sizeof fact.key, "v/%d/x", id);
		g_array_append_val(facts, fact);
		for (int level = MAX(0, model->depths[id] - 2); level <= model->depths[id]; level++) {
			fact.value = level < model->depths[id] ? model->frames[id][level] : NONE;
			g_snprintf(fact.key, sizeof fact.key, "s/%d/%d", id, level);
			g_array_append_val(facts, fact);
		}
	}
}

static int64_t stored(const TwStates *states, const Fact *fact)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, fact->key);
	const TwValue value = keys->len ? tw_states_at(states, keys->pdata[0], fact->time).value : (TwValue){ 0 };
	if (value.kind == TW_VALUE_STRING && g_str_equal(value.bytes.data, "unknown"))
		return UNKNOWN;
	return value.kind == TW_VALUE_NONE ? NONE : value.signed_int;
}

static void write_and_replay(const char *folder, GRand *random, const Drawn *rules, GArray *facts)
{
	g_autofree Model *model = g_new0(Model, 1);
	for (int id = 0; id < IDS; id++)
		model->values[id] = NONE;
	TestTrace *trace = app_trace_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (TwTime time = 2; time <= (TwTime)2 * EVENTS; time += 2) {
		const char name[] = { 'a', 'p', 'p', ':', (char)g_rand_int_range(random, 'a', 'd'), '\0' };
		const int n = g_rand_int_range(random, 0, IDS);
		const int m = g_rand_int_range(random, 0, IDS);
		test_stream_event(stream, time, name, "n=%d m=%d", n, m);
		for (const Drawn *rule = rules; rule < rules + RULES; rule++) {
			if (rule->event == name[4] && n >= rule->least && model->values[m] != rule->unless)
				apply(model, rule->deed, n, m);
		}
		note_facts(facts, model, time);
		if (g_rand_int_range(random, 0, 40) == 0) {
			lose_events(stream, time + 1, time);
			lose(model);
			note_facts(facts, model, time + 1);
		}
	}
	test_trace_finish(trace);
}

Test(random, states_agree_with_a_naive_replay)
{
	for (guint32 seed = 1; seed <= SEEDS; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(GString) yaml = g_string_new("keep: v/0\nrules:\n");
		Drawn rules[RULES];
		for (Drawn *rule = rules; rule < rules + RULES; rule++) {
			rule->event = (char)g_rand_int_range(random, 'a', 'd');
			rule->least = g_rand_int_range(random, -1, 2);
			rule->unless = g_rand_int_range(random, -2, IDS);
			rule->deed = (Deed)g_rand_int_range(random, 0, DEED_COUNT);
			spell_rule(yaml, rule);
		}
		const char *folder = test_folder();
		g_autoptr(GArray) facts = g_array_new(false, false, sizeof(Fact));
		write_and_replay(folder, random, rules, facts);
		g_autoptr(TwStates) states = build_with(folder, yaml->str);
		for (guint i = 0; i < facts->len; i++) {
			const Fact *fact = &g_array_index(facts, Fact, i);
			if (stored(states, fact) != fact->value)
				cr_assert_fail("seed %u: %s at %d\n%s", seed, fact->key, (int)fact->time, yaml->str);
		}
	}
}
