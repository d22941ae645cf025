/* Bookmarks to and from YAML, as tracewalk-files(5) describes it. */
#include "workspace/bookmark.h"

#include <string.h>

enum {
	VERSION = 1
};

static void write_bookmark(TwYamlWriter *writer, const TwBookmark *bookmark)
{
	tw_yaml_write_string(writer, "name", bookmark->name);
	if (bookmark->note[0] != '\0')
		tw_yaml_write_string(writer, "note", bookmark->note);
	tw_yaml_write_integer(writer, "begin_ns", bookmark->range.begin);
	if (bookmark->kind == TW_BOOKMARK_RANGE || bookmark->kind == TW_BOOKMARK_STATE)
		tw_yaml_write_integer(writer, "end_ns", bookmark->range.end);
	if (bookmark->kind == TW_BOOKMARK_EVENT) {
		tw_yaml_begin_map(writer, "event");
		tw_yaml_write_string(writer, "stream", bookmark->event_stream);
		tw_yaml_write_integer(writer, "time_ns", bookmark->event_time);
		tw_yaml_write_integer(writer, "rank", (int64_t)bookmark->event_rank);
		tw_yaml_end_map(writer);
	}
	if (bookmark->kind == TW_BOOKMARK_STATE) {
		tw_yaml_begin_map(writer, "state");
		tw_yaml_write_string(writer, "key", bookmark->state_key);
		tw_yaml_write_string(writer, "value", bookmark->state_value);
		tw_yaml_end_map(writer);
	}
}

static void write_entry(const TwEntryType *type, TwYamlWriter *writer, const TwBookmark *bookmark,
                        TwBookmarksForm form)
{
	tw_yaml_begin_map(writer, NULL);
	type->write(writer, bookmark);
	if (bookmark->home_identity)
		tw_yaml_write_string(writer, "trace", bookmark->home_identity);
	if (form == TW_BOOKMARKS_STORED) {
		tw_yaml_write_integer(writer, "revision", bookmark->revision);
		/* Last, so that an entry that was cut short cannot pass for a whole one. */
		tw_yaml_write_string(writer, "id", bookmark->id);
	}
	tw_yaml_end_map(writer);
}

char *tw_bookmarks_encode(const TwEntryType *type, const GPtrArray *bookmarks, TwBookmarksForm form)
{
	TwYamlWriter *writer = tw_yaml_writer_new(VERSION);
	tw_yaml_begin_list(writer, type->plural);
	for (size_t i = 0; i < bookmarks->len; i++)
		write_entry(type, writer, g_ptr_array_index(bookmarks, i), form);
	tw_yaml_end_list(writer);
	if (form == TW_BOOKMARKS_STORED)
		tw_yaml_write_bool(writer, "complete", true);
	return tw_yaml_writer_finish(writer);
}

/* Leaves `*text` alone if the key is missing. */
static bool copy_text(const TwYaml *map, const char *key, char **text, GError **error)
{
	const char *value = NULL;
	if (!tw_yaml_read_string(tw_yaml_find(map, key), &value, error))
		return false;
	if (value) {
		g_free(*text);
		*text = g_strdup(value);
	}
	return true;
}

static bool require_text(const TwYaml *map, const char *key, char **text, GError **error)
{
	return tw_yaml_require(map, key, error) && copy_text(map, key, text, error);
}

static bool require_word(const TwYaml *map, const char *key, char **text, GError **error)
{
	return require_text(map, key, text, error) &&
	       ((*text)[0] != '\0' || tw_yaml_fail(tw_yaml_find(map, key), error, "'%s' is empty", key));
}

static bool require_integer(const TwYaml *map, const char *key, int64_t *value, GError **error)
{
	const TwYaml *node = tw_yaml_require(map, key, error);
	return node && tw_yaml_read_integer(node, value, error);
}

static bool read_event(const TwYaml *event, TwBookmark *bookmark, GError **error)
{
	static const char *const keys[] = { "stream", "time_ns", "rank", NULL };
	int64_t rank = 0;
	if (!tw_yaml_expect_keys(event, keys, error) ||
	    !require_text(event, "stream", &bookmark->event_stream, error) ||
	    !require_integer(event, "time_ns", &bookmark->event_time, error) ||
	    !require_integer(event, "rank", &rank, error))
		return false;
	bookmark->kind = TW_BOOKMARK_EVENT;
	bookmark->event_rank = (uint64_t)rank;
	return true;
}

static bool read_state(const TwYaml *state, TwBookmark *bookmark, GError **error)
{
	static const char *const keys[] = { "key", "value", NULL };
	bookmark->kind = TW_BOOKMARK_STATE;
	return tw_yaml_expect_keys(state, keys, error) &&
	       require_text(state, "key", &bookmark->state_key, error) &&
	       require_text(state, "value", &bookmark->state_value, error);
}

