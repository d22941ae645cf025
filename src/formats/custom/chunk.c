/* Gathering a program's entries into a chunk, and decoding its events. */
#include <inttypes.h>

#include "formats/custom/custom.h"
#include "trace/fields.h"

typedef struct {
	CustomStream *stream;
	CustomChunk *self;
	uint32_t capacity;
	TwTime key;       /* That of the last event, or TW_TIME_MIN. */
	uint32_t undated; /* The first of the notices since that event. */
	bool is_furthest; /* No chunk beyond this one is known. */
} Gathering;

static void add_record(Gathering *gathering, TwRecord record, TwTime time, uint32_t cpu)
{
	TwChunk *chunk = &gathering->self->chunk;
	if (chunk->count == gathering->capacity) {
		gathering->capacity = MAX(64, gathering->capacity * 2);
		chunk->records = g_renew(TwRecord, chunk->records, gathering->capacity);
		chunk->times = g_renew(TwTime, chunk->times, gathering->capacity);
		chunk->cpus = g_renew(uint32_t, chunk->cpus, gathering->capacity);
	}
	chunk->records[chunk->count] = record;
	chunk->times[chunk->count] = time;
	chunk->cpus[chunk->count++] = cpu;
}

static TwNotice *notice_of(const TwChunk *chunk, uint32_t index)
{
	return g_ptr_array_index(chunk->notices, chunk->records[index].start);
}

static TwNotice *new_notice(const CustomStream *stream, TwNoticeKind kind, uint64_t position,
                            const char *cause)
{
	TwNotice *notice = tw_notice_new(kind, stream->stream.path, position, "%s", cause);
	notice->position = position * CUSTOM_SCALE;
	return notice;
}

static void add_notice(Gathering *gathering, TwNotice *notice)
{
	TwChunk *chunk = &gathering->self->chunk;
	if (!chunk->notices)
		chunk->notices = tw_notice_array_new();
	add_record(gathering, (TwRecord){ .key = gathering->key, .start = chunk->notices->len }, gathering->key,
	           TW_NO_CPU);
	g_ptr_array_add(chunk->notices, notice);
}

/* Between two events there is one notice of each kind, however long the trouble lasts. */
static TwNotice *count_trouble(Gathering *gathering, TwNoticeKind kind, uint64_t position, uint64_t count,
                               const char *cause)
{
	const TwChunk *chunk = &gathering->self->chunk;
	uint32_t index = gathering->undated;
	while (index < chunk->count && notice_of(chunk, index)->kind != kind)
		index++;
	if (index == chunk->count)
		add_notice(gathering, new_notice(gathering->stream, kind, position, cause));
	TwNotice *notice = notice_of(chunk, index);
	notice->count += MIN(count, UINT64_MAX - notice->count);
	return notice;
}

static void add_loss(Gathering *gathering, uint64_t position, uint64_t count)
{
	TwNotice *notice = count_trouble(gathering, TW_NOTICE_LOST_EVENTS, position, count, "events lost");
	if (notice->count == 0)
		return;
	g_free(notice->cause);
	notice->cause = g_strdup_printf("%" PRIu64 " event%s lost", notice->count, notice->count == 1 ? "" : "s");
}

/* Notices lie between the events around them. Before the first, they take its time. */
static void date_notices(Gathering *gathering, TwTime next)
{
	TwChunk *chunk = &gathering->self->chunk;
	for (; gathering->undated < chunk->count; gathering->undated++) {
		const uint32_t i = gathering->undated;
		if (chunk->records[i].key == TW_TIME_MIN)
			chunk->records[i].key = chunk->times[i] = next == TW_TIME_MIN ? 0 : next;
		notice_of(chunk, i)->has_range = next >= chunk->records[i].key;
		notice_of(chunk, i)->range = (TwRange){ chunk->records[i].key, MAX(next, chunk->records[i].key) };
	}
}

static void add_event(Gathering *gathering, const TwEntry *entry, uint64_t position)
{
	CustomChunk *self = gathering->self;
	gathering->key = MAX(gathering->key, entry->time);
	const uint32_t start = (uint32_t)(position % CUSTOM_BLOCK * 8);
	self->chunk.base = (position - position % CUSTOM_BLOCK) * CUSTOM_SCALE;
	self->chunk.end = start + 8;
	add_record(gathering, (TwRecord){ gathering->key, &entry->type->type, start, self->values->len },
	           entry->time, entry->cpu);
	gathering->undated = self->chunk.count;
	for (guint i = 0; i < entry->values->len; i++) {
		TwValue value = g_array_index(entry->values, TwValue, i);
		if (value.kind == TW_VALUE_STRING || value.kind == TW_VALUE_BLOB)
			value.bytes.data =
				g_string_chunk_insert_len(self->bytes, value.bytes.data, (gssize)value.bytes.length);
		g_array_append_val(self->values, value);
	}
}

