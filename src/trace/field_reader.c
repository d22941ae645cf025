/* An accessor with checks, for programs. */
#include "tracewalk/field_reader.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "base/value.h"
#include "trace/accessor.h"
#include "trace/fields.h"

struct TwFieldReader {
	const TwEventType *event_type;
	TwScope scope;
	TwAccessor *accessor;
	TwFields *fields; /* For a field that has children. */
	GString *bytes;   /* What was last lent, if it had to be put together. */
};

TwFieldReader *tw_field_reader_new(const TwEventType *type, const char *name, GError **error)
{
	g_return_val_if_fail(type && name, NULL);
	TwScope scope = TW_SCOPE_PAYLOAD;
	tw_event_type_find_field(type, name, &scope);
	return tw_field_reader_new_in_scope(type, scope, name, error);
}

TwFieldReader *tw_field_reader_new_in_scope(const TwEventType *type, TwScope scope, const char *name,
                                            GError **error)
{
	g_return_val_if_fail(type && name && (unsigned)scope < TW_SCOPE_COUNT, NULL);
	TwAccessor *accessor = tw_accessor_new(type, scope, name);
	if (!accessor) {
		tw_fail(error, TW_ERROR_NOT_FOUND, "%s has no field '%s'%s", type->name, name,
		        tw_event_type_find_field(type, name, NULL) ? " in that scope" : "");
		return NULL;
	}
	TwFieldReader *reader = g_new(TwFieldReader, 1);
	*reader = (TwFieldReader){ type, scope, accessor, tw_fields_new(), g_string_new(NULL) };
	return reader;
}

void tw_field_reader_free(TwFieldReader *reader)
{
	if (!reader)
		return;
	tw_accessor_free(reader->accessor);
	tw_fields_free(reader->fields);
	g_string_free(reader->bytes, true);
	g_free(reader);
}

const TwFieldType *tw_field_reader_type(const TwFieldReader *reader)
{
	return reader->accessor->type;
}

static bool fail(const TwFieldReader *reader, TwErrorCode code, const char *fault, GError **error)
{
	if (error) {
		g_autofree char *kind = tw_field_type_describe(reader->accessor->type);
		tw_fail(error, code, "the field '%s' (%s) of %s %s", reader->accessor->type->name, kind,
		        reader->event_type->name, fault);
	}
	return false;
}

/* Through any variants and optionals; NULL if they hold nothing. */
static const TwField *decode(TwFieldReader *reader, const TwEvent *event)
{
	tw_fields_decode(reader->fields, event, reader->scope);
	const TwField *root = tw_fields_scope(reader->fields, reader->scope);
	const TwField *field = root ? tw_field_find(root, reader->accessor->type->name) : NULL;
	while (field && (field->type->kind == TW_FIELD_VARIANT || field->type->kind == TW_FIELD_OPTIONAL))
		field = tw_field_next_child(field, NULL);
	return field;
}

static bool is_byte_array(const TwFieldType *type)
{
	return type->kind == TW_FIELD_ARRAY && type->children[0]->kind == TW_FIELD_INTEGER &&
	       type->children[0]->bits == 8;
}

static TwValue gather_bytes(TwFieldReader *reader, const TwField *array)
{
	g_string_truncate(reader->bytes, 0);
	for (const TwField *byte = NULL; (byte = tw_field_next_child(array, byte));)
		g_string_append_c(reader->bytes, (char)byte->value.unsigned_int);
	return (TwValue){ .kind = TW_VALUE_BLOB, .bytes = { reader->bytes->str, reader->bytes->len } };
}

static bool read_by_decoding(TwFieldReader *reader, const TwEvent *event, TwValue *value, GError **error)
{
	const TwField *field = decode(reader, event);
	if (field && is_byte_array(field->type))
		*value = gather_bytes(reader, field);
	else if (field && (field->type->kind == TW_FIELD_STRUCT || field->type->kind == TW_FIELD_ARRAY))
		return fail(reader, TW_ERROR_USAGE, "is made of other fields", error);
	else if (field && field->value.kind != TW_VALUE_NONE)
		*value = field->value;
	else
		return fail(reader, TW_ERROR_NOT_FOUND, "is empty in this event", error);
	return true;
}

bool tw_field_reader_read(TwFieldReader *reader, const TwEvent *event, TwValue *value, GError **error)
{
	g_return_val_if_fail(reader && event && value, false);
	if (event->record->type != reader->event_type)
		return fail(reader, TW_ERROR_USAGE, "cannot be read from an event of another type", error);
	const TwValue plain = tw_accessor_read(reader->accessor, event);
	if (plain.kind == TW_VALUE_NONE)
		return read_by_decoding(reader, event, value, error);
	*value = plain;
	return true;
}

/* Makes a wide integer an ordinary one, if its value allows. */
static void narrow(TwValue *value)
{
	const TwBytes wide = value->bytes;
	const bool is_negative = wide.data[0] & 0x80;
	uint64_t bits = is_negative ? UINT64_MAX : 0;
	for (size_t i = 0; i < wide.length; i++) {
		if (bits >> 56 != (is_negative ? 0xFF : 0))
			return;
		bits = bits << 8 | (uint8_t)wide.data[i];
	}
	if (!is_negative)
		*value = tw_value_unsigned(bits);
	else if ((int64_t)bits < 0)
		*value = tw_value_signed((int64_t)bits);
}

