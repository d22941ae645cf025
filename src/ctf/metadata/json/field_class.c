/* Reading and checking field classes, as far as that can be done without knowing where they are used. */
#include "ctf/metadata/json/document.h"

#include <math.h>
#include <string.h>

#include "base/bytes.h"

typedef struct {
	const char *type;
	CtfLayout layout;
	TwFieldKind kind;
	bool is_signed;
	bool has_flags;
} ClassKind;

static const ClassKind class_kinds[] = {
	{ "fixed-length-unsigned-integer", CTF_FIXED, .kind = TW_FIELD_INTEGER },
	{ "fixed-length-signed-integer", CTF_FIXED, TW_FIELD_INTEGER, .is_signed = true },
	{ "fixed-length-bit-array", CTF_FIXED, .kind = TW_FIELD_BITS },
	{ "fixed-length-bit-map", CTF_FIXED, TW_FIELD_BITS, .has_flags = true },
	{ "fixed-length-boolean", CTF_FIXED, .kind = TW_FIELD_BOOL },
	{ "fixed-length-floating-point-number", CTF_FIXED, .kind = TW_FIELD_FLOAT },
	{ "variable-length-unsigned-integer", CTF_LEB128, .kind = TW_FIELD_INTEGER },
	{ "variable-length-signed-integer", CTF_LEB128, TW_FIELD_INTEGER, .is_signed = true },
	{ "null-terminated-string", CTF_TERMINATED_BYTES, .kind = TW_FIELD_STRING },
	{ "static-length-string", CTF_STATIC_BYTES, .kind = TW_FIELD_STRING },
	{ "dynamic-length-string", CTF_DYNAMIC_BYTES, .kind = TW_FIELD_STRING },
	{ "static-length-blob", CTF_STATIC_BYTES, .kind = TW_FIELD_BLOB },
	{ "dynamic-length-blob", CTF_DYNAMIC_BYTES, .kind = TW_FIELD_BLOB },
	{ "structure", CTF_STRUCT, .kind = TW_FIELD_STRUCT },
	{ "static-length-array", CTF_STATIC_ARRAY, .kind = TW_FIELD_ARRAY },
	{ "dynamic-length-array", CTF_DYNAMIC_ARRAY, .kind = TW_FIELD_ARRAY },
	{ "optional", CTF_OPTIONAL, .kind = TW_FIELD_OPTIONAL },
	{ "variant", CTF_VARIANT, .kind = TW_FIELD_VARIANT },
};

/* A class that is being read. */
typedef struct {
	Ctf2Document *document;
	Ctf2Object object;
	Ctf2Class *class;
} Reading;

static const ClassKind *find_kind(const Ctf2Value *value)
{
	const char *type = ctf2_string(value);
	if (!type)
		return NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(class_kinds); i++)
		if (strcmp(class_kinds[i].type, type) == 0)
			return &class_kinds[i];
	if (g_str_has_suffix(type, "-enumeration") || g_str_equal(type, "variable-length-bit-array"))
		ctf2_refuse_draft(value);
	ctf2_fail(value, "'%.200s' is no type of field class", type);
	return NULL;
}

static void remember_where(const Reading *reading, const Ctf2Value *value)
{
	g_autofree char *where = ctf2_where(value);
	reading->class->where = ctf_arena_text(reading->document->arena, tw_bytes_of(where));
}

static void read_alignment(Reading *reading, const char *key)
{
	const Ctf2Value value = ctf2_optional(&reading->object, key);
	const uint64_t alignment = ctf2_unsigned(&value, 1);
	if (alignment == 0 || (alignment & (alignment - 1)) != 0)
		ctf2_fail(&value, "must be a power of two, not %" G_GUINT64_FORMAT, alignment);
	else if (alignment > CTF_MAX_ALIGNMENT)
		ctf2_refuse(&value, "alignments above %u bits are not supported", CTF_MAX_ALIGNMENT);
	else
		reading->class->field.alignment = (uint32_t)alignment;
}

/* Of the IEEE 754 interchange format of that length; 0 if there is none. */
static uint32_t exponent_bits(uint32_t bits)
{
	if (bits == 16 || bits == 32)
		return bits == 16 ? 5 : 8;
	return bits == 64 || (bits >= 128 && bits % 32 == 0) ? (uint32_t)lround(4 * log2(bits)) - 13 : 0;
}

static void read_bit_length(Reading *reading)
{
	CtfField *field = &reading->class->field;
	const Ctf2Value value = ctf2_required(&reading->object, "length");
	const Ctf2Integer bits = ctf2_integer(&value, 1, UINT64_MAX, 1);
	if (bits > CTF_MAX_FIELD_BITS)
		ctf2_refuse(&value, "lengths above %d bits are not supported", CTF_MAX_FIELD_BITS);
	field->type.bits = (uint32_t)MIN(bits, CTF_MAX_FIELD_BITS);
	if (field->type.kind == TW_FIELD_FLOAT) {
		field->exponent_bits = exponent_bits(field->type.bits);
		if (field->exponent_bits == 0)
			ctf2_fail(&value, "must be 16, 32, 64, or a multiple of 32 from 128 up");
	} else if (bits > 64) {
		ctf2_violation(&value, "other readers of CTF 2 refuse more than 64 bits");
	}
}

