/*
 * trace.dat. libtracecmd and libtraceevent read what describes the events: formats, symbols and names. The
 * pages of events are read here, because the library maps the file and serves one thread, forwards.
 */
#pragma once

#include "formats/ftrace/dat_layout.h"
#include "formats/ftrace/trace.h"

typedef struct {
	TwEventType type;
	uint32_t least_length; /* That holds its fixed fields. */
} DatType;

typedef struct {
	FtraceTrace base;
	DatLayout layout;
	struct tracecmd_input *input;
	struct tep_handle *formats;
	size_t long_size;       /* The kernel's. */
	GPtrArray *types_by_id; /* Of DatType or NULL. */
} DatTrace;

/* Held around calls of the libraries, which keep state in globals. */
extern GMutex dat_library_lock;
/* Reads the headers, and prints nothing. NULL if they are beyond the library. */
struct tracecmd_input *dat_library_open(const TwFile *file);

TwTrace *dat_trace_open(const TwSource *source, GPtrArray *notices, GError **error);

void dat_add_types(DatTrace *self);
TwAccessor *dat_bind(const TwEventType *type, TwScope scope, size_t member);
void dat_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields);

void dat_add_stream(DatTrace *trace, const DatExtent *extent);
/* False unless `stored` unpacks to just `length` bytes. */
bool dat_decompress(DatCompression compression, TwBytes stored, uint8_t *out, size_t length);
