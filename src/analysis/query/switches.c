#include "analysis/query/switches.h"

#include "provider/provider.h"
#include "traceset/lane.h"

const char *tw_host_of(const TwTrace *trace)
{
	g_autofree char *host = tw_provider_host_name(trace);
	return g_intern_string(host);
}

static TwThreadFields bind_thread(const TwEventType *type, const char *tid, const char *perf_tid,
                                  const char *comm)
{
	TwAccessor *id = tw_accessor_new(type, TW_SCOPE_PAYLOAD, tid);
	return (TwThreadFields){ id ? id : tw_accessor_new(type, TW_SCOPE_PAYLOAD, perf_tid),
		                     tw_accessor_new(type, TW_SCOPE_PAYLOAD, comm) };
}

static void free_fields(TwSwitchFields *fields)
{
	if (!fields)
		return;
	tw_accessor_free(fields->out.tid);
	tw_accessor_free(fields->out.comm);
	tw_accessor_free(fields->in.tid);
	tw_accessor_free(fields->in.comm);
	g_free(fields);
}

static TwSwitchFields *bind_switch(const TwEventType *type)
{
	const bool is_linux =
		g_str_equal(type->name, "sched_switch") || g_str_equal(type->name, "sched:sched_switch");
	const bool is_zephyr = g_str_equal(type->name, "thread_switched_in");
	if (!is_linux && !is_zephyr)
		return NULL;
	TwSwitchFields *fields = g_new0(TwSwitchFields, 1);
	if (is_linux) {
		fields->out = bind_thread(type, "prev_tid", "prev_pid", "prev_comm");
		fields->in = bind_thread(type, "next_tid", "next_pid", "next_comm");
	} else {
		fields->in = (TwThreadFields){ tw_accessor_new(type, TW_SCOPE_PAYLOAD, "thread_id"),
			                           tw_accessor_new(type, TW_SCOPE_PAYLOAD, "name") };
	}
	fields->owner = is_linux ? &fields->out : &fields->in;
	if (!fields->in.tid)
		g_clear_pointer(&fields, free_fields);
	return fields;
}

TwSwitches *tw_switches_new(const TwTraceset *traceset)
{
	TwSwitches *switches = g_new(TwSwitches, 1);
	*switches = (TwSwitches){
		.traceset = traceset,
		.hosts = g_new(const char *, traceset->traces->len),
		.fields = g_new0(TwSwitchFields *, traceset->event_types->len),
		.types = g_ptr_array_new(),
		.carries = g_new0(TwCarries, traceset->streams->len),
	};
	for (guint i = 0; i < traceset->traces->len; i++)
		switches->hosts[i] = tw_host_of(traceset->traces->pdata[i]);
	for (guint i = 0; i < traceset->event_types->len; i++) {
		switches->fields[i] = bind_switch(traceset->event_types->pdata[i]);
		if (switches->fields[i])
			g_ptr_array_add(switches->types, traceset->event_types->pdata[i]);
	}
	return switches;
}

void tw_switches_free(TwSwitches *switches)
{
	if (!switches)
		return;
	for (guint i = 0; i < switches->traceset->event_types->len; i++)
		free_fields(switches->fields[i]);
	g_free(switches->fields);
	g_free(switches->hosts);
	g_ptr_array_unref(switches->types);
	g_free(switches->carries);
	g_free(switches);
}

/* The types that can occur in one stream share the types of their headers. */
static bool share_a_channel(const TwEventType *a, const TwEventType *b)
{
	return a->scopes[TW_SCOPE_PACKET_CONTEXT] == b->scopes[TW_SCOPE_PACKET_CONTEXT] &&
	       a->scopes[TW_SCOPE_EVENT_HEADER] == b->scopes[TW_SCOPE_EVENT_HEADER];
}

static TwCarries find_what_it_carries(const TwSwitches *switches, TwStream *stream)
{
	g_auto(TwLane) lane = tw_lane_outside(stream, TW_BACKWARD);
	const TwRecord *first = NULL;
	for (guint i = 0; i < switches->types->len; i++) {
		const TwEventType *type = switches->types->pdata[i];
		if (type->trace != stream->trace)
			continue;
		if (!first)
			first = tw_lane_step_to_event(&lane, TW_FORWARD);
		if (first && share_a_channel(first->type, type))
			return TW_CARRIES_SWITCHES;
		if (!first && tw_traceset_is_live(switches->traceset))
			return TW_CARRIES_UNTOLD;
	}
	return TW_CARRIES_NONE;
}

bool tw_switches_are_in(TwSwitches *switches, TwStream *stream)
{
	TwCarries *carries = &switches->carries[stream->index];
	if (*carries == TW_CARRIES_UNTOLD)
		*carries = find_what_it_carries(switches, stream);
	return *carries == TW_CARRIES_SWITCHES;
}

static int compare_streams(gconstpointer first, gconstpointer second)
{
	const TwSwitchStream *a = first;
	const TwSwitchStream *b = second;
	return (a->times.begin > b->times.begin) - (a->times.begin < b->times.begin);
}

GArray *tw_switches_streams(TwSwitches *switches, const char *host, uint32_t cpu)
{
	GArray *streams = g_array_new(FALSE, FALSE, sizeof(TwSwitchStream));
	for (guint i = 0; i < switches->traceset->streams->len; i++) {
		TwSwitchStream found = { .stream = tw_traceset_stream(switches->traceset, i) };
		if (found.stream->cpu == cpu && switches->hosts[found.stream->trace->index] == host &&
		    tw_switches_are_in(switches, found.stream) &&
		    tw_traceset_stream_ready_range(switches->traceset, found.stream, &found.times))
			g_array_append_val(streams, found);
	}
	g_array_sort(streams, compare_streams);
	return streams;
}
