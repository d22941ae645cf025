/* A program's own state provider. */
#include "tests/extend/fixture.h"

typedef struct {
	unsigned starts;
	unsigned finishes;
	unsigned frees;
} Life;

static TwValue number(uint64_t value)
{
	return (TwValue){ .kind = TW_VALUE_UNSIGNED, .unsigned_int = value };
}

static void add_to(TwStateWriter *writer, const TwEvent *event, const char *path, uint64_t amount)
{
	const TwKey *key = tw_state_writer_key(writer, tw_event_trace(event), path);
	const TwValue sum = number(tw_state_writer_get(writer, key).unsigned_int + amount);
	tw_state_writer_set(writer, key, &sum);
}

static void *start(TwStateWriter *writer, const TwTraceset *traceset, void *data)
{
	((Life *)data)->starts++;
	const TwValue idle = { .kind = TW_VALUE_STRING, .bytes = { "idle", 4 } };
	tw_state_writer_set(writer, tw_state_writer_key(writer, tw_traceset_trace(traceset, 0), "mode"), &idle);
	return data;
}

static void count_event(TwStateWriter *writer, const TwEvent *event, G_GNUC_UNUSED void *run)
{
	add_to(writer, event, "seen/events", 1);
}

static void count_loss(TwStateWriter *writer, const TwEvent *event, G_GNUC_UNUSED void *run)
{
	add_to(writer, event, "seen/lost", tw_notice_count(tw_event_notice(event)));
	tw_state_writer_set(writer, tw_state_writer_key(writer, tw_event_trace(event), "mode"), NULL);
}

static void finish(void *run)
{
	((Life *)run)->finishes++;
}

static void free_life(void *data)
{
	((Life *)data)->frees++;
}

static void add_counter(TwTraceset *traceset, Life *life)
{
	g_autoptr(TwCustomProvider) provider = tw_custom_provider_new("counter", count_event, life, free_life);
	tw_custom_provider_set_start(provider, start, finish);
	tw_custom_provider_set_notice(provider, count_loss);
	cr_assert(tw_traceset_add_custom_provider(traceset, provider, NULL));
}

static TwStates *build(const TwTraceset *traceset)
{
	TwStates *states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	tw_job_run(job);
	return states;
}

static TwInterval at(const TwStates *states, const char *name, TwTime time)
{
	const TwKey *key = tw_states_find_key(states, name, NULL);
	cr_assert_not_null(key, "there is no key %s", name);
	return tw_states_at(states, key, time);
}

Test(provider, its_states_are_read_and_filtered_like_any_others)
{
	register_records(false);
	g_autofree Record *records = make_ticks(1000, 100);
	records[50].kind = LOSS;
	TwTraceset *traceset = open_path(write_records(records, 100));
	Life life = { 0 };
	add_counter(traceset, &life);
	TwStates *states = build(traceset);
	const TwInterval third = at(states, "hosts/bench/seen/events", 1025);
	cr_assert(third.value.unsigned_int == 3 && third.begin == 1020 && third.end == 1030);
	cr_assert_eq(at(states, "seen/events", 5000).value.unsigned_int, 99);
	cr_assert_eq(at(states, "seen/lost", 5000).value.unsigned_int, 50);
	cr_assert_str_eq(at(states, "mode", -5).value.bytes.data, "idle");
	cr_assert_eq(at(states, "mode", 5000).value.kind, TW_VALUE_NONE);
	cr_assert_eq(count_matches(traceset, states, "state(\"seen/events\") > 90"), 9);
	tw_states_free(states);
	cr_assert(life.starts == 1 && life.finishes == 1 && life.frees == 0);
	tw_traceset_free(traceset);
	cr_assert_eq(life.frees, 1);
}

Test(provider, works_beside_the_others_and_replaces_its_namesake)
{
	g_autoptr(TwTraceset) traceset = open_path(test_path(test_demo(), "kernel"));
	static Life first;
	static Life second;
	add_counter(traceset, &first);
	add_counter(traceset, &second);
	cr_assert_eq(first.frees, 1);
	g_autoptr(TwStates) states = build(traceset);
	cr_assert_eq(at(states, "seen/events", TW_TIME_MAX - 1).value.unsigned_int,
	             count_matches(traceset, NULL, ""));
	g_autoptr(GPtrArray) threads = tw_states_find_keys(states, "threads/*/status");
	cr_assert_gt(threads->len, 0);
}

Test(provider, a_job_that_is_given_up_finishes_its_run)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	static Life life;
	add_counter(traceset, &life);
	g_autoptr(TwStates) states = tw_states_new();
	TwJob *job = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	tw_job_free(job);
	cr_assert(life.starts == 1 && life.finishes == 1);
}

Test(provider, survives_a_renewal)
{
	register_records(false);
	const char *path = write_ticks(1000, 10);
	g_autofree char *folder = g_path_get_dirname(path);
	g_autoptr(TwTraceset) traceset = open_followed(folder);
	static Life life;
	add_counter(traceset, &life);
	test_copy(write_ticks(2000, 5), test_path(folder, "more.records"));
	AWAIT(tw_traceset_wait(traceset, 0, NULL) & TW_NEWS_RENEWED);
	tw_traceset_stop(traceset);
	AWAIT(tw_traceset_wait(traceset, 0, NULL) & TW_NEWS_END);
	g_autoptr(TwStates) states = build(traceset);
	cr_assert_eq(at(states, "seen/events", 5000).value.unsigned_int, 15);
	cr_assert_eq(life.frees, 0);
}

static void blunder(TwStateWriter *writer, const TwEvent *event, void *run)
{
	const TwTrace *trace = tw_event_trace(event);
	const char *const paths[] = { NULL, "", "/a", "a/", "a//b", "a*" };
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
		cr_assert_null(tw_state_writer_key(writer, trace, paths[i]));
	cr_assert_null(tw_state_writer_key(writer, NULL, "a"));
	const TwKey *key = tw_state_writer_key(writer, trace, "a");
	const TwValue one = number(1);
	cr_assert(tw_state_writer_set(writer, key, &one));
	cr_assert_not(tw_state_writer_set(writer, NULL, &one));
	cr_assert_not(tw_state_writer_set(writer, key, &(TwValue){ .kind = (TwValueKind)99 }));
	cr_assert_not(
		tw_state_writer_set(writer, key, &(TwValue){ .kind = TW_VALUE_STRING, .bytes = { NULL, 3 } }));
	cr_assert_eq(tw_state_writer_get(writer, key).unsigned_int, 1);
	cr_assert_eq(tw_state_writer_get(writer, NULL).kind, TW_VALUE_NONE);
	++*(unsigned *)run;
}

Test(provider, mistakes_are_refused)
{
	register_records(false);
	g_autoptr(TwTraceset) traceset = open_path(write_ticks(1000, 1));
	static unsigned calls;
	g_autoptr(TwCustomProvider) nameless = tw_custom_provider_new(NULL, blunder, NULL, NULL);
	g_autoptr(TwCustomProvider) deaf = tw_custom_provider_new("deaf", NULL, NULL, NULL);
	g_autoptr(TwCustomProvider) clumsy = tw_custom_provider_new("clumsy", blunder, &calls, NULL);
	cr_assert_not(tw_traceset_add_custom_provider(traceset, nameless, NULL));
	cr_assert_not(tw_traceset_add_custom_provider(traceset, deaf, NULL));
	cr_assert(tw_traceset_add_custom_provider(traceset, clumsy, NULL));
	tw_states_free(build(traceset));
	cr_assert_eq(calls, 1);
}
