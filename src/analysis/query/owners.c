/* Weighing what contexts, switches, namespaces and states each say of an event's thread. */
#include "analysis/query/owners.h"

#include <inttypes.h>
#include <stdio.h>

#include "analysis/query/containers.h"
#include "analysis/query/lookup.h"
#include "analysis/query/occupant.h"
#include "provider/linux/linux.h"

enum {
	REMEMBERED_THREADS = 1024
};

/* Each is NULL if the event type lacks it. */
typedef struct {
	bool is_bound;
	TwAccessor *tid;
	TwAccessor *pid;
	TwAccessor *vtid;
	TwAccessor *vpid;
	TwAccessor *pid_namespace;
	TwAccessor *procname;
} Contexts;

typedef struct {
	const char *host;
	int64_t tid;
	TwLookup name;
	TwLookup pid;
} ThreadStates;

struct TwOwners {
	const TwStates *states;
	TwOwnersEffort effort;
	TwSwitches *switches;
	TwContainers *containers;
	Contexts *contexts;     /* By event type. */
	TwOccupant **occupants; /* By stream; NULL until needed. */
	TwOwner found;
	ThreadStates threads[REMEMBERED_THREADS];
};

TwOwners *tw_owners_new(const TwTraceset *traceset, const TwStates *states, TwOwnersEffort effort)
{
	TwOwners *owners = g_new0(TwOwners, 1);
	owners->states = states && tw_linux_states_available(traceset) ? states : NULL;
	owners->effort = effort;
	owners->switches = tw_switches_new(traceset);
	owners->containers = tw_containers_of(traceset);
	owners->contexts = g_new0(Contexts, traceset->event_types->len);
	owners->occupants = g_new0(TwOccupant *, traceset->streams->len);
	return owners;
}

void tw_owners_free(TwOwners *owners)
{
	if (!owners)
		return;
	const TwTraceset *traceset = owners->switches->traceset;
	for (guint i = 0; i < traceset->event_types->len; i++) {
		const Contexts *contexts = &owners->contexts[i];
		tw_accessor_free(contexts->tid);
		tw_accessor_free(contexts->pid);
		tw_accessor_free(contexts->vtid);
		tw_accessor_free(contexts->vpid);
		tw_accessor_free(contexts->pid_namespace);
		tw_accessor_free(contexts->procname);
	}
	for (guint i = 0; i < traceset->streams->len; i++)
		tw_occupant_free(owners->occupants[i]);
	g_free(owners->contexts);
	g_free(owners->occupants);
	tw_switches_free(owners->switches);
	g_free(owners);
}

/* perf's converter and Zephyr put their contexts in the payload. `payload_name` may be NULL. */
static TwAccessor *bind_context(const TwEventType *type, const char *name, const char *payload_name)
{
	TwAccessor *accessor = tw_accessor_new(type, TW_SCOPE_COMMON_CONTEXT, name);
	if (!accessor)
		accessor = tw_accessor_new(type, TW_SCOPE_SPECIFIC_CONTEXT, name);
	return accessor || !payload_name ? accessor : tw_accessor_new(type, TW_SCOPE_PAYLOAD, payload_name);
}

static const Contexts *contexts_of(TwOwners *owners, const TwEventType *type)
{
	Contexts *contexts = &owners->contexts[type->index];
	if (G_UNLIKELY(!contexts->is_bound)) {
		const bool is_zephyr_call = g_str_has_suffix(type->name, "_with_context");
		*contexts = (Contexts){
			.is_bound = true,
			.tid = bind_context(type, "tid", is_zephyr_call ? "thread_id" : "perf_tid"),
			.pid = bind_context(type, "pid", "perf_pid"),
			.vtid = bind_context(type, "vtid", NULL),
			.vpid = bind_context(type, "vpid", NULL),
			.pid_namespace = bind_context(type, "pid_ns", NULL),
			.procname = bind_context(type, "procname", is_zephyr_call ? "thread_name" : NULL),
		};
	}
	return contexts;
}

bool tw_owners_may_be_known(const TwTraceset *traceset)
{
	g_autoptr(TwOwners) owners = tw_owners_new(traceset, NULL, TW_OWNERS_EXACT);
	for (guint i = 0; i < traceset->event_types->len; i++) {
		const Contexts *contexts = contexts_of(owners, traceset->event_types->pdata[i]);
		if (owners->switches->fields[i] || contexts->tid || contexts->vtid || contexts->pid ||
		    contexts->vpid || contexts->procname)
			return true;
	}
	return false;
}

static TwOccupant *occupant_of(TwOwners *owners, const TwEvent *event)
{
	TwOccupant **occupant = &owners->occupants[event->chunk->stream->index];
	if (G_UNLIKELY(!*occupant || (*occupant)->cpu != event->chunk->cpu)) {
		tw_occupant_free(*occupant);
		*occupant = tw_occupant_new(owners->switches, event->chunk);
	}
	return *occupant;
}

static TwOwner find_running(TwOwners *owners, const TwEvent *event)
{
	return tw_occupant_at(occupant_of(owners, event), event, owners->effort);
}