static bool read_target(const TwYaml *map, TwBookmark *bookmark, GError **error)
{
	const TwYaml *end = tw_yaml_find(map, "end_ns");
	const TwYaml *event = tw_yaml_find(map, "event");
	const TwYaml *state = tw_yaml_find(map, "state");
	if (!require_integer(map, "begin_ns", &bookmark->range.begin, error))
		return false;
	bookmark->range.end = bookmark->range.begin;
	bookmark->kind = end ? TW_BOOKMARK_RANGE : TW_BOOKMARK_TIME;
	if (!tw_yaml_read_integer(end, &bookmark->range.end, error))
		return false;
	if (bookmark->range.end < bookmark->range.begin)
		return tw_yaml_fail(end, error, "'end_ns' is before 'begin_ns'");
	if (event && (end || state))
		return tw_yaml_fail(event, error, "a bookmark on an event can have neither 'end_ns' nor 'state'");
	return (!event || read_event(event, bookmark, error)) && (!state || read_state(state, bookmark, error));
}

static TwBookmark *read_bookmark(const TwYaml *map, GError **error)
{
	static const char *const keys[] = { "name",  "note",  "begin_ns", "end_ns", "event",
		                                "state", "trace", "revision", "id",     NULL };
	g_autoptr(TwBookmark) bookmark = tw_bookmark_new_time("", 0);
	if (!tw_yaml_expect_keys(map, keys, error) || !require_word(map, "name", &bookmark->name, error) ||
	    !copy_text(map, "note", &bookmark->note, error) || !read_target(map, bookmark, error))
		return NULL;
	return g_steal_pointer(&bookmark);
}

const TwEntryType tw_bookmark_entry_type = { "bookmark", "bookmarks", write_bookmark, read_bookmark };

static TwBookmark *read_entry(const TwEntryType *type, const TwYaml *map, TwBookmarksForm form,
                              GError **error)
{
	g_autoptr(TwBookmark) bookmark = type->read(map, error);
	if (!bookmark || !copy_text(map, "trace", &bookmark->home_identity, error))
		return NULL;
	if (form == TW_BOOKMARKS_STORED && (!require_integer(map, "revision", &bookmark->revision, error) ||
	                                    !require_word(map, "id", &bookmark->id, error)))
		return NULL;
	return g_steal_pointer(&bookmark);
}

static const TwYaml *find_list(const TwEntryType *type, const TwYaml *root, TwBookmarksForm form,
                               GError **error)
{
	const char *const keys[] = { "version", type->plural, "complete", NULL };
	if (!tw_yaml_expect_version(root, VERSION, error) || !tw_yaml_expect_keys(root, keys, error))
		return NULL;
	if (form == TW_BOOKMARKS_STORED && !tw_yaml_find(root, "complete")) {
		tw_yaml_fail(root, error, "the file is cut short");
		return NULL;
	}
	const TwYaml *list = tw_yaml_require(root, type->plural, error);
	return list && tw_yaml_expect(list, TW_YAML_LIST, error) ? list : NULL;
}

/* A newer version may use YAML that this one refuses, and must still not be taken for damage. */
static bool check_first_line(const char *path, const GString *text, GError **error)
{
	g_autoptr(TwYaml) head = tw_yaml_parse(path, text->str, strcspn(text->str, "\n"), NULL);
	int64_t version = 0;
	if (head)
		tw_yaml_read_integer(tw_yaml_find(head, "version"), &version, NULL);
	return version <= VERSION || tw_yaml_expect_version(head, VERSION, error);
}

GPtrArray *tw_bookmarks_decode(const TwEntryType *type, const char *path, const GString *text,
                               TwBookmarksForm form, GError **error)
{
	if (!check_first_line(path, text, error))
		return NULL;
	g_autoptr(TwYaml) root = tw_yaml_parse(path, text->str, text->len, error);
	const TwYaml *list = root ? find_list(type, root, form, error) : NULL;
	if (!list)
		return NULL;
	g_autoptr(GPtrArray) bookmarks = tw_bookmark_array_new();
	for (size_t i = 0; i < tw_yaml_count(list); i++) {
		TwBookmark *bookmark = read_entry(type, tw_yaml_child(list, i), form, error);
		if (!bookmark)
			return NULL;
		g_ptr_array_add(bookmarks, bookmark);
	}
	return g_steal_pointer(&bookmarks);
}

static const char *next_line(const char *line, const char *end)
{
	const char *newline = memchr(line, '\n', (size_t)(end - line));
	return newline ? newline + 1 : end;
}

/* Each entry is a line that starts with a dash and the indented lines after it, so it can be read alone. */
GPtrArray *tw_bookmarks_salvage(const TwEntryType *type, const GString *text)
{
	GPtrArray *bookmarks = tw_bookmark_array_new();
	const char *end = text->str + text->len;
	for (const char *next = text->str; next < end;) {
		const char *entry = next;
		do
			next = next_line(next, end);
		while (next < end && *next == ' ');
		g_autoptr(TwYaml) list =
			*entry == '-' ? tw_yaml_parse("", entry, (size_t)(next - entry), NULL) : NULL;
		TwBookmark *bookmark = list && tw_yaml_count(list) == 1
		                           ? read_entry(type, tw_yaml_child(list, 0), TW_BOOKMARKS_STORED, NULL)
		                           : NULL;
		if (bookmark)
			g_ptr_array_add(bookmarks, bookmark);
	}
	return bookmarks;
}
