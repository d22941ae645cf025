/* What a program's own code makes is neither put in the cache nor hidden by it. */
#include "tests/extend/fixture.h"

static void set_version(TwStateWriter *writer, const TwEvent *event, void *run)
{
	tw_state_writer_set(writer, tw_state_writer_key(writer, tw_event_trace(event), "version"), run);
}

/* What the states say when they may come from the cache; 0 if they lack the key. 0 adds no provider. */
static int64_t version_seen(int64_t version)
{
	TwValue value = { .kind = TW_VALUE_SIGNED, .signed_int = version };
	g_autoptr(TwTraceset) traceset = open_path(test_path(test_demo(), "kernel"));
	g_autoptr(TwCustomProvider) provider = tw_custom_provider_new("version", set_version, &value, NULL);
	cr_assert(version == 0 || tw_traceset_add_custom_provider(traceset, provider, NULL));
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_load_or_build(states, traceset);
	tw_job_run(job);
	const TwKey *key = tw_states_find_key(states, "version", NULL);
	return key ? tw_states_at(states, key, TW_TIME_MAX - 1).value.signed_int : 0;
}

Test(cache, never_holds_a_custom_providers_states)
{
	const int64_t versions[] = { 1, 0, 2, 3, 0 };
	for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
		cr_assert_eq(version_seen(versions[i]), versions[i]);
}
