/* The lines typed at each prompt. */
#include "workspace/history.h"

#include "base/paths.h"
#include "base/storage.h"
#include "base/yaml.h"
#include "base/yaml_writer.h"

enum {
	VERSION = 1,
	MOST_LINES = 500,
};

static char *history_path(const char *name)
{
	g_autofree char *relative = g_strconcat("history/", name, ".yaml", NULL);
	return tw_user_path(TW_HOME_STATE, relative);
}

GStrv tw_history_load(const char *name)
{
	g_autofree char *path = history_path(name);
	g_autoptr(TwYaml) root = tw_yaml_load(path, NULL);
	const TwYaml *list =
		root && tw_yaml_expect_version(root, VERSION, NULL) ? tw_yaml_find(root, "lines") : NULL;
	g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
	for (size_t i = 0; list && i < tw_yaml_count(list); i++) {
		const char *line = tw_yaml_text(tw_yaml_child(list, i));
		if (line)
			g_strv_builder_add(lines, line);
	}
	return g_strv_builder_end(lines);
}

bool tw_history_add(const char *name, const char *line, GError **error)
{
	g_autofree char *trimmed = g_strstrip(g_strdup(line));
	if (trimmed[0] == '\0')
		return true;
	g_autofree char *path = history_path(name);
	g_autofree char *folder = g_path_get_dirname(path);
	g_autoptr(TwLock) lock = tw_lock_folder(folder, error);
	if (!lock || !tw_yaml_check_replaceable(path, VERSION, error))
		return false;

	g_auto(GStrv) lines = tw_history_load(name);
	const size_t count = g_strv_length(lines);
	const size_t room = g_strv_contains((const char *const *)lines, line) ? MOST_LINES : MOST_LINES - 1;
	TwYamlWriter *writer = tw_yaml_writer_new(VERSION);
	tw_yaml_begin_list(writer, "lines");
	for (size_t i = count > room ? count - room : 0; i < count; i++) {
		if (!g_str_equal(lines[i], line))
			tw_yaml_write_string(writer, NULL, lines[i]);
	}
	tw_yaml_write_string(writer, NULL, line);
	tw_yaml_end_list(writer);
	g_autofree char *text = tw_yaml_writer_finish(writer);
	return tw_storage_replace(path, text, error);
}