/* False if the event starts the next chunk. */
static bool take_event(Gathering *gathering, const TwEntry *entry, uint64_t position)
{
	const TwChunk *chunk = &gathering->self->chunk;
	const bool belongs =
		chunk->count == 0 ||
		(chunk->records[0].type && position / CUSTOM_BLOCK == chunk->base / CUSTOM_SCALE / CUSTOM_BLOCK);
	/* A chunk that is found knows nothing of the keys before it, so they cannot be kept from falling. */
	if (!belongs && gathering->stream->can_find && entry->time < gathering->key) {
		TwNotice *notice = new_notice(gathering->stream, TW_NOTICE_VIOLATION, position,
		                              "time falls, which its format rules out: seeking may go astray");
		notice->position--;
		add_notice(gathering, notice);
	}
	date_notices(gathering, entry->time);
	if (belongs)
		add_event(gathering, entry, position);
	else
		gathering->self->next =
			(CustomMark){ position, gathering->stream->can_find ? TW_TIME_MIN : gathering->key };
	return belongs;
}

/* The end is remembered, so that a stream grows only when it is polled. */
static void meet_end(Gathering *gathering, TwReadStatus status, uint64_t position)
{
	CustomStream *stream = gathering->stream;
	TwNotice *notice = NULL;
	if (status == TW_READ_FAILED)
		notice = new_notice(stream, TW_NOTICE_DAMAGE, position, stream->trace->entry.cause->str);
	else if (status == TW_READ_PARTIAL && !stream->stream.trace->growth_lock)
		notice = new_notice(stream, TW_NOTICE_DAMAGE, position, "the last entry is cut short");
	else if (!stream->can_find && !gathering->is_furthest)
		notice = new_notice(stream, TW_NOTICE_DAMAGE, position, "entries that were here have gone");
	if (notice)
		add_notice(gathering, notice);
	if (gathering->is_furthest && stream->end == CUSTOM_NOWHERE) {
		stream->end = position;
		stream->ending = status;
		stream->last_notice = notice ? tw_notice_copy(notice) : NULL;
		stream->stream.size = MAX(stream->stream.size, position);
	}
}

static void gather(Gathering *gathering, uint64_t position)
{
	CustomStream *stream = gathering->stream;
	const TwEntry *entry = &stream->trace->entry;
	while (position < stream->end) {
		const uint64_t here = position;
		const TwReadStatus status = custom_read_entry(stream, &position);
		if (status == TW_READ_FAILED)
			position = custom_recover(stream, here);
		if (position == here || position == CUSTOM_NOWHERE) {
			meet_end(gathering, status, here);
			return;
		}
		if (entry->kind == CUSTOM_LOSS)
			add_loss(gathering, here, entry->lost);
		else if (entry->kind == CUSTOM_DAMAGE)
			count_trouble(gathering, TW_NOTICE_DAMAGE, here, position - here, entry->cause->str);
		else if (entry->kind == CUSTOM_EVENT && !take_event(gathering, entry, here))
			return;
	}
	if (stream->last_notice)
		add_notice(gathering, tw_notice_copy(stream->last_notice));
}

CustomChunk *custom_read_chunk(CustomStream *stream, CustomMark start)
{
	CustomChunk *self = g_new0(CustomChunk, 1);
	g_autoptr(TwChunk) chunk = &self->chunk;
	atomic_init(&chunk->references, 1);
	chunk->stream = &stream->stream;
	chunk->cpu = TW_NO_CPU;
	chunk->packet = (TwBytes){ "", 0 };
	self->next.position = CUSTOM_NOWHERE;
	self->values = g_array_new(FALSE, FALSE, sizeof(TwValue));
	self->bytes = g_string_chunk_new(4096);

	Gathering gathering = { .stream = stream,
		                    .self = self,
		                    .key = start.floor,
		                    .is_furthest = !stream->can_find && start.position >= stream->frontier.position };
	gather(&gathering, start.position);
	date_notices(&gathering, TW_TIME_MIN);
	chunk->is_open_ended = stream->stream.trace->growth_lock && self->next.position == CUSTOM_NOWHERE;
	const bool is_premature = chunk->is_open_ended && gathering.key == TW_TIME_MIN && !stream->last_notice;
	stream->is_holding_back = is_premature && chunk->count > 0;
	return chunk->count == 0 || is_premature ? NULL : (CustomChunk *)g_steal_pointer(&chunk);
}

void custom_free_chunk(TwChunk *chunk)
{
	CustomChunk *self = (CustomChunk *)chunk;
	g_array_unref(self->values);
	g_string_chunk_free(self->bytes);
	g_free(self);
}

void custom_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields)
{
	const GArray *values = ((const CustomChunk *)chunk)->values;
	size_t next = record->body;
	for (TwScope scope = 0; scope < TW_SCOPE_COUNT; scope++) {
		const TwFieldType *type = record->type->scopes[scope];
		const uint32_t count = type ? (uint32_t)type->child_count : 0;
		if (type && scope >= first) {
			fields->roots[scope] = fields->count;
			*tw_fields_add(fields) = (TwField){ .type = type, .child_count = count, .span = count + 1 };
			for (uint32_t i = 0; i < count; i++)
				*tw_fields_add(fields) = (TwField){ .type = type->children[i],
					                                .value = g_array_index(values, TwValue, next + i),
					                                .span = 1 };
		}
		next += count;
	}
}
