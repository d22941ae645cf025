#include "tests/ctf/following.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <unistd.h>

#include "ctf/format.h"
#include "ctf/stream.h"
#include "tests/support/files.h"
#include "traceset/lane.h"

typedef struct {
	TwStreamPosition position;
	TwTime time;
	guint name; /* The hash of its type's name, or a notice's cause. */
	bool is_notice;
} Seen;

typedef struct {
	GArray *seen;
	TwLane lane;
} Reader;

static void free_reader(Reader *reader)
{
	g_array_unref(reader->seen);
	g_free(reader);
}

static Reader *reader_of(const TestFollower *follower, const TwStream *stream)
{
	Reader *reader = g_hash_table_lookup(follower->streams, stream->name);
	if (!reader) {
		reader = g_new0(Reader, 1);
		reader->seen = g_array_new(FALSE, FALSE, sizeof(Seen));
		g_hash_table_insert(follower->streams, g_strdup(stream->name), reader);
	}
	return reader;
}

static Seen see(const TwChunk *chunk, uint32_t index)
{
	const TwRecord *record = &chunk->records[index];
	const TwNotice *notice = record->type ? NULL : g_ptr_array_index(chunk->notices, record->start);
	/* How much is skipped after a fault is not known while a capture grows. */
	g_autofree char *cause = notice ? g_strndup(notice->cause, strcspn(notice->cause, ";")) : NULL;
	const TwTime time = chunk->times ? chunk->times[index] : record->key;
	return (Seen){ tw_chunk_position(chunk, index), notice || !chunk->stream->has_clock ? 0 : time,
		           g_str_hash(record->type ? record->type->name : cause), notice != NULL };
}

/* It stops on the last record, so that the lane holds a chunk while the stream grows. */
static void read_on(Reader *reader, TwStream *stream)
{
	GArray *seen = reader->seen;
	TwLane *lane = &reader->lane;
	if (lane->chunk) {
		tw_lane_step(lane, TW_FORWARD);
	} else {
		*lane = tw_lane_outside(stream, TW_BACKWARD);
		tw_lane_seek_position(lane, seen->len ? g_array_index(seen, Seen, seen->len - 1).position + 1 : 0);
	}
	for (; lane->chunk; tw_lane_step(lane, TW_FORWARD)) {
		const Seen record = see(lane->chunk, lane->index);
		g_array_append_val(seen, record);
	}
	if (seen->len)
		tw_lane_seek_before(lane, TW_POSITION_END);
}

static void close_trace(TestFollower *follower)
{
	for (guint i = 0; follower->trace && i < follower->trace->streams->len; i++)
		tw_lane_clear(&reader_of(follower, tw_trace_stream(follower->trace, i))->lane);
	g_clear_pointer(&follower->trace, tw_trace_free);
}

static void open_trace(TestFollower *follower)
{
	close_trace(follower);
	g_autoptr(GPtrArray) sources = g_ptr_array_new();
	g_autoptr(GPtrArray) traces = g_ptr_array_new();
	g_ptr_array_add(sources, &follower->source);
	TwOpened opened = { .traces = traces, .notices = follower->notices };
	ctf_format.open(sources, &(TwOpenOptions){ 0 }, &opened);
	if (opened.first_error)
		cr_assert_fail("%s", opened.first_error->message);
	follower->trace = traces->len ? g_ptr_array_index(traces, 0) : NULL;
}

static void read_streams(const TestFollower *follower)
{
	for (guint i = 0; follower->trace && i < follower->trace->streams->len; i++) {
		TwStream *stream = tw_trace_stream(follower->trace, i);
		read_on(reader_of(follower, stream), stream);
	}
}

TestFollower *test_follower_new(const char *folder, bool is_growing)
{
	TestFollower *follower = g_new0(TestFollower, 1);
	follower->source =
		(TwSource){ .path = g_strdup(folder), .name = g_strdup("trace"), .is_growing = is_growing };
	follower->streams = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_reader);
	follower->notices = tw_notice_array_new();
	open_trace(follower);
	read_streams(follower);
	return follower;
}

void test_follower_free(TestFollower *follower)
{
	close_trace(follower);
	g_hash_table_unref(follower->streams);
	g_ptr_array_unref(follower->notices);
	g_free(follower->source.path);
	g_free(follower->source.name);
	g_free(follower);
}

TwGrowth test_follower_poll(TestFollower *follower, bool is_final)
{
	const TwGrowth growth = follower->trace ? tw_trace_grow(follower->trace, is_final) : TW_GROWTH_OUTGROWN;
	if (growth == TW_GROWTH_OUTGROWN) {
		follower->renewals += follower->trace != NULL;
		follower->source.is_growing = !is_final;
		open_trace(follower);
	}
	if (growth != TW_GROWTH_NONE)
		read_streams(follower);
	return growth;
}

size_t test_follower_count(const TestFollower *follower)
{
	size_t count = 0;
	GHashTableIter readers;
	g_hash_table_iter_init(&readers, follower->streams);
	for (gpointer reader = NULL; g_hash_table_iter_next(&readers, NULL, &reader);)
		count += ((const Reader *)reader)->seen->len;
	return count;
}

