/* Pairs that names suggest: a stem, such as shop:request, with a word that begins and a word that ends. */
#include <string.h>

#include "analysis/spans/discover.h"

/* Only words of one family pair, so that x_start is not ended by x_exit. */
typedef enum {
	FAMILY_BEGIN,
	FAMILY_ENTRY,
} Family;

typedef struct {
	const char *text;
	TwEdgeRole role;
	Family family;
} Word;

static const Word words[] = {
	{ "begin", TW_EDGE_BEGIN, FAMILY_BEGIN }, { "start", TW_EDGE_BEGIN, FAMILY_BEGIN },
	{ "end", TW_EDGE_END, FAMILY_BEGIN },     { "stop", TW_EDGE_END, FAMILY_BEGIN },
	{ "entry", TW_EDGE_BEGIN, FAMILY_ENTRY }, { "enter", TW_EDGE_BEGIN, FAMILY_ENTRY },
	{ "exit", TW_EDGE_END, FAMILY_ENTRY },    { "exit_to_scheduler", TW_EDGE_END, FAMILY_ENTRY },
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

/* The word that ends `name`, after a separator or with a capital; `stem_length` is what comes before. */
static const Word *last_word(const char *name, size_t *stem_length)
{
	const size_t length = unversioned_length(name);
	for (const Word *word = words; word < words + G_N_ELEMENTS(words); word++) {
		const size_t word_length = strlen(word->text);
		if (length <= word_length)
			continue;
		const char *last = name + length - word_length;
		if (g_ascii_strncasecmp(last, word->text, word_length) != 0)
			continue;
		*stem_length = last - name - is_separator(last[-1]);
		if (*stem_length > 0 &&
		    (is_separator(last[-1]) || (g_ascii_isupper(*last) && g_ascii_islower(last[1]))))
			return word;
	}
	return NULL;
}

static bool is_kernel(const TwTrace *trace)
{
	return g_strcmp0(tw_trace_env_string(trace, "domain"), "kernel") == 0;
}

static bool runs_in_interrupts(const TwSpanKind *kind)
{
	for (size_t i = 0; kind->rank == TW_RANK_KERNEL && i < G_N_ELEMENTS(interrupt_stems); i++) {
		if (strstr(kind->name, interrupt_stems[i]))
			return true;
	}
	return strcmp(kind->name, "isr") == 0;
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

static bool is_shared(const TwSpanKind *kind, const TwFieldType *field)
{
	for (guint i = 0; i < kind->edges->len; i++) {
		const TwFieldType *payload = ((const TwEdge *)kind->edges->pdata[i])->type->scopes[TW_SCOPE_PAYLOAD];
		const TwFieldType *namesake = payload ? tw_field_type_find(payload, field->name) : NULL;
		if (!namesake || namesake->kind != field->kind)
			return false;
	}
	return true;
}

/* The name of the best id that all the kind's events have, or NULL. */
static const char *shared_id(const TwSpanKind *kind)
{
	const TwFieldType *payload = ((const TwEdge *)kind->edges->pdata[0])->type->scopes[TW_SCOPE_PAYLOAD];
	const char *best = NULL;
	int best_merit = 0;
	for (size_t i = 0; payload && i < payload->child_count; i++) {
		const int merit = id_merit(payload->children[i], kind->name);
		if (merit > best_merit && is_shared(kind, payload->children[i])) {
			best = payload->children[i]->name;
			best_merit = merit;
		}
	}
	return best;
}

/* The first edge of that family and role, or NULL. */
static const TwEdge *find_edge(const TwSpanKind *kind, uint64_t family, TwEdgeRole role)
{
	for (guint i = 0; i < kind->edges->len; i++) {
		const TwEdge *edge = kind->edges->pdata[i];
		if (edge->label == family && edge->role == role)
			return edge;
	}
	return NULL;
}

static void drop_lone_edges(TwSpanKind *kind)
{
	for (guint i = kind->edges->len; i-- > 0;) {
		const TwEdge *edge = kind->edges->pdata[i];
		if (!find_edge(kind, edge->label, edge->role == TW_EDGE_BEGIN ? TW_EDGE_END : TW_EDGE_BEGIN))
			g_ptr_array_remove_index(kind->edges, i);
	}
}

static void settle(TwSpanKind *kind, const GPtrArray *others)
{
	const char *id = runs_in_interrupts(kind) ? NULL : shared_id(kind);
	const char *manner = "nested";
	if (runs_in_interrupts(kind)) {
		kind->pairing = TW_PAIR_CPU;
		manner = "CPU";
	} else if (id) {
		kind->pairing = TW_PAIR_ID;
		manner = id;
		for (guint i = 0; i < kind->edges->len; i++) {
			TwEdge *edge = kind->edges->pdata[i];
			edge->id = tw_span_bind(edge->type, id, NULL);
		}
	}
	const uint64_t family = ((const TwEdge *)kind->edges->pdata[0])->label;
	const char *begin = find_edge(kind, family, TW_EDGE_BEGIN)->type->name;
	kind->description =
		g_strdup_printf("%s to %s, %s%s", begin, find_edge(kind, family, TW_EDGE_END)->type->name,
	                    kind->pairing == TW_PAIR_THREAD ? "" : "by ", manner);
	if (tw_span_kind_find(others, kind->name)) {
		g_free(kind->name);
		kind->name = g_strdup(begin);
	}
}

static TwRank rank_of(const TwEventType *type)
{
	if (g_str_has_prefix(type->name, "lttng_statedump") ||
	    g_str_has_prefix(type->name, "lttng_ust_statedump"))
		return TW_RANK_TRACER;
	return is_kernel(type->trace) ? TW_RANK_KERNEL : TW_RANK_APPLICATION;
}

static bool *types_in_use(const TwTraceset *traceset, const GPtrArray *kinds)
{
	bool *in_use = g_new0(bool, tw_traceset_event_type_count(traceset));
	for (guint k = 0; k < kinds->len; k++) {
		const GPtrArray *edges = ((const TwSpanKind *)kinds->pdata[k])->edges;
		for (guint i = 0; i < edges->len; i++)
			in_use[((const TwEdge *)edges->pdata[i])->type->index] = true;
	}
	return in_use;
}

void tw_discover_pairs(const TwTraceset *traceset, GPtrArray *kinds)
{
	g_autofree bool *in_use = types_in_use(traceset, kinds);
	g_autoptr(GPtrArray) found = g_ptr_array_new();
	g_autoptr(GHashTable) by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		size_t stem_length = 0;
		const Word *word = last_word(type->name, &stem_length);
		if (!word || in_use[i] || !tw_trace_has_clock(type->trace))
			continue;
		g_autofree char *stem = g_strndup(type->name, stem_length);
		TwSpanKind *kind = g_hash_table_lookup(by_stem, stem);
		if (!kind) {
			kind = tw_span_kind_new(traceset, stem, TW_PAIR_THREAD, rank_of(type));
			g_ptr_array_add(found, kind);
			g_hash_table_insert(by_stem, g_steal_pointer(&stem), kind);
		}
		tw_span_kind_add_edge(kind, type, word->role)->label = word->family;
	}
	for (guint i = 0; i < found->len; i++) {
		g_autoptr(TwSpanKind) kind = found->pdata[i];
		drop_lone_edges(kind);
		if (kind->edges->len == 0)
			continue;
		settle(kind, kinds);
		g_ptr_array_add(kinds, g_steal_pointer(&kind));
	}
}
