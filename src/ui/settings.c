/* Options win over NO_COLOR, which wins over config.yaml. */
#include "ui/settings.h"

#include "base/paths.h"
#include "ui/fail.h"
#include "ui/layers.h"

#define COLOURLESS_THEME "monochrome"
#define LIGHT_THEME "light"

enum {
	VERSION = 1
};

static TwYaml *load_config(GError **error)
{
	static const char *const keys[] = { "version", "keymap", "theme", "mouse", "ascii", NULL };
	g_autofree char *path = tw_user_path(TW_HOME_CONFIG, "config.yaml");
	g_autoptr(TwYaml) root =
		g_file_test(path, G_FILE_TEST_EXISTS) ? tw_yaml_load(path, error) : tw_yaml_parse(path, "", 0, error);
	if (root && !tw_yaml_is_null(root) &&
	    (!tw_yaml_expect_version(root, VERSION, error) || !tw_yaml_expect_keys(root, keys, error)))
		return NULL;
	return g_steal_pointer(&root);
}

/* A wrong name is blamed on the `setting` that gave it, if one did. */
static bool fail_to_load(const TwYaml *setting, GError *cause, GError **error)
{
	if (setting && (cause->code == TW_ERROR_USAGE || cause->code == TW_ERROR_NOT_FOUND))
		return layers_fail_at(setting, cause, error);
	g_propagate_error(error, cause);
	return false;
}

static bool load_keymap(Settings *settings, const TwYaml *config, const char *option, GError **error)
{
	const TwYaml *setting = option ? NULL : tw_yaml_find(config, "keymap");
	const char *name = option ? option : "default";
	GError *cause = NULL;
	if (!tw_yaml_read_string(setting, &name, error))
		return false;
	settings->keymap = keymap_load(name, settings->catalogue, &cause);
	return settings->keymap || fail_to_load(setting, cause, error);
}

static bool load_themes(Settings *settings, const TwYaml *config, const char *option, GError **error)
{
	const TwYaml *setting = option ? NULL : tw_yaml_find(config, "theme");
	const char *name = option ? option : "dark";
	const char *no_colour = g_getenv("NO_COLOR");
	GError *cause = NULL;
	if (!tw_yaml_read_string(setting, &name, error))
		return false;
	if (!theme_load(&settings->theme, name, &cause))
		return fail_to_load(setting, cause, error);
	if (!theme_load(&settings->colourless_theme, COLOURLESS_THEME, error))
		return false;
	if (no_colour && *no_colour && !option)
		settings->theme = settings->colourless_theme;
	else
		settings->suits_background = !option && !setting;
	return !settings->suits_background || theme_load(&settings->light_theme, LIGHT_THEME, error);
}

Settings *settings_load(const BrowserOptions *options, GError **error)
{
	g_autoptr(TwYaml) config = load_config(error);
	g_autoptr(Settings) settings = g_new0(Settings, 1);
	bool ascii = false;
	settings->catalogue = catalogue_new(options->views);
	settings->mouse = true;
	if (!config || !tw_yaml_read_bool(tw_yaml_find(config, "mouse"), &settings->mouse, error) ||
	    !tw_yaml_read_bool(tw_yaml_find(config, "ascii"), &ascii, error) ||
	    !load_keymap(settings, config, options->keymap, error) ||
	    !load_themes(settings, config, options->theme, error))
		return NULL;
	settings->charset = ascii ? TW_CHARSET_ASCII : tw_locale_charset();
	settings->suits_font = !tw_yaml_find(config, "ascii");
	return g_steal_pointer(&settings);
}

void settings_free(Settings *settings)
{
	if (!settings)
		return;
	keymap_free(settings->keymap);
	catalogue_free(settings->catalogue);
	g_free(settings);
}
