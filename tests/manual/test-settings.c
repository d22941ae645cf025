/* The files in tracewalk-config(5) load, and do what it says. */
#include <criterion/criterion.h>

#include "tests/manual/reader.h"
#include "tests/screens/screen.h"
#include "ui/settings.h"
#include "views/views.h"

#define SETTINGS ".config/tracewalk/config.yaml"
#define KEYMAP ".config/tracewalk/keymaps/default.yaml"
#define THEME ".config/tracewalk/themes/paper.yaml"

static void save(const char *path)
{
	const Page *page = page_named("tracewalk-config.5");
	for (guint i = 0; i < page->examples->len; i++) {
		const Example *example = g_ptr_array_index(page->examples, i);
		if (example->kind == EXAMPLE_SETTINGS && g_str_equal(example->path, path)) {
			reader_save(example);
			return;
		}
	}
	cr_assert_fail("the page has no %s", path);
}

Test(settings, each_example_has_a_test_here)
{
	const char *const tested[] = { SETTINGS, KEYMAP, THEME, NULL };
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		for (guint j = 0; j < page->examples->len; j++) {
			const Example *example = g_ptr_array_index(page->examples, j);
			if (example->kind == EXAMPLE_SETTINGS)
				cr_expect(g_str_equal(page->name, "tracewalk-config.5") &&
				              g_strv_contains(tested, example->path),
				          "%s has no test", example->place);
		}
	}
}

Test(settings, those_shown_are_the_defaults)
{
	const BrowserOptions options = { .views = all_views };
	g_autoptr(Settings) without = settings_load(&options, NULL);
	save(SETTINGS);
	g_autoptr(Settings) with = settings_load(&options, NULL);
	cr_assert(with && without);
	cr_expect(with->mouse == without->mouse && with->charset == without->charset);
	cr_expect_eq(with->keymap->bindings->len, without->keymap->bindings->len);
	cr_expect_arr_eq(&with->theme, &without->theme, sizeof(Theme));
}

Test(settings, the_keymap_binds_what_its_comments_say)
{
	save(KEYMAP);
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	screen_run(screen, "<ctrl-n>");
	screen_expect(screen, ">08:35:23.967646281");
	screen_run(screen, "qge");
	screen_expect(screen, ">08:35:26.416522319");
	screen_run(screen, "#");
	cr_expect(g_str_has_prefix(screen_line(screen, -1), ":jump"), "%s", screen_text(screen));
	screen_run(screen, "<esc>:view fields<enter><home>");
	screen_expect(screen, "▾ payload");
	screen_run(screen, "<space>");
	screen_expect(screen, "▸ payload");
}

Test(settings, the_theme_changes_only_what_it_names)
{
	save(THEME);
	Theme light;
	Theme paper;
	cr_assert(theme_load(&light, "light", NULL) && theme_load(&paper, "paper", NULL));
	const Style syscall = paper.styles[ROLE_SYSCALL];
	cr_expect(syscall.foreground.rich == 33 && syscall.foreground.basic == 4);
	const Style cursor = paper.styles[ROLE_CURSOR];
	cr_expect(cursor.attributes == STYLE_BOLD && cursor.foreground.rich == 1 &&
	          cursor.background.rich == 230);
	cr_expect_arr_eq(&paper.styles[ROLE_USER], &light.styles[ROLE_USER], sizeof(Style));
}
