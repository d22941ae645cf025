#include "export/ctf/declare.h"

#include <inttypes.h>

static void indent(GString *text, unsigned depth)
{
	while (depth-- > 0)
		g_string_append_c(text, '\t');
}

static void append_literal(GString *text, const char *value)
{
	g_string_append_c(text, '"');
	for (; *value; value++) {
		if (*value == '"' || *value == '\\')
			g_string_append_printf(text, "\\%c", *value);
		else if (g_ascii_iscntrl(*value))
			g_string_append_printf(text, "\\%03o", (unsigned)*value);
		else
			g_string_append_c(text, *value);
	}
	g_string_append_c(text, '"');
}

static void append_integer(GString *text, uint32_t bits, bool is_signed, unsigned base)
{
	g_string_append_printf(text, "integer { size = %" PRIu32 "; align = 8; signed = %d; base = %u; }", bits,
	                       is_signed, base);
}

static void append_bound(GString *text, uint64_t bound, bool is_signed)
{
	if (is_signed)
		g_string_append_printf(text, "%" PRId64, (int64_t)bound);
	else
		g_string_append_printf(text, "%" PRIu64, bound);
}

static void append_labels(GString *text, const TwFieldType *type, unsigned depth)
{
	g_string_append(text, " {\n");
	for (const TwLabel *label = type->labels; label < type->labels + type->label_count; label++) {
		for (const TwValueRange *range = label->ranges; range < label->ranges + label->range_count; range++) {
			indent(text, depth + 1);
			append_literal(text, label->name);
			g_string_append(text, " = ");
			append_bound(text, range->low, type->is_signed);
			if (range->high != range->low) {
				g_string_append(text, " ... ");
				append_bound(text, range->high, type->is_signed);
			}
			g_string_append(text, ",\n");
		}
	}
	indent(text, depth);
	g_string_append_c(text, '}');
}

static void append_number(GString *text, const CtfShape *shape, unsigned depth)
{
	const TwFieldType *type = shape->type;
	if (type->kind == TW_FIELD_BITS) {
		append_integer(text, shape->bits, false, 16);
	} else if (type->kind == TW_FIELD_BOOL) {
		g_string_append(text, "enum : ");
		append_integer(text, shape->bits, false, 10);
		g_string_append(text, " { \"false\" = 0, \"true\" = 1 }");
	} else {
		g_string_append(text, type->label_count > 0 ? "enum : " : "");
		append_integer(text, shape->bits, type->is_signed, type->base ? type->base : 10);
		if (type->label_count > 0)
			append_labels(text, type, depth);
	}
}

static void append_body(GString *text, const CtfShape *compound, unsigned depth)
{
	g_string_append(text, "{\n");
	ctf_declare_members(text, compound, depth + 1);
	indent(text, depth);
	g_string_append_c(text, '}');
}

static void declare_added_source(GString *text, const CtfShape *shape, unsigned depth)
{
	indent(text, depth);
	g_string_append(text, shape->kind == SHAPE_VARIANT ? "enum : " : "");
	append_integer(text, 32, false, 10);
	if (shape->kind == SHAPE_VARIANT) {
		for (guint i = 0; i < shape->children->len; i++)
			g_string_append_printf(text, "%s\"%s\" = %u", i ? ", " : " { ", ctf_shape_child(shape, i)->name,
			                       i);
		g_string_append(text, " }");
	}
	g_string_append_printf(text, " %s;\n", shape->source);
}

static void append_type(GString *text, GString *dimensions, const CtfShape *shape, unsigned depth);

/* As in C, an array is its innermost element's type, and lengths that follow the name. */
static void append_bare_type(GString *text, GString *dimensions, const CtfShape *shape, unsigned depth)
{
	switch (shape->kind) {
	case SHAPE_INTEGER:
		append_number(text, shape, depth);
		break;
	case SHAPE_FLOAT:
		g_string_append_printf(text, "floating_point { exp_dig = %d; mant_dig = %d; align = 8; }",
		                       shape->bits == 32 ? 8 : 11, shape->bits == 32 ? 24 : 53);
		break;
	case SHAPE_STRING:
		g_string_append(text, "string");
		break;
	case SHAPE_STRUCT:
		append_body(g_string_append(text, "struct "), shape, depth);
		g_string_append(text, " align(8)");
		break;
	case SHAPE_VARIANT:
		g_string_append_printf(text, "variant <%s> ", shape->source);
		append_body(text, shape, depth);
		break;
	case SHAPE_BLOB:
	case SHAPE_ARRAY:
		if (shape->source)
			g_string_append_printf(dimensions, "[%s]", shape->source);
		else
			g_string_append_printf(dimensions, "[%" PRIu64 "]", shape->type->length);
		if (shape->kind == SHAPE_BLOB)
			append_integer(text, 8, false, 16);
		else
			append_type(text, dimensions, ctf_shape_child(shape, 0), depth);
		break;
	}
}

static void append_type(GString *text, GString *dimensions, const CtfShape *shape, unsigned depth)
{
	if (!ctf_shape_is_wrapped(shape)) {
		append_bare_type(text, dimensions, shape, depth);
		return;
	}
	g_autoptr(GString) inner_dimensions = g_string_new(NULL);
	g_string_append(text, "struct {\n");
	declare_added_source(text, shape, depth + 1);
	indent(text, depth + 1);
	append_bare_type(text, inner_dimensions, shape, depth + 1);
	g_string_append_printf(text, " value%s;\n", inner_dimensions->str);
	indent(text, depth);
	g_string_append_c(text, '}');
}

static void declare(GString *text, const CtfShape *shape, unsigned depth)
{
	if (shape->adds_source && !ctf_shape_is_wrapped(shape))
		declare_added_source(text, shape, depth);
	g_autoptr(GString) dimensions = g_string_new(NULL);
	indent(text, depth);
	append_type(text, dimensions, shape, depth);
	g_string_append_printf(text, " %s%s;\n", shape->name, dimensions->str);
}

void ctf_declare_members(GString *text, const CtfShape *structure, unsigned depth)
{
	for (guint i = 0; i < structure->children->len; i++)
		declare(text, ctf_shape_child(structure, i), depth);
}

void ctf_declare_scope(GString *text, const char *key, const CtfShape *root)
{
	if (!root)
		return;
	g_string_append_printf(text, "\t%s := struct ", key);
	append_body(text, root, 1);
	g_string_append(text, " align(8);\n");
}

void ctf_declare_text(GString *text, const char *key, const char *value)
{
	if (!value)
		return;
	g_string_append_printf(text, "\t%s = ", key);
	append_literal(text, value);
	g_string_append(text, ";\n");
}
