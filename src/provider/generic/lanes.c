/* Finding the fields that tell an event's thread, and keeping a lane for each thread, CPU and stream. */
#include "provider/generic/lanes.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/value.h"
#include "provider/provider.h"
#include "trace/accessor.h"
#include "trace/trace.h"
#include "traceset/traceset.h"

/* So that names cannot fill the memory. */
#define MOST_NAMES 100000
#define LONGEST_NAME 64

static const char *const thread_contexts[] = { "tid", "vtid", "thread_id", "pthread_id", NULL };
/* In a payload, `tid` is more often the thread that the event is about. These are perf's and OTF2's. */
static const char *const thread_payloads[] = { "perf_tid", "locationID", NULL };
static const char *const name_contexts[] = { "procname", "thread_name", "comm", NULL };
static const char *const name_of_packet[] = { "thread_name", "name", NULL };

/* A field of a packet is read once to a chunk. */
typedef struct {
	TwAccessor *accessor; /* NULL if there is no such field. */
	bool is_of_packet;
} Source;

typedef struct {
	bool is_bound;
	Source thread;
	Source name;
} Sources;

/* What was found for a stream's last event, which most often serves for the next. */
typedef struct {
	Lane *place;
	uint32_t cpu;
	Lane *thread;
	uint64_t tid;
} Recent;

struct Lanes {
	TwStates *states;
	GHashTable *by_folder;
	const TwKey **hosts; /* By trace; NULL until needed. */
	Sources *sources;    /* By event type. */
	size_t type_count;
	Recent *recent;      /* By stream. */
	GHashTable **by_tid; /* By trace; NULL until needed. */
	size_t trace_count;
	size_t thread_count;
	size_t name_count;
};

static void free_lane(gpointer data)
{
	Lane *lane = data;
	g_clear_pointer(&lane->depth_keys, g_ptr_array_unref);
	g_free(lane);
}

Lanes *lanes_new(TwStates *states, const TwTraceset *traceset)
{
	Lanes *lanes = g_new0(Lanes, 1);
	lanes->states = states;
	lanes->by_folder = g_hash_table_new_full(NULL, NULL, NULL, free_lane);
	lanes->trace_count = tw_traceset_trace_count(traceset);
	lanes->hosts = g_new0(const TwKey *, lanes->trace_count);
	lanes->by_tid = g_new0(GHashTable *, lanes->trace_count);
	lanes->type_count = tw_traceset_event_type_count(traceset);
	lanes->sources = g_new0(Sources, lanes->type_count);
	lanes->recent = g_new0(Recent, traceset->streams->len);
	return lanes;
}

void lanes_free(Lanes *lanes)
{
	for (size_t i = 0; i < lanes->type_count; i++) {
		tw_accessor_free(lanes->sources[i].thread.accessor);
		tw_accessor_free(lanes->sources[i].name.accessor);
	}
	for (size_t i = 0; i < lanes->trace_count; i++)
		g_clear_pointer(&lanes->by_tid[i], g_hash_table_unref);
	g_hash_table_unref(lanes->by_folder);
	g_free(lanes->by_tid);
	g_free(lanes->hosts);
	g_free(lanes->sources);
	g_free(lanes->recent);
	g_free(lanes);
}

const TwKey *lanes_host(Lanes *lanes, const TwTrace *trace)
{
	if (!lanes->hosts[trace->index]) {
		g_autofree char *name = tw_provider_host_name(trace);
		lanes->hosts[trace->index] = tw_states_add_host(lanes->states, name);
	}
	return lanes->hosts[trace->index];
}

static void bind(Source *source, const TwEventType *type, TwScope scope, const char *const *names)
{
	for (; !source->accessor && *names; names++)
		*source = (Source){ tw_accessor_new(type, scope, *names), scope == TW_SCOPE_PACKET_CONTEXT };
}

static const Sources *sources_of(Lanes *lanes, const TwEventType *type)
{
	Sources *sources = &lanes->sources[type->index];
	if (G_LIKELY(sources->is_bound))
		return sources;
	sources->is_bound = true;
	for (TwScope scope = TW_SCOPE_COMMON_CONTEXT; scope <= TW_SCOPE_SPECIFIC_CONTEXT; scope++) {
		bind(&sources->thread, type, scope, thread_contexts);
		bind(&sources->name, type, scope, name_contexts);
	}
	bind(&sources->thread, type, TW_SCOPE_PAYLOAD, thread_payloads);
	bind(&sources->thread, type, TW_SCOPE_PACKET_CONTEXT, thread_contexts);
	/* A CPU is not named after whatever runs on it. */
	if (!sources->thread.accessor)
		g_clear_pointer(&sources->name.accessor, tw_accessor_free);
	bind(&sources->name, type, TW_SCOPE_PACKET_CONTEXT, name_of_packet);
	return sources;
}

