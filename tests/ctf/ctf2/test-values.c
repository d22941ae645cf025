/*
 * Every field of the conformance traces, in both versions of CTF, against what another reader (yactfr)
 * decodes. Its lines read "OFFSET KIND[:NAME][:VALUE]", and what has contents ends with "{" and is closed by
 * "}".
 */
#include "tests/ctf/ctf2/snippets.h"
#include "tests/ctf/reading.h"
#include "tests/support/files.h"

#define CONFORMANCE TEST_SOURCE_ROOT "/../shared/traces/conformance"

typedef struct {
	const char *name;
	char **lines;
	size_t next;
} Listing;

/* Without its offset. The lines that only repeat a field with a role are passed. */
static const char *take_line(Listing *listing)
{
	while (listing->lines[listing->next]) {
		const char *line = listing->lines[listing->next++];
		line += strspn(line, " 0123456789");
		if (!g_str_has_prefix(line, "PMN:") && !g_str_has_prefix(line, "MSU:") &&
		    !g_str_has_prefix(line, "DCV:"))
			return line;
	}
	return NULL;
}

/* Criterion's assertions are slow even when they pass. */
static void require(const Listing *listing, bool is_met, const char *what)
{
	if (!is_met)
		cr_assert_fail("%s, line %zu: %s", listing->name, listing->next, what);
}

/* Joins the "RD:SIZE:DATA" lines. A blob is in hexadecimal; a string has $XX for odd bytes. */
static GString *take_raw_data(Listing *listing)
{
	GString *data = g_string_new(NULL);
	for (const char *line; g_str_has_prefix(line = take_line(listing), "RD:");) {
		for (const char *at = strchr(line + 3, ':') + 1; *at; at++) {
			const bool is_escape = at[0] == '$' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]);
			g_string_append_c(
				data,
				is_escape ? (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])) : *at);
			at += is_escape ? 2 : 0;
		}
	}
	return data;
}

static void compare_bytes(Listing *listing, const TwField *field)
{
	static const char *const encodings[] = { "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-32BE", "UTF-32LE" };
	const CtfField *type = (const CtfField *)tw_field_type(field);
	g_autoptr(GString) data = take_raw_data(listing);
	g_autofree char *text =
		g_convert(data->str, (gssize)data->len, "UTF-8", encodings[type->encoding], NULL, NULL, NULL);
	require(listing, text != NULL, "the text cannot be converted");
	g_autofree char *expected = g_strdup_printf(type->type.kind == TW_FIELD_BLOB ? "%s" : "\"%s\"", text);
	g_autoptr(GString) ours = g_string_new(NULL);
	test_append_field(ours, field);
	require(listing, g_str_equal(ours->str, expected), ours->str);
}

static void compare_flags(const Listing *listing, const TwField *field, const char *list)
{
	g_auto(GStrv) flags = g_strsplit(list, ",", -1);
	size_t count = 0;
	size_t state = 0;
	for (const char *flag; (flag = tw_field_next_label(field, &state)); count++)
		require(listing, g_strv_contains((const char *const *)flags, flag), flag);
	require(listing, count == g_strv_length(flags), "a flag is missing");
}

static void compare_number(const Listing *listing, const TwField *field, const char *expected)
{
	const TwFieldType *type = tw_field_type(field);
	g_autoptr(GString) ours = g_string_new(":");
	if (type->kind == TW_FIELD_FLOAT)
		g_string_append_printf(ours, "%g", tw_field_value(field)->real);
	else if (type->kind == TW_FIELD_BOOL)
		g_string_append(ours, tw_field_value(field)->unsigned_int ? "true" : "false");
	else
		test_append_field(ours, field);
	if (type->kind == TW_FIELD_BITS && type->labels) {
		g_string_append_c(ours, ':');
		require(listing, g_str_has_prefix(expected, ours->str), ours->str);
		compare_flags(listing, field, expected + ours->len);
	} else {
		require(listing, g_str_equal(expected, ours->str), ours->str);
	}
}

