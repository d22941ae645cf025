#include "ctf/scan.h"

#include <errno.h>

#include "ctf/decode/bytewise.h"

enum {
	/* So many events are listed before their sizes are taken to tell how many more there are. */
	SAMPLE_EVENTS = 128,
	USUAL_EVENT_BYTES = 64,
	/* Elements may take no bits, so a few bytes could ask for millions of fields in each event. */
	FREE_FIELDS = 16384,
	FIELDS_PER_BIT = 16,
};

typedef enum {
	STOP_NONE,
	STOP_TRUNCATED,
	STOP_FAULT,
} Stop;

static Stop stop_for(CtfScan *scan, CtfFault fault, const CtfDecoder *decoder, const CtfEventPlan *event)
{
	if (fault == CTF_FAULT_TRUNCATED)
		return STOP_TRUNCATED;
	g_autofree char *cause = ctf_fault_describe(fault, decoder);
	scan->fault = event ? g_strdup_printf("bad event `%s`: %s", event->event_class->type.name, cause)
	                    : g_strdup_printf("bad event header: %s", cause);
	return STOP_FAULT;
}

static Stop unknown_id(CtfScan *scan, uint64_t id, uint64_t clock)
{
	scan->is_undeclared = true;
	scan->undeclared_id = id;
	scan->undeclared_clock = clock;
	scan->fault = g_strdup_printf("the metadata declares no event with id %" G_GUINT64_FORMAT, id);
	return STOP_FAULT;
}

static Stop read_any_header(CtfScan *scan, const CtfStreamPlan *plan, CtfDecoder *decoder, uint64_t *id)
{
	const CtfFault fault = ctf_plan_run(&plan->event_header, decoder);
	if (fault)
		return stop_for(scan, fault, decoder, NULL);
	if (ctf_decoder_met(decoder, CTF_ROLE_EVENT_CLASS_ID))
		*id = decoder->role_values[CTF_ROLE_EVENT_CLASS_ID];
	else
		*id = plan->event_count == 1 ? plan->events[0].event_class->id : 0;
	return STOP_NONE;
}

static Stop pass_any_body(CtfScan *scan, const CtfEventPlan *event, CtfDecoder *decoder, CtfBit start)
{
	CtfFault fault = ctf_plan_run(&event->plan, decoder);
	if (!fault &&
	    CTF_MAX_EVENT_FIELDS - decoder->field_budget > FREE_FIELDS + (decoder->bit - start) * FIELDS_PER_BIT)
		fault = CTF_FAULT_TOO_MANY_FIELDS;
	return fault ? stop_for(scan, fault, decoder, event) : STOP_NONE;
}

static uint64_t narrowest_stamp_mask(const CtfStreamPlan *plan)
{
	return plan->timestamp_bits ? ctf_low_mask(plan->timestamp_bits) : UINT64_MAX;
}

static inline void watch_clock(CtfScan *scan, uint64_t before, uint64_t after, uint64_t stamp_mask)
{
	if (G_UNLIKELY(after < before || (after & stamp_mask) == 0))
		scan->has_odd_clock = true;
}

static void add_record(CtfScan *scan, uint64_t clock, const CtfEventPlan *event, CtfBit start, CtfBit body)
{
	scan->records[scan->count++] = (TwRecord){
		.key = (TwTime)(clock + scan->clock_origin),
		.type = &event->event_class->type,
		.start = (uint32_t)(start - scan->origin),
		.body = (uint32_t)(body - scan->origin),
	};
}

static Stop list_any_event(CtfScan *scan, const CtfStreamPlan *plan, CtfDecoder *decoder)
{
	const uint64_t clock_before = decoder->clock;
	ctf_decoder_begin(decoder, scan->end);
	uint64_t id = 0;
	Stop stop = read_any_header(scan, plan, decoder, &id);
	if (stop)
		return stop;
	const CtfEventPlan *event = ctf_stream_plan_event(plan, id);
	if (!event)
		return unknown_id(scan, id, decoder->clock);
	const CtfBit body = decoder->bit;
	if ((stop = pass_any_body(scan, event, decoder, scan->end)))
		return stop;
	if (decoder->bit == scan->end) {
		scan->fault = g_strdup_printf("event `%s` takes no bits, so it would repeat for ever",
		                              event->event_class->type.name);
		return STOP_FAULT;
	}
	watch_clock(scan, clock_before, decoder->clock, narrowest_stamp_mask(plan));
	add_record(scan, decoder->clock, event, scan->end, body);
	scan->end = decoder->bit;
	return STOP_NONE;
}

