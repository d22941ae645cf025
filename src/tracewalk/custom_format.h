/*
 * A trace format read by the program's own code. Once it is registered, its files open like any other trace.
 * See tracewalk-extending(3).
 *
 * A trace is a file with one or more streams. A stream is a series of entries, each at a position: a number
 * that starts at 0, rises, stays below TW_POSITION_LIMIT, and is best an offset in bytes. The library reads
 * an entry any number of times and in any order, and must get the same each time.
 *
 * Callbacks may come on any thread. Those for one trace never overlap, and must not use its traceset.
 */
#pragma once

#include "tracewalk/time.h"
#include "tracewalk/value.h"

G_BEGIN_DECLS

#define TW_POSITION_LIMIT (UINT64_C(1) << 56)

typedef struct TwCustomFormat TwCustomFormat;
/* A trace that is being opened. It is borrowed for the call that gets it. */
typedef struct TwTraceDraft TwTraceDraft;
/* What is at one position: an event, a loss, damage, or nothing. It is borrowed for the call that gets it. */
typedef struct TwEntry TwEntry;

typedef enum {
	TW_READ_OK,      /* `*position` is now that of the next entry. */
	TW_READ_END,     /* There is no entry here. A trace that is followed is asked again at each poll. */
	TW_READ_PARTIAL, /* The same, but the start of one is there. That is damage, unless more may come. */
	TW_READ_FAILED,  /* The next entry cannot be found. `error` says why, and becomes a notice of damage. */
} TwReadStatus;

/* Describes the trace in the file `path`, reading as little as it can; or returns false and sets `error`. */
typedef bool (*TwFormatOpenFunc)(TwTraceDraft *draft, const char *path, void *data, GError **error);
/* Fills in the entry at `*position`. One that is left empty, such as a header, is passed over. */
typedef TwReadStatus (*TwFormatReadFunc)(TwEntry *entry, uint32_t stream, uint64_t *position,
                                         void *trace_data, GError **error);
/* Whether the file is of this format. `head` is its first 4096 bytes, or all if it has fewer, then a NUL. */
typedef bool (*TwFormatRecogniseFunc)(const char *path, const char *head, size_t length, void *data);
/* Moves `*position`, which may be any number, up to the first entry at or after it. False if there is none.
 */
typedef bool (*TwFormatFindFunc)(uint32_t stream, uint64_t *position, void *trace_data);

/* The strings are copied. Nothing fails until the format is registered. */
TW_API TwCustomFormat *tw_custom_format_new(const char *name, const char *summary, TwFormatOpenFunc open,
                                            TwFormatReadFunc read, void *data);
/* A format that was registered stays so. */
TW_API void tw_custom_format_free(TwCustomFormat *format);
/* Without this, files are read in this format only after tw_open_options_set_input_format(). */
TW_API void tw_custom_format_set_recognise(TwCustomFormat *format, TwFormatRecogniseFunc recognise);
/*
 * For a format whose times never fall within a stream. Seeking by time then bisects the stream. Without it, a
 * stream is read once as far as a seek goes: see tw_traceset_prepare().
 */
TW_API void tw_custom_format_set_find(TwCustomFormat *format, TwFormatFindFunc find);
/*
 * Adds a copy of it to tw_formats_list(), for the life of the process: its callbacks and data must last as
 * long. Any thread may call this. Fails with TW_ERROR_USAGE if `open` or `read` is NULL, or the name is taken
 * or has anything but ASCII letters, digits, '-', '_' and '.'.
 */
TW_API bool tw_custom_format_register(const TwCustomFormat *format, GError **error);

/* Describing a trace. Strings are copied. A mistake makes opening fail, with a message that names it. */

/* What `read` and `find` get. `free_data` may be NULL; it is called when the trace closes or fails to open.
 */
TW_API void tw_trace_draft_set_data(TwTraceDraft *draft, void *trace_data, GDestroyNotify free_data);
/* For tw_trace_host(). */
TW_API void tw_trace_draft_set_host(TwTraceDraft *draft, const char *host);
/* For tw_trace_tracer(). */
TW_API void tw_trace_draft_set_tracer(TwTraceDraft *draft, const char *tracer);
/* For tw_trace_env(): a string or an integer. */
TW_API void tw_trace_draft_set_env(TwTraceDraft *draft, const char *name, const TwValue *value);
/* Without this, times count from the Unix epoch, and are exact. */
TW_API void tw_trace_draft_set_clock(TwTraceDraft *draft, bool counts_from_epoch, TwDuration uncertainty);
/*
 * There must be one at least, and their names must differ. `size` is the position at which it ends; without
 * `find`, an estimate will do. Streams are numbered from 0, and this returns the number.
 */
TW_API uint32_t tw_trace_draft_add_stream(TwTraceDraft *draft, const char *name, uint64_t size);
/* Event types are numbered from 0, and this returns the number. */
TW_API uint32_t tw_trace_draft_add_event_type(TwTraceDraft *draft, const char *name);
/* A field of that type's payload. `kind` is any but TW_VALUE_NONE and TW_VALUE_WIDE. */
TW_API void tw_trace_draft_add_field(TwTraceDraft *draft, uint32_t type, const char *name, TwValueKind kind);
/* A field that every event has, such as "tid". */
TW_API void tw_trace_draft_add_context(TwTraceDraft *draft, const char *name, TwValueKind kind);

/* Filling in an entry. Bytes are copied. A mistake makes it a notice of damage that names the mistake. */

/* Makes it an event. `time` is within 2^62 of 0. */
TW_API void tw_entry_set_event(TwEntry *entry, uint32_t type, TwTime time);
/* For tw_event_cpu(). */
TW_API void tw_entry_set_cpu(TwEntry *entry, uint32_t cpu);
/* An event needs a value for each context field and then for each of its type's, as they were declared. */
TW_API void tw_entry_add_bool(TwEntry *entry, bool value);
/* The next value, for a TW_VALUE_SIGNED field. */
TW_API void tw_entry_add_signed(TwEntry *entry, int64_t value);
/* The next value, for a TW_VALUE_UNSIGNED field. */
TW_API void tw_entry_add_unsigned(TwEntry *entry, uint64_t value);
/* The next value, for a TW_VALUE_FLOAT field. */
TW_API void tw_entry_add_float(TwEntry *entry, double value);
/* It ends at a NUL or after `most` bytes, which may be SIZE_MAX. */
TW_API void tw_entry_add_string(TwEntry *entry, const char *text, size_t most);
/* The next value, for a TW_VALUE_BLOB field. */
TW_API void tw_entry_add_blob(TwEntry *entry, const void *bytes, size_t length);
/* Makes it a notice that the tracer dropped `count` events; 0 if it is not known how many. */
TW_API void tw_entry_set_loss(TwEntry *entry, uint64_t count);
/* Makes it a notice that what lies up to the next entry cannot be read, whatever else was set. */
TW_API void tw_entry_set_damage(TwEntry *entry, const char *cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwCustomFormat, tw_custom_format_free)

G_END_DECLS
