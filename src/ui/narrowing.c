/* What narrows the list: the filter, hidden types and hidden traces, and the one query that they come to. */
#include "ui/internal.h"

#include <string.h>

#include "base/value.h"
#include "filter/spell.h"
#include "traceset/successor.h"
#include "ui/saved_list.h"
#include "workspace/identity.h"

#define FILTER_SETTING "filter"
#define HIDDEN_SETTING "hidden-types"
#define HIDDEN_TRACES_SETTING "hidden-traces"

struct Narrowing {
	char *text;
	TwQuery *filter;           /* NULL if the text is blank. */
	GHashTable *hidden;        /* A set of names. */
	GHashTable *hidden_traces; /* A set of const TwTrace. */
	uint64_t hidden_traces_version;
	char *expression; /* Of them all; NULL until it is asked for. */
	Sieve sieve;      /* Of them all. */
	bool is_stale;    /* The sieve has yet to catch up. */
};

Narrowing *narrowing_new(void)
{
	Narrowing *narrowing = g_new0(Narrowing, 1);
	narrowing->text = g_strdup("");
	narrowing->hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	narrowing->hidden_traces = g_hash_table_new(NULL, NULL);
	return narrowing;
}

void narrowing_release(Narrowing *narrowing)
{
	sieve_clear(&narrowing->sieve);
	g_clear_pointer(&narrowing->filter, tw_query_unref);
}

void narrowing_free(Narrowing *narrowing)
{
	narrowing_release(narrowing);
	g_hash_table_unref(narrowing->hidden);
	g_hash_table_unref(narrowing->hidden_traces);
	g_free(narrowing->expression);
	g_free(narrowing->text);
	g_free(narrowing);
}

Sieve *narrowing_sieve(const Browser *browser)
{
	return &browser->narrowing->sieve;
}

static void note_change(Narrowing *narrowing)
{
	narrowing->is_stale = true;
	g_clear_pointer(&narrowing->expression, g_free);
}

static TwQuery *without_hidden(const Browser *browser)
{
	const Narrowing *narrowing = browser->narrowing;
	const TwTraceset *traceset = browser_traceset(browser);
	g_autoptr(GPtrArray) types = g_ptr_array_new();
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		if (browser_hides_type(browser, tw_event_type_name(type)) ||
		    browser_hides_trace(browser, tw_event_type_trace(type)))
			g_ptr_array_add(types, (gpointer)type);
	}
	if (types->len == 0)
		return narrowing->filter ? tw_query_ref(narrowing->filter) : NULL;
	g_autoptr(TwQuery) filter = narrowing->filter
	                                ? tw_query_ref(narrowing->filter)
	                                : tw_workspace_query(browser->workspace, NULL, NULL, NULL, NULL);
	return tw_query_without(filter, (const TwEventType *const *)types->pdata, types->len);
}

TwQuery *browser_narrowing_query(const Browser *browser)
{
	TwQuery *query = without_hidden(browser);
	return query ? query : tw_workspace_query(browser->workspace, NULL, NULL, NULL, NULL);
}

const TwQuery *browser_filter(const Browser *browser)
{
	return browser->narrowing->filter;
}

void narrowing_apply(Browser *browser)
{
	Narrowing *narrowing = browser->narrowing;
	if (!narrowing->is_stale)
		return;
	narrowing->is_stale = false;
	sieve_clear(&narrowing->sieve);
	narrowing->sieve.query = without_hidden(browser);
	list_restart(browser);
	search_rebind(browser);
}

TwQuery *narrowing_parse(Browser *browser, const char *text, bool is_new, GError **error)
{
	TwTextPart fault = { 0 };
	/* With no cursor, a time means what it would on the command line, and the same again after reopening. */
	TwQuery *query = tw_workspace_query(browser->workspace, text, NULL, &fault, error);
	g_autofree char *warning = query ? tw_query_warning(query) : NULL;
	if (!query)
		browser_blame(browser, fault);
	if (warning && is_new)
		browser_say(browser, MESSAGE_WARNING, "%s", warning);
	return query;
}

const char *browser_filter_text(const Browser *browser)
{
	return browser->narrowing->text;
}

