/* Whatever a user or a script can name is in the manual. */
#include <criterion/criterion.h>
#include <json.h>

#include "cli/parse.h"
#include "tests/manual/pages.h"
#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "ui/catalogue.h"
#include "ui/role.h"
#include "views/views.h"

static bool has_word(const char *text, const char *word)
{
	g_autofree char *pattern = g_strdup_printf("(?<![[:alnum:]-])\\Q%s\\E(?![[:alnum:]-]|_[a-z])", word);
	return g_regex_match_simple(pattern, text, 0, 0);
}

static bool has_bold(const char *text, const char *name)
{
	g_auto(GStrv) parts = bold_parts(text);
	return g_strv_contains((const char *const *)parts, name);
}

static void expect_options(const Page *page, OptionSet shared, const GOptionEntry *own)
{
	Options unused = { 0 };
	g_autofree GOptionEntry *entries = options_entries(&unused, shared, own);
	for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
		g_autofree char *option = g_strconcat("--", entry->long_name, NULL);
		if (*entry->long_name && !g_str_equal(option, "--help"))
			cr_expect(has_word(page->prose, option), "%s lacks %s", page->name, option);
	}
}

Test(reference, has_every_subcommand_and_option)
{
	expect_options(page_named("tracewalk.1"), BROWSER_OPTIONS, NULL);
	for (const Subcommand *const *each = all_subcommands; *each; each++) {
		const Subcommand *subcommand = *each;
		g_autofree char *name =
			g_strconcat(subcommand->manual ? subcommand->manual : "tracewalk", ".1", NULL);
		const Page *page = page_named(name);
		cr_expect(has_word(page->prose, subcommand->name), "%s lacks %s", name, subcommand->name);
		expect_options(page, subcommand->shared_options, subcommand->own_options);
	}
}

static void expect_keys(const char *section, json_object *object)
{
	for (const struct lh_entry *entry = lh_table_head(json_object_get_object(object)); entry;
	     entry = lh_entry_next(entry)) {
		const char *key = lh_entry_k(entry);
		json_object *value = lh_entry_v(entry);
		cr_expect(has_bold(section, key), "the key %s is not in: %.40s", key, section);
		if (json_object_is_type(value, json_type_array) && json_object_array_length(value) > 0)
			expect_keys(section, json_object_array_get_idx(value, 0));
	}
}

Test(reference, has_every_json_key_under_its_command)
{
	static const char *const commands[] = {
		"print \"$1\" --limit 1",
		"count \"$1\"",
		"info \"$1\"",
		"types \"$1\"",
		"check \"$1\"",
		"stats \"$1\" --by thread",
		"state \"$1\" --key 'threads/203/*' --at 50%",
		"slowest \"$1\"",
		"slowest \"$1\" --spans irq",
		"why \"$1\" --thread 203 --at 70%",
		"bookmark add \"$1\" --name here --at 50%",
		"formats",
		"cache",
	};
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autofree char *script = g_strdup_printf("\"$0\" %s --format json", commands[i]);
		g_autoptr(TestRun) run = TEST_RUN("sh", "-c", script, TEST_PROGRAM, test_demo());
		g_autofree char *heading = g_strdup_printf("## %.*s", (int)strcspn(commands[i], " "), commands[i]);
		g_autofree char *section = page_section(page_named("tracewalk.1"), heading);
		json_object *first = json_tokener_parse(run->out);
		cr_assert(first && section, "%s: %s", commands[i], run->err);
		expect_keys(section, first);
		json_object_put(first);
	}
}

