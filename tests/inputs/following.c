#include "tests/inputs/following.h"

#include <inttypes.h>
#include <stdio.h>

#include "traceset/successor.h"
#include "tracewalk/field.h"

void wait_before(int64_t limit)
{
	cr_assert(g_get_monotonic_time() < limit, "it never happened");
	g_usleep(2000);
}

static void describe_field(GString *text, const TwField *field)
{
	const TwValue *value = tw_field_value(field);
	if (value->kind == TW_VALUE_STRING)
		g_string_append_printf(text, " %s=%.*s", tw_field_type_name(tw_field_type(field)),
		                       (int)value->bytes.length, value->bytes.data);
	else if (value->kind == TW_VALUE_SIGNED || value->kind == TW_VALUE_UNSIGNED)
		g_string_append_printf(text, " %s=%" PRId64, tw_field_type_name(tw_field_type(field)),
		                       value->signed_int);
	for (const TwField *child = NULL; (child = tw_field_next_child(field, child));)
		describe_field(text, child);
}

static unsigned read_on(TwCursor *cursor, GString *text, GString *notices)
{
	g_autoptr(TwFields) fields = tw_fields_new();
	unsigned count = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		if (tw_event_notice(event)) {
			g_string_append_printf(notices, "%s\n", tw_notice_cause(tw_event_notice(event)));
			continue;
		}
		count++;
		TwTime time = 0;
		cr_assert(tw_event_time(event, &time));
		g_string_append_printf(text, "%" PRId64 " %s", time, tw_event_type_name(tw_event_type(event)));
		tw_fields_decode(fields, event, TW_SCOPE_PAYLOAD);
		describe_field(text, tw_fields_scope(fields, TW_SCOPE_PAYLOAD));
		g_string_append_c(text, '\n');
	}
	return count;
}

char *read_finished(const char *path)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert(traceset, "%s", error ? error->message : "");
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	GString *text = g_string_new(NULL);
	g_autoptr(GString) notices = g_string_new(NULL);
	read_on(cursor, text, notices);
	return g_string_free(text, FALSE);
}

Following *following_new(const char *path, TwOpenOptions *options)
{
	g_autoptr(TwOpenOptions) plain = tw_open_options_new();
	g_autoptr(GError) error = NULL;
	options = options ? options : plain;
	tw_open_options_set_follow(options, true);
	Following *following = g_new0(Following, 1);
	following->traceset = tw_traceset_open_with((const char *const[]){ path, NULL }, options, &error);
	cr_assert(following->traceset, "%s", error ? error->message : "");
	following->cursor = tw_cursor_new(following->traceset);
	following->text = g_string_new(NULL);
	following->notices = g_string_new(NULL);
	return following;
}

void following_free(Following *following)
{
	tw_cursor_free(following->cursor);
	tw_traceset_free(following->traceset);
	g_string_free(following->text, TRUE);
	g_string_free(following->notices, TRUE);
	g_free(following);
}

void following_step(Following *following)
{
	if (tw_traceset_poll(following->traceset) & TW_NEWS_OUTGROWN) {
		g_autoptr(GError) error = NULL;
		TwTraceset *successor = tw_traceset_open_successor(following->traceset, &error);
		cr_assert(successor, "%s", error ? error->message : "");
		tw_traceset_become(following->traceset, successor);
		following->renewals++;
	}
	following->events += read_on(following->cursor, following->text, following->notices);
}

void following_await(Following *following, unsigned events)
{
	UNTIL (following->events >= events)
		following_step(following);
}

void following_await_end(Following *following)
{
	UNTIL (!tw_traceset_is_live(following->traceset))
		following_step(following);
}

void append_bytes(const char *path, const char *bytes, size_t length)
{
	FILE *file = fopen(path, "ae");
	cr_assert(file);
	cr_assert_eq(fwrite(bytes, 1, length, file), length);
	cr_assert_eq(fclose(file), 0);
}

void append_text(const char *path, const char *text)
{
	append_bytes(path, text, strlen(text));
}
