/* Finding pairs among the names of event types, and the ids that match a begin with its end. */
#include "provider/generic/pairs.h"

#include <string.h>

#include "trace/recorded.h"

/* Of events that are called just "begin" and "end". */
#define BARE_STEM "span"

typedef enum {
	FAMILY_BEGIN,
	FAMILY_ENTRY,
} Family;

typedef struct {
	const char *text;
	bool begins;
	Family family;
} Word;

static const Word words[] = {
	{ "begin", true, FAMILY_BEGIN },  { "start", true, FAMILY_BEGIN },
	{ "end", false, FAMILY_BEGIN },   { "stop", false, FAMILY_BEGIN },
	{ "entry", true, FAMILY_ENTRY },  { "enter", true, FAMILY_ENTRY },
	{ "exit", false, FAMILY_ENTRY },  { "exit_to_scheduler", false, FAMILY_ENTRY },
	{ "leave", false, FAMILY_ENTRY },
};

/* Parts of the stems of what the kernel runs in an interrupt. */
static const char *const interrupt_stems[] = { "timer_expire", "tasklet", "receive_skb",
	                                           "napi_gro",     "if_rx",   "netif_rx" };

/* Fields that look like ids, but tell where an event happened and not what it belongs to. */
static const char *const false_ids[] = { "perf_id",       "thread_id",   "threadid",     "process_id",
	                                     "processid",     "cpu_id",      "core_id",      "lcore_id",
	                                     "clrinstanceid", "appdomainid", "loadcontextid" };

/* The length of `name` without a version such as .NET's _V2. */
static size_t unversioned_length(const char *name)
{
	const char *version = g_strrstr(name, "_V");
	const bool has_version = version && version[2] && !version[2 + strspn(version + 2, "0123456789")];
	return has_version ? (size_t)(version - name) : strlen(name);
}

static bool is_separator(char character)
{
	return character == '_' || character == ':' || character == '.' || character == '-';
}

/* The word that is `name`, or ends it after a separator or with a capital; `stem_length` is what comes
 * before. */
static const Word *last_word(const char *name, size_t *stem_length)
{
	const size_t length = unversioned_length(name);
	for (const Word *word = words; word < words + G_N_ELEMENTS(words); word++) {
		const size_t word_length = strlen(word->text);
		if (length < word_length)
			continue;
		const char *last = name + length - word_length;
		if (g_ascii_strncasecmp(last, word->text, word_length) != 0)
			continue;
		*stem_length = 0;
		if (last == name)
			return word;
		*stem_length = last - name - is_separator(last[-1]);
		if (*stem_length > 0 &&
		    (is_separator(last[-1]) || (g_ascii_isupper(*last) && g_ascii_islower(last[1]))))
			return word;
	}
	return NULL;
}

static bool runs_in_interrupts(const TwPair *pair)
{
	for (size_t i = 0;
	     tw_trace_is_kernel(tw_pair_edge(pair, 0)->type->trace) && i < G_N_ELEMENTS(interrupt_stems); i++) {
		if (strstr(pair->stem, interrupt_stems[i]))
			return true;
	}
	return strcmp(pair->stem, "isr") == 0;
}

static const char *last_word_of_stem(const char *stem)
{
	const char *word = stem + strlen(stem);
	while (word > stem && !is_separator(word[-1]))
		word--;
	return word;
}

/* How surely the field tells one span of `stem` from another; 0 if it is no id. */
static int id_merit(const TwFieldType *field, const char *stem)
{
	if (field->kind != TW_FIELD_STRING && (field->kind != TW_FIELD_INTEGER || field->label_count > 0))
		return 0;
	for (size_t i = 0; i < G_N_ELEMENTS(false_ids); i++) {
		if (g_ascii_strcasecmp(field->name, false_ids[i]) == 0)
			return 0;
	}
	const char *thing = last_word_of_stem(stem);
	const bool is_of_thing = *thing && g_ascii_strncasecmp(field->name, thing, strlen(thing)) == 0;
	if (g_ascii_strcasecmp(field->name, "id") == 0)
		return 4;
	if (g_str_has_suffix(field->name, "_id") || g_str_has_suffix(field->name, "Id") ||
	    g_str_has_suffix(field->name, "ID") || g_str_has_suffix(field->name, "uuid") ||
	    g_str_has_suffix(field->name, "cookie"))
		return is_of_thing ? 3 : 2;
	/* Such as the address `callback` of ros2:callback. */
	return is_of_thing && !field->name[strlen(thing)] && field->kind == TW_FIELD_INTEGER;
}

