/* Lists, and the tracepoints and probes that are only found in them. */
#include "control/model.h"

TwTracepoint *tw_tracepoint_new(TwDomain domain, TwTracepointKind kind, const char *name)
{
	TwTracepoint *tracepoint = g_new0(TwTracepoint, 1);
	tracepoint->rule = tw_tracing_rule_new(domain, kind, name);
	tracepoint->rule->is_enabled = false;
	tracepoint->level = TW_LEVEL_UNKNOWN;
	tracepoint->field_names = g_ptr_array_new_with_free_func(g_free);
	tracepoint->field_types = g_ptr_array_new();
	return tracepoint;
}

static void free_tracepoint(void *item)
{
	TwTracepoint *tracepoint = item;
	tw_tracing_rule_free(tracepoint->rule);
	g_ptr_array_unref(tracepoint->field_names);
	g_ptr_array_unref(tracepoint->field_types);
	g_free(tracepoint);
}

void tw_tracepoint_add_field(TwTracepoint *tracepoint, const char *name, const char *static_type)
{
	if (g_ptr_array_find_with_equal_func(tracepoint->field_names, name, g_str_equal, NULL))
		return;
	g_ptr_array_add(tracepoint->field_names, g_strdup(name));
	g_ptr_array_add(tracepoint->field_types, (void *)static_type);
}

const char *tw_tracepoint_name(const TwTracepoint *tracepoint)
{
	return tracepoint->rule->pattern;
}

TwDomain tw_tracepoint_domain(const TwTracepoint *tracepoint)
{
	return tracepoint->rule->domain;
}

TwTracepointKind tw_tracepoint_kind(const TwTracepoint *tracepoint)
{
	return tracepoint->rule->kind;
}

bool tw_tracepoint_is_enabled(const TwTracepoint *tracepoint)
{
	return tracepoint->rule->is_enabled;
}

const char *tw_tracepoint_level(const TwTracepoint *tracepoint)
{
	return tracepoint->level_name;
}

size_t tw_tracepoint_process_count(const TwTracepoint *tracepoint)
{
	return tracepoint->process_count;
}

const char *tw_tracepoint_field_name(const TwTracepoint *tracepoint, size_t index)
{
	return tw_array_item(tracepoint->field_names, index);
}

const char *tw_tracepoint_field_type(const TwTracepoint *tracepoint, size_t index)
{
	return tw_array_item(tracepoint->field_types, index);
}

TwTracingRule *tw_tracepoint_rule(const TwTracepoint *tracepoint)
{
	return tw_tracing_rule_copy(tracepoint->rule);
}

const char *tw_probe_name(const TwProbe *probe)
{
	return probe->name;
}

const char *tw_probe_summary(const TwProbe *probe)
{
	return probe->summary;
}

TwTracingList *tw_tracing_list_new(TwListType type)
{
	static const GDestroyNotify free_item[] = {
		[TW_LIST_OF_SESSIONS] = (GDestroyNotify)tw_session_free,
		[TW_LIST_OF_TRACEPOINTS] = free_tracepoint,
		[TW_LIST_OF_PROBES] = NULL,
	};
	TwTracingList *list = g_new(TwTracingList, 1);
	*list = (TwTracingList){ type, g_ptr_array_new_with_free_func(free_item[type]) };
	return list;
}

void tw_tracing_list_free(TwTracingList *list)
{
	if (!list)
		return;
	g_ptr_array_unref(list->items);
	g_free(list);
}

size_t tw_tracing_list_count(const TwTracingList *list)
{
	return list->items->len;
}

const TwSession *tw_tracing_list_session(const TwTracingList *list, size_t index)
{
	return list->type == TW_LIST_OF_SESSIONS ? tw_array_item(list->items, index) : NULL;
}

const TwTracepoint *tw_tracing_list_tracepoint(const TwTracingList *list, size_t index)
{
	return list->type == TW_LIST_OF_TRACEPOINTS ? tw_array_item(list->items, index) : NULL;
}

const TwProbe *tw_tracing_list_probe(const TwTracingList *list, size_t index)
{
	return list->type == TW_LIST_OF_PROBES ? tw_array_item(list->items, index) : NULL;
}
