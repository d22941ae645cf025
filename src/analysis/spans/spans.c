/* Saying which spans are wanted, and listing their kinds. */
#include "analysis/spans/spans.h"

#include <string.h>

#include "analysis/spans/discover.h"
#include "base/text.h"

/* So many kinds are named in a message. */
#define MOST_LISTED 40

/* The kinds with fixed names, and what a trace needs to have them. */
static const struct {
	const char *kind;
	const char *events;
} recipes[] = {
	{ "syscall", "lttng enable-event --kernel --syscall --all, and --kernel sched_switch" },
	{ "wakeup", "lttng enable-event --kernel sched_switch,sched_wakeup,sched_wakeup_new" },
	{ "irq", "lttng enable-event --kernel 'irq_handler_*'" },
	{ "softirq", "lttng enable-event --kernel 'irq_softirq_*'" },
	{ "function", "gcc -finstrument-functions, LD_PRELOAD=liblttng-ust-cyg-profile.so and "
	              "lttng enable-event --userspace 'lttng_ust_cyg_profile*'" },
};

/* How far the longest span stands out; 0 with none. */
static double anomaly(const TwSpanKind *kind)
{
	return (double)kind->tally.summary.maximum / (double)MAX(kind->tally.summary.median, 1);
}

static int most_telling_first(gconstpointer first, gconstpointer second)
{
	const TwSpanKind *a = *(const TwSpanKind *const *)first;
	const TwSpanKind *b = *(const TwSpanKind *const *)second;
	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	if (anomaly(a) != anomaly(b))
		return anomaly(a) > anomaly(b) ? -1 : 1;
	return strcmp(a->name, b->name);
}

TwSpans *tw_spans_new(const TwTraceset *traceset)
{
	TwSpans *spans = g_new(TwSpans, 1);
	*spans = (TwSpans){
		.traceset = traceset,
		.kinds = tw_span_kind_array_new(),
		.range = { TW_TIME_MIN, TW_TIME_MAX },
		.limit = TW_SPANS_DEFAULT_LIMIT,
	};
	tw_discover_known_kinds(traceset, spans->kinds);
	tw_discover_pairs(traceset, spans->kinds);
	g_ptr_array_sort(spans->kinds, most_telling_first);
	return spans;
}

void tw_spans_free(TwSpans *spans)
{
	if (!spans)
		return;
	g_ptr_array_unref(spans->kinds);
	g_clear_pointer(&spans->filter, tw_picker_free);
	g_clear_pointer(&spans->states, tw_states_free);
	g_free(spans);
}

static TwQuerySetting setting_of(TwSpans *spans)
{
	if (!spans->states)
		spans->states = tw_states_new();
	return (TwQuerySetting){ .traceset = spans->traceset, .states = spans->states };
}

static TwQuery *compile(TwSpans *spans, const char *filter, GError **error)
{
	const TwQuerySetting setting = setting_of(spans);
	TwQuery *query = tw_query_new_in(&setting, filter, NULL, error);
	spans->needs_states |= query && tw_query_needs_states(query);
	return query;
}

static bool compile_key(TwSpans *spans, TwSpanKind *kind, const char *key, GError **error)
{
	const TwQuerySetting setting = setting_of(spans);
	kind->key = tw_value_reader_new(&setting, key, TW_OWNERS_EXACT, NULL, error);
	spans->needs_states |= kind->key && tw_value_reader_needs_states(kind->key);
	return kind->key != NULL;
}

