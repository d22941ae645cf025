/* The headers, the exported symbols, surface.txt and the manual must all tell of the same library. */
#include <string.h>

#include "tests/api/fixture.h"
#include "tests/support/run.h"

#define SOURCES TEST_SOURCE_ROOT "/src"
#define HEADERS SOURCES "/tracewalk"

static const char *output_of(TestRun *run)
{
	cr_assert_eq(run->status, 0, "%s", run->err);
	const char *out = test_intern(run->out);
	test_run_free(run);
	return out;
}

/* The set of what the first group of `pattern` matches. */
static GHashTable *find_all(const char *pattern, const char *text)
{
	GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
		g_hash_table_add(found, g_match_info_fetch(match, 1));
	return found;
}

static void expect_subset(GHashTable *some, GHashTable *all, const char *fault)
{
	cr_expect_gt(g_hash_table_size(some), 0);
	g_autoptr(GList) items = g_hash_table_get_keys(some);
	for (const GList *item = items; item; item = item->next)
		cr_expect(g_hash_table_contains(all, item->data), "%s: %s", fault, (const char *)item->data);
}

static GHashTable *find_pinned(const char *pattern)
{
	g_autofree char *pinned = test_read_file(TEST_SOURCE_ROOT "/tests/api/surface.txt");
	return find_all(pattern, pinned);
}

static GPtrArray *list_headers(void)
{
	GPtrArray *headers = g_ptr_array_new();
	g_autoptr(GDir) folder = g_dir_open(HEADERS, 0, NULL);
	for (const char *name; (name = g_dir_read_name(folder));)
		g_ptr_array_add(headers, (gpointer)test_path(HEADERS, name));
	cr_assert_gt(headers->len, 0);
	return headers;
}

Test(surface, the_headers_keep_their_promises)
{
	g_autoptr(GHashTable) pinned = find_pinned("^(.+)$");
	g_autoptr(GHashTable) declared =
		find_all("^(.+)$", output_of(TEST_RUN("python3", TEST_SOURCE_ROOT "/tests/api/surface.py")));
	expect_subset(pinned, declared, "this was released, and must not change or go");
	expect_subset(declared, pinned, "this is new, so run tests/api/surface.py > tests/api/surface.txt");
}

Test(surface, just_the_declared_functions_are_exported)
{
	g_autoptr(GHashTable) pinned = find_pinned("^function (tw_\\w+):");
	g_autoptr(GHashTable) exported =
		find_all("(\\S+)$", output_of(TEST_RUN("nm", "--dynamic", "--defined-only", TEST_LIBRARY)));
	expect_subset(pinned, exported, "not exported");
	expect_subset(exported, pinned, "exported, but not in surface.txt");
	cr_expect(strstr(output_of(TEST_RUN("readelf", "--dynamic", TEST_LIBRARY)), "[libtracewalk.so.0]"));
}

Test(surface, every_function_is_exported_and_has_a_comment)
{
	g_autoptr(GPtrArray) headers = list_headers();
	for (guint i = 0; i < headers->len; i++) {
		g_autofree char *text = test_read_file(headers->pdata[i]);
		g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
		for (size_t n = 1; lines[n]; n++) {
			const bool is_function = g_regex_match_simple("^\\w[\\w *]*\\btw_\\w+\\(", lines[n], 0, 0);
			cr_expect(!is_function ||
			              (g_str_has_prefix(lines[n], "TW_API ") && g_str_has_suffix(lines[n - 1], "*/")),
			          "%s:%zu lacks TW_API or a comment", (const char *)headers->pdata[i], n + 1);
		}
	}
}