static void compare_field(Listing *listing, const TwField *field, bool is_member)
{
	const TwFieldType *type = tw_field_type(field);
	const char *line = take_line(listing);
	const char *rest = line + strcspn(line, ": ");
	if (is_member) {
		require(listing, *rest == ':' && g_str_has_prefix(rest + 1, type->name), type->name);
		rest += 1 + strlen(type->name);
	}
	if (type->kind == TW_FIELD_STRING || type->kind == TW_FIELD_BLOB) {
		compare_bytes(listing, field);
	} else if (tw_field_value(field)->kind != TW_VALUE_NONE) {
		compare_number(listing, field, rest);
	} else {
		for (const TwField *child = NULL; (child = tw_field_next_child(field, child));)
			compare_field(listing, child, type->kind == TW_FIELD_STRUCT);
		require(listing, g_str_equal(take_line(listing), "}"), "a field is missing");
	}
}

/* `starts` has the line after each scope's "SC", or 0. */
static void compare_event(const Listing *listing, const size_t *starts, TwCursor *cursor)
{
	do
		require(listing, tw_cursor_next(cursor) == TW_STEP_OK, "an event is missing");
	while (tw_event_notice(tw_cursor_event(cursor)));
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, tw_cursor_event(cursor), TW_SCOPE_PACKET_HEADER);
	for (TwScope scope = 0; scope < TW_SCOPE_COUNT; scope++) {
		const TwField *root = tw_fields_scope(fields, scope);
		require(listing, (root != NULL) == (starts[scope] != 0), "the scopes differ");
		if (root)
			compare_field(&(Listing){ listing->name, listing->lines, starts[scope] }, root, false);
	}
}

/* Returns the number of events. */
static size_t compare_trace(const char *name, const char *values)
{
	g_auto(GStrv) lines = g_strsplit(values, "\n", -1);
	Listing listing = { .name = name, .lines = lines };
	g_autoptr(TwTraceset) traceset = test_open(test_path(CONFORMANCE "/accept", name));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	size_t starts[TW_SCOPE_COUNT] = { 0 };
	size_t events = 0;
	int depth = 0;
	bool is_in_event = false;
	for (const char *line; (line = take_line(&listing));) {
		if (g_str_has_prefix(line, "SC:"))
			starts[line[3] - '0'] = listing.next;
		depth += g_str_has_suffix(line, " {") - g_str_equal(line, "}");
		/* An event opens at depth 2, within a packet and its contents. */
		if (g_str_equal(line, "ER {"))
			is_in_event = true;
		if (is_in_event && depth == 2) {
			compare_event(&listing, starts, cursor);
			memset(starts + TW_SCOPE_EVENT_HEADER, 0,
			       sizeof *starts * (TW_SCOPE_COUNT - TW_SCOPE_EVENT_HEADER));
			is_in_event = false;
			events++;
		}
		if (depth == 0)
			memset(starts, 0, sizeof starts);
	}
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		require(&listing, tw_event_notice(tw_cursor_event(cursor)) != NULL, "there is an event too many");
	return events;
}

Test(values, agree_with_another_reader)
{
	g_autoptr(GDir) cases = g_dir_open(CONFORMANCE "/accept", 0, NULL);
	if (!cases)
		cr_skip_test("../shared is not there");
	size_t events = 0;
	for (const char *name; (name = g_dir_read_name(cases));) {
		if (!g_str_has_prefix(name, "ctf1-data-") && !g_str_has_prefix(name, "ctf2-data-"))
			continue;
		g_autofree char *path = g_strdup_printf(CONFORMANCE "/values/%s.txt", name);
		g_autofree char *values = test_read_file(path);
		/* The other reader does not check the magic number. To us, a packet with a wrong one is damage. */
		const char *magic = strstr(values, "PMN:");
		if (!magic || g_str_has_prefix(magic, "PMN:3254525889"))
			events += compare_trace(name, values);
	}
	cr_expect_gt(events, 100);
}
