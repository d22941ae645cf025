/* Listing what can be traced. Functions that give an int give LTTng's result. */
#include "control/lttng/private.h"

static const char *level_name(int level)
{
	static const char *const names[] = {
		"emerg",        "alert",      "crit",           "err",           "warning",
		"notice",       "info",       "debug_system",   "debug_program", "debug_process",
		"debug_module", "debug_unit", "debug_function", "debug_line",    "debug",
	};
	return (size_t)level < G_N_ELEMENTS(names) ? names[level] : NULL;
}

static const char *type_name(enum lttng_event_field_type type)
{
	static const char *const names[] = {
		[LTTNG_EVENT_FIELD_OTHER] = "other",   [LTTNG_EVENT_FIELD_INTEGER] = "integer",
		[LTTNG_EVENT_FIELD_ENUM] = "enum",     [LTTNG_EVENT_FIELD_FLOAT] = "float",
		[LTTNG_EVENT_FIELD_STRING] = "string",
	};
	return (size_t)type < G_N_ELEMENTS(names) ? names[type] : "other";
}

static int read_fields(CtlHandle *handle, GHashTable *by_name)
{
	g_autofree struct lttng_event_field *fields = NULL;
	const int count = lttng_list_tracepoint_fields(handle, &fields);
	/* They come last first. */
	for (int i = count - 1; i >= 0; i--) {
		TwTracepoint *tracepoint = g_hash_table_lookup(by_name, fields[i].event.name);
		if (tracepoint && *fields[i].field_name)
			tw_tracepoint_add_field(tracepoint, fields[i].field_name, type_name(fields[i].type));
	}
	return count;
}

/* A tracepoint is listed for each process that has it. */
static int read_tracepoints(TwDomain domain, TwTracepointKind kind, GPtrArray *into)
{
	g_autoptr(CtlHandle) handle = ctl_handle(NULL, domain, TW_BUFFERS_DEFAULT);
	g_autofree CtlEvent *events = NULL;
	const int count = kind == TW_TRACEPOINT_SYSCALL ? lttng_list_syscalls(&events)
	                                                : lttng_list_tracepoints(handle, &events);
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	for (int i = 0; i < count; i++) {
		TwTracepoint *tracepoint = g_hash_table_lookup(by_name, events[i].name);
		if (!tracepoint) {
			tracepoint = tw_tracepoint_new(domain, kind, events[i].name);
			g_hash_table_insert(by_name, tracepoint->rule->pattern, tracepoint);
			g_ptr_array_add(into, tracepoint);
		}
		if (domain == TW_DOMAIN_USER) {
			tracepoint->level = events[i].loglevel;
			tracepoint->level_name = level_name(events[i].loglevel);
			tracepoint->process_count++;
		}
	}
	return domain == TW_DOMAIN_USER && count > 0 ? read_fields(handle, by_name) : count;
}

bool ctl_list_tracepoints(G_GNUC_UNUSED TwTracerData *self, TwDomain domain, GPtrArray *into, GError **error)
{
	CTL_CALL;
	int result = read_tracepoints(domain, TW_TRACEPOINT_STATIC, into);
	if (result >= 0 && domain == TW_DOMAIN_KERNEL)
		result = read_tracepoints(domain, TW_TRACEPOINT_SYSCALL, into);
	return ctl_succeeded(result, error, "list the %s tracepoints", tw_domain_name(domain));
}