Test(surface, one_header_includes_all_and_none_a_private_one)
{
	g_autofree char *umbrella = test_read_file(HEADERS "/tracewalk.h");
	g_autoptr(GPtrArray) headers = list_headers();
	for (guint i = 0; i < headers->len; i++) {
		const char *name = (const char *)headers->pdata[i] + strlen(SOURCES "/");
		cr_expect(strstr(umbrella, name) || g_str_equal(name, "tracewalk/tracewalk.h"), "%s is left out",
		          name);
		g_autofree char *text = test_read_file(headers->pdata[i]);
		cr_expect_not(g_regex_match_simple("#include \"(?!tracewalk/)", text, 0, 0), "%s", name);
		cr_expect(!strstr(text, "\nTW_API") || strstr(text, "G_BEGIN_DECLS"), "%s would not link in C++",
		          name);
	}
}

/* Each is a translation unit of its own. */
static void compile_each(const char *compiler, const char *language, const char *standard)
{
	test_require_program(compiler);
	g_autofree char *script = g_strdup_printf(
		"for header in \"$0\"/tracewalk/*.h; do echo \"#include <tracewalk/${header##*/}>\" |"
		" %s -x %s -std=%s -pedantic -Wall -Wextra -Werror -fsyntax-only -I \"$0\" $1 - || exit; done",
		compiler, language, standard);
	g_autoptr(GString) glib = g_string_new(output_of(TEST_RUN("pkg-config", "--cflags-only-I", "glib-2.0")));
	g_string_replace(glib, "-I/", "-isystem /", 0);
	output_of(TEST_RUN("sh", "-c", script, test_intern(SOURCES), glib->str));
}

Test(surface, each_header_compiles_alone_as_c99)
{
	compile_each("cc", "c", "c99");
}

Test(surface, each_header_compiles_alone_as_cxx)
{
	compile_each("c++", "c++", "c++11");
}

Test(surface, the_manual_names_only_what_exists_and_every_header)
{
	g_autofree char *page = test_read_file(TEST_SOURCE_ROOT "/man/libtracewalk.3.scd");
	g_autoptr(GString) manual = g_string_new(page);
	g_string_replace(manual, "\\_", "_", 0);
	g_autoptr(GHashTable) named = find_all("\\b(tw_\\w+|TW_\\w+|Tw[A-Z]\\w+)", manual->str);
	g_autoptr(GHashTable) pinned = find_pinned("^\\w+ (\\w+):");
	expect_subset(named, pinned, "in the manual, but not in the library");
	g_autoptr(GPtrArray) headers = list_headers();
	for (guint i = 0; i < headers->len; i++) {
		g_autofree char *name = g_strdup_printf("*%s*", strrchr(headers->pdata[i], '/') + 1);
		cr_expect(strstr(manual->str, name), "the manual leaves out %s", name);
	}
}

Test(surface, the_example_in_the_manual_compiles)
{
	g_autofree char *page = test_read_file(TEST_SOURCE_ROOT "/man/libtracewalk.3.scd");
	g_auto(GStrv) parts = g_strsplit(strstr(page, "# EXAMPLE"), "```", 3);
	const char *path = test_path(test_folder(), "example.c");
	test_write_text(path, parts[1]);
	output_of(TEST_RUN("sh", "-c",
	                   "cc -Werror -fsyntax-only -I \"$0\" $(pkg-config --cflags glib-2.0) \"$1\"",
	                   test_intern(SOURCES), path));
}

Test(surface, the_headers_have_the_version_of_the_library)
{
	expect_text(g_strdup_printf("%d.%d.%d", TW_VERSION_MAJOR, TW_VERSION_MINOR, TW_VERSION_MICRO),
	            tw_version());
	cr_expect(tw_version_is_at_least(TW_VERSION_MAJOR, TW_VERSION_MINOR, TW_VERSION_MICRO));
	cr_expect(tw_version_is_at_least(0, 0, 99));
	cr_expect_not(tw_version_is_at_least(TW_VERSION_MAJOR, TW_VERSION_MINOR, TW_VERSION_MICRO + 1));
	cr_expect_not(tw_version_is_at_least(TW_VERSION_MAJOR + 1, 0, 0));
}