/* Gives the kind an edge for each type that `matcher` may match. Fails if that can pair no event. */
static bool add_matching_edges(const TwSpans *spans, TwSpanKind *kind, TwMatcher *matcher, TwEdgeRole role,
                               GError **error)
{
	bool has_key = !kind->key;
	for (size_t i = 0; i < tw_traceset_event_type_count(spans->traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(spans->traceset, i);
		if (!tw_trace_has_clock(type->trace) || !tw_matcher_may_match(matcher, type))
			continue;
		tw_span_kind_add_edge(kind, type, role)->matcher = matcher;
		has_key = has_key || tw_value_reader_applies(kind->key, type);
	}
	if (!tw_span_kind_has_role(kind, role))
		return tw_fail(error, TW_ERROR_USAGE, "no event with a time can match it");
	return has_key || tw_fail(error, TW_ERROR_USAGE, "none of its events has the key");
}

static bool blame_side(TwEdgeRole role, GError **error)
{
	g_prefix_error(error, "the filter that %s a span: ", role == TW_EDGE_BEGIN ? "begins" : "ends");
	return false;
}

static bool add_side(TwSpans *spans, TwSpanKind *kind, const TwQuery *query, TwEdgeRole role, GError **error)
{
	TwMatcher **matcher = role == TW_EDGE_BEGIN ? &kind->begins : &kind->ends;
	*matcher = tw_matcher_new(query);
	return add_matching_edges(spans, kind, *matcher, role, error) || blame_side(role, error);
}

bool tw_spans_add_pair(TwSpans *spans, const char *name, const char *begin, const char *end, const char *key,
                       GError **error)
{
	g_autoptr(TwQuery) begins = compile(spans, begin, error);
	if (!begins)
		return blame_side(TW_EDGE_BEGIN, error);
	g_autoptr(TwQuery) ends = compile(spans, end, error);
	if (!ends)
		return blame_side(TW_EDGE_END, error);
	return tw_spans_add_query_pair(spans, name, begins, ends, key, error);
}

bool tw_spans_add_query_pair(TwSpans *spans, const char *name, const TwQuery *begin, const TwQuery *end,
                             const char *key, GError **error)
{
	g_autoptr(TwSpanKind) kind =
		tw_span_kind_new(spans->traceset, name, key ? TW_PAIR_KEY : TW_PAIR_THREAD, TW_RANK_ADDED);
	if (key && !compile_key(spans, kind, key, error)) {
		g_prefix_error(error, "the key of a span: ");
		return false;
	}
	if (!add_side(spans, kind, begin, TW_EDGE_BEGIN, error) ||
	    !add_side(spans, kind, end, TW_EDGE_END, error))
		return false;
	kind->description = g_strdup_printf("%s to %s, %s%s", tw_query_text(begin), tw_query_text(end),
	                                    key ? "by " : "nested", key ? key : "");
	g_ptr_array_remove(spans->kinds, tw_span_kind_find(spans->kinds, name));
	g_ptr_array_insert(spans->kinds, 0, g_steal_pointer(&kind));
	return true;
}

const char *tw_spans_advice(void)
{
	return "record system calls and the scheduler (lttng enable-event --kernel --syscall --all, and --kernel "
		   "'sched_*'), or tracepoints named NAME_begin and NAME_end";
}

static void append_kinds(GString *message, const GPtrArray *kinds)
{
	for (guint i = 0; i < MIN(kinds->len, MOST_LISTED); i++)
		g_string_append_printf(message, "%s%s", i ? ", " : "; the kinds here are ",
		                       tw_span_kind_name(kinds->pdata[i]));
	if (kinds->len > MOST_LISTED)
		g_string_append_printf(message, " and %u more", kinds->len - MOST_LISTED);
}

/* A kind whose name is a slip away, or that `name` is the last part or an event of; or NULL. */
static const char *likely_kind(const GPtrArray *kinds, const char *name)
{
	g_autofree const char **names = g_new0(const char *, kinds->len + 1);
	for (guint i = 0; i < kinds->len; i++) {
		names[i] = tw_span_kind_name(kinds->pdata[i]);
		const char *colon = strrchr(names[i], ':');
		if (g_str_has_prefix(name, names[i]) || (colon && strcmp(colon + 1, name) == 0))
			return names[i];
	}
	return tw_nearest_name(name, names);
}

static bool fail_to_select(const TwSpans *spans, const char *name, GError **error)
{
	const char *events = NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++)
		events = strcmp(recipes[i].kind, name) == 0 ? recipes[i].events : events;
	const char *likely = likely_kind(spans->kinds, name);
	g_autoptr(GString) message = g_string_new(NULL);
	if (events)
		g_string_printf(message, " (record them with %s)", events);
	else if (likely)
		g_string_printf(message, " (did you mean \"%s\"?)", likely);
	else if (spans->kinds->len == 0)
		g_string_printf(message, ", nor of any other: %s", tw_spans_advice());
	append_kinds(message, spans->kinds);
	return tw_fail(error, TW_ERROR_USAGE, "no spans of the kind \"%s\"%s", name, message->str);
}

bool tw_spans_select(TwSpans *spans, const char *name, GError **error)
{
	const TwSpanKind *chosen = tw_span_kind_find(spans->kinds, name);
	if (!chosen)
		return fail_to_select(spans, name, error);
	for (guint i = spans->kinds->len; i-- > 0;) {
		if (spans->kinds->pdata[i] != chosen)
			g_ptr_array_remove_index(spans->kinds, i);
	}
	spans->has_selection = true;
	return true;
}

void tw_spans_set_range(TwSpans *spans, TwRange range)
{
	spans->range = range;
}

bool tw_spans_set_filter(TwSpans *spans, const char *filter, GError **error)
{
	g_autoptr(TwQuery) query = compile(spans, filter, error);
	if (query)
		tw_spans_set_query(spans, query);
	return query != NULL;
}

void tw_spans_set_query(TwSpans *spans, const TwQuery *query)
{
	tw_picker_free(spans->filter);
	spans->filter = tw_picker_new(query);
}

void tw_spans_set_limit(TwSpans *spans, size_t limit)
{
	spans->limit = limit;
}

void tw_spans_arrange(TwSpans *spans)
{
	for (guint i = spans->kinds->len; !spans->has_selection && i-- > 0;) {
		const TwSpanKind *kind = spans->kinds->pdata[i];
		const TwSpanSummary *summary = &kind->tally.summary;
		if (kind->rank != TW_RANK_ADDED &&
		    summary->count + summary->unmatched_begins + summary->unmatched_ends == 0)
			g_ptr_array_remove_index(spans->kinds, i);
	}
	g_ptr_array_sort(spans->kinds, most_telling_first);
}

size_t tw_spans_kind_count(const TwSpans *spans)
{
	return spans->kinds->len;
}

const TwSpanKind *tw_spans_kind(const TwSpans *spans, size_t index)
{
	return index < spans->kinds->len ? spans->kinds->pdata[index] : NULL;
}
