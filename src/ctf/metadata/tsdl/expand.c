/* Expands a type into fields, and ties each sequence to its length and each variant to its tag. */
#include "ctf/metadata/tsdl/lower.h"

#include <string.h>

static CtfNode *expand(TsdlLowering *lowering, TsdlType *type, const CtfPlace *place);

/*
 * A name that was in sight where the type was written means that field, wherever the type is used. Any other
 * is looked for around the place of use, and then in the earlier scopes.
 */
static CtfNode *find_relative_start(const TsdlLowering *lowering, const CtfNode *dependent,
                                    const TsdlPath *path)
{
	const CtfStep *first = path->location.steps;
	for (CtfNode *outer = dependent->parent; outer; outer = outer->parent) {
		if (path->holder != 0 && outer->declaration == path->holder)
			return outer;
		if (path->holder != 0 || outer->field.layout != CTF_STRUCT)
			continue;
		const CtfNode *member = ctf_step_follow(lowering->builder, outer, first);
		if (member && (member->is_closed || path->location.step_count > 1))
			return outer;
	}
	for (TwScope scope = lowering->scope; scope > 0; scope--) {
		CtfNode *root = lowering->roots[scope - 1];
		if (root && ctf_step_follow(lowering->builder, root, first))
			return root;
	}
	return NULL;
}

/* The field that gives `dependent` its length or tag, as `what` says. NULL after a fault, or in a trial. */
static const CtfNode *link_path(const TsdlLowering *lowering, CtfNode *dependent, const TsdlPath *path,
                                const char *what)
{
	CtfNode *start = NULL;
	if (path->origin == TSDL_RELATIVE)
		start = find_relative_start(lowering, dependent, path);
	else if (lowering->is_trial)
		return NULL;
	else if (path->origin == TSDL_ABSOLUTE && path->scope <= lowering->scope)
		start = lowering->roots[path->scope];
	if (start)
		return ctf_location_link(lowering->builder, dependent, start, &path->location);
	ctf_fail(lowering->builder, path->location.line, "the %s '%.200s' names no earlier field", what,
	         path->location.text);
	return NULL;
}

static void expand_number(const TsdlLowering *lowering, const TsdlType *type, CtfField *field)
{
	const CtfByteOrder order =
		type->byte_order == CTF_ORDER_UNKNOWN ? lowering->document->byte_order : type->byte_order;
	field->layout = CTF_FIXED;
	field->big_endian = order == CTF_ORDER_BIG;
	field->exponent_bits = type->exponent_bits;
	field->type.kind = type->kind == TSDL_FLOAT ? TW_FIELD_FLOAT : TW_FIELD_INTEGER;
	field->type.bits = type->bits;
	field->type.base = type->base;
	field->type.is_signed = type->is_signed;
	field->type.labels = type->labels;
	field->type.label_count = type->label_count;
}

static void expand_members(TsdlLowering *lowering, const TsdlType *type, CtfNode *node)
{
	ctf_node_reserve(lowering->builder, node, type->member_count);
	for (const TsdlMember *member = type->members; member; member = member->next) {
		const CtfPlace place = {
			.parent = node, .name = member->name, .key = member->key, .line = member->line
		};
		CtfNode *child = expand(lowering, member->type, &place);
		if (!child)
			return;
		if (member->key.text[0] == '\0')
			child->field.type.is_internal = true;
	}
}

/* An option goes with the label of its name; failing that, with one that differs by an underscore. */
static const TwLabel *find_label(const TsdlLowering *lowering, const CtfNode *tag, const CtfNode *option)
{
	CtfName *found = tsdl_find(lowering->document, tag->declaration, option->key);
	if (!found) {
		const char *name = option->key.text;
		g_autofree char *other_name = name[0] == '_' ? g_strdup(name + 1) : g_strconcat("_", name, NULL);
		const CtfName other = ctf_name(0, other_name);
		if (!ctf_node_find(lowering->builder, option->parent, other))
			found = tsdl_find(lowering->document, tag->declaration, other);
	}
	return found ? &tag->field.type.labels[CTF_NAME_OWNER(found, TsdlLabel, key)->index] : NULL;
}

static void select_options(const TsdlLowering *lowering, const CtfNode *variant, const CtfNode *tag,
                           const CtfLocation *location)
{
	bool has_choice = false;
	for (size_t i = 0; i < variant->field.type.child_count; i++) {
		CtfNode *option = ctf_node_child(variant, i);
		const TwLabel *label = find_label(lowering, tag, option);
		if (!label)
			continue;
		option->field.selector_ranges = label->ranges;
		option->field.selector_range_count = label->range_count;
		has_choice = true;
	}
	if (!has_choice)
		ctf_violation(lowering->builder, location->line,
		              "no option of the variant is named after a label of its tag '%.200s'", location->text);
}