static bool is_shared(const TwPair *pair, const TwFieldType *field)
{
	for (guint i = 0; i < pair->edges->len; i++) {
		const TwFieldType *payload = tw_pair_edge(pair, i)->type->scopes[TW_SCOPE_PAYLOAD];
		const TwFieldType *namesake = payload ? tw_field_type_find(payload, field->name) : NULL;
		if (!namesake || namesake->kind != field->kind)
			return false;
	}
	return true;
}

/* The name of the best id that all the pair's events have, or NULL. */
static const char *shared_id(const TwPair *pair)
{
	const TwFieldType *payload = tw_pair_edge(pair, 0)->type->scopes[TW_SCOPE_PAYLOAD];
	const char *best = NULL;
	int best_merit = 0;
	for (size_t i = 0; payload && i < payload->child_count; i++) {
		const int merit = id_merit(payload->children[i], pair->stem);
		if (merit > best_merit && is_shared(pair, payload->children[i])) {
			best = payload->children[i]->name;
			best_merit = merit;
		}
	}
	return best;
}

static bool has_partner(const TwPair *pair, const TwPairEdge *edge)
{
	for (guint i = 0; i < pair->edges->len; i++) {
		if (tw_pair_edge(pair, i)->family == edge->family && tw_pair_edge(pair, i)->begins != edge->begins)
			return true;
	}
	return false;
}

/* False if no edge has a partner. */
static bool settle(TwPair *pair)
{
	for (guint i = pair->edges->len; i-- > 0;) {
		if (!has_partner(pair, tw_pair_edge(pair, i)))
			g_array_remove_index(pair->edges, i);
	}
	if (pair->edges->len == 0)
		return false;
	pair->runs_in_interrupts = runs_in_interrupts(pair);
	pair->id = pair->runs_in_interrupts ? NULL : shared_id(pair);
	pair->is_tracers_own = g_str_has_prefix(pair->stem, "lttng_statedump") ||
	                       g_str_has_prefix(pair->stem, "lttng_ust_statedump");
	return true;
}

static void free_pair(gpointer data)
{
	TwPair *pair = data;
	g_array_unref(pair->edges);
	g_free(pair->stem);
	g_free(pair);
}

GPtrArray *tw_pairs_suggested(const TwTraceset *traceset, const bool *is_left_out)
{
	GPtrArray *pairs = g_ptr_array_new_with_free_func(free_pair);
	g_autoptr(GHashTable) by_stem = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		size_t stem_length = 0;
		const Word *word = is_left_out[i] ? NULL : last_word(type->name, &stem_length);
		if (!word)
			continue;
		g_autofree char *stem = stem_length > 0 ? g_strndup(type->name, stem_length) : g_strdup(BARE_STEM);
		TwPair *pair = g_hash_table_lookup(by_stem, stem);
		if (!pair) {
			pair = g_new(TwPair, 1);
			*pair = (TwPair){ .stem = g_steal_pointer(&stem),
				              .edges = g_array_new(false, false, sizeof(TwPairEdge)) };
			g_ptr_array_add(pairs, pair);
			g_hash_table_insert(by_stem, pair->stem, pair);
		}
		const TwPairEdge edge = { type, word->begins, word->family };
		g_array_append_val(pair->edges, edge);
	}
	for (guint i = pairs->len; i-- > 0;) {
		if (!settle(pairs->pdata[i]))
			g_ptr_array_remove_index(pairs, i);
	}
	return pairs;
}
