/* Settings, keymaps and themes: the shipped ones, overriding them, and mistakes. */
#include <criterion/criterion.h>
#include <string.h>

#include "base/paths.h"
#include "tests/support/files.h"
#include "ui/settings.h"
#include "views/views.h"

static void write_config(const char *name, const char *text)
{
	g_autofree char *path = tw_user_path(TW_HOME_CONFIG, name);
	test_write_text(path, text);
}

static Settings *load(const char *keymap, const char *theme)
{
	g_autoptr(GError) error = NULL;
	Settings *settings =
		settings_load(&(BrowserOptions){ .views = all_views, .keymap = keymap, .theme = theme }, &error);
	cr_assert(settings, "%s", error ? error->message : "");
	return settings;
}

static const char *command_of(const Settings *settings, const char *view, Key key)
{
	const Binding *binding = keymap_find(
		settings->keymap, catalogue_find_view(settings->catalogue, view, NULL), (Chord){ { key }, 1 });
	return binding && binding->entry ? binding->entry->command->name : "none";
}

static void expect_mistake(const char *name, const char *text, const char *place, const char *cause)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *path = tw_user_path(TW_HOME_CONFIG, name);
	write_config(name, text);
	cr_assert_null(settings_load(&(BrowserOptions){ .views = all_views }, &error), "%s was accepted", text);
	cr_assert(g_str_has_prefix(error->message, path) &&
	              g_str_has_prefix(error->message + strlen(path), place),
	          "%s", error->message);
	cr_assert(strstr(error->message, cause), "%s", error->message);
	test_remove(path);
}

Test(settings, every_shipped_keymap_can_be_left_and_learnt)
{
	static const char *const needed[] = { "quit", "help", "prompt", "goto", "next-pane", "first", "back" };
	g_auto(GStrv) names = tw_data_names("keymaps");
	cr_assert_eq(g_strv_length(names), 3);
	for (GStrv name = names; *name; name++) {
		g_autoptr(Settings) settings = load(*name, NULL);
		for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
			cr_assert(keymap_find_command(settings->keymap, all_views[0], needed[i]), "%s lacks %s", *name,
			          needed[i]);
	}
}

Test(settings, coloured_themes_style_every_role_and_monochrome_has_no_colour)
{
	g_auto(GStrv) names = tw_data_names("themes");
	cr_assert_eq(g_strv_length(names), 4);
	for (GStrv name = names; *name; name++) {
		g_autoptr(Settings) settings = load(NULL, *name);
		for (Role role = ROLE_TEXT; role < ROLE_COUNT; role++) {
			const Style style = settings->theme.styles[role];
			const bool has_colour =
				style.foreground.rich != COLOUR_UNSET || style.background.rich != COLOUR_UNSET;
			cr_assert(strcmp(*name, "monochrome") == 0 ? !has_colour : has_colour || style.attributes,
			          "%s: %s", *name, role_name(role));
			cr_assert_lt(MAX(style.foreground.basic, style.background.basic), 8);
		}
	}
}

Test(settings, a_users_keymap_overrides_only_what_it_names)
{
	write_config(
		"keymaps/default.yaml",
		"\xef\xbb\xbfversion: 1\r\nkeys:\r\n  y: quit\r\n  q: none\r\nviews:\r\n  fields: {j: up}\r\n");
	g_autoptr(Settings) settings = load("vim", NULL);
	cr_assert_str_eq(command_of(settings, "events", 'y'), "quit");
	cr_assert_str_eq(command_of(settings, "events", 'q'), "none");
	cr_assert_str_eq(command_of(settings, "events", 'j'), "down");
	cr_assert_str_eq(command_of(settings, "fields", 'j'), "up");
	cr_assert_str_eq(command_of(settings, "events", KEY_CTRL | 'o'), "back");
}

Test(settings, a_new_theme_builds_on_the_dark_one)
{
	g_autoptr(Settings) dark = load(NULL, NULL);
	write_config("themes/mine.yaml", "version: 1\nroles:\n  user: bold 196 on 17/cyan\n");
	write_config("config.yaml", "version: 1\ntheme: mine\nmouse: false\n");
	g_autoptr(Settings) mine = load(NULL, NULL);
	const Style user = mine->theme.styles[ROLE_USER];
	cr_assert(user.attributes == STYLE_BOLD && user.foreground.rich == 196 && user.foreground.basic == 1);
	cr_assert(user.background.rich == 17 && user.background.basic == 6);
	cr_assert_eq(mine->theme.styles[ROLE_SYSCALL].foreground.rich,
	             dark->theme.styles[ROLE_SYSCALL].foreground.rich);
	cr_assert(dark->mouse && !mine->mouse);
}