/* Gives a signed or unsigned integer, or a float. */
static bool read_number(TwFieldReader *reader, const TwEvent *event, TwValue *number, GError **error)
{
	if (!tw_field_reader_read(reader, event, number, error))
		return false;
	if (number->kind == TW_VALUE_BOOL)
		number->kind = TW_VALUE_UNSIGNED;
	if (number->kind == TW_VALUE_WIDE)
		narrow(number);
	if (number->kind == TW_VALUE_WIDE)
		return fail(reader, TW_ERROR_RANGE, "has a value of over 64 bits", error);
	return tw_value_is_integer(number) || number->kind == TW_VALUE_FLOAT ||
	       fail(reader, TW_ERROR_USAGE, "is not a number", error);
}

static bool read_integer(TwFieldReader *reader, const TwEvent *event, int64_t least, uint64_t most,
                         TwValue *number, GError **error)
{
	if (!read_number(reader, event, number, error))
		return false;
	if (number->kind == TW_VALUE_FLOAT)
		return fail(reader, TW_ERROR_USAGE, "is not an integer", error);
	const bool is_negative = number->kind == TW_VALUE_SIGNED && number->signed_int < 0;
	if (is_negative ? number->signed_int >= least : number->unsigned_int <= most)
		return true;
	g_autofree char *fault =
		g_strdup_printf("is %s%" PRIu64 ", which is not from %" PRId64 " to %" PRIu64, is_negative ? "-" : "",
	                    is_negative ? -number->unsigned_int : number->unsigned_int, least, most);
	return fail(reader, TW_ERROR_RANGE, fault, error);
}

bool tw_field_reader_read_u32(TwFieldReader *reader, const TwEvent *event, uint32_t *value, GError **error)
{
	TwValue number = { 0 };
	if (!read_integer(reader, event, 0, UINT32_MAX, &number, error))
		return false;
	*value = (uint32_t)number.unsigned_int;
	return true;
}

bool tw_field_reader_read_i32(TwFieldReader *reader, const TwEvent *event, int32_t *value, GError **error)
{
	TwValue number = { 0 };
	if (!read_integer(reader, event, INT32_MIN, INT32_MAX, &number, error))
		return false;
	*value = (int32_t)number.signed_int;
	return true;
}

bool tw_field_reader_read_u64(TwFieldReader *reader, const TwEvent *event, uint64_t *value, GError **error)
{
	TwValue number = { 0 };
	if (!read_integer(reader, event, 0, UINT64_MAX, &number, error))
		return false;
	*value = number.unsigned_int;
	return true;
}

bool tw_field_reader_read_i64(TwFieldReader *reader, const TwEvent *event, int64_t *value, GError **error)
{
	TwValue number = { 0 };
	if (!read_integer(reader, event, INT64_MIN, INT64_MAX, &number, error))
		return false;
	*value = number.signed_int;
	return true;
}

bool tw_field_reader_read_f32(TwFieldReader *reader, const TwEvent *event, float *value, GError **error)
{
	double real = 0;
	if (!tw_field_reader_read_f64(reader, event, &real, error))
		return false;
	if (isfinite(real) && fabs(real) > FLT_MAX)
		return fail(reader, TW_ERROR_RANGE, "is too great for a float of 32 bits", error);
	*value = (float)real;
	return true;
}

bool tw_field_reader_read_f64(TwFieldReader *reader, const TwEvent *event, double *value, GError **error)
{
	TwValue number = { 0 };
	if (!read_number(reader, event, &number, error))
		return false;
	if (number.kind == TW_VALUE_FLOAT)
		*value = number.real;
	else
		*value = number.kind == TW_VALUE_SIGNED ? (double)number.signed_int : (double)number.unsigned_int;
	return true;
}

bool tw_field_reader_read_string(TwFieldReader *reader, const TwEvent *event, const char **value,
                                 GError **error)
{
	TwValue text = { 0 };
	if (!tw_field_reader_read(reader, event, &text, error))
		return false;
	if (text.kind != TW_VALUE_STRING)
		return fail(reader, TW_ERROR_USAGE, "is not a string", error);
	g_string_truncate(reader->bytes, 0);
	*value = g_string_append_len(reader->bytes, text.bytes.data, (gssize)text.bytes.length)->str;
	return true;
}

bool tw_field_reader_read_blob(TwFieldReader *reader, const TwEvent *event, TwBytes *value, GError **error)
{
	TwValue blob = { 0 };
	if (!tw_field_reader_read(reader, event, &blob, error))
		return false;
	if (blob.kind != TW_VALUE_BLOB && blob.kind != TW_VALUE_STRING)
		return fail(reader, TW_ERROR_USAGE, "is not made of bytes", error);
	*value = blob.bytes;
	return true;
}