static void read_fixed(Reading *reading)
{
	CtfField *field = &reading->class->field;
	read_bit_length(reading);
	const Ctf2Value byte_order = ctf2_required(&reading->object, "byte-order");
	field->big_endian =
		ctf2_choice(&byte_order, (const char *const[]){ "little-endian", "big-endian", NULL }, 0);
	const Ctf2Value bit_order = ctf2_optional(&reading->object, "bit-order");
	const bool is_last_to_first = ctf2_choice(
		&bit_order, (const char *const[]){ "first-to-last", "last-to-first", NULL }, field->big_endian);
	field->reversed_bits = is_last_to_first != field->big_endian;
	read_alignment(reading, "alignment");
}

static void read_roles(Reading *reading)
{
	const Ctf2Value roles = ctf2_optional(&reading->object, "roles");
	reading->class->roles = ctf2_read_roles(&roles);
	if (reading->class->roles)
		remember_where(reading, &roles);
}

static void read_integer(Reading *reading)
{
	TwFieldType *type = &reading->class->field.type;
	const Ctf2Value base_value = ctf2_optional(&reading->object, "preferred-display-base");
	const int64_t base =
		ctf2_prefer(&base_value, json_type_int) ? json_object_get_int64(base_value.json) : 10;
	type->base = base == 2 || base == 8 || base == 16 ? (uint8_t)base : 10;
	if (type->base != base)
		ctf2_violation(&base_value, "must be 2, 8, 10 or 16; 10 is used");
	const Ctf2Value mappings = ctf2_optional(&reading->object, "mappings");
	ctf2_read_labels(&mappings, type);
	if (!type->is_signed)
		read_roles(reading);
}

static void read_encoding(Reading *reading)
{
	static const char *const encodings[] = {
		[CTF_UTF8] = "utf-8",        [CTF_UTF16_BE] = "utf-16be", [CTF_UTF16_LE] = "utf-16le",
		[CTF_UTF32_BE] = "utf-32be", [CTF_UTF32_LE] = "utf-32le", NULL,
	};
	const Ctf2Value encoding = ctf2_optional(&reading->object, "encoding");
	reading->class->field.encoding = (CtfEncoding)ctf2_choice(&encoding, encodings, CTF_UTF8);
}

static void read_blob(Reading *reading)
{
	const Ctf2Value media_type = ctf2_optional(&reading->object, "media-type");
	ctf2_prefer(&media_type, json_type_string);
	if (reading->class->field.layout == CTF_STATIC_BYTES)
		read_roles(reading);
}

static void read_location(Reading *reading, const char *key)
{
	const Ctf2Value location = ctf2_required(&reading->object, key);
	reading->class->location = ctf2_read_location(reading->document, &location);
	remember_where(reading, &location);
}

static void read_static_length(Reading *reading)
{
	const Ctf2Value length = ctf2_required(&reading->object, "length");
	reading->class->field.type.has_length = true;
	reading->class->field.type.length = ctf2_unsigned(&length, 0);
}

static Ctf2Child *add_children(const Reading *reading, size_t count)
{
	reading->class->child_count = count;
	reading->class->children = CTF_ARENA_NEW(reading->document->arena, Ctf2Child, count);
	return reading->class->children;
}

static void read_child_class(const Reading *reading, Ctf2Object *object, const char *key, Ctf2Child *child)
{
	const Ctf2Value class = ctf2_required(object, key);
	child->class = ctf2_read_field_class(reading->document, &class);
}

static void read_selector_ranges(const Ctf2Value *ranges, Ctf2Child *child)
{
	child->has_ranges = ranges->is_present;
	child->ranges = ctf2_read_range_set(ranges);
}

static void read_member_or_option(const Reading *reading, const Ctf2Value *value, CtfNameSpace names,
                                  Ctf2Child *child)
{
	const bool is_option = reading->class->field.layout == CTF_VARIANT;
	Ctf2Object object = ctf2_extensible_object(value);
	const Ctf2Value name_value = is_option ? ctf2_optional(&object, "name") : ctf2_required(&object, "name");
	const char *name = ctf2_name(&name_value);
	if (name) {
		child->name = ctf_name(names, name);
		if (ctf_names_add(&reading->document->builder->names, &child->name))
			ctf2_violation(value, "the name '%.200s' is used twice", name);
	}
	read_child_class(reading, &object, "field-class", child);
	if (is_option) {
		const Ctf2Value ranges = ctf2_required(&object, "selector-field-ranges");
		read_selector_ranges(&ranges, child);
	}
	ctf2_report_unknown_properties(&object);
}

