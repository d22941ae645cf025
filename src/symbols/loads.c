/* Streams are read a chunk at a time, the one furthest behind first, and only the events that tell are
 * decoded. */
#include "symbols/loads.h"

#include "base/value.h"
#include "traceset/sweep.h"

#define START_BYTES ((size_t)4 << 20)

typedef enum {
	FACT_NONE,
	FACT_DUMP_START,
	FACT_DUMPED,
	FACT_LOADED,
	FACT_UNLOADED,
	FACT_BUILD_ID,
	FACT_DEBUG_LINK,
} FactKind;

typedef struct {
	FactKind kind;
	TwTime time;
	int64_t process;
	uint64_t base;
	uint64_t size;
	bool is_fixed;
	const char *text; /* The path, build id or debug link. */
} Fact;

typedef struct {
	int64_t id;
	GPtrArray *mappings; /* Owned, oldest first. */
	GPtrArray *live;     /* Those that have not ended. They never overlap. */
	TwMapping *last_found;
} Process;

typedef struct {
	TwTrail trail;
	TwTime reached; /* The horizon once there is no more before it. */
} Lane;

struct TwLoads {
	const TwTraceset *traceset;
	const TwTrace *trace;
	FactKind *kinds; /* By event type, from the trace's first. */
	Lane *lanes;
	TwTime horizon;
	size_t bytes_read;
	GArray *pending; /* Facts past the horizon, before which another stream may yet have some. */
	GHashTable *processes;
	GPtrArray *early; /* The mappings that the start of the trace told of. */
	GStringChunk *texts;
	TwFields *fields;
};

static FactKind kind_of(const char *name)
{
	static const struct {
		const char *name;
		FactKind kind;
	} kinds[] = {
		{ "start", FACT_DUMP_START }, { "bin_info", FACT_DUMPED },   { "dlopen", FACT_LOADED },
		{ "dlmopen", FACT_LOADED },   { "load", FACT_LOADED },       { "dlclose", FACT_UNLOADED },
		{ "unload", FACT_UNLOADED },  { "build_id", FACT_BUILD_ID }, { "debug_link", FACT_DEBUG_LINK },
	};
	if (!g_str_has_prefix(name, "lttng_ust_statedump:") && !g_str_has_prefix(name, "lttng_ust_dl:") &&
	    !g_str_has_prefix(name, "lttng_ust_lib:"))
		return FACT_NONE;
	for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
		if (g_str_equal(strchr(name, ':') + 1, kinds[i].name))
			return kinds[i].kind;
	return FACT_NONE;
}

static void free_process(gpointer data)
{
	Process *process = data;
	g_ptr_array_unref(process->live);
	g_ptr_array_unref(process->mappings);
	g_free(process);
}

TwLoads *tw_loads_new(const TwTraceset *traceset, const TwTrace *trace)
{
	g_autofree FactKind *kinds = g_new(FactKind, trace->event_type_count);
	bool tells = false;
	bool tells_unloading = false;
	for (size_t i = 0; i < trace->event_type_count; i++) {
		kinds[i] = kind_of(trace->event_types[i]->name);
		tells |= kinds[i] == FACT_DUMPED || kinds[i] == FACT_LOADED;
		tells_unloading |= g_str_equal(trace->event_types[i]->name, "lttng_ust_lib:unload");
	}
	if (!tells || trace->streams->len == 0)
		return NULL;
	/* A library that is closed stays while anything else needs it. */
	for (size_t i = 0; tells_unloading && i < trace->event_type_count; i++)
		if (g_str_equal(trace->event_types[i]->name, "lttng_ust_dl:dlclose"))
			kinds[i] = FACT_NONE;
	TwLoads *loads = g_new0(TwLoads, 1);
	loads->traceset = traceset;
	loads->trace = trace;
	loads->kinds = g_steal_pointer(&kinds);
	loads->lanes = g_new(Lane, trace->streams->len);
	for (guint i = 0; i < trace->streams->len; i++)
		loads->lanes[i] = (Lane){ tw_trail_from(tw_trace_stream(trace, i), 0), TW_TIME_MIN };
	loads->horizon = TW_TIME_MIN;
	loads->pending = g_array_new(false, false, sizeof(Fact));
	loads->processes = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_process);
	loads->early = g_ptr_array_new();
	loads->texts = g_string_chunk_new(4096);
	loads->fields = tw_fields_new();
	return loads;
}

