libtracewalk(3)

# NAME

libtracewalk - read, merge and analyse traces from a program

# SYNOPSIS

*\#include <tracewalk/tracewalk.h>*

*cc* _program.c_ *$(pkg-config --cflags --libs tracewalk)*

# DESCRIPTION

This page is a guide. Each function is described where it is declared, in the
headers under _tracewalk/_. *tracewalk-extending*(3) tells how to add a trace
format or a state provider.

A _trace_ is one recording, in any format. A _traceset_ is any number of traces
on one clock, and is what a program opens. Its _members_ are traces and inner
tracesets, each with an offset. Opening reads little, whatever the size.

An _event_ has a time, a type and fields. Losses and damage come among the
events as _notices_, which have no type, so reading never fails. A _cursor_
steps through the merged events in either direction. A _query_ picks events by
a filter (*tracewalk-filters*(7)), and a _request_ has them delivered to a
callback. _Providers_ turn events into _states_: keys whose values change over
time. A filter with *state()*, *pid* or *comm* needs those: give them to
*tw_query_new*(), and build them if *tw_query_needs_states*() says so.
*tw_states_load_or_build*() keeps them in the user's cache for the next run.
*tw_traceset_add_symbols*() names functions as *--symbols* does.

A time is a signed count of nanoseconds, and *TW_TIME_MIN* and *TW_TIME_MAX* are
the infinities. A range includes both its ends; a state's interval leaves out
its end.

Long work is a _job_. *tw_job_step*() works until a deadline and returns, so a
main loop stays responsive; *tw_job_run*() works to the end.

# EXAMPLE

This adds up a field over the events of one type.

; example: source
```
#include <tracewalk/tracewalk.h>

static bool add_up(const char *path, uint64_t *sum, GError **error)
{
    const char *paths[] = { path, NULL };
    g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, error);
    if (!traceset)
        return false;
    const TwEventType *type =
        tw_traceset_find_event_type(traceset, "shop:request_end");
    if (!type)
        return true;
    g_autoptr(TwFieldReader) bytes =
        tw_field_reader_new(type, "bytes", error);
    if (!bytes)
        return false;

    g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
    while (tw_cursor_next(cursor) == TW_STEP_OK) {
        const TwEvent *event = tw_cursor_event(cursor);
        uint64_t value = 0;
        if (tw_event_type(event) != type)
            continue;
        if (!tw_field_reader_read_u64(bytes, event, &value, error))
            return false;
        *sum += value;
    }
    return true;
}
```

# CONVENTIONS

*Names*
	A function is named for its object, which is its first argument. Results
	come after the inputs, a callback's data after the callback, and the error
	last.

*Ownership*
	A *const* pointer that a function returns is borrowed from its first
	argument. Any other is the caller's: release it with the type's *\_free* or
	*\_unref* function, a string with *g_free*(), and an array with
	*g_ptr_array_unref*() or *g_array_unref*(). Free an object before the one
	that it was made from. Handles work with *g_autoptr*().

*Errors*
	A function that can fail takes a *GError*, which may be NULL, and returns
	false or NULL. The domain is *TW_ERROR*, and the code a *TwErrorCode*.
	Messages are for people, and may change. Common mistakes in a program, such
	as giving a trace to the wrong traceset, are caught with a critical warning,
	as in GLib.

*Text*
	Names and strings from a trace may hold any bytes, control codes too. Escape
	them before showing them.

# THREADS

An object is for one thread at a time, which may be any. These may be read by
many at once: a traceset, with its traces, members, event types and notices; an
event, while it is valid; a query; and states, even while a job builds them. So
each thread makes its own cursors and field readers on one traceset. A tracer
may be shared too, and any thread may cancel a job or ask for its progress.

Changing an alignment, adding a provider and renewing need the traceset alone.

Requests and watches call back on the thread that processes or waits. A scan may
start threads of its own; *tw_open_options_set_jobs*() limits them.

# LIVE TRACES

A traceset that is followed changes only when it is polled, by
*tw_traceset_wait*(), *tw_traceset_poll*() or the main loop source from
*tw_traceset_source_new*(). When it gains or loses traces, streams or event
types it is _renewed_. Cursors, queries and requests carry on; borrowed traces
and types, field readers and states do not. Let go of them in the callback of
*tw_watch_on_renewing*(), and make them again in that of
*tw_watch_on_renewed*().

