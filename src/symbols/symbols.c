/* What is known of a traceset's symbols is kept with it, under one lock, for all its readers. */
#include "symbols/symbols.h"

#include <glib/gstdio.h>
#include <inttypes.h>

#include "base/job.h"
#include "base/value.h"
#include "symbols/loads.h"
#include "trace/trace.h"
#include "traceset/traceset.h"

typedef struct {
	GMutex lock;
	GPtrArray *given;  /* Of TwSymbolTable. */
	GPtrArray *paths;  /* Of those. */
	GPtrArray *loads;  /* Of TwLoads or NULL, by trace. */
	GHashTable *found; /* From a binary's description to its TwSymbolTable, or to NULL if there is none. */
} Symbols;

typedef struct {
	bool is_bound;
	TwAccessor *accessor; /* NULL if events of the type do not say. */
} ProcessField;

struct TwSymbolReader {
	const TwTraceset *traceset;
	TwSymbolsEffort effort;
	/* NULL until the first question. */
	Symbols *symbols;
	ProcessField *processes; /* By event type. */
};

typedef struct {
	TwJob job;
	Symbols *symbols;
	const TwTraceset *traceset;
	guint first_trace;
	guint trace;
	bool is_last_round;
} Survey;

static void free_symbols(gpointer data)
{
	Symbols *symbols = data;
	g_ptr_array_unref(symbols->given);
	g_ptr_array_unref(symbols->paths);
	g_ptr_array_unref(symbols->loads);
	g_hash_table_unref(symbols->found);
	g_mutex_clear(&symbols->lock);
	g_free(symbols);
}

static Symbols *symbols_of(const TwTraceset *traceset)
{
	static GMutex lock;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	const GQuark key = g_quark_from_static_string("tw-symbols");
	Symbols *symbols = g_dataset_id_get_data(traceset, key);
	if (symbols)
		return symbols;
	symbols = g_new0(Symbols, 1);
	g_mutex_init(&symbols->lock);
	symbols->given = g_ptr_array_new_with_free_func((GDestroyNotify)tw_symbol_table_free);
	symbols->paths = g_ptr_array_new_null_terminated(1, g_free, true);
	symbols->loads = g_ptr_array_new_with_free_func((GDestroyNotify)tw_loads_free);
	symbols->found =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tw_symbol_table_free);
	for (guint i = 0; i < traceset->traces->len; i++)
		g_ptr_array_add(symbols->loads, tw_loads_new(traceset, tw_traceset_trace(traceset, i)));
	g_dataset_id_set_data_full(traceset, key, symbols, free_symbols);
	return symbols;
}

/* A file from another build is not used, which would otherwise go unexplained. */
static void remark_on_other_build(const TwTraceset *traceset, const TwSymbolTable *table, const char *path)
{
	const GPtrArray *all = symbols_of(traceset)->loads;
	const TwBinary *namesake = NULL;
	for (guint i = 0; table->build_id && i < all->len; i++) {
		const GPtrArray *early = all->pdata[i] ? tw_loads_read_start(all->pdata[i]) : NULL;
		for (guint m = 0; early && m < early->len; m++) {
			const TwBinary *binary = &((const TwMapping *)early->pdata[m])->binary;
			if (g_strcmp0(binary->build_id, table->build_id) == 0)
				return;
			if (binary->build_id && tw_binary_is_named_like(binary, table))
				namesake = binary;
		}
	}
	if (namesake)
		g_ptr_array_add(traceset->notices,
		                tw_notice_new(TW_NOTICE_REMARK, path, TW_NO_OFFSET,
		                              "not used for %s, which was traced with build id %s, not %s",
		                              namesake->path, namesake->build_id, table->build_id));
}

bool tw_traceset_add_symbols(TwTraceset *traceset, const char *path, GError **error)
{
	TwSymbolTable *table = tw_symbol_table_read(path, error);
	if (!table)
		return false;
	Symbols *symbols = symbols_of(traceset);
	g_ptr_array_add(symbols->given, table);
	g_ptr_array_add(symbols->paths, g_strdup(path));
	remark_on_other_build(traceset, table, path);
	return true;
}

