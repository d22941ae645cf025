#include "export/chrome/chrome.h"

#include "base/value.h"
#include "export/chrome/tracks.h"
#include "export/field_json.h"
#include "export/json.h"
#include "export/number.h"
#include "state/query.h"
#include "state/scan.h"
#include "trace/fields.h"

enum {
	SLICES_PER_STEP = 256
};

typedef struct {
	TwSink sink;
	TwOutput *output;
	const TwStates *states;
	TwRange span;
	/* Readers hold times as doubles, which would round microseconds since 1970. */
	TwTime origin;
	TwOwners *owners;
	TwFields *fields;
	TwNames *names;
	ChromeTracks *tracks;
	/* How far the states have been written. */
	size_t key;
	TwTime reached;
} Chrome;

static void write_microseconds(TwOutput *output, const char *key, TwDuration duration)
{
	tw_json_key(output, key);
	tw_output_string(output, duration < 0 ? "-" : "");
	tw_output_signed(output, ABS(duration) / 1000);
	tw_output_char(output, '.');
	tw_output_padded(output, ABS(duration) % 1000, 3);
	tw_output_string(output, ", ");
}

/* Up to the brace that opens its arguments. */
static void begin_arguments(const Chrome *chrome, const char *category, TwTime time)
{
	write_microseconds(chrome->output, "ts", tw_time_between(chrome->origin, time));
	tw_json_key(chrome->output, "cat");
	tw_json_string(chrome->output, tw_bytes_of(category));
	tw_output_string(chrome->output, ", \"args\": {");
}

/* The idle threads all have one id, so their events go with their CPUs. */
static const ChromeTrack *track_of(const Chrome *chrome, const TwEvent *entry)
{
	const TwOwner owner = *tw_owners_find(chrome->owners, entry);
	uint32_t cpu = 0;
	if (tw_event_type(entry) && owner.tid != TW_NO_ID && owner.tid != 0)
		return chrome_thread_track(chrome->tracks, &owner);
	return tw_event_cpu(entry, &cpu) ? chrome_cpu_track(chrome->tracks, owner.host, cpu)
	                                 : chrome_trace_track(chrome->tracks, owner.host, tw_event_trace(entry));
}

static void begin_instant(const Chrome *chrome, const TwEvent *entry, const char *name, const char *category)
{
	TwTime time = 0;
	tw_event_time(entry, &time);
	chrome_begin_record(chrome->output, 'i', tw_bytes_of(name), track_of(chrome, entry));
	tw_output_string(chrome->output, "\"s\": \"t\", ");
	begin_arguments(chrome, category, time);
}

static void add_event(TwSink *sink, const TwEvent *event)
{
	static const char *const qualifiers[TW_SCOPE_COUNT] = {
		[TW_SCOPE_PACKET_CONTEXT] = "packet.",
		[TW_SCOPE_COMMON_CONTEXT] = "context.",
		[TW_SCOPE_SPECIFIC_CONTEXT] = "specific.",
		[TW_SCOPE_PAYLOAD] = "",
	};
	const Chrome *chrome = (const Chrome *)sink;
	TwOutput *output = chrome->output;
	begin_instant(chrome, event, tw_event_type(event)->name, tw_trace_name(tw_event_trace(event)));
	tw_fields_decode(chrome->fields, event, TW_SCOPE_PACKET_CONTEXT);
	const char *opening = "\"";
	for (TwScope scope = 0; scope < TW_SCOPE_COUNT; scope++) {
		const TwField *root = qualifiers[scope] ? tw_fields_scope(chrome->fields, scope) : NULL;
		if (!root)
			continue;
		const TwPhrase *key = tw_names_of_members(chrome->names, root->type);
		for (const TwField *member = root + 1; member < root + root->span; member += member->span, key++) {
			if (scope == TW_SCOPE_PACKET_CONTEXT && member->type->is_internal)
				continue;
			tw_output_string(output, opening);
			tw_output_string(output, qualifiers[scope]);
			tw_output_bytes(output, (TwBytes){ key->data + 1, key->length - 1 });
			tw_json_field(output, chrome->names, member);
			opening = ", \"";
		}
	}
	tw_output_string(output, "}}");
}

static void write_argument(TwOutput *output, const char *separator, const char *key, TwValue value)
{
	tw_output_string(output, separator);
	tw_json_key(output, key);
	tw_json_value(output, &value);
}

static void add_gap(TwSink *sink, const TwEvent *entry)
{
	const Chrome *chrome = (const Chrome *)sink;
	const TwNotice *notice = tw_event_notice(entry);
	begin_instant(chrome, entry, tw_notice_cause(notice),
	              tw_notice_kind(notice) == TW_NOTICE_DAMAGE ? "damage" : "loss");
	write_argument(chrome->output, "", "count", tw_value_unsigned(tw_notice_count(notice)));
	write_argument(chrome->output, ", ", "trace", tw_value_string(tw_trace_name(tw_event_trace(entry))));
	TwRange range;
	if (tw_event_notice_range(entry, &range)) {
		write_argument(chrome->output, ", ", "begin_ns", tw_value_signed(range.begin));
		write_argument(chrome->output, ", ", "end_ns", tw_value_signed(range.end));
	}
	tw_output_string(chrome->output, "}}");
}

