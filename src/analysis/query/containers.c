#include "analysis/query/containers.h"

#include "analysis/query/switches.h"
#include "base/job.h"
#include "trace/fields.h"
#include "traceset/sweep.h"

enum {
	QUICK_CHUNKS = 4
};

/* An event type that gives a thread's id in a namespace. */
typedef struct {
	const char *name;
	const char *tid;
	const char *vtid; /* A number, or a list from the outermost namespace to the innermost. */
	const char *pid_namespace;
	bool is_birth;
} Recipe;

static const Recipe recipes[] = {
	{ "sched_process_fork", "child_tid", "vtids", "child_ns_inum", true },
	{ "lttng_statedump_process_pid_ns", "tid", "vtid", "ns_inum", false },
	{ "lttng_statedump_process_state", "tid", "vtid", "ns_inum", false },
};

typedef struct {
	const TwTrace *trace;
	const char *host;
	TwTime born; /* On the trace's own clock. */
	int64_t pid_namespace;
	int64_t tid;
} Mapping;

struct TwContainers {
	const TwTraceset *traceset;
	const Recipe **recipes; /* By event type. */
	GPtrArray *streams;     /* Those of the traces that have such types. */

	GMutex reading; /* Guards these two. */
	TwSweep sweep;
	TwFields *fields;

	GMutex lock;         /* Guards the table, and is never held while reading. */
	GHashTable *by_vtid; /* Of GArray of Mapping. */
	atomic_bool has_any;
	_Atomic TwTime known_until; /* The events up to and at this time have been read. */
};

static const Recipe *find_recipe(const TwEventType *type)
{
	const TwFieldType *payload = type->scopes[TW_SCOPE_PAYLOAD];
	for (size_t i = 0; payload && i < G_N_ELEMENTS(recipes); i++) {
		if (strcmp(type->name, recipes[i].name) == 0 && tw_field_type_find(payload, recipes[i].vtid))
			return &recipes[i];
	}
	return NULL;
}

static bool has_vtid_context(const TwTraceset *traceset)
{
	for (guint i = 0; i < traceset->event_types->len; i++) {
		const TwEventType *type = traceset->event_types->pdata[i];
		for (TwScope scope = TW_SCOPE_COMMON_CONTEXT; scope < TW_SCOPE_PAYLOAD; scope++) {
			if (type->scopes[scope] && tw_field_type_find(type->scopes[scope], "vtid"))
				return true;
		}
	}
	return false;
}

static void add_trace(TwContainers *containers, const TwTrace *trace)
{
	bool has_mappings = false;
	for (size_t i = 0; i < trace->event_type_count; i++) {
		const Recipe *recipe = find_recipe(trace->event_types[i]);
		containers->recipes[trace->event_types[i]->index] = recipe;
		has_mappings |= recipe != NULL;
	}
	if (has_mappings)
		g_ptr_array_extend(containers->streams, trace->streams, NULL, NULL);
}

static TwContainers *containers_new(const TwTraceset *traceset)
{
	TwContainers *containers = g_new0(TwContainers, 1);
	containers->traceset = traceset;
	containers->recipes = g_new0(const Recipe *, traceset->event_types->len);
	containers->streams = g_ptr_array_new();
	containers->fields = tw_fields_new();
	containers->by_vtid = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
	g_mutex_init(&containers->reading);
	g_mutex_init(&containers->lock);
	const bool is_needed = has_vtid_context(traceset);
	for (guint i = 0; is_needed && i < traceset->traces->len; i++)
		add_trace(containers, traceset->traces->pdata[i]);
	tw_sweep_init(&containers->sweep, traceset, containers->streams);
	containers->known_until = TW_TIME_MIN;
	return containers;
}

static void free_containers(gpointer data)
{
	TwContainers *containers = data;
	tw_sweep_clear(&containers->sweep);
	tw_fields_free(containers->fields);
	g_hash_table_unref(containers->by_vtid);
	g_ptr_array_unref(containers->streams);
	g_free(containers->recipes);
	g_mutex_clear(&containers->reading);
	g_mutex_clear(&containers->lock);
	g_free(containers);
}

TwContainers *tw_containers_of(const TwTraceset *traceset)
{
	static GMutex lock;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	TwContainers *containers = g_dataset_get_data(traceset, "containers");
	if (!containers) {
		containers = containers_new(traceset);
		g_dataset_set_data_full(traceset, "containers", containers, free_containers);
	}
	return containers->streams->len > 0 ? containers : NULL;
}

/* A dump may tell of a thread after its events, so all that there is must have been read. */
static bool is_known(const TwContainers *containers, TwTime time)
{
	const TwTime known_until = containers->known_until;
	if (known_until == containers->traceset->horizon)
		return true;
	return known_until >= time && tw_traceset_is_live(containers->traceset);
}

bool tw_containers_are_absent(const TwContainers *containers, TwTime time)
{
	return is_known(containers, time) && !containers->has_any;
}

