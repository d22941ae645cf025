/*
 * Reading one field of an event without decoding the others. Make a reader once for each event type, and on
 * each thread; free it before the traceset, and before a renewal. For what is inside a structure or an array,
 * see tw_fields_decode().
 *
 * A variant or an optional is read as what it holds. A read that fails leaves `*value` alone, and gives
 * TW_ERROR_USAGE if the event is of another type or the field of another kind, TW_ERROR_RANGE if the value
 * does not fit, and TW_ERROR_NOT_FOUND if the field is empty in this event.
 */
#pragma once

#include "tracewalk/error.h"
#include "tracewalk/event.h"

G_BEGIN_DECLS

typedef struct TwFieldReader TwFieldReader;

/* For the field that tw_event_type_find_field() finds. Fails with TW_ERROR_NOT_FOUND. */
TW_API TwFieldReader *tw_field_reader_new(const TwEventType *type, const char *name, GError **error);
/* The same for a field of that scope alone. */
TW_API TwFieldReader *tw_field_reader_new_in_scope(const TwEventType *type, TwScope scope, const char *name,
                                                   GError **error);
/* Ends the life of the text and bytes that it lent. */
TW_API void tw_field_reader_free(TwFieldReader *reader);
/* The type of its field. */
TW_API const TwFieldType *tw_field_reader_type(const TwFieldReader *reader);

/* Any value that is not made of others; an array of 8-bit integers counts as a blob. Its bytes last until the
 * next read, and only while the event does. */
TW_API bool tw_field_reader_read(TwFieldReader *reader, const TwEvent *event, TwValue *value, GError **error);
/* An integer, enumeration, boolean or bit array of any size, whose value is from 0 to UINT32_MAX. */
TW_API bool tw_field_reader_read_u32(TwFieldReader *reader, const TwEvent *event, uint32_t *value,
                                     GError **error);
/* The same from INT32_MIN to INT32_MAX. */
TW_API bool tw_field_reader_read_i32(TwFieldReader *reader, const TwEvent *event, int32_t *value,
                                     GError **error);
/* The same from 0 to UINT64_MAX. */
TW_API bool tw_field_reader_read_u64(TwFieldReader *reader, const TwEvent *event, uint64_t *value,
                                     GError **error);
/* The same from INT64_MIN to INT64_MAX. */
TW_API bool tw_field_reader_read_i64(TwFieldReader *reader, const TwEvent *event, int64_t *value,
                                     GError **error);
/* A float, or an integer that fits 64 bits, rounded. A finite value beyond FLT_MAX does not fit. */
TW_API bool tw_field_reader_read_f32(TwFieldReader *reader, const TwEvent *event, float *value,
                                     GError **error);
/* A float, or an integer that fits 64 bits, rounded. */
TW_API bool tw_field_reader_read_f64(TwFieldReader *reader, const TwEvent *event, double *value,
                                     GError **error);
/* A string, with a NUL after it, borrowed until the next read. It may be invalid UTF-8. */
TW_API bool tw_field_reader_read_string(TwFieldReader *reader, const TwEvent *event, const char **value,
                                        GError **error);
/* A blob, a string or an array of 8-bit integers. It lasts until the next read, and while the event does. */
TW_API bool tw_field_reader_read_blob(TwFieldReader *reader, const TwEvent *event, TwBytes *value,
                                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFieldReader, tw_field_reader_free)

G_END_DECLS