A log that is rotated becomes two traces, each with event types of its own. The
states of a trace that names no host are under its name, which rotation changes.

# COMPATIBILITY

The soname is _libtracewalk.so.0_. A program that works with one release works
with every later one, without being rebuilt: no function, type or enumerator is
removed or changed. The headers compile as C99 or later, and as C++11 or later.
*tw_version*() and *tw_version_is_at_least*() tell which library is running.

These structs are plain values, which a program may make and copy, and they
never change: *TwRange*, *TwMoment*, *TwPlace*, *TwBytes*, *TwValue*,
*TwInterval*, *TwKeyInterval*, *TwAssignment* and *TwAlignment*. Any other
struct whose members are shown is made only by the library, and may gain members
at its end. An enumeration may gain values, so give each *switch* a default.
Limits, such as the most rows of statistics, may rise.

Every function is an exported symbol, none is variadic, and a callback is a
plain function with a pointer to the caller's data, so other languages can reach
all of it.

# HEADERS

*tracewalk.h*, *api.h*, *error.h*, *version.h*
	All the headers at once; the conventions; error codes; the version.

*time.h*, *time_text.h*, *value.h*
	Times, ranges and uncertainty; reading and writing them; values.

*traceset.h*, *trace.h*, *format.h*, *notice.h*
	Opening; what a trace says of itself; the formats; losses and damage.

*member.h*, *alignment.h*, *sync.h*
	Nested tracesets; offsets and drift; working those out.

*cursor.h*, *event.h*, *event_type.h*, *field.h*, *field_reader.h*, *owner.h*
	Walking; an event; its type; all its fields as a tree; one field, quickly;
	its thread.

*query.h*, *request.h*, *job.h*
	Filters and searches; events by callback; work in slices.

*live.h*, *watch.h*, *relay.h*
	Traces that grow; being told of that; a relay's sessions.

*state.h*, *user_state.h*, *bookmark.h*
	Reading states; setting ones that are kept; named places.

*stats.h*, *spans.h*, *why.h*, *check.h*, *export.h*
	What the commands *stats*, *slowest*, *why*, *check* and *export* compute.

*custom_format.h*, *custom_provider.h*
	A program's own trace format and state provider.

*control.h*
	Tracing sessions, channels and tracepoints.

# CORRESPONDENCE WITH THE PAPER

The library follows the design in "A Set of APIs for a Third-Generation Trace
Viewer", by Pierre-Marc Fournier, Michel Dagenais and Mathieu Desnoyers of École
Polytechnique de Montréal. Each entry below is one of the paper's methods or
needs, and then what serves it here.

## Times

trace_time, trace_time_range
	*TwTime*, in nanoseconds rather than seconds, and *TwRange*. Either end may
	be infinite: see *tw_range_all*().

Uncertainty
	*tw_event_moment*() gives a time with its uncertainty, and
	*tw_moment_compare*() tells whether two can be ordered.

Cycles
	*tw_event_cycles*().

## Low-level reading

One trace is read as a traceset of one, or as a member of a larger one.

get_supported_formats
	*tw_formats_list*(). *tw_custom_format_register*() adds one.

Opening a path or a URL
	*tw_traceset_open*(). To name the format, *tw_open_options_set_input_format*()
	and *tw_traceset_open_with*().

close
	*tw_traceset_free*().

trace_new_cursor
	*tw_cursor_new*(); for one trace or inner traceset,
	*tw_cursor_new_for_member*().

trace_cursor_copy, trace_cursor_destroy
	*tw_cursor_copy*(), *tw_cursor_free*().

current_event
	*tw_cursor_event*().

advance
	*tw_cursor_next*(), which gives *TW_STEP_OK*, *TW_STEP_END* or
	*TW_STEP_TRY_AGAIN*. *tw_cursor_previous*() goes back.

seek_time
	*tw_cursor_seek_checked*(), which fails with *TW_ERROR_RANGE*, or
	*tw_cursor_seek*(), which takes any time. The next step gives the event.

get_time_start, get_time_end
	*tw_traceset_range*(), *tw_traceset_trace_range*(),
	*tw_traceset_member_range*().