/* Of a list, its last element. */
static int64_t member_id(const TwField *payload, const char *name)
{
	const TwField *member = payload ? tw_field_find(payload, name) : NULL;
	const TwField *field = member;
	for (const TwField *child = NULL; member && (child = tw_field_next_child(member, child));)
		field = child;
	const bool is_id = field && tw_value_is_integer(&field->value) && field->value.unsigned_int < UINT32_MAX;
	return is_id ? (int64_t)field->value.unsigned_int : TW_NO_ID;
}

static void learn(TwContainers *containers, const Recipe *recipe, const TwEvent *event)
{
	tw_fields_decode(containers->fields, event, TW_SCOPE_PAYLOAD);
	const TwField *payload = tw_fields_scope(containers->fields, TW_SCOPE_PAYLOAD);
	const int64_t tid = member_id(payload, recipe->tid);
	const int64_t vtid = member_id(payload, recipe->vtid);
	if (tid <= 0 || vtid <= 0 || vtid == tid)
		return;
	const Mapping mapping = {
		.trace = tw_event_trace(event),
		.host = tw_host_of(tw_event_trace(event)),
		.born = recipe->is_birth ? event->record->key : TW_TIME_MIN,
		.pid_namespace = member_id(payload, recipe->pid_namespace),
		.tid = tid,
	};
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&containers->lock);
	GArray *mappings = g_hash_table_lookup(containers->by_vtid, GUINT_TO_POINTER(vtid));
	if (!mappings) {
		mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
		g_hash_table_insert(containers->by_vtid, GUINT_TO_POINTER(vtid), mappings);
	}
	g_array_append_val(mappings, mapping);
	containers->has_any = true;
}

/* `reading` is held. False if nothing was left for now. */
static bool read_a_chunk(TwContainers *containers)
{
	TwSweep *sweep = &containers->sweep;
	if (!tw_sweep_is_in_round(sweep))
		tw_sweep_begin_round(sweep, containers->traceset->horizon);
	TwChunkSlice slice;
	if (containers->known_until == TW_TIME_MAX || !tw_sweep_read(sweep, NULL, &slice)) {
		containers->known_until = sweep->until;
		return false;
	}
	for (uint32_t i = slice.first; i < slice.end; i++) {
		const TwRecord *record = &slice.chunk->records[i];
		if (record->type && containers->recipes[record->type->index])
			learn(containers, containers->recipes[record->type->index],
			      &(TwEvent){ slice.chunk, record, NULL });
	}
	return true;
}

/* False if it would have had to wait for another reader, and may not. */
static bool read_on(TwContainers *containers, TwOwnersEffort effort)
{
	if (effort == TW_OWNERS_EXACT)
		g_mutex_lock(&containers->reading);
	else if (!g_mutex_trylock(&containers->reading))
		return false;
	read_a_chunk(containers);
	g_mutex_unlock(&containers->reading);
	return true;
}

/* True if the thread on the CPU has that vtid. Otherwise it gives the namespace's latest thread that has. */
static bool look_up(TwContainers *containers, const TwThreadAlias *alias, int64_t *tid)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&containers->lock);
	const GArray *mappings = g_hash_table_lookup(containers->by_vtid, GUINT_TO_POINTER(alias->vtid));
	TwTime latest = TW_TIME_MIN;
	*tid = alias->vtid;
	for (guint i = 0; mappings && i < mappings->len; i++) {
		const Mapping *mapping = &g_array_index(mappings, Mapping, i);
		const bool can_compare = mapping->pid_namespace != TW_NO_ID && alias->pid_namespace != TW_NO_ID;
		if (mapping->host != alias->host || (can_compare && mapping->pid_namespace != alias->pid_namespace))
			continue;
		if (mapping->tid == alias->running) {
			*tid = mapping->tid;
			return true;
		}
		const TwTime born =
			tw_clock_from_own(tw_traceset_clock(containers->traceset, mapping->trace), mapping->born);
		if (can_compare && born >= latest && born <= alias->time) {
			latest = born;
			*tid = mapping->tid;
		}
	}
	return false;
}

bool tw_containers_translate(TwContainers *containers, const TwThreadAlias *alias, TwOwnersEffort effort,
                             int64_t *tid)
{
	*tid = alias->vtid;
	if (alias->running == alias->vtid || (alias->running <= 0 && alias->pid_namespace == TW_NO_ID))
		return true;
	for (size_t chunks = 0;; chunks++) {
		const bool was_complete = is_known(containers, alias->time);
		if (look_up(containers, alias, tid) || was_complete)
			return true;
		if ((effort == TW_OWNERS_QUICK && chunks == QUICK_CHUNKS) || !read_on(containers, effort))
			return false;
	}
}

typedef struct {
	TwJob job;
	TwContainers *containers;
} Filling;

static bool fill(TwJob *job)
{
	TwContainers *containers = ((Filling *)job)->containers;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&containers->reading);
	if (!read_a_chunk(containers))
		return containers->known_until != TW_TIME_MAX && tw_job_rest(job);
	job->progress = (double)containers->sweep.current / containers->streams->len;
	return true;
}

TwJob *tw_containers_job(TwContainers *containers)
{
	static const TwJobOps ops = { fill, tw_job_free_plain };
	Filling *filling = g_new0(Filling, 1);
	filling->job.ops = &ops;
	filling->containers = containers;
	return &filling->job;
}
