#include "tests/ctf/reading.h"

#include <criterion/criterion.h>
#include <string.h>

#include "base/value.h"

enum {
	SEEKS = 40
};

TwTraceset *test_open(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert_not_null(traceset, "%s", error ? error->message : "");
	return traceset;
}

static void append_value(GString *text, const TwValue *value)
{
	if (value->kind == TW_VALUE_SIGNED) {
		g_string_append_printf(text, "%" G_GINT64_FORMAT, value->signed_int);
	} else if (value->kind == TW_VALUE_FLOAT) {
		g_string_append_printf(text, "%.17g", value->real);
	} else if (value->kind == TW_VALUE_STRING) {
		g_string_append_printf(text, "\"%.*s\"", (int)value->bytes.length, value->bytes.data);
	} else if (value->kind == TW_VALUE_WIDE) {
		tw_wide_append(text, value->bytes, 10);
	} else if (value->kind == TW_VALUE_BLOB) {
		for (size_t i = 0; i < value->bytes.length; i++)
			g_string_append_printf(text, "%02x", (uint8_t)value->bytes.data[i]);
	} else {
		g_string_append_printf(text, "%" G_GUINT64_FORMAT, value->unsigned_int);
	}
}

void test_append_field(GString *text, const TwField *field)
{
	if (tw_field_value(field)->kind != TW_VALUE_NONE) {
		append_value(text, tw_field_value(field));
		return;
	}
	const bool is_array = tw_field_type_kind(tw_field_type(field)) == TW_FIELD_ARRAY;
	g_string_append_c(text, is_array ? '[' : '{');
	const TwField *first = tw_field_next_child(field, NULL);
	for (const TwField *child = first; child; child = tw_field_next_child(field, child)) {
		g_string_append(text, child == first ? "" : " ");
		test_append_field(text, child);
	}
	g_string_append_c(text, is_array ? ']' : '}');
}

char *test_describe(const TwEvent *event)
{
	if (tw_event_notice(event))
		return g_strconcat("! ", tw_notice_cause(tw_event_notice(event)), NULL);
	GString *text = g_string_new(NULL);
	TwTime time = 0;
	if (tw_event_time(event, &time))
		g_string_append_printf(text, "%" G_GINT64_FORMAT " ", time);
	g_string_append(text, tw_event_type_name(tw_event_type(event)));
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, event, TW_SCOPE_PAYLOAD);
	if (tw_fields_scope(fields, TW_SCOPE_PAYLOAD))
		test_append_field(g_string_append_c(text, ' '), tw_fields_scope(fields, TW_SCOPE_PAYLOAD));
	return g_string_free(text, FALSE);
}

typedef struct {
	GArray *places;
	GPtrArray *lines;
} Walk;

static TwPlace place_at(const Walk *walk, size_t index)
{
	return g_array_index(walk->places, TwPlace, index);
}

/* Criterion's assertions are slow even when they pass, and this runs for every event. */
static void expect_at(const TwCursor *cursor, const Walk *walk, size_t index, const char *how)
{
	const TwEvent *event = tw_cursor_event(cursor);
	g_autofree char *line = event ? test_describe(event) : g_strdup("nothing");
	const char *wanted = index < walk->lines->len ? g_ptr_array_index(walk->lines, index) : "nothing";
	if (strcmp(line, wanted) != 0 ||
	    (event && tw_place_compare(tw_event_place(event), place_at(walk, index)) != 0))
		cr_assert_fail("%s, entry %zu is '%s', not '%s'", how, index, line, wanted);
}

static void check_seeks(const char *path, const Walk *walk)
{
	g_autoptr(TwTraceset) traceset = test_open(path);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(GRand) random = g_rand_new_with_seed(walk->places->len);
	for (int i = 0; walk->places->len && i < SEEKS; i++) {
		size_t index = (size_t)g_rand_int_range(random, 0, (int32_t)walk->places->len);
		if (i % 2) {
			tw_cursor_seek_place(cursor, place_at(walk, index));
		} else {
			const TwTime time = place_at(walk, index).time - i / 2 % 2;
			while (index > 0 && place_at(walk, index - 1).time >= time)
				index--;
			tw_cursor_seek(cursor, time);
		}
		g_autoptr(TwCursor) copy = tw_cursor_copy(cursor);
		tw_cursor_previous(copy);
		expect_at(copy, walk, index - 1, "back from a seek");
		tw_cursor_next(copy);
		expect_at(copy, walk, index, "after turning");
		tw_cursor_next(cursor);
		expect_at(cursor, walk, index, "after a seek");
	}
}

/* Opens the trace afresh, so that nothing learnt on the way forwards helps. */
static void check_backwards(const char *path, const Walk *walk)
{
	g_autoptr(TwTraceset) traceset = test_open(path);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, TW_TIME_MAX);
	for (size_t left = walk->places->len + 1; left > 0; left--) {
		tw_cursor_previous(cursor);
		expect_at(cursor, walk, left - 2, "backwards");
	}
}

char *test_read_all(const char *path)
{
	g_autoptr(TwTraceset) traceset = test_open(path);
	GString *text = g_string_new(NULL);
	for (size_t i = 0; i < tw_traceset_notice_count(traceset); i++)
		g_string_append_printf(text, "? %s\n", tw_notice_cause(tw_traceset_notice(traceset, i)));

	g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(TwPlace));
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
	const Walk walk = { places, lines };
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwPlace place = tw_event_place(tw_cursor_event(cursor));
		char *line = test_describe(tw_cursor_event(cursor));
		if (places->len && tw_place_compare(place_at(&walk, places->len - 1), place) >= 0)
			cr_assert_fail("entry %u, '%s', is out of order", places->len, line);
		g_array_append_val(places, place);
		g_ptr_array_add(lines, line);
		g_string_append_printf(text, "%s\n", line);
	}
	check_backwards(path, &walk);
	check_seeks(path, &walk);
	return g_string_free(text, FALSE);
}

size_t test_count_lines(const char *lines, const char *prefix)
{
	size_t count = 0;
	for (const char *line = lines; *line; line = strchr(line, '\n') + 1)
		count += strncmp(line, prefix, strlen(prefix)) == 0;
	return count;
}

char *test_event_lines(const char *lines)
{
	GString *events = g_string_new(NULL);
	for (const char *line = lines; *line; line = strchr(line, '\n') + 1)
		if (*line != '!' && *line != '?')
			g_string_append_len(events, line, strchr(line, '\n') + 1 - line);
	return g_string_free(events, FALSE);
}