static bool set_filter(Browser *browser, const char *text, bool is_new, GError **error)
{
	Narrowing *narrowing = browser->narrowing;
	g_autofree char *trimmed = g_strstrip(g_strdup(text));
	TwQuery *filter = *trimmed ? narrowing_parse(browser, trimmed, is_new, error) : NULL;
	if (*trimmed && !filter)
		return false;
	g_clear_pointer(&narrowing->filter, tw_query_unref);
	g_free(narrowing->text);
	narrowing->filter = filter;
	narrowing->text = g_steal_pointer(&trimmed);
	note_change(narrowing);
	narrowing_apply(browser);
	return true;
}

bool browser_set_filter(Browser *browser, const char *text, GError **error)
{
	return set_filter(browser, text, true, error);
}

bool browser_hides_type(const Browser *browser, const char *name)
{
	return g_hash_table_contains(browser->narrowing->hidden, name);
}

size_t browser_hidden_type_count(const Browser *browser)
{
	return g_hash_table_size(browser->narrowing->hidden);
}

void browser_hide_type(Browser *browser, const char *name, bool hide)
{
	GHashTable *hidden = browser->narrowing->hidden;
	if (hide ? g_hash_table_add(hidden, g_strdup(name)) : g_hash_table_remove(hidden, name))
		note_change(browser->narrowing);
}

void browser_show_all_types(Browser *browser)
{
	if (browser_hidden_type_count(browser) > 0)
		note_change(browser->narrowing);
	g_hash_table_remove_all(browser->narrowing->hidden);
}

bool browser_hides_trace(const Browser *browser, const TwTrace *trace)
{
	return g_hash_table_contains(browser->narrowing->hidden_traces, trace);
}

size_t browser_hidden_trace_count(const Browser *browser)
{
	return g_hash_table_size(browser->narrowing->hidden_traces);
}

void browser_hide_trace(Browser *browser, const TwTrace *trace, bool hide)
{
	Narrowing *narrowing = browser->narrowing;
	if (hide ? g_hash_table_add(narrowing->hidden_traces, (gpointer)trace)
	         : g_hash_table_remove(narrowing->hidden_traces, trace)) {
		narrowing->hidden_traces_version++;
		note_change(narrowing);
	}
}

uint64_t browser_hidden_traces_version(const Browser *browser)
{
	return browser->narrowing->hidden_traces_version;
}

static GPtrArray *list_hidden_traces(const Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	GPtrArray *traces = g_ptr_array_new();
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (browser_hides_trace(browser, tw_traceset_trace(traceset, i)))
			g_ptr_array_add(traces, (gpointer)tw_traceset_trace(traceset, i));
	}
	return traces;
}

/* `expression`, less the hidden traces. */
static char *spell_without_hidden_traces(const Browser *browser, const char *expression)
{
	g_autoptr(GPtrArray) traces = list_hidden_traces(browser);
	if (traces->len == 0)
		return g_strdup(expression);
	g_autofree char *hidden = traces_spell_filter(traces);
	g_autofree char *shown = g_strconcat("not ", hidden, NULL);
	return tw_spell_both(expression, shown);
}

/* The distinct names that are hidden, or those that are not, in the traceset's order. They are borrowed. */
static GPtrArray *list_names(const Browser *browser, bool hidden)
{
	const TwTraceset *traceset = browser_traceset(browser);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *names = g_ptr_array_new();
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const char *name = tw_event_type_name(tw_traceset_event_type(traceset, i));
		if (browser_hides_type(browser, name) == hidden && g_hash_table_add(seen, (gpointer)name))
			g_ptr_array_add(names, (gpointer)name);
	}
	return names;
}

/* Names the hidden types or the others, whichever are fewer. NULL if none is hidden. */
static char *spell_shown_types(const Browser *browser)
{
	g_autoptr(GPtrArray) hidden = list_names(browser, true);
	g_autoptr(GPtrArray) shown = list_names(browser, false);
	if (hidden->len == 0)
		return NULL;
	const bool excludes = shown->len == 0 || hidden->len < shown->len;
	const GPtrArray *names = excludes ? hidden : shown;
	GString *text = g_string_new(excludes ? "not name in (" : "name in (");
	for (guint i = 0; i < names->len; i++) {
		const TwValue name = tw_value_string(names->pdata[i]);
		g_autofree char *literal = tw_spell_value(&name, NULL);
		g_string_append_printf(text, "%s%s", literal, i + 1 < names->len ? ", " : ")");
	}
	return g_string_free(text, FALSE);
}

