/* The classes of a model, whichever version of CTF declared them. */
#include "ctf/metadata/classes.h"

#include <inttypes.h>

#include "ctf/metadata/location.h"

bool ctf_clock_shift(CtfClock *clock, bool backwards, uint64_t cycles)
{
	const __int128 total =
		(__int128)clock->offset_cycles + (backwards ? -(__int128)cycles : (__int128)cycles);
	__int128 seconds = clock->offset_seconds + total / clock->frequency;
	__int128 rest = total % clock->frequency;
	if (rest < 0) {
		rest += clock->frequency;
		seconds--;
	}
	clock->offset_seconds = (int64_t)seconds;
	clock->offset_cycles = (uint64_t)rest;
	return seconds >= INT64_MIN && seconds <= INT64_MAX;
}

CtfStreamClass *ctf_find_stream_class(const CtfBuilder *builder, uint64_t id)
{
	return g_hash_table_lookup(builder->streams_by_id, &id);
}

CtfStreamClass *ctf_add_stream_class(CtfBuilder *builder, uint64_t id, CtfLine line)
{
	if (ctf_find_stream_class(builder, id)) {
		ctf_violation(builder, line, "stream id %" PRIu64 " is declared again; the first declaration is used",
		              id);
		return NULL;
	}
	CtfStreamClass *stream_class = CTF_ARENA_NEW(builder->metadata->arena, CtfStreamClass, 1);
	stream_class->id = id;
	stream_class->event_classes = g_ptr_array_new();
	g_hash_table_insert(builder->streams_by_id, &stream_class->id, stream_class);
	g_ptr_array_add(builder->metadata->stream_classes, stream_class);
	return stream_class;
}

CtfEventClass *ctf_add_event_class(CtfBuilder *builder, CtfStreamClass *stream_class, uint64_t id,
                                   CtfLine line)
{
	CtfEventClass *event_class = CTF_ARENA_NEW(builder->metadata->arena, CtfEventClass, 1);
	event_class->id = id;
	event_class->stream_class = stream_class;
	if (g_hash_table_contains(builder->events_by_id, event_class)) {
		ctf_violation(builder, line,
		              "event id %" PRIu64 " of stream %" PRIu64
		              " is declared again; the first declaration is used",
		              id, stream_class->id);
		return NULL;
	}
	TwEventType *type = &event_class->type;
	type->name = "";
	type->log_level = TW_NO_LOG_LEVEL;
	type->scopes[TW_SCOPE_PACKET_HEADER] = (const TwFieldType *)builder->metadata->packet_header;
	type->scopes[TW_SCOPE_PACKET_CONTEXT] = (const TwFieldType *)stream_class->packet_context;
	type->scopes[TW_SCOPE_EVENT_HEADER] = (const TwFieldType *)stream_class->event_header;
	type->scopes[TW_SCOPE_COMMON_CONTEXT] = (const TwFieldType *)stream_class->common_context;
	g_hash_table_add(builder->events_by_id, event_class);
	g_ptr_array_add(stream_class->event_classes, event_class);
	return event_class;
}

static int compare_stream_classes(gconstpointer a, gconstpointer b)
{
	return ctf_compare_numbers((*(const CtfStreamClass *const *)a)->id,
	                           (*(const CtfStreamClass *const *)b)->id);
}

static int compare_event_classes(gconstpointer a, gconstpointer b)
{
	return ctf_compare_numbers((*(const CtfEventClass *const *)a)->id,
	                           (*(const CtfEventClass *const *)b)->id);
}

static bool has_role(const CtfField *scope, CtfRole role)
{
	return (ctf_field_roles_within(scope) & CTF_ROLE_BIT(role)) != 0;
}

static void complete_event_classes(CtfBuilder *builder, const CtfStreamClass *stream_class)
{
	GPtrArray *event_classes = stream_class->event_classes;
	g_ptr_array_sort(event_classes, compare_event_classes);
	if (event_classes->len > 1 && !has_role(stream_class->event_header, CTF_ROLE_EVENT_CLASS_ID))
		ctf_violation(builder, 0, "stream %" PRIu64 " has %u kinds of event, but no id in its event header",
		              stream_class->id, event_classes->len);

	CtfSlot first =
		ctf_assign_slots(builder, stream_class->event_header, builder->metadata->packet_slot_count);
	first = ctf_assign_slots(builder, stream_class->common_context, first);
	for (guint i = 0; i < event_classes->len; i++) {
		const CtfEventClass *event_class = g_ptr_array_index(event_classes, i);
		const TwFieldType *const *scopes = event_class->type.scopes;
		const CtfSlot next = ctf_assign_slots(builder, (CtfField *)scopes[TW_SCOPE_SPECIFIC_CONTEXT], first);
		ctf_assign_slots(builder, (CtfField *)scopes[TW_SCOPE_PAYLOAD], next);
	}
}

void ctf_complete_classes(CtfBuilder *builder)
{
	CtfMetadata *metadata = builder->metadata;
	GPtrArray *stream_classes = metadata->stream_classes;
	g_ptr_array_sort(stream_classes, compare_stream_classes);
	if (stream_classes->len > 1 && !has_role(metadata->packet_header, CTF_ROLE_STREAM_CLASS_ID))
		ctf_violation(builder, 0, "there are %u kinds of stream, but no stream id in the packet header",
		              stream_classes->len);

	const CtfSlot after_header = ctf_assign_slots(builder, metadata->packet_header, 0);
	metadata->packet_slot_count = after_header;
	for (guint i = 0; i < stream_classes->len; i++) {
		const CtfStreamClass *stream_class = g_ptr_array_index(stream_classes, i);
		const CtfSlot end = ctf_assign_slots(builder, stream_class->packet_context, after_header);
		metadata->packet_slot_count = MAX(metadata->packet_slot_count, end);
	}
	for (guint i = 0; i < stream_classes->len; i++)
		complete_event_classes(builder, g_ptr_array_index(stream_classes, i));
}
