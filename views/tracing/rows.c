/* From a survey to the rows that are not folded away. */
#include "views/tracing/tracing.h"

#define SYSCALLS "system calls"

static void clear_row(gpointer data)
{
	TracingRow *row = data;
	g_free(row->key);
	g_free(row->label);
}

GArray *tracing_rows_new(void)
{
	GArray *rows = g_array_new(FALSE, FALSE, sizeof(TracingRow));
	g_array_set_clear_func(rows, clear_row);
	return rows;
}

/* `row.is_open` says how it is at first. Returns a copy of the row as it was added. */
static TracingRow add(Tracing *tracing, const TracingRow *parent, TracingRow row, const char *label)
{
	row.label = g_strdup(label);
	row.key =
		parent ? g_strdup_printf("%s\n%d %d %s", parent->key, row.kind, row.domain, label) : g_strdup(label);
	row.depth = parent ? parent->depth + 1 : 0;
	row.session = parent ? parent->session : row.session;
	row.is_open = row.can_fold && row.is_open != g_hash_table_contains(tracing->flipped, row.key);
	gpointer is_on = NULL;
	if (g_hash_table_lookup_extended(tracing->toggled, row.key, NULL, &is_on))
		row.enabled = is_on ? row.members : 0;
	g_array_append_val(tracing->rows, row);
	return row;
}

static char *spell_rule(const TwTracingRule *rule)
{
	const char *filter = tw_tracing_rule_filter(rule);
	GString *text = g_string_new(tw_tracing_rule_pattern(rule));
	if (tw_tracing_rule_kind(rule) != TW_TRACEPOINT_STATIC)
		g_string_append_printf(text, " (%s)", tw_tracepoint_kind_name(tw_tracing_rule_kind(rule)));
	for (size_t i = 0; tw_tracing_rule_exclusion(rule, i); i++)
		g_string_append_printf(text, "%s%s", i == 0 ? " but " : ", ", tw_tracing_rule_exclusion(rule, i));
	if (filter)
		g_string_append_printf(text, " if %s", filter);
	return g_string_free(text, FALSE);
}

/* The tracer never forgets a rule, so those that are off are left out. */
static void add_channel(Tracing *tracing, const TracingRow *parent, const TwChannel *channel)
{
	const TwDomain domain = tw_channel_domain(channel);
	const TracingRow row =
		add(tracing, parent,
	        (TracingRow){ .kind = TRACING_CHANNEL, .domain = domain, .channel = channel, .can_fold = true },
	        tw_channel_name(channel));
	for (size_t i = 0; row.is_open && i < tw_session_rule_count(row.session); i++) {
		const TwTracingRule *rule = tw_session_rule(row.session, i);
		if (!tw_tracing_rule_is_enabled(rule) || tw_tracing_rule_domain(rule) != domain ||
		    g_strcmp0(tw_tracing_rule_channel(rule), tw_channel_name(channel)) != 0)
			continue;
		g_autofree char *label = spell_rule(rule);
		add(tracing, &row,
		    (TracingRow){ .kind = TRACING_RULE,
		                  .domain = domain,
		                  .channel = channel,
		                  .rule = rule,
		                  .members = 1,
		                  .enabled = 1 },
		    label);
	}
}

/* "shop:*", "sched_*" or SYSCALLS; NULL if it stands alone. */
static char *group_of(const TwTracepoint *tracepoint)
{
	const char *name = tw_tracepoint_name(tracepoint);
	const char *end = strchr(name, tw_tracepoint_domain(tracepoint) == TW_DOMAIN_USER ? ':' : '_');
	if (tw_tracepoint_kind(tracepoint) == TW_TRACEPOINT_SYSCALL)
		return g_strdup(SYSCALLS);
	if (tw_tracepoint_kind(tracepoint) != TW_TRACEPOINT_STATIC || !end)
		return NULL;
	return g_strdup_printf("%.*s*", (int)(end - name) + 1, name);
}

static void add_tracepoint(Tracing *tracing, const TracingRow *parent, const TwTracepoint *tracepoint)
{
	const TracingRow row = { .kind = TRACING_TRACEPOINT,
		                     .domain = tw_tracepoint_domain(tracepoint),
		                     .tracepoint = tracepoint,
		                     .members = 1,
		                     .enabled = tw_tracepoint_is_enabled(tracepoint) };
	add(tracing, parent, row, tw_tracepoint_name(tracepoint));
}

static bool is_programs_own(const TwTracepoint *tracepoint)
{
	return tw_tracepoint_domain(tracepoint) == TW_DOMAIN_USER &&
	       !g_str_has_prefix(tw_tracepoint_name(tracepoint), "lttng_ust_");
}