Test(settings, no_color_gives_way_only_to_the_option)
{
	write_config("config.yaml", "version: 1\ntheme: light\n");
	g_setenv("NO_COLOR", "1", TRUE);
	g_autoptr(Settings) plain = load(NULL, NULL);
	g_autoptr(Settings) chosen = load(NULL, "dark");
	cr_assert_eq(plain->theme.styles[ROLE_USER].foreground.rich, COLOUR_UNSET);
	cr_assert_geq(chosen->theme.styles[ROLE_USER].foreground.rich, 0);
}

Test(settings, mistakes_give_file_line_and_cause)
{
	const char *keymap = "keymaps/default.yaml";
	const char *theme = "themes/dark.yaml";
	expect_mistake(keymap, "version: 1\nkeys:\n  j: dwon\n", ":3:", "did you mean 'down'");
	expect_mistake(keymap, "version: 1\nkeys:\n  entr: down\n", ":3:", "did you mean 'Enter'");
	expect_mistake(keymap, "version: 1\nkeys:\n  ctrl-i: down\n", ":3:", "cannot send");
	expect_mistake(keymap, "version: 1\nkeys:\n  j: down 3\n", ":3:", "takes no argument");
	expect_mistake(keymap, "version: 1\nkeys:\n  j:\n", ":3:", "needs a command");
	expect_mistake(keymap, "version: 1\nviews:\n  evnts: {j: up}\n", ":3:", "did you mean 'events'");
	expect_mistake(keymap, "version: 1\nextends: vmi\n", ":2:", "vim");
	expect_mistake(keymap, "version: 2\n", ":1:", "version");
	expect_mistake(keymap, "- j\n", ":1:", "");
	expect_mistake(theme, "version: 1\nroles:\n  usr: red\n", ":3:", "user");
	expect_mistake(theme, "version: 1\nroles:\n  user: gren\n", ":3:", "did you mean 'green'");
	expect_mistake(theme, "version: 1\nroles:\n  user: 256\n", ":3:", "0 to 255");
	expect_mistake(theme, "version: 1\nroles:\n  user: red on\n", ":3:", "must follow");
	expect_mistake(theme, "version: 1\nroles:\n  user: /\n", ":3:", "unknown colour");
	expect_mistake("config.yaml", "version: 1\ntheme: ligth\n", ":2:", "did you mean 'light'");
	expect_mistake("config.yaml", "version: 1\nkeymaps: vim\n", ":2:", "keymap");
}

Test(settings, a_loop_of_extends_is_refused)
{
	g_autoptr(GError) error = NULL;
	write_config("keymaps/default.yaml", "version: 1\nextends: vim\n");
	cr_assert_null(settings_load(&(BrowserOptions){ .views = all_views }, &error));
	cr_assert(strstr(error->message, "extending itself"), "%s", error->message);
}

Test(settings, only_what_is_not_chosen_suits_the_terminal)
{
	g_unsetenv("NO_COLOR");
	g_autoptr(Settings) unchosen = load(NULL, NULL);
	cr_assert(unchosen->suits_background && unchosen->suits_font);
	g_autoptr(Settings) by_option = load(NULL, "dark");
	cr_assert_not(by_option->suits_background);
	write_config("config.yaml", "version: 1\ntheme: dark\nascii: false\n");
	g_autoptr(Settings) chosen = load(NULL, NULL);
	cr_assert_not(chosen->suits_background || chosen->suits_font);
}

Test(settings, with_eight_colours_the_current_row_has_the_colour_of_text)
{
	g_autoptr(Settings) settings = load(NULL, "dark");
	const Theme *theme = &settings->theme;
	const Cell cell = { .role = ROLE_LOSS, .overlay = ROLE_CURRENT_ROW };
	const char *text = NULL;
	cr_expect_eq(theme_cell(theme, &cell, false, &text).foreground.basic, COLOUR_DEFAULT);
	cr_expect_eq(theme_cell(theme, &cell, true, &text).foreground.rich,
	             theme->styles[ROLE_LOSS].foreground.rich);
}

/* From 0 to 1, for a colour of the cube or the greys; squaring is near enough to the screen's gamma. */
static double luminance(int colour)
{
	static const double weights[] = { 0.0722, 0.7152, 0.2126 };
	double sum = 0;
	for (int i = 0, steps = colour - 16; i < 3; i++, steps /= 6) {
		const int in_cube = steps % 6 > 0 ? 55 + 40 * (steps % 6) : 0;
		const double level = (colour >= 232 ? 8 + 10 * (colour - 232) : in_cube) / 255.0;
		sum += weights[i] * level * level;
	}
	return sum;
}

Test(settings, damage_can_be_read_on_the_current_row)
{
	g_autoptr(Settings) settings = load(NULL, "dark");
	const double text = luminance(settings->theme.styles[ROLE_DAMAGE].foreground.rich);
	const double row = luminance(settings->theme.styles[ROLE_CURRENT_ROW].background.rich);
	cr_assert_geq((text + 0.05) / (row + 0.05), 3);
}