const char *browser_narrowing(const Browser *browser)
{
	Narrowing *narrowing = browser->narrowing;
	if (!narrowing->expression) {
		g_autofree char *types = spell_shown_types(browser);
		g_autofree char *both = types ? tw_spell_both(narrowing->text, types) : g_strdup(narrowing->text);
		narrowing->expression = spell_without_hidden_traces(browser, both);
	}
	return narrowing->expression;
}

void narrowing_save(const Browser *browser, TwPosition *position)
{
	const char *text = browser_filter_text(browser);
	g_autoptr(GPtrArray) hidden = list_names(browser, true);
	tw_position_set_setting(position, FILTER_SETTING, *text ? text : NULL);
	position_set_list(position, HIDDEN_SETTING, hidden);
	g_autoptr(GPtrArray) traces = list_hidden_traces(browser);
	g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < traces->len; i++)
		g_ptr_array_add(identities, tw_trace_identity(traces->pdata[i]));
	position_set_list(position, HIDDEN_TRACES_SETTING, identities);
}

static void set_or_drop_filter(Browser *browser, const char *text, bool is_new)
{
	g_autoptr(GError) error = NULL;
	if (set_filter(browser, text, is_new, &error))
		return;
	browser_say(browser, MESSAGE_WARNING, "Dropped the filter %s: %s", text, error->message);
	browser_set_filter(browser, "", NULL);
}

void narrowing_rebind(Browser *browser)
{
	set_or_drop_filter(browser, browser_filter_text(browser), false);
}

void narrowing_carry(Narrowing *narrowing, const TwTraceset *traceset)
{
	guint count = 0;
	g_autofree gpointer *hidden = g_hash_table_get_keys_as_array(narrowing->hidden_traces, &count);
	g_hash_table_remove_all(narrowing->hidden_traces);
	for (guint i = 0; i < count; i++) {
		const TwTrace *trace = tw_traceset_counterpart(traceset, hidden[i]);
		if (trace)
			g_hash_table_add(narrowing->hidden_traces, (gpointer)trace);
	}
	narrowing->hidden_traces_version += count > 0;
}

static void restore_hidden_types(Browser *browser, const TwPosition *position)
{
	g_auto(GStrv) saved = position_list(position, HIDDEN_SETTING);
	g_autoptr(GPtrArray) names = list_names(browser, false);
	for (guint i = 0; i < names->len; i++)
		browser_hide_type(browser, names->pdata[i],
		                  g_strv_contains((const char *const *)saved, names->pdata[i]));
	const size_t count = browser_hidden_type_count(browser);
	if (count > 0)
		browser_say(browser, MESSAGE_INFO, "Hidden again: %zu event type%s; :show-all-types undoes that",
		            count, count == 1 ? "" : "s");
}

static void restore_hidden_traces(Browser *browser, const TwPosition *position)
{
	g_auto(GStrv) identities = position_list(position, HIDDEN_TRACES_SETTING);
	g_autoptr(GPtrArray) found = g_ptr_array_new();
	for (GStrv identity = identities; *identity; identity++) {
		const TwTrace *trace = tw_identity_find(browser_traceset(browser), *identity, found);
		if (!trace)
			continue;
		g_ptr_array_add(found, (gpointer)trace);
		browser_hide_trace(browser, trace, true);
		browser_say(browser, MESSAGE_INFO, "Hidden again: %s; :hide-trace %s shows it", tw_trace_name(trace),
		            browser_trace_label(browser, trace));
	}
}

void narrowing_restore(Browser *browser, const TwPosition *position)
{
	const char *saved = tw_position_setting(position, FILTER_SETTING);
	restore_hidden_types(browser, position);
	restore_hidden_traces(browser, position);
	set_or_drop_filter(browser, saved ? saved : "", true);
	if (*browser_filter_text(browser))
		browser_say(browser, MESSAGE_INFO, "Filter restored: %s; :filter alone clears it", saved);
}
