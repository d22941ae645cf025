/* Between our rules and LTTng's, which it calls events. */
#include <errno.h>
#include <unistd.h>

#include "control/location.h"
#include "control/lttng/private.h"

static const enum lttng_event_type event_types[] = {
	[TW_TRACEPOINT_STATIC] = LTTNG_EVENT_TRACEPOINT,      [TW_TRACEPOINT_SYSCALL] = LTTNG_EVENT_SYSCALL,
	[TW_TRACEPOINT_KPROBE] = LTTNG_EVENT_PROBE,           [TW_TRACEPOINT_FUNCTION] = LTTNG_EVENT_FUNCTION,
	[TW_TRACEPOINT_UPROBE] = LTTNG_EVENT_USERSPACE_PROBE, [TW_TRACEPOINT_SDT] = LTTNG_EVENT_USERSPACE_PROBE,
};

static const enum lttng_loglevel_type level_types[] = {
	[TW_LEVELS_ALL] = LTTNG_EVENT_LOGLEVEL_ALL,
	[TW_LEVELS_UP_TO] = LTTNG_EVENT_LOGLEVEL_RANGE,
	[TW_LEVELS_ONLY] = LTTNG_EVENT_LOGLEVEL_SINGLE,
};

static bool copy_name(char *into, const char *name, GError **error)
{
	return g_strlcpy(into, name, LTTNG_SYMBOL_NAME_LEN) < LTTNG_SYMBOL_NAME_LEN ||
	       tw_fail(error, TW_ERROR_USAGE, "the name '%.40s...' is longer than LTTng's %d bytes", name,
	               LTTNG_SYMBOL_NAME_LEN - 1);
}

static bool place_in_program(CtlEvent *event, const TwLocation *location, GError **error)
{
	if (access(location->path, R_OK) != 0)
		return tw_fail(error, TW_ERROR_NOT_FOUND, "cannot read %s: %s; give the path of a program or library",
		               location->path, g_strerror(errno));
	struct lttng_userspace_probe_location_lookup_method *method =
		location->provider ? lttng_userspace_probe_location_lookup_method_tracepoint_sdt_create()
						   : lttng_userspace_probe_location_lookup_method_function_elf_create();
	struct lttng_userspace_probe_location *place =
		location->provider
			? lttng_userspace_probe_location_tracepoint_create(location->path, location->provider,
	                                                           location->symbol, method)
			: lttng_userspace_probe_location_function_create(location->path, location->symbol, method);
	if (place && lttng_event_set_userspace_probe_location(event, place) == 0)
		return true;
	if (place)
		lttng_userspace_probe_location_destroy(place);
	else
		lttng_userspace_probe_location_lookup_method_destroy(method);
	return tw_fail(error, TW_ERROR_USAGE, "LTTng does not accept '%s' in %s as a place for a tracepoint",
	               location->symbol, location->path);
}

static bool place_event(CtlEvent *event, const TwTracingRule *rule, GError **error)
{
	g_auto(TwLocation) location = { 0 };
	if (!tw_location_parse(&location, rule->kind, rule->location, error))
		return false;
	if (location.path)
		return place_in_program(event, &location, error);
	if (!location.symbol) {
		event->attr.probe.addr = location.offset;
		return true;
	}
	event->attr.probe.offset = location.offset;
	return copy_name(event->attr.probe.symbol_name, location.symbol, error);
}

CtlEvent *ctl_event_from_rule(const TwTracingRule *rule, GError **error)
{
	g_autoptr(CtlEvent) event = lttng_event_create();
	event->type = event_types[rule->kind];
	event->loglevel_type = level_types[rule->levels];
	event->loglevel = rule->levels == TW_LEVELS_ALL ? -1 : rule->level;
	if (!copy_name(event->name, rule->pattern, error) ||
	    (tw_tracing_rule_is_dynamic(rule) && !place_event(event, rule, error)))
		return NULL;
	return g_steal_pointer(&event);
}

static void read_place_in_program(TwTracingRule *rule, const CtlEvent *event)
{
	const struct lttng_userspace_probe_location *place = lttng_event_get_userspace_probe_location(event);
	if (!place) {
		rule->location = g_strdup("");
	} else if (lttng_userspace_probe_location_get_type(place) ==
	           LTTNG_USERSPACE_PROBE_LOCATION_TYPE_TRACEPOINT) {
		rule->kind = TW_TRACEPOINT_SDT;
		rule->location = g_strjoin(":", lttng_userspace_probe_location_tracepoint_get_binary_path(place),
		                           lttng_userspace_probe_location_tracepoint_get_provider_name(place),
		                           lttng_userspace_probe_location_tracepoint_get_probe_name(place), NULL);
	} else {
		rule->location = g_strjoin(":", lttng_userspace_probe_location_function_get_binary_path(place),
		                           lttng_userspace_probe_location_function_get_function_name(place), NULL);
	}
}

static void read_place_in_kernel(TwTracingRule *rule, struct lttng_event_probe_attr *probe)
{
	const bool has_symbol = *probe->symbol_name != '\0';
	const TwLocation location = { .symbol = has_symbol ? probe->symbol_name : NULL,
		                          .offset = has_symbol ? probe->offset : probe->addr };
	rule->location = tw_location_text(&location);
}

TwTracingRule *ctl_rule_from_event(CtlEvent *event)
{
	size_t kind = 0;
	while (kind < G_N_ELEMENTS(event_types) && event_types[kind] != event->type)
		kind++;
	if (kind == G_N_ELEMENTS(event_types))
		return NULL;
	TwTracingRule *rule = tw_tracing_rule_new(TW_DOMAIN_KERNEL, (TwTracepointKind)kind, event->name);
	rule->is_enabled = event->enabled > 0;
	const char *text = NULL;
	if (lttng_event_get_filter_expression(event, &text) == 0)
		tw_tracing_rule_set_filter(rule, text);
	if (event->type == LTTNG_EVENT_USERSPACE_PROBE)
		read_place_in_program(rule, event);
	else if (tw_tracing_rule_is_dynamic(rule))
		read_place_in_kernel(rule, &event->attr.probe);
	return rule;
}