static void expect_same(const GArray *seen, const GArray *wanted, const char *name)
{
	for (guint i = 0; i < MIN(seen->len, wanted->len); i++) {
		const Seen a = g_array_index(seen, Seen, i);
		const Seen b = g_array_index(wanted, Seen, i);
		if (a.position != b.position || a.time != b.time || a.name != b.name)
			cr_assert_fail("%s: record %u is %s at %" G_GUINT64_FORMAT ", not %s at %" G_GUINT64_FORMAT, name,
			               i, a.is_notice ? "a notice" : "an event", a.position,
			               b.is_notice ? "a notice" : "an event", b.position);
	}
	cr_assert_eq(seen->len, wanted->len, "%s: %u records, not %u", name, seen->len, wanted->len);
}

static TestFollower *open_finished(const char *folder)
{
	TestFollower *finished = test_follower_new(folder, false);
	g_assert(finished->trace);
	return finished;
}

static bool has_cause(const GPtrArray *notices, const char *cause)
{
	for (guint i = 0; i < notices->len; i++)
		if (strcmp(tw_notice_cause(g_ptr_array_index(notices, i)), cause) == 0)
			return true;
	return false;
}

void test_follower_expect(const TestFollower *follower, const char *folder)
{
	g_autoptr(TestFollower) finished = open_finished(folder);
	for (guint i = 0; i < finished->trace->streams->len; i++) {
		const TwStream *stream = tw_trace_stream(finished->trace, i);
		g_autofree char *name = g_strdup_printf("%s, %s", folder, stream->name);
		expect_same(reader_of(follower, stream)->seen, reader_of(finished, stream)->seen, name);
	}
	cr_assert_eq(test_follower_count(follower), test_follower_count(finished), "%s", folder);
	for (guint i = 0; i < follower->notices->len; i++) {
		const char *cause = tw_notice_cause(g_ptr_array_index(follower->notices, i));
		cr_assert(has_cause(finished->notices, cause), "%s: %s", folder, cause);
	}
}

void test_extend(const char *from, const char *to, uint64_t end)
{
	const int source = open(from, O_RDONLY);
	const int target = open(to, O_WRONLY | O_CREAT, 0600);
	const off_t start = lseek(target, 0, SEEK_END);
	const ssize_t length = (ssize_t)end - start;
	g_autofree char *bytes = g_malloc((size_t)length + 1);
	if (pread(source, bytes, (size_t)length, start) != length ||
	    write(target, bytes, (size_t)length) != length)
		cr_assert_fail("cannot extend %s", to);
	close(source);
	close(target);
}

/* Files that are written one after another. */
typedef struct {
	GQueue paths;
	uint64_t done; /* Of the first. */
} Writer;

static void add_writer(GArray *writers, const CtfStream *stream, uint64_t *bytes)
{
	Writer writer = { 0 };
	for (guint i = 0; i < stream->parts->len; i++) {
		if (i == 0 && stream->predecessor)
			continue;
		g_queue_push_tail(&writer.paths, (char *)ctf_stream_part_path(stream, i));
		*bytes += test_file_size(ctf_stream_part_path(stream, i));
	}
	if (writer.paths.length)
		g_array_append_val(writers, writer);
}

static void write_some(Writer *writer, const char *folder, uint64_t length)
{
	while (length > 0 && writer->paths.length) {
		const char *from = g_queue_peek_head(&writer->paths);
		g_autofree char *name = g_path_get_basename(from);
		const uint64_t size = test_file_size(from);
		const uint64_t step = MIN(length, size - writer->done);
		writer->done += step;
		length -= step;
		test_extend(from, test_path(folder, name), writer->done);
		if (writer->done == size) {
			g_queue_pop_head(&writer->paths);
			writer->done = 0;
		}
	}
}

void test_follower_replay(TestFollower *follower, const char *folder, unsigned steps, GRand *random)
{
	g_autoptr(TestFollower) finished = open_finished(folder);
	g_autoptr(GArray) writers = g_array_new(FALSE, FALSE, sizeof(Writer));
	uint64_t bytes = 0;
	for (guint i = 0; i < finished->trace->streams->len; i++)
		add_writer(writers, (const CtfStream *)tw_trace_stream(finished->trace, i), &bytes);
	while (writers->len > 0) {
		const guint index = (guint)g_rand_int_range(random, 0, (int32_t)writers->len);
		Writer *writer = &g_array_index(writers, Writer, index);
		const int32_t longest = g_rand_boolean(random) ? 40 : (int32_t)(4 * bytes / steps) + 2;
		write_some(writer, follower->source.path, (uint64_t)g_rand_int_range(random, 1, longest));
		if (writer->paths.length == 0)
			g_array_remove_index(writers, index);
		/* Opening must cope with every moment too. */
		if (g_rand_int_range(random, 0, (int32_t)steps) < 4) {
			open_trace(follower);
			read_streams(follower);
		}
		test_follower_poll(follower, false);
	}
}
