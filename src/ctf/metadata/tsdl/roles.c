/* CTF 1.8 gives meaning to fields by their names, and by mapping them to clocks. */
#include "ctf/metadata/tsdl/lower.h"

#include <string.h>

typedef struct {
	const char *name;
	TwScope scope;
	CtfRole role;
	bool at_any_depth;
} SpecialName;

static const SpecialName special_names[] = {
	{ "magic", TW_SCOPE_PACKET_HEADER, CTF_ROLE_MAGIC, false },
	{ "uuid", TW_SCOPE_PACKET_HEADER, CTF_ROLE_UUID, false },
	{ "stream_id", TW_SCOPE_PACKET_HEADER, CTF_ROLE_STREAM_CLASS_ID, true },
	{ "stream_instance_id", TW_SCOPE_PACKET_HEADER, CTF_ROLE_STREAM_ID, true },
	{ "packet_size", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_TOTAL_LENGTH, false },
	{ "content_size", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_CONTENT_LENGTH, false },
	{ "timestamp_begin", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_TIMESTAMP, false },
	{ "timestamp_end", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_END_TIMESTAMP, false },
	{ "events_discarded", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_DISCARDED_EVENTS, false },
	{ "packet_seq_num", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_SEQUENCE_NUMBER, false },
	{ "cpu_id", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_CPU, false },
	{ "compression_scheme", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_COMPRESSION_SCHEME, false },
	{ "encryption_scheme", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_ENCRYPTION_SCHEME, false },
	{ "checksum_scheme", TW_SCOPE_PACKET_CONTEXT, CTF_ROLE_CHECKSUM_SCHEME, false },
	{ "id", TW_SCOPE_EVENT_HEADER, CTF_ROLE_EVENT_CLASS_ID, true },
	{ "timestamp", TW_SCOPE_EVENT_HEADER, CTF_ROLE_TIMESTAMP, true },
};

static const SpecialName *find_special_name(TwScope scope, const CtfNode *node)
{
	for (size_t i = 0; i < G_N_ELEMENTS(special_names); i++) {
		const SpecialName *special = &special_names[i];
		if (special->scope == scope && (special->at_any_depth || node->depth == 2) &&
		    strcmp(special->name, node->field.type.name) == 0)
			return special;
	}
	return NULL;
}

/* Notes the timestamp's clock. False if that is not the stream's. */
static bool join_clock(TsdlLowering *lowering, const CtfNode *node, const char *clock_name)
{
	const TsdlDocument *document = lowering->document;
	CtfName *found = clock_name ? tsdl_find(document, document->clock_names, ctf_name(0, clock_name)) : NULL;
	if (!found) {
		if (clock_name)
			ctf_violation(lowering->builder, node->line,
			              "'%s' is mapped to clock '%s', which is not declared", node->field.type.name,
			              clock_name);
		lowering->unmapped_timestamp = node->line;
		return true;
	}
	const CtfClock *clock = CTF_NAME_OWNER(found, TsdlClock, key)->clock;
	if (!lowering->clock)
		lowering->clock = clock;
	if (clock != lowering->clock)
		ctf_remark(lowering->builder, node->line, "'%s' is mapped to a second clock; the stream follows '%s'",
		           node->field.type.name, lowering->clock->name);
	return clock == lowering->clock;
}

static void give_role(TsdlLowering *lowering, CtfNode *node, const TsdlType *type, CtfRole role)
{
	CtfField *field = &node->field;
	const char *need = ctf_role_unmet_need(field, role);
	if (need) {
		ctf_remark(lowering->builder, node->line, "'%s' is not %s, so it is an ordinary field",
		           field->type.name, need);
		return;
	}
	if (role == CTF_ROLE_UUID && !lowering->builder->metadata->has_uuid)
		return;
	if ((role == CTF_ROLE_TIMESTAMP || role == CTF_ROLE_END_TIMESTAMP) &&
	    !join_clock(lowering, node, type->clock_name))
		return;
	ctf_field_add_role(field, role);
	/* Sizes, ids and times are never negative, even where the tracer declares them as `int`. */
	if (field->type.is_internal && !type->is_enum)
		field->type.is_signed = false;
}

void tsdl_assign_role(TsdlLowering *lowering, CtfNode *node, const TsdlType *type)
{
	const TwScope scope = lowering->scope;
	const SpecialName *special = scope <= TW_SCOPE_EVENT_HEADER ? find_special_name(scope, node) : NULL;
	if (special)
		give_role(lowering, node, type, special->role);
	else if (type->clock_name && (scope == TW_SCOPE_PACKET_CONTEXT || scope == TW_SCOPE_EVENT_HEADER))
		give_role(lowering, node, type, CTF_ROLE_TIMESTAMP);
	else if (type->clock_name && !type->is_signed)
		node->field.type.is_internal = true;
}

const CtfClock *tsdl_stream_clock(const TsdlLowering *lowering)
{
	static const CtfClock implicit = { .name = TSDL_DEFAULT_CLOCK_NAME, .frequency = TSDL_DEFAULT_FREQUENCY };
	const GPtrArray *clocks = lowering->document->clocks;
	if (lowering->clock || lowering->unmapped_timestamp == 0)
		return lowering->clock;
	if (clocks->len == 0)
		return &implicit;
	const CtfClock *first = g_ptr_array_index(clocks, 0);
	if (clocks->len > 1)
		ctf_violation(
			lowering->builder, lowering->unmapped_timestamp,
			"the timestamp needs 'map = clock.NAME.value' to choose among the clocks; '%.200s' is used",
			first->name);
	return first;
}
