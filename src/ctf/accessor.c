#include "ctf/accessor.h"

#include "base/value.h"
#include "ctf/chunk.h"
#include "ctf/decode/scalar.h"
#include "ctf/decode/walk.h"

static CtfWindow window_of(const CtfChunk *chunk)
{
	return (CtfWindow){ chunk->chunk.data, chunk->origin, chunk->origin + chunk->chunk.end };
}

static void copy_packet_slots(uint64_t *slots, const CtfChunk *chunk)
{
	const CtfPacket *packet = chunk->passage->stop.packet;
	if (packet->slots)
		memcpy(slots, packet->slots,
		       ((const CtfStream *)chunk->chunk.stream)->schema->metadata->packet_slot_count * sizeof *slots);
}

void ctf_decode_event(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields)
{
	const CtfChunk *self = (const CtfChunk *)chunk;
	const CtfPacket *packet = self->passage->stop.packet;
	const CtfEventClass *event_class = (const CtfEventClass *)record->type;
	CtfWalk walk;
	walk.fields = fields;
	copy_packet_slots(walk.slots, self);
	if (first < TW_SCOPE_EVENT_HEADER) {
		walk.window = (CtfWindow){ packet->head, 0, packet->events_start };
		walk.bit = walk.raw_start = 0;
		for (TwScope scope = TW_SCOPE_PACKET_HEADER; scope < TW_SCOPE_EVENT_HEADER; scope++)
			ctf_walk_scope(&walk, scope, ctf_event_class_scope(event_class, scope));
	}
	const bool with_header = first <= TW_SCOPE_EVENT_HEADER || packet->plan->body_needs_header;
	walk.window = window_of(self);
	walk.raw_start = self->origin + (CtfBit)record->start / 8 * 8;
	walk.bit = self->origin + (with_header ? record->start : record->body);
	for (TwScope scope = with_header ? TW_SCOPE_EVENT_HEADER : TW_SCOPE_COMMON_CONTEXT;
	     scope < TW_SCOPE_COUNT; scope++)
		ctf_walk_scope(&walk, scope, ctf_event_class_scope(event_class, scope));
	for (TwScope scope = 0; scope < first; scope++)
		fields->roots[scope] = TW_NO_FIELD;
}

/* Gets to the field by a plan for all that lies between the event's header and it. */
typedef struct {
	TwAccessor accessor;
	CtfPlan approach;
	size_t plain_offset; /* In bytes from the end of the header, for the shortcuts. */
} PlannedAccessor;

static inline TwValue read_at(const CtfField *field, const CtfWindow *window, CtfBit bit)
{
	if (field->layout == CTF_FIXED)
		return ctf_integer_value(field, ctf_read_fixed(field, window, bit));
	const char *text = (const char *)ctf_window_at(window, bit);
	const size_t room = field->layout == CTF_STATIC_BYTES ? field->type.length : (window->limit - bit) / 8;
	return tw_value_text((TwBytes){ text, strnlen(text, room) });
}

static TwValue read_at_fixed_place(TwAccessor *accessor, const TwEvent *event)
{
	const CtfOp *approach = ((const PlannedAccessor *)accessor)->approach.ops;
	const CtfWindow window = window_of((const CtfChunk *)event->chunk);
	return read_at((const CtfField *)accessor->type, &window,
	               ctf_align(window.origin + event->record->body, approach->alignment) + approach->skip);
}

/* Most fields of most traces: whole bytes in this processor's order, with nothing to align on the way. */
static inline const uint8_t *plain_place(const TwAccessor *accessor, const TwEvent *event)
{
	return event->chunk->data + (event->record->body + 7) / 8 +
	       ((const PlannedAccessor *)accessor)->plain_offset;
}

static TwValue read_plain_32(TwAccessor *accessor, const TwEvent *event)
{
	uint32_t bits = 0;
	memcpy(&bits, plain_place(accessor, event), sizeof bits);
	return accessor->type->is_signed ? (TwValue){ .kind = TW_VALUE_SIGNED, .signed_int = (int32_t)bits }
	                                 : (TwValue){ .kind = TW_VALUE_UNSIGNED, .unsigned_int = bits };
}

