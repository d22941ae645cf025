/* Expands a field class into fields, and ties each to its length or selector. */
#include "ctf/metadata/json/document.h"

char *ctf2_where_used(const Ctf2Expansion *expansion, const Ctf2Class *class)
{
	if (g_str_has_prefix(class->where, expansion->fragment))
		return g_strdup(class->where);
	return g_strdup_printf("%s, through %s", expansion->fragment, class->where);
}

/* The code shared with CTF 1.8 knows nothing of fragments. */
static void say_where_fault_is(CtfBuilder *builder, const char *where)
{
	g_autofree char *cause = g_steal_pointer(&builder->fault.cause);
	if (builder->fault.code == TW_ERROR_INVALID)
		ctf_fail(builder, builder->fault.line, "%s: %s", where, cause);
	else
		ctf_refuse(builder, builder->fault.line, "%s: %s", where, cause);
}

static const Ctf2Ranges *ranges_for(const Ctf2Child *child, const TwFieldType *selector)
{
	return selector->is_signed ? &child->ranges.as_signed : &child->ranges.as_unsigned;
}

/* What leaves the field without a meaning; or NULL. */
static const char *find_fault(const Ctf2Class *class, const TwFieldType *source)
{
	const bool is_optional = class->field.layout == CTF_OPTIONAL;
	if (source->kind == TW_FIELD_BOOL && !is_optional)
		return "is a boolean, and must be an integer";
	if (source->kind != TW_FIELD_BOOL && is_optional && !class->children->has_ranges)
		return "is an integer, so 'selector-field-ranges' is needed";
	return NULL;
}

/* What breaks the specification all the same; or NULL. */
static const char *find_violation(const Ctf2Class *class, const TwFieldType *source)
{
	if (class->field.layout != CTF_VARIANT && class->field.layout != CTF_OPTIONAL)
		return source->is_signed ? "is a signed integer" : NULL;
	if (source->kind == TW_FIELD_BOOL)
		return class->children->has_ranges ? "is a boolean, so 'selector-field-ranges' is ignored" : NULL;
	for (size_t i = 0; i < class->child_count; i++)
		if (ranges_for(&class->children[i], source)->is_clipped)
			return "cannot have all the values in 'selector-field-ranges'";
	return NULL;
}

/* The type of the length or selector; NULL after a fault. */
static const TwFieldType *link_source(const Ctf2Expansion *expansion, CtfNode *node, const Ctf2Class *class)
{
	CtfBuilder *builder = expansion->document->builder;
	const CtfLocation *path = &class->location->path;
	const CtfNode *source = ctf2_follow_location(expansion, node, class->location);
	const char *fault = source ? find_fault(class, &source->field.type) : NULL;
	const char *violation = source ? find_violation(class, &source->field.type) : NULL;
	if (source && !fault && !violation)
		return &source->field.type;
	g_autofree char *where = ctf2_where_used(expansion, class);
	if (!source)
		say_where_fault_is(builder, where);
	else if (fault)
		ctf_fail(builder, path->line, "%s: '%.200s' %s", where, path->text, fault);
	else
		ctf_violation(builder, path->line, "%s: '%.200s' %s", where, path->text, violation);
	return source && !fault ? &source->field.type : NULL;
}

static void select_by(CtfField *field, const Ctf2Child *child, const TwFieldType *selector)
{
	static const TwValueRange truth = { 1, UINT64_MAX };
	const bool is_boolean = selector->kind == TW_FIELD_BOOL;
	field->selector_ranges = is_boolean ? &truth : ranges_for(child, selector)->ranges;
	field->selector_range_count = is_boolean ? 1 : ranges_for(child, selector)->count;
}

static CtfNode *open_node(Ctf2Expansion *expansion, const Ctf2Child *child, CtfNode *parent)
{
	CtfBuilder *builder = expansion->document->builder;
	const Ctf2Class *class = child->class;
	/* Locations name only members, never options. */
	const bool is_member = parent && parent->field.layout == CTF_STRUCT;
	const CtfPlace place = {
		.parent = parent, .name = is_member ? child->name.text : NULL, .key = child->name, .line = class->line
	};
	CtfNode *node = ctf_node_open(builder, &place);
	if (node) {
		node->field = class->field;
		node->field.type.name = child->name.text ? child->name.text : "";
		if (class->child_count > 0)
			ctf_node_reserve(builder, node, class->child_count);
	}
	if (!ctf_failed(builder))
		return node;
	say_where_fault_is(builder, expansion->fragment);
	return NULL;
}

/* NULL after a fault. */
static CtfNode *expand(Ctf2Expansion *expansion, const Ctf2Child *child, CtfNode *parent)
{
	const Ctf2Class *class = child->class;
	CtfNode *node = open_node(expansion, child, parent);
	if (!node)
		return NULL;
	if (!parent)
		expansion->roots[expansion->scope] = node;
	const TwFieldType *source = class->location ? link_source(expansion, node, class) : NULL;
	if (class->location && !source)
		return NULL;
	for (size_t i = 0; i < class->child_count; i++) {
		CtfNode *inner = expand(expansion, &class->children[i], node);
		if (!inner)
			return NULL;
		if (source && class->field.layout != CTF_DYNAMIC_ARRAY)
			select_by(&inner->field, &class->children[i], source);
	}
	ctf_node_close(node);
	ctf2_assign_roles(expansion, node, class);
	return node;
}

CtfField *ctf2_expand_scope(Ctf2Expansion *expansion, TwScope scope, const Ctf2Value *value)
{
	const Ctf2Child root = { .class = ctf2_read_field_class(expansion->document, value) };
	if (!root.class)
		return NULL;
	if (root.class->field.layout != CTF_STRUCT) {
		ctf2_fail(value, "must be a structure");
		return NULL;
	}
	expansion->scope = scope;
	return (CtfField *)expand(expansion, &root, NULL);
}