register_callback_new_event
	*tw_traceset_watch*(), with *tw_watch_on_events*() and *tw_watch_on_end*().

## High-level reading

Tracesets of tracesets, and offsets
	*tw_traceset_join*(), *tw_traceset_set_member_offset*(),
	*tw_traceset_set_alignment*(). *tw_sync_new*() works alignments out.

traceset_new_event_request
	*tw_traceset_request*(). Requests that overlap share one pass.

event_request_cancel
	*tw_request_cancel*().

traceset_process
	*tw_traceset_process*(), which takes a deadline rather than a duration.

Filters
	*tw_query_new*(). *tw_matcher_matches*() tests one event, and
	*tw_search_next*() finds the next match.

## States

state_get_value_at_time
	*tw_states_at*(), with a key from *tw_states_find_key*(), on states that
	*tw_states_build*() has filled.

state_get_values_in_range
	*tw_states_list_intervals*(), for all values or for one.
	*tw_states_read_value*() does the same a bufferful at a time.

Several keys at once
	*tw_states_find_keys*() and *tw_states_list_intervals*().

Setting a state
	From a provider, *tw_state_writer_set*(). For a state that is kept between
	runs, of a trace or of the traceset, *tw_user_states_set*(); its interval may
	be all of time.

State providers
	*tw_traceset_add_custom_provider*() for code, *tw_traceset_add_provider*()
	for YAML.

## Event types

Types are declared by each trace's metadata rather than by events.

Types that appear and go
	*tw_watch_on_renewed*() and *tw_watch_on_renewing*().

traceset_get_all_event_types
	*tw_traceset_find_event_types*(), or *tw_traceset_event_type_count*() and
	*tw_traceset_event_type*().

traceset_get_event_type_by_name
	*tw_traceset_find_event_type*().

event_type_get_all_args
	*tw_event_type_field_count*() and *tw_event_type_field*(). For contexts,
	*tw_event_type_scope*().

event_type_get_arg_by_name
	*tw_event_type_find_field*().

An argument's details
	*tw_field_type_name*(), *tw_field_type_kind*(), *tw_field_type_bits*() and
	their neighbours.

## Events

event_get_type, event_get_time, event_get_trace
	*tw_event_type*(), *tw_event_time*(), *tw_event_trace*().

The machine and the tracer
	*tw_event_host*(), *tw_event_cpu*(), *tw_event_tracer*().

The tracepoint
	*tw_event_name*(), *tw_event_type_source_file*(),
	*tw_event_type_source_line*(), *tw_event_type_source_function*().

event_read_arg_uint32, int32, uint64, int64, float32, float64
	With a reader from *tw_field_reader_new*(): *tw_field_reader_read_u32*(),
	*tw_field_reader_read_i32*(), *tw_field_reader_read_u64*(),
	*tw_field_reader_read_i64*(), *tw_field_reader_read_f32*() and
	*tw_field_reader_read_f64*(). A value that does not fit is an error. There
	are also *tw_field_reader_read_string*() and *tw_field_reader_read_blob*().

## Tracing control

Channels, buffers and destination
	*tw_session_new*(), *tw_channel_new*(), *tw_channel_set_buffers*(), and then
	*tw_tracer_create*().

Start, pause, stop
	*tw_tracer_start*(), *tw_tracer_pause*(), *tw_tracer_stop*().

Listing tracepoints
	*tw_tracer_list_tracepoints*().

Adding a dynamic tracepoint
	*tw_tracing_rule_new_dynamic*(), and then *tw_tracer_enable*().

Activating and deactivating a tracepoint
	*tw_tracer_enable*(), *tw_tracer_disable*().

Listing probes, and connecting one
	*tw_tracer_list_probes*(), *tw_tracer_attach*(). A probe is attached to a
	channel, and so to each tracepoint that the channel records.

## Monitoring

Dropping old events
	*tw_open_options_set_keep*().

Needing the whole trace
	*TW_REQUEST_WHOLE*, or *tw_traceset_hold*().

Working within a GUI
	*tw_traceset_source_new*().

# SEE ALSO

*tracewalk*(1), *tracewalk-extending*(3), *tracewalk-filters*(7),
*tracewalk-times*(7), *tracewalk-states*(7), *tracewalk-live*(7)