static void expand_variant(TsdlLowering *lowering, const TsdlType *type, CtfNode *node)
{
	node->field.layout = CTF_VARIANT;
	node->field.type.kind = TW_FIELD_VARIANT;
	const CtfNode *tag = type->path ? link_path(lowering, node, type->path, "tag") : NULL;
	if (!type->path && !lowering->is_trial)
		ctf_fail(lowering->builder, node->line, "the variant has no <tag>");
	if (tag && !tag->field.type.labels)
		ctf_fail(lowering->builder, type->path->location.line, "the tag '%.200s' is not an enum",
		         type->path->location.text);
	expand_members(lowering, type, node);
	if (tag && !ctf_failed(lowering->builder))
		select_options(lowering, node, tag, &type->path->location);
}

static uint64_t env_length(const TsdlLowering *lowering, const CtfLocation *location)
{
	const TwValue *value = tsdl_env_value(lowering->document, location->text + strlen("env."));
	if (value &&
	    (value->kind == TW_VALUE_UNSIGNED || (value->kind == TW_VALUE_SIGNED && value->signed_int >= 0)))
		return value->unsigned_int;
	ctf_fail(lowering->builder, location->line, "the length '%.200s' %s", location->text,
	         value ? "is not a number from 0 up" : "is not in the env block");
	return 0;
}

static void expand_array(TsdlLowering *lowering, const TsdlType *type, CtfNode *node)
{
	CtfField *field = &node->field;
	const TsdlType *element = type->inner;
	const TsdlPath *path = type->path;
	const bool is_static = !path || path->origin == TSDL_ENVIRONMENT;
	const bool is_text = element->kind == TSDL_INTEGER && element->is_character && element->bits == 8 &&
	                     element->alignment == 8;
	if (is_text) {
		field->type.kind = TW_FIELD_STRING;
		field->layout = is_static ? CTF_STATIC_BYTES : CTF_DYNAMIC_BYTES;
		field->alignment = 8;
	} else {
		field->type.kind = TW_FIELD_ARRAY;
		field->layout = is_static ? CTF_STATIC_ARRAY : CTF_DYNAMIC_ARRAY;
	}
	if (is_static) {
		field->type.has_length = true;
		field->type.length = path ? env_length(lowering, &path->location) : type->length;
	} else {
		const CtfNode *length = link_path(lowering, node, path, "length");
		if (length && length->field.type.is_signed)
			ctf_violation(lowering->builder, path->location.line, "the length '%.200s' is a signed integer",
			              path->location.text);
	}
	if (!is_text) {
		ctf_node_reserve(lowering->builder, node, 1);
		expand(lowering, type->inner, &(CtfPlace){ .parent = node, .line = node->line });
	}
}

/* NULL after a fault. */
static CtfNode *expand(TsdlLowering *lowering, TsdlType *type, const CtfPlace *place)
{
	CtfNode *node = ctf_node_open(lowering->builder, place);
	if (!node)
		return NULL;
	if (!place->parent)
		lowering->roots[lowering->scope] = node;
	type->is_used = true;
	if (type->kind != TSDL_ARRAY && type->inner)
		type->inner->is_used = true;
	node->declaration = type->space;
	node->field.alignment = MAX(type->alignment, 1);
	switch (type->kind) {
	case TSDL_INTEGER:
	case TSDL_FLOAT:
		expand_number(lowering, type, &node->field);
		break;
	case TSDL_STRING:
		node->field.layout = CTF_TERMINATED_BYTES;
		node->field.type.kind = TW_FIELD_STRING;
		break;
	case TSDL_STRUCT:
		node->field.layout = CTF_STRUCT;
		node->field.type.kind = TW_FIELD_STRUCT;
		expand_members(lowering, type, node);
		break;
	case TSDL_VARIANT:
		expand_variant(lowering, type, node);
		break;
	case TSDL_ARRAY:
		expand_array(lowering, type, node);
		break;
	}
	if (ctf_failed(lowering->builder))
		return NULL;
	ctf_node_close(node);
	tsdl_assign_role(lowering, node, type);
	return node;
}

CtfField *tsdl_expand_scope(TsdlLowering *lowering, TwScope scope, TsdlType *type)
{
	lowering->scope = scope;
	lowering->roots[scope] = NULL;
	return type ? (CtfField *)expand(lowering, type, &(CtfPlace){ .line = type->line }) : NULL;
}