/* Adds the group that begins at `first`, and returns how many tracepoints it has. */
static size_t add_group(Tracing *tracing, const TracingRow *parent, const TwTracingList *list, size_t first)
{
	const TwTracepoint *leader = tw_tracing_list_tracepoint(list, first);
	g_autofree char *name = group_of(leader);
	if (!name) {
		add_tracepoint(tracing, parent, leader);
		return 1;
	}
	TracingRow row = {
		.kind = TRACING_GROUP, .domain = tw_tracepoint_domain(leader), .tracepoint = leader, .can_fold = true
	};
	row.is_open = is_programs_own(leader);
	for (const TwTracepoint *next; (next = tw_tracing_list_tracepoint(list, first + row.members));
	     row.members++) {
		g_autofree char *group = group_of(next);
		if (g_strcmp0(group, name) != 0)
			break;
		row.enabled += tw_tracepoint_is_enabled(next);
	}
	row = add(tracing, parent, row, name);
	for (size_t i = 0; row.is_open && i < row.members; i++)
		add_tracepoint(tracing, &row, tw_tracing_list_tracepoint(list, first + i));
	return row.members;
}

static void add_groups(Tracing *tracing, const TracingRow *parent, const TwTracingList *list, bool are_own)
{
	for (size_t i = 0; list && i < tw_tracing_list_count(list);)
		i += is_programs_own(tw_tracing_list_tracepoint(list, i)) == are_own
		         ? add_group(tracing, parent, list, i)
		         : 1;
}

static void add_session(Tracing *tracing, const TwSession *session)
{
	const char *name = tw_session_name(session);
	const TracingRow row = add(
		tracing, NULL, (TracingRow){ .kind = TRACING_SESSION, .session = session, .can_fold = true }, name);
	if (!row.is_open)
		return;
	for (size_t i = 0; i < tw_session_channel_count(session); i++)
		add_channel(tracing, &row, tw_session_channel(session, i));
	for (size_t domain = 0; domain < DOMAIN_COUNT; domain++) {
		const TwTracingList *list = g_hash_table_lookup(tracing->survey->tracepoints[domain], name);
		/* A small pane is to show what the user came for. */
		add_groups(tracing, &row, list, true);
		add_groups(tracing, &row, list, false);
		if (list && tw_tracing_list_count(list) == 0 && domain == TW_DOMAIN_USER)
			add(tracing, &row, (TracingRow){ .kind = TRACING_NOTE }, "no traced program is running");
	}
}

/* The row with that key, or else its nearest ancestor; -1 if there is none. */
static int find(const GArray *rows, const char *key)
{
	int found = -1;
	for (guint i = 0; key && i < rows->len; i++) {
		const char *own = g_array_index(rows, TracingRow, i).key;
		if (g_str_equal(key, own))
			return (int)i;
		if (g_str_has_prefix(key, own) && key[strlen(own)] == '\n')
			found = (int)i;
	}
	return found;
}

void tracing_rows_build(Tracing *tracing)
{
	const TracingRow *current = tracing_current(tracing);
	g_autofree char *key = g_strdup(current ? current->key : NULL);
	const TwTracingList *sessions = tracing->survey->sessions;
	g_array_set_size(tracing->rows, 0);
	for (size_t i = 0; sessions && i < tw_tracing_list_count(sessions); i++)
		add_session(tracing, tw_tracing_list_session(sessions, i));
	const int sought = find(tracing->rows, tracing->sought);
	const int index = sought >= 0 ? sought : find(tracing->rows, key);
	if (sought >= 0)
		g_clear_pointer(&tracing->sought, g_free);
	if (index >= 0)
		tracing->scroller.current = index;
	scroller_fit(&tracing->scroller, (int)tracing->rows->len, tracing_page(tracing));
}

const TracingRow *tracing_current(const Tracing *tracing)
{
	const guint index = (guint)tracing->scroller.current;
	return index < tracing->rows->len ? &g_array_index(tracing->rows, TracingRow, index) : NULL;
}

/* Sessions are folded at first, and theirs are the keys without a newline. */
GStrv tracing_open_sessions(const Tracing *tracing)
{
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	g_autofree const char **keys = (const char **)g_hash_table_get_keys_as_array(tracing->flipped, NULL);
	for (const char **key = keys; *key; key++)
		if (!strchr(*key, '\n'))
			g_strv_builder_add(names, *key);
	return g_strv_builder_end(names);
}

void tracing_fold(Tracing *tracing, const TracingRow *row)
{
	if (!g_hash_table_remove(tracing->flipped, row->key))
		g_hash_table_add(tracing->flipped, g_strdup(row->key));
	if (row->kind == TRACING_SESSION && !row->is_open)
		tracing_send(tracing, errand_new(ERRAND_LOOK, NULL));
	tracing_rows_build(tracing);
}

TwTracingRule *tracing_row_rule(const TracingRow *row)
{
	if (row->kind == TRACING_TRACEPOINT)
		return tw_tracepoint_rule(row->tracepoint);
	if (row->kind == TRACING_GROUP) {
		const TwTracepointKind kind = tw_tracepoint_kind(row->tracepoint);
		return tw_tracing_rule_new(row->domain, kind, kind == TW_TRACEPOINT_SYSCALL ? "*" : row->label);
	}
	if (row->kind != TRACING_RULE)
		return NULL;
	TwTracingRule *rule =
		tw_tracing_rule_new(row->domain, tw_tracing_rule_kind(row->rule), tw_tracing_rule_pattern(row->rule));
	tw_tracing_rule_set_channel(rule, tw_channel_name(row->channel));
	return rule;
}
