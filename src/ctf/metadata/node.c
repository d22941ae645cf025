/* Fields under construction: their limits, alignment and roles. */
#include "ctf/metadata/node.h"

static bool count_fields(CtfBuilder *builder, size_t count, CtfLine line)
{
	builder->fields += count;
	if (builder->fields > CTF_MAX_FIELDS)
		ctf_refuse(builder, line, "the types expand to more than %d fields", CTF_MAX_FIELDS);
	return !ctf_failed(builder);
}

CtfNode *ctf_node_open(CtfBuilder *builder, const CtfPlace *place)
{
	if (place->parent && place->parent->depth >= CTF_MAX_DEPTH)
		ctf_refuse(builder, place->line, "fields are nested more than %d deep", CTF_MAX_DEPTH);
	/* Children were counted when room was made for them. */
	if (!count_fields(builder, place->parent ? 0 : 1, place->line))
		return NULL;
	CtfNode *parent = place->parent;
	CtfNode *node = CTF_ARENA_NEW(builder->metadata->arena, CtfNode, 1);
	node->field.type.name = place->name ? place->name : "";
	node->field.alignment = 1;
	node->field.slot = CTF_NO_SLOT;
	node->field.source_slot = CTF_NO_SLOT;
	node->parent = parent;
	node->line = place->line;
	node->depth = parent ? parent->depth + 1 : 1;
	if (!parent)
		return node;
	parent->field.type.children[parent->field.type.child_count++] = &node->field.type;
	if (place->name) {
		node->key = place->key;
		node->key.space = parent->members;
		ctf_names_add(&builder->names, &node->key);
	}
	return node;
}

void ctf_node_reserve(CtfBuilder *builder, CtfNode *node, size_t count)
{
	if (!count_fields(builder, count, node->line))
		return;
	node->field.type.children = CTF_ARENA_NEW(builder->metadata->arena, TwFieldType *, count);
	node->members = ctf_names_new_space(&builder->names);
}

void ctf_node_close(CtfNode *node)
{
	CtfField *field = &node->field;
	node->is_closed = true;
	const bool aligns_contents = field->layout != CTF_VARIANT && field->layout != CTF_OPTIONAL;
	bool is_all_internal = field->type.child_count > 0;
	for (size_t i = 0; i < field->type.child_count; i++) {
		const CtfField *child = ctf_field_child(field, i);
		is_all_internal = is_all_internal && child->type.is_internal;
		if (aligns_contents)
			field->alignment = MAX(field->alignment, child->alignment);
	}
	if (is_all_internal && node->parent)
		field->type.is_internal = true;
}

CtfNode *ctf_node_find(const CtfBuilder *builder, const CtfNode *parent, CtfName key)
{
	key.space = parent->members;
	CtfName *found = ctf_names_find(&builder->names, key);
	return found ? CTF_NAME_OWNER(found, CtfNode, key) : NULL;
}

static bool is_uuid(const CtfField *field)
{
	if (!field->type.has_length || field->type.length != CTF_UUID_SIZE)
		return false;
	if (field->layout != CTF_STATIC_ARRAY)
		return field->type.kind == TW_FIELD_BLOB;
	const CtfField *element = ctf_field_child(field, 0);
	return element->type.kind == TW_FIELD_INTEGER && element->type.bits == 8 && element->alignment == 8;
}

const char *ctf_role_unmet_need(const CtfField *field, CtfRole role)
{
	const bool is_integer = field->type.kind == TW_FIELD_INTEGER;
	if (role == CTF_ROLE_UUID)
		return is_uuid(field) ? NULL : "an array of 16 bytes";
	if (role == CTF_ROLE_MAGIC)
		return is_integer && field->type.bits == 32 ? NULL : "a 32-bit integer";
	return is_integer && field->type.bits <= 64 ? NULL : "an integer of at most 64 bits";
}

void ctf_field_add_role(CtfField *field, CtfRole role)
{
	const CtfRoles shown = CTF_ROLE_BIT(CTF_ROLE_CPU) | CTF_ROLE_BIT(CTF_ROLE_COMPRESSION_SCHEME) |
	                       CTF_ROLE_BIT(CTF_ROLE_ENCRYPTION_SCHEME) | CTF_ROLE_BIT(CTF_ROLE_CHECKSUM_SCHEME);
	field->roles |= CTF_ROLE_BIT(role);
	if (field->roles & ~shown)
		field->type.is_internal = true;
}

CtfRoles ctf_field_roles_within(const CtfField *field)
{
	if (!field)
		return 0;
	CtfRoles roles = field->roles;
	for (size_t i = 0; i < field->type.child_count; i++)
		roles |= ctf_field_roles_within(ctf_field_child(field, i));
	return roles;
}