void tw_loads_free(TwLoads *loads)
{
	if (!loads)
		return;
	for (guint i = 0; i < loads->trace->streams->len; i++)
		tw_trail_clear(&loads->lanes[i].trail);
	g_free(loads->lanes);
	g_free(loads->kinds);
	g_array_unref(loads->pending);
	g_hash_table_unref(loads->processes);
	g_ptr_array_unref(loads->early);
	g_string_chunk_free(loads->texts);
	tw_fields_free(loads->fields);
	g_free(loads);
}

static uint64_t read_number(const TwField *scope, const char *name, uint64_t otherwise)
{
	const TwField *field = scope ? tw_field_find(scope, name) : NULL;
	return field && tw_value_is_integer(tw_field_value(field)) ? tw_field_value(field)->unsigned_int
	                                                           : otherwise;
}

/* A string as it is; bytes in hexadecimal. NULL if it is missing or empty. */
static const char *read_text(TwLoads *loads, const TwField *scope, const char *name)
{
	const TwField *field = scope ? tw_field_find(scope, name) : NULL;
	if (!field)
		return NULL;
	const TwValue *value = tw_field_value(field);
	g_autoptr(GString) text = g_string_new(NULL);
	if (value->kind == TW_VALUE_STRING)
		g_string_append_len(text, value->bytes.data, (gssize)value->bytes.length);
	for (size_t i = 0; value->kind == TW_VALUE_BLOB && i < value->bytes.length; i++)
		g_string_append_printf(text, "%02x", (uint8_t)value->bytes.data[i]);
	for (const TwField *byte = tw_field_next_child(field, NULL); byte;
	     byte = tw_field_next_child(field, byte))
		g_string_append_printf(text, "%02x", (uint8_t)tw_field_value(byte)->unsigned_int);
	return text->len > 0 ? g_string_chunk_insert_const(loads->texts, text->str) : NULL;
}

static Fact read_fact(TwLoads *loads, const TwEvent *event, FactKind kind)
{
	tw_fields_decode(loads->fields, event, TW_SCOPE_COMMON_CONTEXT);
	const TwField *context = tw_fields_scope(loads->fields, TW_SCOPE_COMMON_CONTEXT);
	const TwField *payload = tw_fields_scope(loads->fields, TW_SCOPE_PAYLOAD);
	const char *text = kind == FACT_DEBUG_LINK ? "filename" : "path";
	return (Fact){
		.kind = kind,
		.time = event->record->key,
		.process = (int64_t)read_number(context, "vpid", (uint64_t)TW_ANY_PROCESS),
		.base = read_number(payload, "baddr", 0),
		.size = read_number(payload, "memsz", 0),
		.is_fixed = read_number(payload, "is_pic", 1) == 0,
		.text = read_text(loads, payload, kind == FACT_BUILD_ID ? "build_id" : text),
	};
}

static Process *obtain_process(TwLoads *loads, int64_t id)
{
	Process *process = g_hash_table_lookup(loads->processes, &id);
	if (!process) {
		process = g_new(Process, 1);
		*process = (Process){ id, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), NULL };
		g_hash_table_insert(loads->processes, &process->id, process);
	}
	return process;
}

static bool covers(const TwMapping *mapping, uint64_t address)
{
	return address - mapping->base < mapping->binary.size;
}

static bool ends(const Fact *fact, const TwMapping *mapping)
{
	/* A dump follows an exec; but if processes cannot be told apart, it may be another's. */
	if (fact->kind == FACT_DUMP_START)
		return fact->process != TW_ANY_PROCESS;
	if (fact->kind == FACT_UNLOADED)
		return fact->base == mapping->base;
	return (fact->kind == FACT_DUMPED || fact->kind == FACT_LOADED) && fact->size > 0 &&
	       (covers(mapping, fact->base) || mapping->base - fact->base < fact->size);
}

static void apply(TwLoads *loads, const Fact *fact)
{
	Process *process = obtain_process(loads, fact->process);
	for (guint i = process->live->len; i-- > 0;) {
		TwMapping *mapping = process->live->pdata[i];
		if (ends(fact, mapping)) {
			mapping->end = fact->time;
			g_ptr_array_remove_index_fast(process->live, i);
		} else if (fact->base == mapping->base && fact->kind == FACT_BUILD_ID) {
			mapping->binary.build_id = fact->text;
			mapping->was_sought = false;
		} else if (fact->base == mapping->base && fact->kind == FACT_DEBUG_LINK) {
			mapping->binary.debug_link = fact->text;
			mapping->was_sought = false;
		}
	}
	if ((fact->kind != FACT_DUMPED && fact->kind != FACT_LOADED) || !fact->text || fact->size == 0)
		return;
	TwMapping *mapping = g_new(TwMapping, 1);
	*mapping = (TwMapping){
		.binary = { loads->trace, fact->text, NULL, NULL, fact->size, fact->is_fixed ? fact->base : 0 },
		.base = fact->base,
		.begin = fact->time,
		.end = TW_TIME_MAX,
		.is_dumped = fact->kind == FACT_DUMPED,
	};
	g_ptr_array_add(process->mappings, mapping);
	g_ptr_array_add(process->live, mapping);
	if (loads->bytes_read <= START_BYTES)
		g_ptr_array_add(loads->early, mapping);
}