/* These need daemons to answer, so their keys are taken from their tables of columns. */
Test(reference, has_every_json_key_of_the_tracing_commands)
{
	static const char *const sources[][2] = {
		{ TEST_SOURCE_ROOT "/src/cli/control_list.c", "tracewalk-control.1" },
		{ TEST_SOURCE_ROOT "/src/cli/control_offers.c", "tracewalk-control.1" },
		{ TEST_SOURCE_ROOT "/src/cli/sessions.c", "tracewalk-live.7" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
		g_autofree char *source = test_read_file(sources[i][0]);
		g_auto(GStrv) keys = all_matches("\\{ \"(\\w+)\", [^,]+, TW_COLUMN_", source);
		cr_assert_not_null(keys[0], "%s has no columns", sources[i][0]);
		for (char **key = keys; *key; key++)
			cr_expect(has_bold(page_named(sources[i][1])->prose, *key), "%s lacks %s", sources[i][1], *key);
	}
}

Test(reference, has_every_view_and_browser_command)
{
	g_autoptr(GString) text = g_string_new(NULL);
	static const char *const pages[] = { "tracewalk-browser.7", "tracewalk-timeline.7", "tracewalk-states.7",
		                                 "tracewalk-tables.7", "tracewalk-record.1" };
	for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
		g_string_append(text, page_named(pages[i])->prose);
	g_auto(GStrv) bold = bold_parts(text->str);
	const char *const *names = (const char *const *)bold;

	g_autoptr(Catalogue) catalogue = catalogue_new(all_views);
	for (guint i = 0; i < catalogue->entries->len; i++) {
		const char *name = g_array_index(catalogue->entries, CatalogueEntry, i).command->name;
		g_autofree char *typed = g_strconcat(":", name, NULL);
		cr_expect(g_strv_contains(names, name) || g_strv_contains(names, typed), "no page has the command %s",
		          name);
	}
	g_autofree char *views = page_section(page_named("tracewalk-browser.7"), "# VIEWS");
	for (const ViewType *const *view = all_views; *view; view++)
		cr_expect(has_bold(views, (*view)->name), "tracewalk-browser(7) lacks the view %s", (*view)->name);
}

Test(reference, has_every_role_of_a_theme)
{
	g_autofree char *themes = page_section(page_named("tracewalk-config.5"), "# THEMES");
	for (Role role = 0; role <= ROLE_SERIES_1; role++)
		cr_expect(has_word(themes, role_name(role)), "tracewalk-config(5) lacks %s", role_name(role));
}

Test(reference, has_every_shipped_file)
{
	static const char *const folders[][2] = {
		{ "keymaps", "tracewalk-config.5" },
		{ "themes", "tracewalk-config.5" },
		{ "data/logs", "tracewalk-logs.5" },
		{ "data/providers", "tracewalk-providers.5" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
		g_autoptr(TestRun) run = TEST_RUN("ls", test_path(TEST_SOURCE_ROOT, folders[i][0]));
		g_auto(GStrv) names = all_matches("^(.+)\\.yaml$", run->out);
		cr_assert_not_null(names[0]);
		for (char **name = names; *name; name++)
			cr_expect(has_bold(page_named(folders[i][1])->prose, *name), "%s lacks %s", folders[i][1], *name);
	}
}

static void expect_stored(const char *home, const char *folder)
{
	g_autofree char *path = g_strdup_printf("%s/tracewalk/%s", g_getenv(home), folder);
	g_autoptr(TestRun) run = TEST_RUN("sh", "-c", "cat \"$0\"/*.yaml", path);
	g_auto(GStrv) versions = all_matches("^version: (\\d+)$", run->out);
	cr_assert_not_null(versions[0], "nothing is in %s", path);

	const Page *page = page_named("tracewalk-files.5");
	g_autofree char *row = g_strdup_printf("^\\|  _%s/_\\n:  %s$", folder, versions[0]);
	cr_expect(g_regex_match_simple(row, page->prose, G_REGEX_MULTILINE, 0), "%s is of version %s", folder,
	          versions[0]);
	/* What the views keep under "settings" is their own affair. */
	g_auto(GStrv) keys = all_matches("^settings:(?:\\n .*)*(*SKIP)(*FAIL)|^[ -]*(\\w+):", run->out);
	for (char **key = keys; *key; key++)
		cr_expect(has_bold(page->prose, *key), "tracewalk-files(5) lacks %s, of %s", *key, folder);
}

Test(reference, has_the_version_and_keys_of_every_stored_file)
{
	Screen *screen = screen_open((ScreenOptions){ .offset = "ust=1ms" });
	screen_run(screen, "t50%<enter>mevent<enter>:note a<enter>Mstate<enter>");
	screen_run(screen, "vjjjv:set-state phase 1<enter>w");
	screen_free(screen);
	expect_stored("XDG_DATA_HOME", "bookmarks");
	expect_stored("XDG_DATA_HOME", "states");
	expect_stored("XDG_STATE_HOME", "positions");
	expect_stored("XDG_STATE_HOME", "history");
}