const char *const *tw_symbols_files(const TwTraceset *traceset)
{
	return (const char *const *)symbols_of(traceset)->paths->pdata;
}

static char *describe(const TwBinary *binary)
{
	return g_strdup_printf("%" PRIu32 " %" PRIx64 " %" PRIx64 " %s %s/%s", binary->trace->index,
	                       binary->fixed_base, binary->size, binary->build_id ? binary->build_id : "",
	                       binary->debug_link ? binary->debug_link : "", binary->path);
}

static void describe_files(GString *text, const TwBinary *binary)
{
	g_auto(GStrv) files = tw_binary_find_files(binary);
	GStatBuf status;
	for (GStrv path = files; *path; path++)
		if (g_stat(*path, &status) == 0)
			g_string_append_printf(text, "%s %jd %jd.%ld\n", binary->path, (intmax_t)status.st_size,
			                       (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

char *tw_symbols_fingerprint(const TwTraceset *traceset)
{
	Symbols *symbols = symbols_of(traceset);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&symbols->lock);
	g_autoptr(GString) text = g_string_new(TW_HAVE_LIBDW ? "elf\n" : "");
	for (guint i = 0; i < symbols->given->len; i++) {
		const TwSymbolTable *table = symbols->given->pdata[i];
		g_string_append_printf(text, "%s %" PRIx64 " %s\n", table->file_name, table->digest,
		                       table->build_id ? table->build_id : "");
	}
	for (guint i = 0; i < symbols->loads->len; i++) {
		const GPtrArray *early =
			symbols->loads->pdata[i] ? tw_loads_read_start(symbols->loads->pdata[i]) : NULL;
		g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		for (guint m = 0; early && m < early->len; m++) {
			const TwMapping *mapping = early->pdata[m];
			if (g_hash_table_add(seen, describe(&mapping->binary)))
				describe_files(text, &mapping->binary);
		}
	}
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

static bool advance_survey(TwJob *job)
{
	Survey *survey = (Survey *)job;
	const GPtrArray *all = survey->symbols->loads;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&survey->symbols->lock);
	if (!all->pdata[survey->trace] || !tw_loads_advance(all->pdata[survey->trace]))
		survey->trace++;
	job->progress = (double)survey->trace / (all->len + 1);
	if (survey->trace < all->len || survey->is_last_round)
		return survey->trace < all->len;
	survey->trace = survey->first_trace;
	survey->is_last_round = !tw_traceset_is_live(survey->traceset);
	return survey->is_last_round || tw_job_rest(job);
}

/* Most traces that tell what is loaded have nothing to look up in it, and are not worth a pass. */
static bool has_code_addresses(const TwTrace *trace)
{
	for (size_t i = 0; i < trace->event_type_count; i++) {
		const TwEventType *type = trace->event_types[i];
		const TwFieldType *context = type->scopes[TW_SCOPE_COMMON_CONTEXT];
		if (g_str_has_prefix(type->name, "lttng_ust_cyg_profile") ||
		    (context && tw_field_type_find(context, "ip")))
			return true;
	}
	return false;
}

TwJob *tw_symbols_survey(const TwTraceset *traceset)
{
	static const TwJobOps ops = { advance_survey, tw_job_free_plain };
	Symbols *symbols = symbols_of(traceset);
	for (guint i = 0; i < symbols->loads->len; i++) {
		if (!symbols->loads->pdata[i] || !has_code_addresses(tw_traceset_trace(traceset, i)))
			continue;
		Survey *survey = g_new(Survey, 1);
		*survey = (Survey){ .job = { .ops = &ops },
			                .symbols = symbols,
			                .traceset = traceset,
			                .first_trace = i,
			                .trace = i,
			                .is_last_round = !tw_traceset_is_live(traceset) };
		return &survey->job;
	}
	return NULL;
}

TwSymbolReader *tw_symbol_reader_new(const TwTraceset *traceset, TwSymbolsEffort effort)
{
	TwSymbolReader *reader = g_new(TwSymbolReader, 1);
	*reader = (TwSymbolReader){ .traceset = traceset, .effort = effort };
	return reader;
}

void tw_symbol_reader_free(TwSymbolReader *reader)
{
	if (!reader)
		return;
	for (guint i = 0; reader->processes && i < reader->traceset->event_types->len; i++)
		g_clear_pointer(&reader->processes[i].accessor, tw_accessor_free);
	g_free(reader->processes);
	g_free(reader);
}

static int64_t process_of(TwSymbolReader *reader, const TwEvent *event)
{
	const TwEventType *type = tw_event_type(event);
	if (!type)
		return TW_ANY_PROCESS;
	ProcessField *field = &reader->processes[type->index];
	if (!field->is_bound)
		*field = (ProcessField){ true, tw_accessor_new(type, TW_SCOPE_COMMON_CONTEXT, "vpid") };
	const TwValue value = field->accessor ? tw_accessor_read(field->accessor, event) : (TwValue){ 0 };
	return tw_value_is_integer(&value) ? value.signed_int : TW_ANY_PROCESS;
}

static TwSymbolTable *table_for(Symbols *symbols, const TwBinary *binary)
{
	TwSymbolTable *table = tw_binary_choose_table(binary, symbols->given);
	if (table)
		return table;
	g_autofree char *description = describe(binary);
	if (!g_hash_table_contains(symbols->found, description))
		g_hash_table_insert(symbols->found, g_strdup(description), tw_binary_read_table(binary));
	return g_hash_table_lookup(symbols->found, description);
}

/* With the lock held, which it lets go between chunks so that a quick reader is not kept waiting. */
static TwMapping *find_mapping(TwSymbolReader *reader, const TwEvent *event, uint64_t address)
{
	TwLoads *loads = reader->symbols->loads->pdata[tw_event_trace(event)->index];
	if (!loads)
		return NULL;
	const TwTime time = event->record->key;
	tw_loads_read_start(loads);
	while (reader->effort == TW_SYMBOLS_EXACT &&
	       tw_loads_horizon(loads) <= tw_time_add(time, TW_DUMP_DELAY) && tw_loads_advance(loads)) {
		g_mutex_unlock(&reader->symbols->lock);
		g_thread_yield();
		g_mutex_lock(&reader->symbols->lock);
	}
	return tw_loads_find(loads, process_of(reader, event), time, address);
}

/* For an address that is where its file says: the nearest symbol of all. */
static bool find_unmoved(const GPtrArray *tables, uint64_t address, TwSymbol *symbol)
{
	bool is_found = false;
	for (guint i = 0; i < tables->len; i++) {
		TwSymbol other;
		if (tw_symbol_table_find(tables->pdata[i], address, &other) &&
		    (!is_found || other.offset < symbol->offset)) {
			*symbol = other;
			is_found = true;
		}
	}
	return is_found;
}

static bool find_locked(TwSymbolReader *reader, const TwEvent *event, uint64_t address, TwSymbol *symbol)
{
	TwMapping *mapping = find_mapping(reader, event, address);
	if (!mapping)
		return find_unmoved(reader->symbols->given, address, symbol);
	if (!mapping->was_sought)
		mapping->table = table_for(reader->symbols, &mapping->binary);
	mapping->was_sought = true;
	TwSymbolTable *table = mapping->table;
	return table &&
	       tw_symbol_table_find(
			   table, mapping->binary.fixed_base ? address : address - mapping->base + table->base, symbol);
}

bool tw_symbol_reader_find(TwSymbolReader *reader, const TwEvent *event, uint64_t address, TwSymbol *symbol)
{
	if (!reader->symbols) {
		reader->symbols = symbols_of(reader->traceset);
		reader->processes = g_new0(ProcessField, reader->traceset->event_types->len);
	}
	g_mutex_lock(&reader->symbols->lock);
	const bool is_found = find_locked(reader, event, address, symbol);
	g_mutex_unlock(&reader->symbols->lock);
	if (is_found)
		return true;
	uint64_t start = 0;
	const TwTrace *trace = tw_event_trace(event);
	const char *name = trace->ops->find_symbol ? trace->ops->find_symbol(trace, address, &start) : NULL;
	if (name)
		*symbol = (TwSymbol){ name, address - start };
	return name != NULL;
}
