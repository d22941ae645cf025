/* The types of fields, and decoded fields. Types live as long as their trace, and any thread may read them.
 */
#pragma once

#include "tracewalk/value.h"

G_BEGIN_DECLS

typedef struct TwFieldType TwFieldType;
typedef struct TwField TwField;

/* The parts of an event, in the order in which they are stored. Each is a structure, or absent. */
typedef enum {
	TW_SCOPE_PACKET_HEADER,
	TW_SCOPE_PACKET_CONTEXT,
	TW_SCOPE_EVENT_HEADER,
	TW_SCOPE_COMMON_CONTEXT,
	TW_SCOPE_SPECIFIC_CONTEXT,
	TW_SCOPE_PAYLOAD,
} TwScope;
#define TW_SCOPE_COUNT 6

typedef enum {
	TW_FIELD_INTEGER, /* An enumeration is an integer with labels. */
	TW_FIELD_BOOL,
	TW_FIELD_BITS, /* Bits with no numeric meaning, as an unsigned value. Labels name flags. */
	TW_FIELD_FLOAT,
	TW_FIELD_STRING,
	TW_FIELD_BLOB,
	TW_FIELD_STRUCT,   /* Children: the members. */
	TW_FIELD_ARRAY,    /* The type has one child; a field has one for each element. */
	TW_FIELD_VARIANT,  /* The type has a child for each option; a field has the chosen one. */
	TW_FIELD_OPTIONAL, /* The type has one child; a field has it or none. */
} TwFieldKind;

/* What it holds. */
TW_API TwFieldKind tw_field_type_kind(const TwFieldType *type);
/* The member's or option's name; "" for anything else. */
TW_API const char *tw_field_type_name(const TwFieldType *type);
/* A short description: "u32", "enum s8", "f64", "string", "struct", "u8[16]", "u64[]". */
TW_API char *tw_field_type_describe(const TwFieldType *type);
/* The size of an integer, boolean, bit array or float; 0 if that varies, or for another kind. */
TW_API unsigned tw_field_type_bits(const TwFieldType *type);
/* True for an integer that can be negative. */
TW_API bool tw_field_type_is_signed(const TwFieldType *type);
/* The base in which an integer is meant to be shown: 2, 8, 10 or 16. 0 for another kind. */
TW_API unsigned tw_field_type_base(const TwFieldType *type);
/* The elements of an array, or the bytes of a string or blob. False unless that is fixed. */
TW_API bool tw_field_type_length(const TwFieldType *type, uint64_t *length);
/* How many labels an enumeration has, or flags a bit array. */
TW_API size_t tw_field_type_label_count(const TwFieldType *type);
/* In order of declaration; NULL beyond the last. */
TW_API const char *tw_field_type_label(const TwFieldType *type, size_t index);
/* How many members, options or element types it has; 0 for a plain value. */
TW_API size_t tw_field_type_child_count(const TwFieldType *type);
/* In order of declaration; NULL beyond the last. */
TW_API const TwFieldType *tw_field_type_child(const TwFieldType *type, size_t index);
/* The member or option of that name, or NULL. */
TW_API const TwFieldType *tw_field_type_find(const TwFieldType *type, const char *name);

/* Its type, which outlives it. */
TW_API const TwFieldType *tw_field_type(const TwField *field);
/* TW_VALUE_NONE for a structure, array, variant or optional. */
TW_API const TwValue *tw_field_value(const TwField *field);
/* The first child if `previous` is NULL, else the one after it; NULL after the last. */
TW_API const TwField *tw_field_next_child(const TwField *parent, const TwField *previous);
/* The child of that name, or NULL. */
TW_API const TwField *tw_field_find(const TwField *parent, const char *name);
/* The labels that apply to the value, in order of declaration. Start with `*state` at 0; NULL ends them. */
TW_API const char *tw_field_next_label(const TwField *field, size_t *state);

G_END_DECLS
