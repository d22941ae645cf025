#include "export/ctf/lane.h"

#define PACKET_MAGIC 0xC1FC1FC1
enum {
	PACKET_BYTES = 64 * 1024,
	/* Full packets end on such a boundary, where a reader that bisects the file looks for the next. */
	PAGE_BYTES = 4096,
	PACKET_HEADER_BYTES = 4 + 16 + 4 + 4,
	LONGEST_EVENT_HEADER_BYTES = 4 + CTF_HEADER_TIME_BITS / 8,
};

CtfLane *ctf_lane_new(const CtfLayoutPlan *layout, const CtfStreamKind *kind, TwDestination *destination,
                      const char *file, uint32_t number)
{
	CtfLane *lane = g_new(CtfLane, 1);
	*lane = (CtfLane){
		.layout = layout,
		.kind = kind,
		.destination = destination,
		.file = g_strdup(file),
		.number = number,
		.latest = layout->origin,
		.context.bytes = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM),
		.events.bytes = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM),
	};
	return lane;
}

void ctf_lane_free(CtfLane *lane)
{
	tw_output_free(lane->context.bytes);
	tw_output_free(lane->events.bytes);
	g_free(lane->file);
	g_free(lane);
}

static uint64_t cycles(const CtfLane *lane, TwTime time)
{
	return (uint64_t)time - (uint64_t)lane->layout->origin;
}

static size_t content_bytes(const CtfLane *lane)
{
	const size_t counters = lane->kind->has_clock ? 6 : 4;
	return PACKET_HEADER_BYTES + counters * sizeof(uint64_t) + ctf_encoded_size(&lane->context) +
	       ctf_encoded_size(&lane->events);
}

static void encode_header(CtfEncoded *packet, const CtfLane *lane)
{
	ctf_encode_integer(packet, PACKET_MAGIC, 32);
	for (const char *digit = lane->layout->uuid; *digit; digit += 2) {
		digit += *digit == '-';
		ctf_encode_integer(packet, g_ascii_xdigit_value(digit[0]) * 16 + g_ascii_xdigit_value(digit[1]), 8);
	}
	ctf_encode_integer(packet, lane->kind->id, 32);
	ctf_encode_integer(packet, lane->number, 32);
}

/* It ends at `latest`. */
static void close_packet(CtfLane *lane, bool is_padded)
{
	const size_t content = content_bytes(lane);
	const size_t padding = is_padded ? -(lane->file_size + content) % PAGE_BYTES : 0;
	const CtfEncoded *last = ctf_encoded_size(&lane->events) > 0 ? &lane->events : &lane->context;
	g_autoptr(TwOutput) bytes = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	CtfEncoded packet = { .bytes = bytes };
	encode_header(&packet, lane);
	if (lane->kind->has_clock) {
		ctf_encode_integer(&packet, cycles(lane, lane->begin), 64);
		ctf_encode_integer(&packet, cycles(lane, lane->latest), 64);
	}
	ctf_encode_integer(&packet, content * 8 - last->spare_bits, 64);
	ctf_encode_integer(&packet, (content + padding) * 8, 64);
	ctf_encode_integer(&packet, lane->sequence_number++, 64);
	ctf_encode_integer(&packet, lane->discarded, 64);
	ctf_encode_append(&packet, &lane->context);
	ctf_encode_append(&packet, &lane->events);
	memset(tw_output_reserve(bytes, padding), 0, padding);
	bytes->next += padding;

	tw_destination_append(lane->destination, lane->file, tw_output_contents(bytes));
	lane->file_size += content + padding;
	ctf_encoded_reset(&lane->events);
	lane->is_open = false;
}

static void write_empty_packet(CtfLane *lane, TwTime begin, TwTime end)
{
	lane->begin = begin;
	lane->latest = end;
	close_packet(lane, false);
}

/*
 * Readers learn of a loss by comparing two packets, so it takes one that ends where the loss begins, and an
 * empty one with the new count. `next` is the time of whatever comes after.
 */
static void write_held_loss(CtfLane *lane, TwTime next)
{
	const CtfLoss loss = lane->held;
	if (loss.count == 0)
		return;
	lane->held.count = 0;
	next = MAX(next, lane->latest);
	const TwTime begin = CLAMP(loss.range.begin, lane->latest, next);
	const TwTime end = CLAMP(loss.range.end, begin, next);
	if (lane->is_open || lane->sequence_number == 0 || begin > lane->latest) {
		lane->begin = lane->is_open ? lane->begin : begin;
		lane->latest = begin;
		close_packet(lane, false);
	}
	if (loss.kind == TW_NOTICE_LOST_PACKETS) {
		lane->sequence_number += loss.count;
		write_empty_packet(lane, end, end);
	} else {
		lane->discarded += loss.count;
		write_empty_packet(lane, CLAMP(loss.noticed, begin, end), end);
	}
}

static bool has_context(const CtfLane *lane, const CtfEncoded *context)
{
	return ctf_encoded_size(context) == ctf_encoded_size(&lane->context) &&
	       memcmp(context->bytes->buffer, lane->context.bytes->buffer, ctf_encoded_size(context)) == 0;
}

static void set_context(CtfLane *lane, const CtfEncoded *context)
{
	ctf_encoded_reset(&lane->context);
	ctf_encode_append(&lane->context, context);
}

void ctf_lane_add_event(CtfLane *lane, const CtfEncoded *context, uint32_t id, TwTime time,
                        const CtfEncoded *body)
{
	write_held_loss(lane, time);
	const bool is_full =
		content_bytes(lane) + LONGEST_EVENT_HEADER_BYTES + ctf_encoded_size(body) > PACKET_BYTES;
	const bool is_late = (cycles(lane, time) - cycles(lane, lane->latest)) >> CTF_HEADER_TIME_BITS;
	if (lane->is_open && (is_full || is_late || !has_context(lane, context)))
		close_packet(lane, is_full);
	if (!lane->is_open) {
		lane->is_open = true;
		lane->begin = time;
		set_context(lane, context);
	}
	lane->latest = time;
	ctf_encode_integer(&lane->events, id, lane->layout->event_id_bits);
	if (lane->kind->has_clock)
		ctf_encode_integer(&lane->events, cycles(lane, time), CTF_HEADER_TIME_BITS);
	ctf_encode_append(&lane->events, body);
}

void ctf_lane_add_loss(CtfLane *lane, const CtfEncoded *context, CtfLoss loss)
{
	write_held_loss(lane, MAX(loss.range.begin, lane->held.range.end));
	if (!lane->is_open)
		set_context(lane, context);
	lane->held = loss;
}

void ctf_lane_finish(CtfLane *lane)
{
	write_held_loss(lane, TW_TIME_MAX);
	if (lane->is_open)
		close_packet(lane, false);
}
