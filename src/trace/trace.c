#include "trace/trace.h"

#include <string.h>

static void free_stream(TwStream *stream)
{
	g_free(stream->name);
	g_free(stream->path);
	stream->ops->free(stream);
}

void tw_trace_init(TwTrace *trace, const TwTraceOps *ops, const char *name, const char *path)
{
	*trace = (TwTrace){
		.ops = ops,
		.name = g_strdup(name),
		.path = g_strdup(path),
		.host = "",
		.streams = g_ptr_array_new_with_free_func((GDestroyNotify)free_stream),
		.dropped_before = TW_TIME_MIN,
	};
}

void tw_trace_free(TwTrace *trace)
{
	if (!trace)
		return;
	g_dataset_destroy(trace);
	g_ptr_array_unref(trace->streams);
	g_clear_pointer(&trace->dependencies, g_array_unref);
	tw_growth_lock_free(trace->growth_lock);
	g_free(trace->name);
	g_free(trace->path);
	trace->ops->free(trace);
}

const char *tw_trace_name(const TwTrace *trace)
{
	return trace->name;
}

const char *tw_trace_path(const TwTrace *trace)
{
	return trace->path;
}

const char *tw_trace_format(const TwTrace *trace)
{
	return trace->format;
}

const char *tw_trace_host(const TwTrace *trace)
{
	return trace->host;
}

const char *tw_trace_tracer(const TwTrace *trace)
{
	const char *name = tw_trace_env_string(trace, "tracer_name");
	return name ? name : "";
}

size_t tw_trace_event_type_count(const TwTrace *trace)
{
	return trace->event_type_count;
}

const TwEventType *tw_trace_event_type(const TwTrace *trace, size_t index)
{
	return index < trace->event_type_count ? trace->event_types[index] : NULL;
}

bool tw_trace_has_clock(const TwTrace *trace)
{
	for (guint i = 0; i < trace->streams->len; i++)
		if (tw_trace_stream(trace, i)->has_clock)
			return true;
	return false;
}

TwDuration tw_trace_uncertainty(const TwTrace *trace)
{
	return trace->uncertainty;
}

size_t tw_trace_stream_count(const TwTrace *trace)
{
	return trace->streams->len;
}

uint64_t tw_trace_size(const TwTrace *trace)
{
	uint64_t size = 0;
	for (guint i = 0; i < trace->streams->len; i++)
		size += tw_trace_stream(trace, i)->size;
	return size;
}

size_t tw_trace_env_count(const TwTrace *trace)
{
	return trace->env_count;
}

const char *tw_trace_env_name(const TwTrace *trace, size_t index)
{
	return index < trace->env_count ? trace->env[index].name : NULL;
}

const TwValue *tw_trace_env(const TwTrace *trace, const char *name)
{
	for (size_t i = 0; i < trace->env_count; i++)
		if (strcmp(trace->env[i].name, name) == 0)
			return &trace->env[i].value;
	return NULL;
}

const char *tw_trace_env_string(const TwTrace *trace, const char *name)
{
	const TwValue *value = tw_trace_env(trace, name);
	return value && value->kind == TW_VALUE_STRING ? value->bytes.data : NULL;
}

char *tw_trace_identity(const TwTrace *trace)
{
	return trace->ops->identity(trace);
}

bool tw_trace_has_identity(const TwTrace *trace, const char *identity)
{
	return trace->ops->has_identity(trace, identity);
}