static int compare_facts(gconstpointer first, gconstpointer second)
{
	const TwTime a = ((const Fact *)first)->time;
	const TwTime b = ((const Fact *)second)->time;
	return (a > b) - (a < b);
}

static guint lane_furthest_behind(const TwLoads *loads)
{
	guint found = 0;
	for (guint i = 1; i < loads->trace->streams->len; i++)
		if (loads->lanes[i].reached < loads->lanes[found].reached)
			found = i;
	return found;
}

static void read_chunk(TwLoads *loads, Lane *lane, TwTime last_key)
{
	const bool is_first = lane->trail.next == 0;
	TwChunkSlice slice;
	if (!tw_trail_read(&lane->trail, NULL, last_key, &slice)) {
		lane->reached = last_key;
		return;
	}
	TwChunk *chunk = slice.chunk;
	/* More may follow at the horizon itself. */
	lane->reached = MIN(chunk->records[slice.end - 1].key, last_key - 1);
	/* Each stream's first chunk is part of the start, however many there are. */
	if (!is_first)
		loads->bytes_read += chunk->end / 8 + 1;
	const uint32_t first_type = loads->trace->event_types[0]->index;
	for (uint32_t i = slice.first; i < slice.end; i++) {
		const TwEvent event = { chunk, &chunk->records[i], NULL };
		const FactKind kind =
			event.record->type ? loads->kinds[event.record->type->index - first_type] : FACT_NONE;
		if (kind != FACT_NONE) {
			const Fact fact = read_fact(loads, &event, kind);
			g_array_append_val(loads->pending, fact);
		}
	}
}

bool tw_loads_advance(TwLoads *loads)
{
	const TwRange visible = { TW_TIME_MIN, loads->traceset->horizon };
	const TwTime last_key =
		tw_clock_range_to_own(tw_traceset_clock(loads->traceset, loads->trace), visible).end;
	if (loads->horizon >= last_key)
		return false;
	read_chunk(loads, &loads->lanes[lane_furthest_behind(loads)], last_key);
	loads->horizon = loads->lanes[lane_furthest_behind(loads)].reached;
	g_array_sort(loads->pending, compare_facts);
	guint count = 0;
	for (; count < loads->pending->len && g_array_index(loads->pending, Fact, count).time <= loads->horizon;
	     count++)
		apply(loads, &g_array_index(loads->pending, Fact, count));
	if (count > 0)
		g_array_remove_range(loads->pending, 0, count);
	return true;
}

const GPtrArray *tw_loads_read_start(TwLoads *loads)
{
	while (loads->bytes_read <= START_BYTES && tw_loads_advance(loads))
		continue;
	return loads->early;
}

TwTime tw_loads_horizon(const TwLoads *loads)
{
	return loads->horizon;
}

static TwMapping *find_in(Process *process, TwTime time, uint64_t address)
{
	TwMapping *last = process->last_found;
	if (last && covers(last, address) && last->begin <= time && time < last->end)
		return last;
	TwMapping *soon = NULL;
	for (guint i = process->mappings->len; i-- > 0;) {
		TwMapping *mapping = process->mappings->pdata[i];
		if (!covers(mapping, address) || time >= mapping->end)
			continue;
		if (mapping->begin <= time)
			return process->last_found = mapping;
		if (mapping->is_dumped && mapping->begin < tw_time_add(time, TW_DUMP_DELAY))
			soon = mapping;
	}
	return soon;
}

TwMapping *tw_loads_find(TwLoads *loads, int64_t process, TwTime time, uint64_t address)
{
	Process *found = g_hash_table_lookup(loads->processes, &process);
	if (!found)
		found = g_hash_table_lookup(loads->processes, &(int64_t){ TW_ANY_PROCESS });
	return found ? find_in(found, time, address) : NULL;
}
