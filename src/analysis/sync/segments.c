#include "analysis/sync/segments.h"

#include <string.h>

#include "base/job.h"
#include "base/value.h"
#include "traceset/crew.h"

/* Products of differences between such times fit a TwWideTime. */
#define FURTHEST_TIME (INT64_C(1) << 62)

typedef struct {
	const char *event;
	const char *telling_field; /* Older tracers have the event without it. */
	TwDialect dialect;
	bool is_sent;
} Tap;

static const Tap taps[] = {
	{ "net_dev_queue", "network_header", TW_DIALECT_LTTNG, true },
	{ "net_if_receive_skb", "network_header", TW_DIALECT_LTTNG, false },
	{ "inet_sock_local_out", "ack_seq", TW_DIALECT_ADD_ON, true },
	{ "inet_sock_local_in", "ack_seq", TW_DIALECT_ADD_ON, false },
};

typedef struct {
	TwJob job;
	TwCrewTask task;
	TwJob *crew;
	const TwClocks *clocks;
	const TwIndex *index;
	TwLedger *ledger;
	const Tap **taps; /* By event type; NULL for those that are not read. */
	bool *wanted;     /* Likewise. */
	TwDialect shared; /* The one that every machine is read in, or 0. */
} Scan;

typedef struct {
	TwReader reader;
	const Scan *scan;
	TwFields *fields;
	GArray *found;
} Reader;

static const Tap *tap_of(const TwEventType *type)
{
	const TwFieldType *payload = type->scopes[TW_SCOPE_PAYLOAD];
	for (size_t i = 0; payload && i < G_N_ELEMENTS(taps); i++)
		if (strcmp(type->name, taps[i].event) == 0 && tw_field_type_find(payload, taps[i].telling_field))
			return &taps[i];
	return NULL;
}

TwDialect tw_trace_dialects(const TwTrace *trace)
{
	TwDialect dialects = 0;
	for (size_t i = 0; i < trace->event_type_count; i++) {
		const Tap *tap = tap_of(trace->event_types[i]);
		dialects |= tap ? tap->dialect : 0;
	}
	return dialects;
}

TwDialect tw_clock_dialects(const TwClocks *clocks, guint clock)
{
	TwDialect dialects = 0;
	for (guint i = 0; i < clocks->traceset->traces->len; i++)
		if (clocks->timings[i].tie != TW_TIE_NONE && clocks->timings[i].clock == clock)
			dialects |= tw_trace_dialects(tw_traceset_trace(clocks->traceset, i));
	return dialects;
}

static bool read_number(const TwField *parent, const char *name, uint32_t *number)
{
	const TwField *field = parent ? tw_field_find(parent, name) : NULL;
	if (!field || !tw_value_is_integer(tw_field_value(field)))
		return false;
	*number = (uint32_t)tw_field_value(field)->unsigned_int;
	return true;
}

/* The option that the variant `name` holds. */
static const TwField *chosen(const TwField *parent, const char *name)
{
	const TwField *variant = parent ? tw_field_find(parent, name) : NULL;
	return variant ? tw_field_next_child(variant, NULL) : NULL;
}

/* The add-on module writes the kernel's bit fields as they lie: the flags, reversed, in the high byte. */
static uint16_t plain_flags(uint32_t flags, TwDialect dialect)
{
	if (dialect == TW_DIALECT_LTTNG || flags <= UINT8_MAX)
		return flags & UINT8_MAX;
	uint16_t plain = 0;
	for (unsigned bit = 0; bit < 8; bit++)
		plain |= (uint16_t)((flags >> (15 - bit) & 1) << bit);
	return plain;
}

/* False for the loopback device, whose segments no other machine sees. */
static bool add_device(const TwField *payload, uint32_t *tap)
{
	const TwField *field = tw_field_find(payload, "name");
	if (!field || tw_field_value(field)->kind != TW_VALUE_STRING)
		return true;
	const TwBytes name = tw_field_value(field)->bytes;
	for (size_t i = 0; i < name.length; i++)
		*tap = *tap * 16777619 ^ (uint8_t)name.data[i];
	return !tw_bytes_equal(name, tw_bytes_of("lo"));
}

/* False if the event is of no TCP segment. */
static bool read_segment(const Scan *scan, const TwField *payload, TwDialect dialect, TwSighting *sighting)
{
	const TwField *header =
		dialect == TW_DIALECT_LTTNG ? chosen(chosen(payload, "network_header"), "transport_header") : payload;
	uint32_t sequence = 0;
	uint32_t acknowledged = 0;
	uint32_t flags = 0;
	uint32_t source = 0;
	uint32_t destination = 0;
	if (!read_number(header, "seq", &sequence) || !read_number(header, "ack_seq", &acknowledged))
		return false;
	read_number(header, "flags", &flags);
	if (scan->shared && read_number(header, "source_port", &source) &&
	    read_number(header, "dest_port", &destination))
		sighting->ports = source << 16 | destination;
	sighting->numbers = (uint64_t)sequence << 32 | acknowledged;
	sighting->flags = scan->shared ? (uint16_t)flags : plain_flags(flags, dialect);
	return add_device(payload, &sighting->tap);
}