static Lane *lane_called(Lanes *lanes, const TwTrace *trace, const char *id)
{
	const TwKey *all = tw_states_add_key(lanes->states, lanes_host(lanes, trace), LANES_FOLDER, TW_KEY_PLAIN);
	const TwKey *folder = tw_states_add_key(lanes->states, all, id, TW_KEY_PLAIN);
	Lane *lane = g_hash_table_lookup(lanes->by_folder, folder);
	if (!lane) {
		lane = g_new0(Lane, 1);
		lane->folder = folder;
		g_hash_table_insert(lanes->by_folder, (gpointer)folder, lane);
	}
	return lane;
}

Lane *lanes_find_place(Lanes *lanes, const TwEvent *event)
{
	const TwStream *stream = event->chunk->stream;
	const uint32_t cpu = tw_event_cpu_number(event);
	Recent *recent = &lanes->recent[stream->index];
	if (G_UNLIKELY(!recent->place || recent->cpu != cpu)) {
		g_autofree char *id = cpu == TW_NO_CPU ? g_strdelimit(g_strdup(stream->name), "/", '-')
		                                       : g_strdup_printf("cpu%" PRIu32, cpu);
		recent->place = lane_called(lanes, stream->trace, id);
		recent->cpu = cpu;
	}
	return recent->place;
}

static Lane *thread_lane(Lanes *lanes, const TwTrace *trace, uint64_t tid)
{
	GHashTable **table = &lanes->by_tid[trace->index];
	if (!*table)
		*table = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
	Lane *lane = g_hash_table_lookup(*table, &tid);
	if (lane)
		return lane;
	if (lanes->thread_count == MOST_THREAD_LANES)
		return lane_called(lanes, trace, "others");
	lanes->thread_count++;
	char id[24];
	snprintf(id, sizeof id, "%" PRId64, (int64_t)tid);
	lane = lane_called(lanes, trace, id);
	lane->is_thread = true;
	g_hash_table_insert(*table, g_memdup2(&tid, sizeof tid), lane);
	return lane;
}

static bool begins_chunk(const TwEvent *event)
{
	return event->record == event->chunk->records || !event->record[-1].type;
}

/* NULL if the event does not say. */
static Lane *find_thread(Lanes *lanes, const Source *source, const TwEvent *event)
{
	Recent *recent = &lanes->recent[event->chunk->stream->index];
	if (!source->accessor)
		return NULL;
	if (source->is_of_packet && recent->thread && !begins_chunk(event))
		return recent->thread;
	const TwValue tid = tw_accessor_read(source->accessor, event);
	if (!tw_value_is_integer(&tid))
		return NULL;
	if (!recent->thread || recent->tid != tid.unsigned_int) {
		recent->thread = thread_lane(lanes, event->chunk->stream->trace, tid.unsigned_int);
		recent->tid = tid.unsigned_int;
	}
	return recent->thread;
}

static void rename_lane(Lanes *lanes, Lane *lane, TwValue name, TwTime time)
{
	if (name.kind != TW_VALUE_STRING || name.bytes.length == 0 || lanes->name_count == MOST_NAMES)
		return;
	name.bytes.length = MIN(name.bytes.length, LONGEST_NAME);
	if (tw_bytes_equal(name.bytes, lane->name))
		return;
	TwAtom atom;
	if (!tw_atom_table_find(lanes->states->atoms, &name, &atom)) {
		atom = tw_states_atom(lanes->states, &name);
		lanes->name_count++;
	}
	lane->name = tw_states_atom_value(lanes->states, atom).bytes;
	tw_states_set(lanes->states, tw_states_add_key(lanes->states, lane->folder, "name", TW_KEY_PLAIN), time,
	              atom);
}

Lane *lanes_find(Lanes *lanes, const TwEvent *event, TwTime time)
{
	const Sources *sources = sources_of(lanes, event->record->type);
	Lane *thread = find_thread(lanes, &sources->thread, event);
	Lane *lane = thread ? thread : lanes_find_place(lanes, event);
	const Source *name = &sources->name;
	if (name->accessor && (name->is_of_packet ? begins_chunk(event) || !lane->events.key : lane->is_thread))
		rename_lane(lanes, lane, tw_accessor_read(name->accessor, event), time);
	return lane;
}