/* Where the body of an event with the short header ends: beyond the window's limit if anything is amiss. */
static CtfBit pass_usual_body(const CtfEventPlan *event, CtfDecoder *decoder, CtfBit body)
{
	if (event->is_fixed)
		return ctf_align(body, event->alignment) + event->bits;
	if (event->is_bytewise)
		return ctf_bytewise_pass(&event->plan, decoder, body, FREE_FIELDS / 2);
	ctf_decoder_begin(decoder, body);
	if (ctf_plan_run(&event->plan, decoder) || CTF_MAX_EVENT_FIELDS - decoder->field_budget > FREE_FIELDS / 2)
		return UINT64_MAX;
	return decoder->bit;
}

/* The stride of the event whose short header is at `header`; all zeros if anything is amiss. */
static inline CtfStride measure_stride(const CtfStreamPlan *plan, CtfDecoder *decoder, uint64_t id,
                                       CtfBit header)
{
	const CtfShortHeader *form = &plan->short_header;
	const CtfEventPlan *event = id <= form->highest_id ? ctf_stream_plan_event(plan, id) : NULL;
	if (!event)
		return (CtfStride){ 0 };
	if (form->id_slot != CTF_NO_SLOT)
		decoder->slots[form->id_slot] = id;
	const CtfBit end = pass_usual_body(event, decoder, header + form->bits);
	if (end > decoder->window.limit)
		return (CtfStride){ 0 };
	return (CtfStride){ &event->event_class->type, (uint32_t)(end - header),
		                (uint32_t)(ctf_align(end - header, form->alignment) / 8) };
}

/*
 * Lists events for as long as they have the short header and nothing is amiss. Its speed is that of the way
 * from one header to the next, which for most is two loads and an addition. Places count from the window's
 * start.
 */
G_ALWAYS_INLINE static inline void list_usual_events(CtfScan *scan, const CtfStreamPlan *plan,
                                                     CtfDecoder *decoder, bool big_endian)
{
	const CtfShortHeader *form = &plan->short_header;
	const uint8_t *data = scan->data;
	const CtfBit limit = decoder->window.limit - scan->origin;
	const TwRecord *full = scan->records + scan->capacity;
	TwRecord *record = scan->records + scan->count;
	const uint64_t stamp_mask = narrowest_stamp_mask(plan);
	uint64_t clock = decoder->clock;
	CtfBit end = scan->end - scan->origin;
	for (size_t byte = (ctf_align(scan->end, form->alignment) - scan->origin) / 8; record < full; record++) {
		const CtfBit body = byte * 8 + form->bits;
		if (G_UNLIKELY(body > limit))
			break;
		const uint64_t id = ctf_word_field_read(form->id, data + byte, big_endian);
		CtfStride stride = G_LIKELY(id < plan->stride_count) ? plan->strides[id] : (CtfStride){ 0 };
		if (!stride.bytes && !(stride = measure_stride(plan, decoder, id, scan->origin + byte * 8)).bytes)
			break;
		if (G_UNLIKELY(byte * 8 + stride.bits > limit))
			break;
		const uint64_t clock_before = clock;
		clock = ctf_clock_update(clock, ctf_word_field_read(form->timestamp, data + byte, big_endian),
		                         form->timestamp.mask);
		watch_clock(scan, clock_before, clock, stamp_mask);
		*record =
			(TwRecord){ (TwTime)(clock + scan->clock_origin), stride.type, (uint32_t)end, (uint32_t)body };
		end = byte * 8 + stride.bits;
		byte += stride.bytes;
	}
	scan->count = (uint32_t)(record - scan->records);
	scan->end = scan->origin + end;
	decoder->clock = clock;
}

static void make_room(CtfScan *scan, CtfBit limit, size_t most)
{
	const uint64_t expected =
		scan->count ? (limit - scan->end) * scan->count / (scan->end - scan->origin) : 0;
	const uint64_t more = scan->count ? expected + expected / 4 + 16 : SAMPLE_EVENTS;
	scan->capacity = (uint32_t)MIN(scan->count + more, most);
	scan->records = g_renew(TwRecord, scan->records, scan->capacity);
}

