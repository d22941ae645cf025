/* A libFuzzer harness for providers in YAML. Each is refused with its line, or runs on the demo's first
 * events. */
#include "base/paths.h"
#include "base/text.h"
#include "provider/rules/fit.h"
#include "provider/rules/run.h"
#include "state/states.h"
#include "tracewalk/cursor.h"

#define EVENTS 80

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_error(const GError *error)
{
	g_autofree char *safe = tw_text_safe(error->message);
	g_assert(g_str_has_prefix(error->message, "p.yaml:") && g_str_equal(safe, error->message));
}

static void run(const TwDefinition *definition, const TwTraceset *traceset, bool is_midway)
{
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	TwProvider *provider = tw_definition_start(definition, states, traceset, is_midway);
	for (int i = 0; i < EVENTS && tw_cursor_next(cursor) == TW_STEP_OK; i++)
		provider->take(provider, tw_cursor_event(cursor), tw_event_sort_time(tw_cursor_event(cursor)));
	tw_states_commit(states, TW_TIME_MAX);
	provider->free(provider);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static TwTraceset *traceset;
	if (!traceset) {
		g_autofree char *demo = tw_shipped_path("data/demo/ust");
		traceset = tw_traceset_open((const char *const[]){ demo, NULL }, NULL);
	}
	g_autoptr(GError) error = NULL;
	g_autoptr(TwDefinition) definition = tw_definition_parse("p.yaml", (const char *)data, size, &error);
	g_assert((definition == NULL) == (error != NULL));
	if (definition && tw_definition_fits(definition, traceset, &error)) {
		tw_definition_check_fields(definition, traceset, &error);
		run(definition, traceset, size % 2);
	}
	if (error)
		check_error(error);
	return 0;
}
