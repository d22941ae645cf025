/* Stored assignments to and from YAML, as tracewalk-states(7) describes it. */
#include "workspace/user_state_entry.h"

#include "base/text.h"
#include "state/states.h"
#include "state/value_text.h"

bool tw_user_key_check(const char *key, GError **error)
{
	g_auto(GStrv) words = g_strsplit(key, "/", -1);
	if (!words[0] || g_strv_contains((const char *const *)words, ""))
		return tw_fail(error, TW_ERROR_USAGE,
		               "'%s' is not a key; write words between slashes, as in test/phase", key);
	if (strpbrk(key, "*?[\\"))
		return tw_fail(error, TW_ERROR_USAGE, "the key '%s' holds one of * ? [ \\, which are kept for globs",
		               key);
	if (g_str_equal(words[0], TW_HOSTS_FOLDER) || g_str_equal(words[0], TW_TRACES_FOLDER))
		return tw_fail(error, TW_ERROR_USAGE, "the key '%s' cannot be set: the folder '%s' is reserved", key,
		               words[0]);
	return true;
}

static void write_entry(TwYamlWriter *writer, const TwBookmark *entry)
{
	tw_yaml_write_string(writer, "key", entry->state_key);
	tw_yaml_write_string(writer, "type", tw_value_kind_name(entry->state_kind));
	tw_yaml_write_string(writer, "value", entry->state_value);
	if (entry->range.begin != TW_TIME_MIN)
		tw_yaml_write_integer(writer, "begin_ns", entry->range.begin);
	if (entry->range.end != TW_TIME_MAX)
		tw_yaml_write_integer(writer, "end_ns", entry->range.end);
	tw_yaml_write_bool(writer, "shared", !entry->is_of_home_alone);
}

static bool require_string(const TwYaml *map, const char *key, const char **text, GError **error)
{
	const TwYaml *node = tw_yaml_require(map, key, error);
	return node && tw_yaml_read_string(node, text, error);
}

static TwBookmark *read_entry(const TwYaml *map, GError **error)
{
	static const char *const keys[] = { "key",    "type",  "value",    "begin_ns", "end_ns",
		                                "shared", "trace", "revision", "id",       NULL };
	const char *key = "";
	const char *type = "";
	const char *text = "";
	TwRange range = { TW_TIME_MIN, TW_TIME_MAX };
	bool is_shared = true;
	if (!tw_yaml_expect_keys(map, keys, error) || !require_string(map, "key", &key, error) ||
	    !require_string(map, "type", &type, error) || !require_string(map, "value", &text, error) ||
	    !tw_yaml_read_integer(tw_yaml_find(map, "begin_ns"), &range.begin, error) ||
	    !tw_yaml_read_integer(tw_yaml_find(map, "end_ns"), &range.end, error) ||
	    !tw_yaml_read_bool(tw_yaml_find(map, "shared"), &is_shared, error))
		return NULL;
	g_autoptr(GError) fault = NULL;
	g_autoptr(GString) bytes = g_string_new(NULL);
	TwValue value = { .kind = TW_VALUE_NONE };
	if (!tw_user_key_check(key, &fault) || !tw_value_kind_parse(type, &value.kind, &fault) ||
	    !tw_value_parse(text, value.kind, bytes, &value, &fault) || range.end <= range.begin) {
		tw_yaml_fail(map, error, "%s", fault ? fault->message : "'end_ns' is not after 'begin_ns'");
		return NULL;
	}
	TwBookmark *entry = tw_bookmark_new_state("", key, text, range);
	entry->state_kind = value.kind;
	entry->is_of_home_alone = !is_shared;
	return entry;
}

const TwEntryType tw_user_state_entry_type = { "state", "states", write_entry, read_entry };