static void take(TwReader *base, const TwChunkSlice *slice)
{
	Reader *reader = (Reader *)base;
	const Scan *scan = reader->scan;
	TwChunk *chunk = slice->chunk;
	const TwTiming *timing = &scan->clocks->timings[chunk->stream->trace->index];
	for (uint32_t i = slice->first; i < slice->end; i++) {
		const TwRecord *record = &chunk->records[i];
		const Tap *tap = record->type ? scan->taps[record->type->index] : NULL;
		if (!tap)
			continue;
		TwSighting sighting = {
			.is_sent = tap->is_sent,
			.clock = timing->clock,
			.tap = record->type->index,
			.time = tw_time_add(chunk->times ? chunk->times[i] : record->key, timing->to_lead),
		};
		tw_fields_decode(reader->fields, &(TwEvent){ .chunk = chunk, .record = record }, TW_SCOPE_PAYLOAD);
		if (sighting.time > -FURTHEST_TIME && sighting.time < FURTHEST_TIME &&
		    read_segment(scan, tw_fields_scope(reader->fields, TW_SCOPE_PAYLOAD), tap->dialect, &sighting))
			g_array_append_val(reader->found, sighting);
	}
	tw_ledger_add(scan->ledger, (const TwSighting *)reader->found->data, reader->found->len);
	g_array_set_size(reader->found, 0);
}

static TwReader *new_reader(TwCrewTask *task)
{
	const Scan *scan = (const Scan *)((const char *)task - offsetof(Scan, task));
	Reader *reader = g_new(Reader, 1);
	*reader = (Reader){
		.reader.sieve = scan->index ? tw_sieve_new(scan->index, scan->wanted, false) : NULL,
		.scan = scan,
		.fields = tw_fields_new(),
		.found = g_array_new(FALSE, FALSE, sizeof(TwSighting)),
	};
	return &reader->reader;
}

static void free_reader(TwReader *base)
{
	Reader *reader = (Reader *)base;
	tw_sieve_free(base->sieve);
	tw_fields_free(reader->fields);
	g_array_unref(reader->found);
	g_free(reader);
}

static bool is_read(const Scan *scan, const TwStream *stream)
{
	for (size_t i = 0; stream->has_clock && i < stream->trace->event_type_count; i++)
		if (scan->wanted[stream->trace->event_types[i]->index])
			return true;
	return false;
}

static GArray *list_stretches(const Scan *scan)
{
	g_autoptr(GArray) all = tw_stretches_new(scan->task.traceset, scan->task.range, scan->task.jobs);
	GArray *stretches = g_array_new(FALSE, FALSE, sizeof(TwStretch));
	for (guint i = 0; i < all->len; i++) {
		const TwStretch stretch = g_array_index(all, TwStretch, i);
		if (is_read(scan, stretch.stream))
			g_array_append_val(stretches, stretch);
	}
	return stretches;
}

static bool advance(TwJob *job)
{
	Scan *scan = (Scan *)job;
	if (!scan->crew)
		scan->crew = tw_crew_job(&scan->task, list_stretches(scan));
	const TwJobStatus status = tw_job_step(scan->crew, 0);
	job->progress = tw_job_progress(scan->crew);
	return status == TW_JOB_RUNNING;
}

static void free_scan(TwJob *job)
{
	Scan *scan = (Scan *)job;
	tw_job_free(scan->crew);
	g_free((gpointer)scan->taps);
	g_free(scan->wanted);
	g_free(scan);
}

/* LTTng's own events have the ports. */
static TwDialect best_of(TwDialect dialects)
{
	return dialects & TW_DIALECT_LTTNG ? TW_DIALECT_LTTNG : dialects;
}

TwJob *tw_segments_job(const TwClocks *clocks, const TwIndex *index, TwLedger *ledger, const TwJob *outer)
{
	static const TwJobOps job_ops = { advance, free_scan };
	static const TwCrewOps crew_ops = { .new_reader = new_reader, .take = take, .free_reader = free_reader };
	g_autofree TwDialect *spoken = g_new(TwDialect, clocks->leads->len);
	TwDialect shared = TW_DIALECT_LTTNG | TW_DIALECT_ADD_ON;
	guint speakers = 0;
	for (guint clock = 0; clock < clocks->leads->len; clock++) {
		spoken[clock] = tw_clock_dialects(clocks, clock);
		speakers += spoken[clock] != 0;
		shared &= spoken[clock] ? spoken[clock] : shared;
	}
	if (speakers < 2)
		return NULL;

	const TwTraceset *traceset = clocks->traceset;
	Scan *scan = g_new(Scan, 1);
	*scan = (Scan){
		.job.ops = &job_ops,
		.task = { &crew_ops, traceset, { TW_TIME_MIN, TW_TIME_MAX }, traceset->jobs, outer },
		.clocks = clocks,
		.index = index,
		.ledger = ledger,
		.taps = g_new0(const Tap *, traceset->event_types->len),
		.wanted = g_new0(bool, traceset->event_types->len),
		.shared = best_of(shared),
	};
	for (guint i = 0; i < traceset->event_types->len; i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		const TwTiming *timing = &clocks->timings[type->trace->index];
		const Tap *tap = timing->tie == TW_TIE_NONE ? NULL : tap_of(type);
		scan->wanted[i] = tap && tap->dialect == best_of(shared ? shared : spoken[timing->clock]);
		scan->taps[i] = scan->wanted[i] ? tap : NULL;
	}
	return &scan->job;
}
