#include "export/chrome/tracks.h"

#include <inttypes.h>

#include "export/json.h"
#include "export/number.h"
#include "state/query.h"
#include "state/states.h"
#include "trace/trace.h"

enum {
	IDS_PER_HOST = 10000000,
	/* Linux's ids end at 2^22. */
	CPUS_PROCESS = 5000000,
	TRACES_PROCESS = 6000000,
};

struct ChromeTracks {
	const TwStates *states;
	TwTime time;
	GPtrArray *hosts; /* Their names. */
	GPtrArray *all;   /* Of ChromeTrack. */
	GHashTable *by_tid;
};

static void free_track(ChromeTrack *track)
{
	g_free(track->name);
	g_free(track->process_name);
	g_free(track);
}

ChromeTracks *chrome_tracks_new(const TwStates *states, TwTime time)
{
	ChromeTracks *tracks = g_new(ChromeTracks, 1);
	*tracks = (ChromeTracks){
		.states = states,
		.time = time,
		.hosts = g_ptr_array_new_with_free_func(g_free),
		.all = g_ptr_array_new_with_free_func((GDestroyNotify)free_track),
		.by_tid = g_hash_table_new(g_int64_hash, g_int64_equal),
	};
	return tracks;
}

void chrome_tracks_free(ChromeTracks *tracks)
{
	g_hash_table_unref(tracks->by_tid);
	g_ptr_array_unref(tracks->all);
	g_ptr_array_unref(tracks->hosts);
	g_free(tracks);
}

TwValue chrome_thread_state(const ChromeTracks *tracks, const char *host, int64_t tid, const char *key,
                            TwTime time)
{
	char number[24];
	g_snprintf(number, sizeof number, "%" PRId64, tid);
	const char *const path[] = { TW_HOSTS_FOLDER, host, "threads", number, key };
	const TwKey *found = NULL;
	for (size_t i = 0; tracks->states && i < G_N_ELEMENTS(path) && (found || i == 0); i++)
		found = tw_states_child(tracks->states, found, path[i]);
	return found ? tw_states_last_known(tracks->states, found, time) : (TwValue){ 0 };
}

static int64_t id_on_host(ChromeTracks *tracks, const char *host, int64_t id)
{
	guint index = 0;
	if (!g_ptr_array_find_with_equal_func(tracks->hosts, host, g_str_equal, &index)) {
		index = tracks->hosts->len;
		g_ptr_array_add(tracks->hosts, g_strdup(host));
	}
	return tw_time_add(id, (int64_t)index * IDS_PER_HOST);
}

static ChromeTrack *add_track(ChromeTracks *tracks, ChromeTrack made)
{
	ChromeTrack *track = g_memdup2(&made, sizeof made);
	g_ptr_array_add(tracks->all, track);
	g_hash_table_insert(tracks->by_tid, &track->tid, track);
	return track;
}

static char *state_name(const ChromeTracks *tracks, const char *host, int64_t tid)
{
	const TwValue name = chrome_thread_state(tracks, host, tid, "name", tracks->time);
	return name.kind == TW_VALUE_STRING ? g_strndup(name.bytes.data, name.bytes.length) : NULL;
}

const ChromeTrack *chrome_thread_track(ChromeTracks *tracks, const TwOwner *thread)
{
	const int64_t tid = id_on_host(tracks, thread->host, thread->tid);
	ChromeTrack *track = g_hash_table_lookup(tracks->by_tid, &tid);
	if (!track) {
		const TwValue known = chrome_thread_state(tracks, thread->host, thread->tid, "pid", tracks->time);
		int64_t pid = thread->pid == TW_NO_ID ? thread->tid : thread->pid;
		if (known.kind == TW_VALUE_SIGNED)
			pid = known.signed_int;
		track = add_track(tracks, (ChromeTrack){ tid, id_on_host(tracks, thread->host, pid),
		                                         state_name(tracks, thread->host, thread->tid),
		                                         state_name(tracks, thread->host, pid) });
	}
	if (!track->name && thread->comm.length > 0)
		track->name = g_strndup(thread->comm.data, thread->comm.length);
	return track;
}

const ChromeTrack *chrome_cpu_track(ChromeTracks *tracks, const char *host, uint32_t cpu)
{
	const int64_t pid = id_on_host(tracks, host, CPUS_PROCESS);
	const int64_t tid = pid + 1 + cpu;
	const ChromeTrack *track = g_hash_table_lookup(tracks->by_tid, &tid);
	return track ? track
	             : add_track(tracks, (ChromeTrack){ tid, pid, g_strdup_printf("CPU %" PRIu32, cpu),
	                                                g_strconcat("CPUs", *host ? " of " : "", host, NULL) });
}

const ChromeTrack *chrome_trace_track(ChromeTracks *tracks, const char *host, const TwTrace *trace)
{
	const int64_t pid = id_on_host(tracks, host, TRACES_PROCESS);
	const int64_t tid = pid + 1 + trace->index;
	const ChromeTrack *track = g_hash_table_lookup(tracks->by_tid, &tid);
	return track ? track
	             : add_track(tracks, (ChromeTrack){ tid, pid, g_strdup(trace->name), g_strdup("Traces") });
}

void chrome_begin_record(TwOutput *output, char phase, TwBytes name, const ChromeTrack *track)
{
	tw_output_string(output, ",\n{\"ph\": \"");
	tw_output_char(output, phase);
	tw_output_string(output, "\", \"name\": ");
	tw_json_string(output, name);
	tw_output_string(output, ", \"pid\": ");
	tw_output_signed(output, track->pid);
	tw_output_string(output, ", \"tid\": ");
	tw_output_signed(output, track->tid);
	tw_output_string(output, ", ");
}

static void write_name(TwOutput *output, const char *record, const ChromeTrack *track, const char *name)
{
	if (!name)
		return;
	chrome_begin_record(output, 'M', tw_bytes_of(record), track);
	tw_output_string(output, "\"args\": {\"name\": ");
	tw_json_string(output, tw_bytes_of(name));
	tw_output_string(output, "}}");
}

void chrome_write_names(const ChromeTracks *tracks, TwOutput *output)
{
	g_autoptr(GHashTable) processes = g_hash_table_new(g_int64_hash, g_int64_equal);
	for (guint i = 0; i < tracks->all->len; i++) {
		ChromeTrack *track = g_ptr_array_index(tracks->all, i);
		write_name(output, "thread_name", track, track->name);
		if (!g_hash_table_add(processes, &track->pid))
			continue;
		const ChromeTrack *leader = g_hash_table_lookup(tracks->by_tid, &track->pid);
		const char *name = leader && leader->name ? leader->name : track->name;
		write_name(output, "process_name", track, track->process_name ? track->process_name : name);
	}
}
