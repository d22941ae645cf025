/*
 * A libFuzzer harness for everything from packets to the merge. An input is a trace: its metadata, then its
 * stream files, each after a line "--stream--".
 */
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "trace/fields.h"
#include "traceset/lane.h"
#include "traceset/traceset.h"
#include "tracewalk/check.h"
#include "tracewalk/cursor.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
	/* Small, so that short inputs have many chunks. */
	CHUNK_BYTES = 96,
	MOST_DECODED_FIELDS = 200000,
	SEEKS = 3,
};

static const char separator[] = "\n--stream--\n";
static const char *const file_names[] = { "metadata", "stream_0", "stream_1", "stream_2" };
static char *folder;

static void remove_files(void)
{
	for (size_t i = 0; i < G_N_ELEMENTS(file_names); i++) {
		g_autofree char *path = g_build_filename(folder, file_names[i], NULL);
		g_unlink(path);
	}
}

static void remove_folder(void)
{
	remove_files();
	g_rmdir(folder);
}

static void write_trace(const uint8_t *data, size_t size)
{
	if (!folder) {
		folder = g_dir_make_tmp("tracewalk-fuzz-XXXXXX", NULL);
		atexit(remove_folder);
	}
	remove_files();
	for (size_t i = 0; i < G_N_ELEMENTS(file_names); i++) {
		const uint8_t *end = memmem(data, size, separator, strlen(separator));
		const size_t length = end ? (size_t)(end - data) : size;
		g_autofree char *path = g_build_filename(folder, file_names[i], NULL);
		g_assert(g_file_set_contents_full(path, (const char *)data, (gssize)length, G_FILE_SET_CONTENTS_NONE,
		                                  0600, NULL));
		if (!end)
			return;
		data = end + strlen(separator);
		size -= length + strlen(separator);
	}
}

static void check_accessors(const TwEvent *event, const TwField *payload)
{
	for (const TwField *field = tw_field_next_child(payload, NULL); field;
	     field = tw_field_next_child(payload, field)) {
		if (field->span > 1 || tw_field_find(payload, field->type->name) != field)
			continue;
		g_autoptr(TwAccessor) accessor =
			tw_accessor_new(tw_event_type(event), TW_SCOPE_PAYLOAD, field->type->name);
		const TwValue value = tw_accessor_read(accessor, event);
		g_assert(tw_value_equal(&value, &field->value));
	}
}

/* The walk must end where the plan did. Returns the number of fields. */
static size_t decode(const TwEvent *event, TwFields *fields, bool with_accessors)
{
	tw_fields_decode(fields, event, TW_SCOPE_PACKET_HEADER);
	const TwField *payload = tw_fields_scope(fields, TW_SCOPE_PAYLOAD);
	if (payload)
		g_assert(((size_t)payload->bit_offset + payload->bit_length + 7) / 8 == tw_event_raw(event).length);
	if (payload && with_accessors)
		check_accessors(event, payload);
	return fields->count;
}

static void walk_merged(const TwTraceset *traceset)
{
	g_autoptr(TwFields) fields = tw_fields_new();
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	bool is_ordered = true;
	for (size_t decoded = 0; tw_cursor_next(cursor) == TW_STEP_OK;) {
		const TwPlace place = tw_event_place(tw_cursor_event(cursor));
		is_ordered &=
			places->len == 0 || tw_place_compare(g_array_index(places, TwPlace, places->len - 1), place) < 0;
		if (decoded < MOST_DECODED_FIELDS)
			decoded += decode(tw_cursor_event(cursor), fields, places->len < 4);
		g_array_append_val(places, place);
	}
	for (guint i = 1; places->len && i <= SEEKS; i++) {
		const TwPlace place = g_array_index(places, TwPlace, (places->len - 1) * i / SEEKS);
		tw_cursor_seek(cursor, place.time);
		g_assert(tw_cursor_next(cursor) == TW_STEP_OK || !is_ordered);
		g_assert(!is_ordered || tw_event_sort_time(tw_cursor_event(cursor)) == place.time);
	}
}

/* A stream must give the same records backwards as forwards, in rising positions. */
static void walk_both_ways(TwStream *stream)
{
	g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	g_auto(TwLane) lane = tw_lane_outside(stream, TW_FORWARD);
	for (tw_lane_step(&lane, TW_BACKWARD); lane.chunk; tw_lane_step(&lane, TW_BACKWARD)) {
		const TwPlace place = { tw_lane_record(&lane)->key, 0, tw_chunk_position(lane.chunk, lane.index) };
		g_assert(places->len == 0 ||
		         place.position < g_array_index(places, TwPlace, places->len - 1).position);
		g_array_append_val(places, place);
	}
	guint left = places->len;
	for (tw_lane_step(&lane, TW_FORWARD); lane.chunk; tw_lane_step(&lane, TW_FORWARD)) {
		const TwPlace place = { tw_lane_record(&lane)->key, 0, tw_chunk_position(lane.chunk, lane.index) };
		g_assert(left > 0 && tw_place_compare(place, g_array_index(places, TwPlace, left - 1)) == 0);
		left--;
	}
	g_assert(left == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	write_trace(data, size);
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
	if (!traceset || traceset->streams->len == 0)
		return 0;
	for (guint i = 0; i < traceset->streams->len; i++) {
		tw_traceset_stream(traceset, i)->chunk_bytes = CHUNK_BYTES;
		walk_both_ways(tw_traceset_stream(traceset, i));
	}
	walk_merged(traceset);
	TwRange range;
	tw_traceset_range(traceset, &range);
	g_autoptr(TwCheck) check = tw_check_new(traceset);
	g_autoptr(TwJob) job = tw_check_job(check);
	tw_job_run(job);
	return 0;
}