/* The key "threads/TID/status" or "cpus/N/status". */
typedef struct {
	TwKeyScan status;
	TwKeyScan detail; /* The thread's system call or the CPU's thread. */
	const char *host;
	bool is_cpu;
	int64_t number;
} Row;

static bool find_row(const Chrome *chrome, Row *row)
{
	const TwStates *states = chrome->states;
	const TwKey *key = tw_states_key(states, chrome->key);
	const TwKey *host = tw_key_host(key);
	if (!host || !g_str_equal(tw_key_name(key), "status"))
		return false;
	const TwKey *folder = tw_key_parent(key);
	const char *group = tw_key_name(tw_key_parent(folder));
	row->host = tw_key_name(host);
	row->is_cpu = g_str_equal(group, "cpus");
	tw_key_scan_begin(&row->status, states, key, chrome->span.end);
	tw_key_scan_begin(&row->detail, states,
	                  tw_states_child(states, folder, row->is_cpu ? "thread" : "syscall"), chrome->span.end);
	row->number = g_ascii_strtoll(tw_key_name(folder), NULL, 10);
	return row->is_cpu || g_str_equal(group, "threads");
}

static void write_slice(const Chrome *chrome, const Row *row, TwInterval status, TwValue detail)
{
	TwOutput *output = chrome->output;
	const TwOwner thread = { .host = row->host, .tid = row->number, .pid = TW_NO_ID };
	chrome_begin_record(output, 'X', status.value.bytes,
	                    row->is_cpu ? chrome_cpu_track(chrome->tracks, row->host, (uint32_t)row->number)
	                                : chrome_thread_track(chrome->tracks, &thread));
	write_microseconds(output, "dur", tw_time_between(status.begin, status.end));
	begin_arguments(chrome, "state", status.begin);
	if (detail.kind != TW_VALUE_NONE)
		write_argument(output, "", row->is_cpu ? "tid" : "syscall", detail);
	if (row->is_cpu && detail.kind == TW_VALUE_SIGNED && detail.signed_int > 0)
		write_argument(
			output, ", ", "comm",
			chrome_thread_state(chrome->tracks, row->host, detail.signed_int, "name", status.begin));
	tw_output_string(output, "}}");
}

/* A slice ends where the status or its detail changes, so those of a track never overlap. */
static void write_next_slice(Chrome *chrome, Row *row)
{
	TwInterval status = tw_key_scan_at(&row->status, chrome->reached);
	const TwInterval detail = tw_key_scan_at(&row->detail, chrome->reached);
	status.begin = chrome->reached;
	status.end = MIN(MIN(status.end, detail.end), chrome->span.end);
	const TwValue unknown = tw_value_string("unknown");
	if (status.value.kind == TW_VALUE_STRING && !tw_value_equal(&status.value, &unknown))
		write_slice(chrome, row, status, detail.value);
	chrome->reached = status.end;
}

static void write_some_states(Chrome *chrome)
{
	Row row;
	const bool is_row = find_row(chrome, &row);
	for (int i = 0; is_row && i < SLICES_PER_STEP && chrome->reached < chrome->span.end; i++)
		write_next_slice(chrome, &row);
	if (!is_row || chrome->reached >= chrome->span.end) {
		chrome->key++;
		chrome->reached = chrome->span.begin;
	}
}

static bool finish(TwSink *sink)
{
	Chrome *chrome = (Chrome *)sink;
	if (chrome->states && chrome->key < tw_states_key_count(chrome->states)) {
		write_some_states(chrome);
		return true;
	}
	chrome_write_names(chrome->tracks, chrome->output);
	write_argument(chrome->output, "\n], \"otherData\": {", "origin_ns", tw_value_signed(chrome->origin));
	tw_output_string(chrome->output, "}}\n");
	return false;
}

static void free_chrome(TwSink *sink)
{
	Chrome *chrome = (Chrome *)sink;
	chrome_tracks_free(chrome->tracks);
	tw_names_free(chrome->names);
	tw_fields_free(chrome->fields);
	tw_owners_free(chrome->owners);
	g_free(chrome);
}

TwSink *tw_chrome_sink_new(const TwTraceset *traceset, const TwStates *states, TwRange span, TwOutput *output)
{
	static const TwSinkOps ops = { add_event, add_gap, finish, free_chrome };
	Chrome *chrome = g_new(Chrome, 1);
	*chrome = (Chrome){
		.sink.ops = &ops,
		.output = output,
		.states = states,
		.span = span,
		.origin = span.begin > 0 ? span.begin - span.begin % TW_SECOND : span.begin,
		.owners = tw_owners_new(traceset, states, TW_OWNERS_EXACT),
		.fields = tw_fields_new(),
		.names = tw_json_names_new(output->audience),
		.tracks = chrome_tracks_new(states, span.end),
		.reached = span.begin,
	};
	/* The origin comes first too, for whoever reads only the records. */
	tw_output_string(output,
	                 "{\"displayTimeUnit\": \"ns\", \"traceEvents\": [\n"
	                 "{\"ph\": \"M\", \"name\": \"clock_origin\", \"pid\": 0, \"tid\": 0, \"args\": {");
	write_argument(output, "", "origin_ns", tw_value_signed(chrome->origin));
	tw_output_string(output, "}}");
	return &chrome->sink;
}