static Stop list_events(CtfScan *scan, const CtfStream *stream, const CtfStreamPlan *plan,
                        CtfDecoder *decoder)
{
	/* Events of a few bits would otherwise make a list many times the size of their data. */
	const size_t most = stream->stream.chunk_bytes / 2;
	while (scan->end < decoder->window.limit && scan->count < most) {
		if (scan->count == scan->capacity)
			make_room(scan, decoder->window.limit, most);
		if (plan->has_short_header && plan->short_header.big_endian)
			list_usual_events(scan, plan, decoder, true);
		else if (plan->has_short_header)
			list_usual_events(scan, plan, decoder, false);
		if (scan->count == scan->capacity || scan->end == decoder->window.limit)
			continue;
		const Stop stop = list_any_event(scan, plan, decoder);
		if (stop)
			return stop;
	}
	return STOP_NONE;
}

static char *describe_cut(const CtfPassage *passage, bool within_event)
{
	const CtfPacket *packet = passage->stop.packet;
	if (passage->limit == packet->events_end)
		return g_strdup(ctf_packet_has_size(packet) ? "an event runs past the end of its packet's content"
		                                            : "the file ends within an event");
	const bool by_packet = passage->next.packet && passage->next.part == passage->stop.part;
	return g_strdup_printf("%s%s, %" G_GUINT64_FORMAT " bytes before the end of this packet's content",
	                       by_packet ? "the next packet starts" : "the file is cut short",
	                       within_event ? " within an event" : "",
	                       (packet->events_end - passage->limit + 7) / 8);
}

static CtfScan scan_bytes(const CtfStream *stream, const CtfPassage *passage, CtfBit bit, uint64_t clock,
                          size_t wanted)
{
	const CtfPacket *packet = passage->stop.packet;
	TwFile *file = ctf_stream_part(stream, passage->stop.part)->file->file;
	CtfScan scan = { .origin = bit / 8 * 8, .end = bit, .clock_origin = (uint64_t)stream->timebase->origin };
	const uint64_t left = (MAX(passage->limit, bit) - scan.origin + 7) / 8;
	CtfDecoder decoder;
	if (packet->slots)
		memcpy(decoder.slots, packet->slots,
		       stream->schema->metadata->packet_slot_count * sizeof *packet->slots);

	for (; !scan.count && !scan.fault; wanted *= 2) {
		const size_t size = MIN(MIN(wanted, CTF_MAX_EVENT_BYTES), left);
		g_free(scan.data);
		scan.data = g_malloc(size + CTF_BUFFER_PADDING);
		const size_t got = tw_file_read(file, packet->offset + scan.origin / 8, scan.data, size);
		const int cause = got < size ? errno : 0;
		memset(scan.data + got, 0, CTF_BUFFER_PADDING);
		decoder.window = (CtfWindow){ scan.data, scan.origin, MIN(scan.origin + got * 8, passage->limit) };
		decoder.clock = clock;

		const Stop stop = list_events(&scan, stream, packet->plan, &decoder);
		if (stop == STOP_FAULT || scan.end == packet->events_end ||
		    (!stop && scan.end < decoder.window.limit))
			break;
		scan.is_cut = got == size && size == left;
		if (got < size)
			scan.fault = g_strdup(cause ? g_strerror(cause) : "the file has shrunk since it was opened");
		else if (scan.is_cut)
			scan.fault = describe_cut(passage, stop == STOP_TRUNCATED);
		else if (!scan.count && size == CTF_MAX_EVENT_BYTES)
			scan.fault = g_strdup("an event is larger than the limit of 32 MiB");
	}
	/* A cursor holds a chunk of every stream, and large events leave most of the list unused. */
	if (scan.count + 1 < scan.capacity / 2) {
		scan.capacity = scan.count + 1;
		scan.records = g_renew(TwRecord, scan.records, scan.capacity);
	}
	return scan;
}

CtfScan ctf_scan(const CtfStream *stream, const CtfPassage *passage, CtfBit bit, uint64_t clock)
{
	return scan_bytes(stream, passage, bit, clock, stream->stream.chunk_bytes);
}

bool ctf_event_is_cut(const CtfStream *stream, const CtfPassage *passage, CtfBit bit)
{
	g_auto(CtfScan) scan = scan_bytes(stream, passage, bit, 0, USUAL_EVENT_BYTES);
	return scan.is_cut && scan.count == 0;
}

void ctf_scan_clear(CtfScan *scan)
{
	g_free(scan->data);
	g_free(scan->records);
	g_free(scan->fault);
}
