/* For the harnesses of metadata: parses it, and checks what the decoder relies on in the model. */
#pragma once

#include <string.h>

#include "ctf/metadata/metadata.h"

typedef struct {
	bool written[CTF_MAX_SLOTS];
	CtfRoles roles;
} Seen;

static inline void check_field(const CtfField *field, unsigned depth, Seen *seen)
{
	const CtfLayout layout = field->layout;
	g_assert(depth <= CTF_MAX_DEPTH && field->type.name);
	g_assert(field->alignment > 0 && (field->alignment & (field->alignment - 1)) == 0);
	g_assert(layout != CTF_FIXED || (field->type.bits > 0 && field->type.bits <= CTF_MAX_FIELD_BITS));
	g_assert((field->type.kind != TW_FIELD_ARRAY && layout != CTF_OPTIONAL) || field->type.child_count == 1);
	if (layout == CTF_DYNAMIC_BYTES || layout == CTF_DYNAMIC_ARRAY || layout == CTF_VARIANT ||
	    layout == CTF_OPTIONAL)
		g_assert(field->source_slot < CTF_MAX_SLOTS && seen->written[field->source_slot]);
	if (field->slot != CTF_NO_SLOT) {
		g_assert(field->slot < CTF_MAX_SLOTS && (layout == CTF_FIXED || layout == CTF_LEB128) &&
		         field->type.bits <= 64);
		seen->written[field->slot] = true;
	}
	seen->roles |= field->roles;
	for (size_t i = 0; i < field->type.child_count; i++)
		check_field(ctf_field_child(field, i), depth + 1, seen);
}

static inline void check_scope(const CtfField *scope, Seen *seen)
{
	if (!scope)
		return;
	g_assert(scope->layout == CTF_STRUCT);
	check_field(scope, 1, seen);
}

static inline void check_stream_class(const CtfStreamClass *stream_class, Seen seen)
{
	check_scope(stream_class->packet_context, &seen);
	check_scope(stream_class->event_header, &seen);
	check_scope(stream_class->common_context, &seen);
	const CtfClock *clock = stream_class->clock;
	const CtfRoles timestamps = CTF_ROLE_BIT(CTF_ROLE_TIMESTAMP) | CTF_ROLE_BIT(CTF_ROLE_END_TIMESTAMP);
	g_assert((clock != NULL) == ((seen.roles & timestamps) != 0));
	g_assert(!clock || clock->offset_cycles < clock->frequency);
	for (guint i = 0; i < stream_class->event_classes->len; i++) {
		const CtfEventClass *event_class = g_ptr_array_index(stream_class->event_classes, i);
		Seen in_event = seen;
		g_assert(event_class->type.name);
		check_scope(ctf_event_class_scope(event_class, TW_SCOPE_SPECIFIC_CONTEXT), &in_event);
		check_scope(ctf_event_class_scope(event_class, TW_SCOPE_PAYLOAD), &in_event);
	}
}

static inline void check_metadata(TwBytes contents)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(CtfMetadata) metadata = ctf_metadata_parse(contents, "fuzz", &error);
	if (!metadata) {
		g_assert(error && !strchr(error->message, '\n'));
		return;
	}
	Seen seen = { 0 };
	check_scope(metadata->packet_header, &seen);
	for (guint i = 0; i < metadata->stream_classes->len; i++)
		check_stream_class(g_ptr_array_index(metadata->stream_classes, i), seen);
}