static void translate_vtid(TwOwners *owners, const Contexts *contexts, const TwEvent *event, TwOwner *owner)
{
	const bool is_kernel = occupant_of(owners, event)->has_own_switches;
	const int64_t pid_namespace = tw_read_id(contexts->pid_namespace, event);
	const bool may_be_mapped =
		owners->containers && !tw_containers_are_absent(owners->containers, tw_event_sort_time(event));
	if (pid_namespace == TW_ROOT_PID_NAMESPACE || (!is_kernel && !may_be_mapped))
		return;
	const TwOwner running = find_running(owners, event);
	owner->is_cut_short = running.is_cut_short;
	if (is_kernel && running.tid != TW_NO_ID) {
		owner->tid = running.tid;
	} else if (may_be_mapped && !running.is_cut_short) {
		const TwThreadAlias alias = { owner->host, tw_event_sort_time(event), owner->tid, pid_namespace,
			                          running.tid };
		owner->is_cut_short =
			!tw_containers_translate(owners->containers, &alias, owners->effort, &owner->tid);
	}
}

static TwOwner find_tid(TwOwners *owners, const TwEvent *event)
{
	TwOwner owner = {
		.host = owners->switches->hosts[event->chunk->stream->trace->index],
		.tid = TW_NO_ID,
		.pid = TW_NO_ID,
		.comm = { "", 0 },
	};
	const TwEventType *type = event->record->type;
	if (!type)
		return owner;
	const TwSwitchFields *switch_fields = owners->switches->fields[type->index];
	if (switch_fields)
		owner.tid = tw_read_id(switch_fields->owner->tid, event);
	const Contexts *contexts = contexts_of(owners, type);
	if (owner.tid == TW_NO_ID)
		owner.tid = tw_read_id(contexts->tid, event);
	if (owner.tid != TW_NO_ID)
		return owner;
	owner.tid = tw_read_id(contexts->vtid, event);
	if (owner.tid != TW_NO_ID) {
		translate_vtid(owners, contexts, event, &owner);
	} else {
		const TwOwner running = find_running(owners, event);
		owner.tid = running.tid;
		owner.is_cut_short = running.is_cut_short;
	}
	owner.may_improve = owner.is_cut_short;
	return owner;
}

static ThreadStates *states_of(TwOwners *owners, const TwOwner *owner)
{
	ThreadStates *thread = &owners->threads[owner->tid % REMEMBERED_THREADS];
	if (thread->tid != owner->tid || thread->host != owner->host)
		*thread = (ThreadStates){ .host = owner->host, .tid = owner->tid };
	return thread;
}

static TwValue read_state(const TwOwners *owners, TwOwner *owner, TwLookup *lookup, const char *name,
                          TwTime time)
{
	if (tw_lookup_knows(lookup, time))
		return lookup->known.value;
	char path[64];
	snprintf(path, sizeof path, "threads/%" PRId64 "/%s", owner->tid, name);
	const TwValue value =
		tw_lookup_read(lookup, owners->states, owner->host, path, time, TW_LOOKUP_BACKDATED);
	owner->may_improve |= !tw_lookup_knows(lookup, time);
	return value;
}

static int64_t find_pid(TwOwners *owners, const Contexts *contexts, const TwEvent *event, TwOwner *owner)
{
	const int64_t pid = tw_read_id(contexts->pid, event);
	if (pid != TW_NO_ID)
		return pid;
	const int64_t vpid = tw_read_id(contexts->vpid, event);
	const int64_t vtid = tw_read_id(contexts->vtid, event);
	if (vpid != TW_NO_ID && vtid == owner->tid)
		return vpid;
	if (owner->tid == 0)
		return 0;
	if (owners->states && owner->tid != TW_NO_ID) {
		const TwValue value =
			read_state(owners, owner, &states_of(owners, owner)->pid, "pid", tw_event_sort_time(event));
		if (tw_value_is_integer(&value))
			return value.signed_int;
	}
	/* With a vtid that is not the tid, the vpid is a container's too. */
	return vtid == TW_NO_ID ? vpid : TW_NO_ID;
}

static TwBytes find_comm(TwOwners *owners, const Contexts *contexts, const TwEvent *event, TwOwner *owner)
{
	const TwSwitchFields *switch_fields = owners->switches->fields[event->record->type->index];
	TwBytes comm = tw_read_name(switch_fields ? switch_fields->owner->comm : contexts->procname, event);
	if (comm.length > 0 || owner->tid == TW_NO_ID)
		return comm;
	if (owners->states && owner->tid != 0) {
		TwLookup *name = &states_of(owners, owner)->name;
		const TwTime time = tw_event_sort_time(event);
		const TwValue value = read_state(owners, owner, name, "name", time);
		comm = value.kind == TW_VALUE_STRING ? value.bytes : comm;
		/* Until the states get here, the last switch is the fresher source. */
		if (comm.length > 0 && tw_lookup_knows(name, time))
			return comm;
	}
	const TwOwner running = find_running(owners, event);
	owner->is_cut_short |= running.is_cut_short;
	return running.tid == owner->tid ? running.comm : comm;
}

const TwOwner *tw_owners_find_tid(TwOwners *owners, const TwEvent *event)
{
	owners->found = find_tid(owners, event);
	return &owners->found;
}

const TwOwner *tw_owners_find(TwOwners *owners, const TwEvent *event)
{
	TwOwner *owner = &owners->found;
	*owner = find_tid(owners, event);
	if (!event->record->type)
		return owner;
	const Contexts *contexts = contexts_of(owners, event->record->type);
	owner->pid = find_pid(owners, contexts, event, owner);
	owner->comm = find_comm(owners, contexts, event, owner);
	owner->may_improve |= owner->is_cut_short;
	return owner;
}
