/*
 * Reading a session's user rules from its saved configuration. To list them instead crashes some releases of
 * the daemon, such as 2.13.9, if any has an exclusion; and that cannot be known beforehand.
 */
#include <unistd.h>

#include "control/lttng/private.h"

typedef struct {
	TwSession *session;
	bool is_in_user_domain;
	char *channel;
	TwTracingRule *rule; /* The one being read; the session has it. */
} Reading;

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                          G_GNUC_UNUSED const char **names, G_GNUC_UNUSED const char **values, void *data,
                          G_GNUC_UNUSED GError **error)
{
	Reading *reading = data;
	if (!g_str_equal(element, "event"))
		return;
	reading->rule = NULL;
	if (!reading->is_in_user_domain || !reading->channel ||
	    !tw_session_find_channel(reading->session, TW_DOMAIN_USER, reading->channel))
		return;
	reading->rule = tw_tracing_rule_new(TW_DOMAIN_USER, TW_TRACEPOINT_STATIC, NULL);
	tw_tracing_rule_set_channel(reading->rule, reading->channel);
	g_ptr_array_add(reading->session->rules, reading->rule);
}

static void read_into_rule(TwTracingRule *rule, const char *element, const char *text)
{
	if (g_str_equal(element, "name")) {
		g_free(rule->pattern);
		rule->pattern = g_strdup(text);
	} else if (g_str_equal(element, "enabled")) {
		rule->is_enabled = g_str_equal(text, "true");
	} else if (g_str_equal(element, "filter")) {
		tw_tracing_rule_set_filter(rule, text);
	} else if (g_str_equal(element, "exclusion")) {
		g_ptr_array_add(rule->exclusions, g_strdup(text));
	} else if (g_str_equal(element, "loglevel")) {
		rule->level = (int)g_ascii_strtoll(text, NULL, 10);
	} else if (g_str_equal(element, "loglevel_type") && !g_str_equal(text, "ALL")) {
		rule->levels = g_str_equal(text, "RANGE") ? TW_LEVELS_UP_TO : TW_LEVELS_ONLY;
	}
}

static void read_text(GMarkupParseContext *context, const char *bytes, gsize length, void *data,
                      G_GNUC_UNUSED GError **error)
{
	Reading *reading = data;
	const GSList *stack = g_markup_parse_context_get_element_stack(context);
	if (!stack || !stack->next)
		return;
	const char *element = stack->data;
	const char *parent = stack->next->data;
	g_autofree char *text = g_strndup(bytes, length);
	if (g_str_equal(parent, "domain") && g_str_equal(element, "type")) {
		reading->is_in_user_domain = g_str_equal(text, "UST");
	} else if (g_str_equal(parent, "channel") && g_str_equal(element, "name")) {
		g_free(reading->channel);
		reading->channel = g_steal_pointer(&text);
	} else if (reading->rule && (g_str_equal(parent, "event") || g_str_equal(parent, "exclusions"))) {
		read_into_rule(reading->rule, element, text);
	}
}

static bool parse(TwSession *session, const char *path, GError **error)
{
	static const GMarkupParser parser = { .start_element = start_element, .text = read_text };
	Reading reading = { .session = session };
	g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &reading, NULL);
	g_autofree char *xml = NULL;
	const bool is_read = g_file_get_contents(path, &xml, NULL, error) &&
	                     g_markup_parse_context_parse(context, xml, -1, error) &&
	                     g_markup_parse_context_end_parse(context, error);
	g_free(reading.channel);
	return is_read;
}

static int save(const char *session, const char *folder)
{
	struct lttng_save_session_attr *request = lttng_save_session_attr_create();
	int result = lttng_save_session_attr_set_session_name(request, session);
	if (result >= 0)
		result = lttng_save_session_attr_set_output_url(request, folder);
	if (result >= 0)
		result = lttng_save_session(request);
	lttng_save_session_attr_destroy(request);
	return result;
}

int ctl_read_user_rules(TwSession *session)
{
	g_autofree char *folder = g_dir_make_tmp("tracewalk-rules-XXXXXX", NULL);
	if (!folder)
		return -LTTNG_ERR_SAVE_IO_FAIL;
	g_autofree char *path = g_strdup_printf("%s/%s.lttng", folder, session->name);
	int result = save(session->name, folder);
	if (result >= 0 && !parse(session, path, NULL))
		result = -LTTNG_ERR_SAVE_IO_FAIL;
	unlink(path);
	rmdir(folder);
	for (guint i = session->rules->len; i-- > 0;)
		if (ctl_is_spent_bridge(session->rules->pdata[i]))
			g_ptr_array_remove_index(session->rules, i);
	return result;
}