static TwValue read_plain_64(TwAccessor *accessor, const TwEvent *event)
{
	uint64_t bits = 0;
	memcpy(&bits, plain_place(accessor, event), sizeof bits);
	return ctf_integer_value((const CtfField *)accessor->type, bits);
}

static TwValue read_plain_text(TwAccessor *accessor, const TwEvent *event)
{
	const char *text = (const char *)plain_place(accessor, event);
	return tw_value_text((TwBytes){ text, strnlen(text, accessor->type->length) });
}

static void take_shortcut(PlannedAccessor *self, const CtfField *field)
{
	const CtfOp *approach = self->approach.ops;
	if (approach->code != CTF_OP_END || approach->alignment != 8 || approach->skip % 8 != 0)
		return;
	self->plain_offset = approach->skip / 8;
	const bool is_plain_integer = field->layout == CTF_FIXED && field->type.kind != TW_FIELD_BOOL &&
	                              !field->reversed_bits &&
	                              field->big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN);
	if (field->layout == CTF_STATIC_BYTES)
		self->accessor.read = read_plain_text;
	else if (is_plain_integer && field->type.bits == 32)
		self->accessor.read = read_plain_32;
	else if (is_plain_integer && field->type.bits == 64)
		self->accessor.read = read_plain_64;
}

static TwValue read_after_plan(TwAccessor *accessor, const TwEvent *event)
{
	const CtfChunk *chunk = (const CtfChunk *)event->chunk;
	CtfDecoder decoder;
	decoder.window = window_of(chunk);
	copy_packet_slots(decoder.slots, chunk);
	ctf_decoder_begin(&decoder, chunk->origin + event->record->body);
	ctf_plan_run(&((const PlannedAccessor *)accessor)->approach, &decoder);
	return read_at((const CtfField *)accessor->type, &decoder.window, decoder.bit);
}

static void free_planned(TwAccessor *accessor)
{
	ctf_plan_clear(&((PlannedAccessor *)accessor)->approach);
	g_free(accessor);
}

static bool is_simple(const CtfField *field)
{
	if (field->layout == CTF_FIXED)
		return ctf_is_small_integer(field);
	return field->type.kind == TW_FIELD_STRING && field->encoding == CTF_UTF8 &&
	       field->layout != CTF_DYNAMIC_BYTES;
}

TwAccessor *ctf_accessor_new(const CtfSchema *schema, const CtfEventClass *event_class, TwScope scope,
                             size_t member)
{
	const CtfField *root = ctf_event_class_scope(event_class, scope);
	const CtfField *field = ctf_field_child(root, member);
	if (scope < TW_SCOPE_COMMON_CONTEXT || !is_simple(field) ||
	    ctf_schema_stream(schema, event_class->stream_class->id)->body_needs_header)
		return NULL;

	/* Empty structures stand in the plan for the alignments of the scope and of the field. */
	const CtfField scope_start = { .layout = CTF_STRUCT, .alignment = root->alignment };
	const CtfField field_start = { .layout = CTF_STRUCT, .alignment = field->alignment };
	g_autofree const CtfField **before = g_new(const CtfField *, TW_SCOPE_COUNT + member);
	size_t count = 0;
	for (TwScope earlier = TW_SCOPE_COMMON_CONTEXT; earlier < scope; earlier++)
		before[count++] = ctf_event_class_scope(event_class, earlier);
	before[count++] = &scope_start;
	for (size_t i = 0; i < member; i++)
		before[count++] = ctf_field_child(root, i);
	before[count++] = &field_start;

	PlannedAccessor *self = g_new(PlannedAccessor, 1);
	self->approach = ctf_plan_compile(before, count, false);
	self->accessor = (TwAccessor){
		.type = &field->type,
		.read = self->approach.ops->code == CTF_OP_END ? read_at_fixed_place : read_after_plan,
		.free = free_planned,
	};
	take_shortcut(self, field);
	return &self->accessor;
}
