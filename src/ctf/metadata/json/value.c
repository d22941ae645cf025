/* Typed access to JSON values, and the wording of what is wrong with them. */
#include "ctf/metadata/json/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/bytes.h"

enum {
	MOST_STEPS_SHOWN = 10
};

static void append_path(GString *text, const Ctf2Value *value, unsigned steps_left)
{
	const bool is_first = !value->parent->parent;
	if (!is_first && steps_left == 0) {
		g_string_append(text, "(...)");
		return;
	}
	if (!is_first)
		append_path(text, value->parent, steps_left - 1);
	if (value->key)
		g_string_append_printf(text, "%s%.40s", is_first ? "" : ".", value->key);
	else
		g_string_append_printf(text, "[%zu]", value->index);
}

char *ctf2_where(const Ctf2Value *value)
{
	const Ctf2Value *fragment = value;
	while (fragment->parent)
		fragment = fragment->parent;
	GString *text = g_string_new(fragment->key);
	if (value != fragment)
		append_path(g_string_append(text, ", at "), value, MOST_STEPS_SHOWN);
	return g_string_free(text, FALSE);
}

typedef void Report(CtfBuilder *builder, CtfLine line, const char *format, ...);

G_GNUC_PRINTF(3, 0)
static void report_at(const Ctf2Value *value, Report *report, const char *format, va_list arguments)
{
	if (ctf_failed(value->builder))
		return;
	g_autofree char *where = ctf2_where(value);
	g_autofree char *problem = g_strdup_vprintf(format, arguments);
	report(value->builder, value->line, "%s: %s", where, problem);
}

void ctf2_fail(const Ctf2Value *value, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	report_at(value, ctf_fail, format, arguments);
	va_end(arguments);
}

void ctf2_refuse(const Ctf2Value *value, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	report_at(value, ctf_refuse, format, arguments);
	va_end(arguments);
}

void ctf2_violation(const Ctf2Value *value, const char *format, ...)
{
	if (value->builder->violations >= CTF_MAX_NOTICES)
		return;
	va_list arguments;
	va_start(arguments, format);
	report_at(value, ctf_violation, format, arguments);
	va_end(arguments);
}

void ctf2_refuse_draft(const Ctf2Value *value)
{
	ctf2_refuse(value, "this follows a pre-release draft of CTF 2, which is not supported");
}

bool ctf2_is(const Ctf2Value *value, json_type type)
{
	return value->is_present && json_object_is_type(value->json, type);
}

static const char *type_name(json_type type)
{
	static const char *const names[] = {
		[json_type_null] = "null",
		[json_type_boolean] = "a boolean",
		[json_type_double] = "a number with a fraction or an exponent",
		[json_type_int] = "an integer",
		[json_type_object] = "an object",
		[json_type_array] = "an array",
		[json_type_string] = "a string",
	};
	return names[type];
}

static const char *describe(const Ctf2Value *value)
{
	if (ctf2_is(value, json_type_double) && fabs(json_object_get_double(value->json)) >= 0x1p63)
		return "a number beyond 64 bits";
	return type_name(json_object_get_type(value->json));
}

bool ctf2_expect(const Ctf2Value *value, json_type type)
{
	if (value->is_present && !ctf2_is(value, type))
		ctf2_fail(value, "must be %s, not %s", type_name(type), describe(value));
	return ctf2_is(value, type) && !ctf_failed(value->builder);
}

bool ctf2_prefer(const Ctf2Value *value, json_type type)
{
	if (value->is_present && !ctf2_is(value, type))
		ctf2_violation(value, "must be %s, not %s; it is ignored", type_name(type), describe(value));
	return ctf2_is(value, type) && !ctf_failed(value->builder);
}

static Ctf2Value child_of(const Ctf2Value *parent, json_object *json)
{
	const CtfLine line = ctf2_line_of(json);
	return (Ctf2Value){
		.builder = parent->builder, .json = json, .line = line ? line : parent->line, .parent = parent
	};
}

Ctf2Value ctf2_property(const Ctf2Value *value, const char *key)
{
	json_object *json = NULL;
	const bool is_present = json_object_object_get_ex(value->json, key, &json);
	Ctf2Value property = child_of(value, json);
	property.is_present = is_present;
	property.key = key;
	return property;
}

size_t ctf2_length(const Ctf2Value *array)
{
	return ctf2_expect(array, json_type_array) ? json_object_array_length(array->json) : 0;
}

Ctf2Value ctf2_element(const Ctf2Value *array, size_t index)
{
	Ctf2Value element = child_of(array, json_object_array_get_idx(array->json, index));
	element.is_present = true;
	element.index = index;
	return element;
}