static void read_members_or_options(const Reading *reading, const Ctf2Value *list)
{
	CtfBuilder *builder = reading->document->builder;
	const CtfNameSpace names = ctf_names_new_space(&builder->names);
	const size_t count = ctf2_length(list);
	Ctf2Child *children = add_children(reading, count);
	for (size_t i = 0; i < count && !ctf_failed(builder); i++) {
		const Ctf2Value element = ctf2_element(list, i);
		read_member_or_option(reading, &element, names, &children[i]);
	}
}

static void read_structure(Reading *reading)
{
	read_alignment(reading, "minimum-alignment");
	const Ctf2Value members = ctf2_optional(&reading->object, "member-classes");
	read_members_or_options(reading, &members);
}

static void read_variant(Reading *reading)
{
	read_location(reading, "selector-field-location");
	const Ctf2Value options = ctf2_required(&reading->object, "options");
	read_members_or_options(reading, &options);
	const Ctf2Class *class = reading->class;
	if (class->child_count == 0)
		ctf2_fail(&options, "there must be at least one option");
	g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(Ctf2RangeSet));
	for (size_t i = 0; i < class->child_count; i++)
		g_array_append_val(sets, class->children[i].ranges);
	if (ctf2_range_sets_intersect((const Ctf2RangeSet *)sets->data, sets->len))
		ctf2_violation(&options, "the ranges of two options intersect; the first that matches is used");
}

static void read_optional(Reading *reading)
{
	read_location(reading, "selector-field-location");
	Ctf2Child *child = add_children(reading, 1);
	read_child_class(reading, &reading->object, "field-class", child);
	const Ctf2Value ranges = ctf2_optional(&reading->object, "selector-field-ranges");
	read_selector_ranges(&ranges, child);
}

static void read_properties(Reading *reading, const ClassKind *kind)
{
	if (kind->layout == CTF_FIXED)
		read_fixed(reading);
	else if (kind->layout == CTF_STATIC_BYTES || kind->layout == CTF_STATIC_ARRAY)
		read_static_length(reading);
	else if (kind->layout == CTF_DYNAMIC_BYTES || kind->layout == CTF_DYNAMIC_ARRAY)
		read_location(reading, "length-field-location");
	if (kind->has_flags) {
		const Ctf2Value flags = ctf2_required(&reading->object, "flags");
		ctf2_read_labels(&flags, &reading->class->field.type);
	}
	switch (kind->kind) {
	case TW_FIELD_INTEGER:
		read_integer(reading);
		break;
	case TW_FIELD_STRING:
		read_encoding(reading);
		break;
	case TW_FIELD_BLOB:
		read_blob(reading);
		break;
	case TW_FIELD_STRUCT:
		read_structure(reading);
		break;
	case TW_FIELD_ARRAY:
		read_alignment(reading, "minimum-alignment");
		read_child_class(reading, &reading->object, "element-field-class", add_children(reading, 1));
		break;
	case TW_FIELD_VARIANT:
		read_variant(reading);
		break;
	case TW_FIELD_OPTIONAL:
		read_optional(reading);
		break;
	default:
		break;
	}
}

static const Ctf2Class *find_alias(const Ctf2Document *document, const Ctf2Value *value)
{
	const char *name = json_object_get_string(value->json);
	CtfName *found = ctf_names_find(&document->builder->names, ctf_name(document->aliases, name));
	if (found)
		return CTF_NAME_OWNER(found, Ctf2Alias, name)->class;
	ctf2_fail(value, "no earlier field-class-alias is named '%.200s'", name);
	return NULL;
}

const Ctf2Class *ctf2_read_field_class(Ctf2Document *document, const Ctf2Value *value)
{
	if (!value->is_present || ctf_failed(document->builder))
		return NULL;
	if (ctf2_is(value, json_type_string))
		return find_alias(document, value);
	Reading reading = { .document = document, .object = ctf2_extensible_object(value) };
	const Ctf2Value type = ctf2_required(&reading.object, "type");
	const ClassKind *kind = find_kind(&type);
	if (!kind)
		return NULL;
	reading.class = CTF_ARENA_NEW(document->arena, Ctf2Class, 1);
	reading.class->line = value->line;
	reading.class->field = (CtfField){
		.type = { .kind = kind->kind, .is_signed = kind->is_signed },
		.layout = kind->layout,
		.alignment = kind->layout == CTF_VARIANT || kind->layout == CTF_OPTIONAL ? 1 : 8,
		.slot = CTF_NO_SLOT,
		.source_slot = CTF_NO_SLOT,
	};
	read_properties(&reading, kind);
	ctf2_report_unknown_properties(&reading.object);
	return ctf_failed(document->builder) ? NULL : reading.class;
}
