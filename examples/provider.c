/*
 * A state provider: "switches/CPU" is how often that CPU has changed threads so far. It prints the final
 * values.
 *
 *     cc provider.c $(pkg-config --cflags --libs tracewalk) -o provider
 *     ./provider data/demo
 */
#include <inttypes.h>
#include <stdio.h>
#include <tracewalk/tracewalk.h>

static void hear(TwStateWriter *writer, const TwEvent *event, G_GNUC_UNUSED void *run)
{
	uint32_t cpu = 0;
	if (!g_str_equal(tw_event_name(event), "sched_switch") || !tw_event_cpu(event, &cpu))
		return;
	g_autofree char *path = g_strdup_printf("switches/%" PRIu32, cpu);
	const TwKey *key = tw_state_writer_key(writer, tw_event_trace(event), path);
	const TwValue before = tw_state_writer_get(writer, key);
	const uint64_t count = before.kind == TW_VALUE_NONE ? 1 : before.unsigned_int + 1;
	tw_state_writer_set(writer, key, &(TwValue){ .kind = TW_VALUE_UNSIGNED, .unsigned_int = count });
}

static bool print_switches(const char *const *paths, GError **error)
{
	g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, error);
	g_autoptr(TwCustomProvider) provider = tw_custom_provider_new("switches", hear, NULL, NULL);
	if (!traceset || !tw_traceset_add_custom_provider(traceset, provider, error))
		return false;
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	tw_job_run(job);

	TwRange range = { 0, 0 };
	tw_traceset_range(traceset, &range);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "switches/*");
	for (guint i = 0; i < keys->len; i++) {
		g_autofree char *name = tw_states_key_name(states, keys->pdata[i]);
		printf("%s %" PRIu64 "\n", name, tw_states_at(states, keys->pdata[i], range.end).value.unsigned_int);
	}
	return true;
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		fputs("usage: provider TRACE...\n", stderr);
		return 2;
	}
	g_autoptr(GError) error = NULL;
	if (print_switches((const char *const *)argv + 1, &error))
		return 0;
	fprintf(stderr, "provider: %s\n", error->message);
	return 1;
}