Ctf2Object ctf2_object(const Ctf2Value *value)
{
	ctf2_expect(value, json_type_object);
	return (Ctf2Object){ .value = *value };
}

/* An extension may change how data is decoded, so it cannot be read past. */
static void refuse_extensions(const Ctf2Value *extensions)
{
	for (const struct lh_entry *space = ctf2_first_property(extensions->json); space; space = space->next) {
		const Ctf2Value names = ctf2_property(extensions, ctf2_key(space));
		if (!ctf2_expect(&names, json_type_object))
			return;
		for (const struct lh_entry *extension = ctf2_first_property(names.json); extension;
		     extension = extension->next)
			ctf2_refuse(extensions, "the extension '%.200s' of namespace '%.200s' is not supported",
			            ctf2_key(extension), ctf2_key(space));
	}
}

Ctf2Object ctf2_extensible_object(const Ctf2Value *value)
{
	Ctf2Object object = ctf2_object(value);
	const Ctf2Value old_attributes = ctf2_property(value, "user-attributes");
	if (old_attributes.is_present)
		ctf2_refuse_draft(&old_attributes);
	const Ctf2Value attributes = ctf2_optional(&object, "attributes");
	ctf2_prefer(&attributes, json_type_object);
	const Ctf2Value extensions = ctf2_optional(&object, "extensions");
	if (ctf2_prefer(&extensions, json_type_object))
		refuse_extensions(&extensions);
	return object;
}

Ctf2Value ctf2_optional(Ctf2Object *object, const char *key)
{
	g_assert(object->asked_count < G_N_ELEMENTS(object->asked));
	object->asked[object->asked_count++] = key;
	return ctf2_property(&object->value, key);
}

Ctf2Value ctf2_required(Ctf2Object *object, const char *key)
{
	const Ctf2Value property = ctf2_optional(object, key);
	if (!property.is_present)
		ctf2_fail(&object->value, "the property '%s' is missing", key);
	return property;
}

static bool was_asked(const Ctf2Object *object, const char *key)
{
	for (size_t i = 0; i < object->asked_count; i++)
		if (strcmp(object->asked[i], key) == 0)
			return true;
	return false;
}

void ctf2_report_unknown_properties(const Ctf2Object *object)
{
	if (!ctf2_expect(&object->value, json_type_object))
		return;
	for (const struct lh_entry *property = ctf2_first_property(object->value.json); property;
	     property = property->next)
		if (!was_asked(object, ctf2_key(property)))
			ctf2_violation(&object->value, "the property '%.200s' is unknown; it is ignored",
			               ctf2_key(property));
}

Ctf2Integer ctf2_integer(const Ctf2Value *value, Ctf2Integer least, Ctf2Integer most, Ctf2Integer fallback)
{
	if (!ctf2_expect(value, json_type_int))
		return fallback;
	/* Each of json-c's two getters clamps what only the other can give. */
	const int64_t as_signed = json_object_get_int64(value->json);
	const Ctf2Integer number = as_signed < 0 ? (Ctf2Integer)as_signed : json_object_get_uint64(value->json);
	if (number < least)
		ctf2_fail(value, "must be at least %" PRId64 ", not %" PRId64, (int64_t)least, as_signed);
	else if (number > most)
		ctf2_fail(value, "must be at most %" PRIu64 ", not %" PRIu64, (uint64_t)most, (uint64_t)number);
	return ctf_failed(value->builder) ? fallback : number;
}

uint64_t ctf2_unsigned(const Ctf2Value *value, uint64_t fallback)
{
	return (uint64_t)ctf2_integer(value, 0, UINT64_MAX, fallback);
}

const char *ctf2_string(const Ctf2Value *value)
{
	return ctf2_expect(value, json_type_string) ? json_object_get_string(value->json) : NULL;
}

const char *ctf2_keep(const Ctf2Value *value, const char *text)
{
	return ctf_arena_text(value->builder->metadata->arena, tw_bytes_of(text));
}

const char *ctf2_name(const Ctf2Value *value)
{
	const char *name = ctf2_string(value);
	if (name && strlen(name) > CTF_MAX_NAME_BYTES)
		ctf2_refuse(value, "the name is longer than %d bytes", CTF_MAX_NAME_BYTES);
	return name && !ctf_failed(value->builder) ? ctf2_keep(value, name) : NULL;
}

size_t ctf2_choice(const Ctf2Value *value, const char *const *choices, size_t fallback)
{
	const char *text = ctf2_string(value);
	if (!text)
		return fallback;
	for (size_t i = 0; choices[i]; i++)
		if (strcmp(choices[i], text) == 0)
			return i;
	g_autofree char *list = g_strjoinv(", ", (char **)choices);
	ctf2_fail(value, "'%.200s' is not one of: %s", text, list);
	return fallback;
}
