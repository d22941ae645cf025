/* Roles: their names, and where each may stand. */
#include "ctf/metadata/json/document.h"

#include <string.h>

#define IN(scope) (1U << TW_SCOPE_##scope)

typedef struct {
	const char *name;
	CtfRole role;
	unsigned scopes; /* A bit for each TwScope. */
} NamedRole;

static const NamedRole named_roles[] = {
	{ "packet-magic-number", CTF_ROLE_MAGIC, IN(PACKET_HEADER) },
	{ "metadata-stream-uuid", CTF_ROLE_UUID, IN(PACKET_HEADER) },
	{ "data-stream-class-id", CTF_ROLE_STREAM_CLASS_ID, IN(PACKET_HEADER) },
	{ "data-stream-id", CTF_ROLE_STREAM_ID, IN(PACKET_HEADER) },
	{ "packet-total-length", CTF_ROLE_TOTAL_LENGTH, IN(PACKET_CONTEXT) },
	{ "packet-content-length", CTF_ROLE_CONTENT_LENGTH, IN(PACKET_CONTEXT) },
	{ "default-clock-timestamp", CTF_ROLE_TIMESTAMP, IN(PACKET_CONTEXT) | IN(EVENT_HEADER) },
	{ "packet-end-default-clock-timestamp", CTF_ROLE_END_TIMESTAMP, IN(PACKET_CONTEXT) },
	{ "discarded-event-record-counter-snapshot", CTF_ROLE_DISCARDED_EVENTS, IN(PACKET_CONTEXT) },
	{ "packet-sequence-number", CTF_ROLE_SEQUENCE_NUMBER, IN(PACKET_CONTEXT) },
	{ "event-record-class-id", CTF_ROLE_EVENT_CLASS_ID, IN(EVENT_HEADER) },
};

static CtfRoles read_role(const Ctf2Value *value)
{
	static const char *const draft_roles[] = {
		"trace-class-uuid",
		"packet-total-size",
		"packet-content-size",
		"packet-beginning-default-clock-timestamp",
		NULL,
	};
	const char *name = ctf2_string(value);
	if (!name)
		return 0;
	for (size_t i = 0; i < G_N_ELEMENTS(named_roles); i++)
		if (strcmp(named_roles[i].name, name) == 0)
			return CTF_ROLE_BIT(named_roles[i].role);
	if (g_strv_contains(draft_roles, name))
		ctf2_refuse_draft(value);
	ctf2_fail(value, "the role '%.200s' is unknown", name);
	return 0;
}

CtfRoles ctf2_read_roles(const Ctf2Value *value)
{
	CtfRoles roles = 0;
	for (size_t i = 0; i < ctf2_length(value); i++) {
		const Ctf2Value element = ctf2_element(value, i);
		roles |= read_role(&element);
	}
	return roles;
}

/* Why the field cannot have the role; or NULL. */
static char *find_obstacle(const Ctf2Expansion *expansion, const CtfNode *node, const NamedRole *named)
{
	const char *need = ctf_role_unmet_need(&node->field, named->role);
	if (!(named->scopes & (1U << expansion->scope)))
		return g_strdup_printf("has no meaning in the %s", ctf2_scope_name(expansion->scope));
	if (need)
		return g_strdup_printf("needs %s", named->role == CTF_ROLE_UUID ? "a blob of 16 bytes" : need);
	if (named->role == CTF_ROLE_UUID && !expansion->document->builder->metadata->has_uuid)
		return g_strdup("needs a 'uuid' in the preamble");
	if (named->role == CTF_ROLE_MAGIC && (node->depth != 2 || node->parent->field.type.child_count != 1))
		return g_strdup("is only for the first member of the packet header");
	return NULL;
}

static void assign_role(const Ctf2Expansion *expansion, CtfNode *node, const Ctf2Class *class,
                        const NamedRole *named)
{
	g_autofree char *obstacle = find_obstacle(expansion, node, named);
	if (!obstacle) {
		ctf_field_add_role(&node->field, named->role);
		return;
	}
	g_autofree char *where = ctf2_where_used(expansion, class);
	ctf_violation(expansion->document->builder, class->line, "%s: the role '%s' %s; it is ignored", where,
	              named->name, obstacle);
}

void ctf2_assign_roles(const Ctf2Expansion *expansion, CtfNode *node, const Ctf2Class *class)
{
	for (size_t i = 0; class->roles && i < G_N_ELEMENTS(named_roles); i++)
		if (class->roles & CTF_ROLE_BIT(named_roles[i].role))
			assign_role(expansion, node, class, &named_roles[i]);
	/* CTF 2 has no role for it, but tracers keep the name. */
	if (expansion->scope == TW_SCOPE_PACKET_CONTEXT && node->depth == 2 &&
	    strcmp(node->field.type.name, "cpu_id") == 0 && !ctf_role_unmet_need(&node->field, CTF_ROLE_CPU))
		ctf_field_add_role(&node->field, CTF_ROLE_CPU);
}
