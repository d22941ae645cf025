/* What both of ftrace's formats make of a file: a trace whose events look alike. */
#pragma once

#include "formats/tail.h"
#include "trace/fields.h"
#include "trace/format.h"

/* A format puts this first in a struct of its own. */
typedef struct {
	TwTrace trace;
	TwFile *file;
	TwFileTail tail;
	GStringChunk *names;
	GArray *env;      /* Of TwEnvEntry. */
	GPtrArray *types; /* Of TwEventType. */
	GPtrArray *parts; /* The memory that the types are made of. */
	const TwFieldType *packet;
} FtraceTrace;

/* The trace is to be freed even if its file cannot be opened. */
bool ftrace_trace_init(FtraceTrace *self, const TwTraceOps *ops, const TwSource *source, GError **error);
void ftrace_trace_clear(FtraceTrace *self);
void ftrace_trace_set_env(FtraceTrace *self, const char *name, const char *text);

/* For a cache's key: it differs whenever what this build makes of the file, as `format`, would. */
char *ftrace_cache_contents(const TwFormat *format, const char *path);

/* These give what lasts as long as the trace. */
const char *ftrace_trace_keep(FtraceTrace *self, const char *name);
/* A copy of `size` bytes. */
gpointer ftrace_trace_keep_part(FtraceTrace *self, gconstpointer part, size_t size);
/* `members` are TwFieldType. */
const TwFieldType *ftrace_trace_keep_struct(FtraceTrace *self, const GPtrArray *members);
/* `type` is a kept part. */
void ftrace_trace_add_type(FtraceTrace *self, TwEventType *type, const char *name, const TwFieldType *context,
                           const TwFieldType *payload);

TwFieldType ftrace_integer_type(const char *name, uint32_t bits, bool is_signed, uint8_t base);

/* Adds a field with no children. `first` and `length` are bytes of the event. */
void ftrace_fields_add(TwFields *fields, const TwFieldType *type, TwValue value, size_t first, size_t length);
/* Makes all the fields after that at `index` its children. */
void ftrace_fields_close(TwFields *fields, size_t index);
/* Adds the scope's own field, which is to be closed, and returns its index. */
size_t ftrace_fields_open_scope(TwFields *fields, const TwEventType *type, TwScope scope);
/* Adds the packet's context, which is the CPU alone, if the scopes from `first` on include it. */
void ftrace_fields_add_packet(TwFields *fields, const TwChunk *chunk, const TwRecord *record, TwScope first);
