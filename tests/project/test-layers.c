/* Who may include what. ARCHITECTURE.md gives the reasons. */
#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

/* Lowest first: a layer includes only from itself and those before it. */
static const char *const layers[] = {
	"tracewalk", "base",  "trace",    "ctf",      "formats", "filter",  "traceset",
	"symbols",   "state", "provider", "analysis", "export",  "control", "workspace",
	"ui",        "cli",   "views",    "main.c",   NULL,
};
static const char *const layers_that_know_ctf[] = { "ctf", "formats", "export", NULL };

typedef struct {
	const char *root;
	GString *faults;
	unsigned includes;
	const char *curses_user;
} Survey;

/* `path` is from the root: src/ctf/metadata/model.h is in ctf, and views/events.c in views. */
static const char *layer_of(const char *path)
{
	if (g_str_has_prefix(path, "src/"))
		path += strlen("src/");
	g_autofree char *name = g_strndup(path, strcspn(path, "/"));
	return test_intern(name);
}

/* -1 for what is no layer. */
static int rank_of(const char *layer)
{
	for (int rank = 0; layers[rank]; rank++)
		if (g_str_equal(layers[rank], layer))
			return rank;
	return -1;
}

static const char *broken_rule(const char *user, const char *used)
{
	if (rank_of(used) < 0 || rank_of(used) > rank_of(user))
		return "is not in a lower layer";
	if (g_str_equal(used, "ctf") && !g_strv_contains(layers_that_know_ctf, user))
		return "is only for ctf, formats and export";
	if (g_str_equal(user, "cli") && g_str_equal(used, "ui"))
		return "is the browser's";
	if (g_str_equal(user, "views") && g_str_equal(used, "cli"))
		return "is the command line's";
	return NULL;
}

/* Finds a header as the compiler does. Returns its path from the root, or NULL if it is not ours. */
static const char *resolve(const Survey *survey, const char *file, const char *header)
{
	g_autofree char *beside = g_path_get_dirname(file);
	const char *const folders[] = { beside, "src", "." };
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
		g_autofree char *path = g_canonicalize_filename(test_path(folders[i], header), "/");
		if (g_file_test(test_path(survey->root, path), G_FILE_TEST_IS_REGULAR))
			return test_intern(path + 1);
	}
	return NULL;
}

static void check_include(Survey *survey, const char *file, const char *header)
{
	const char *rule = NULL;
	const char *target = resolve(survey, file, header);
	if (target) {
		survey->includes++;
		rule = broken_rule(layer_of(file), layer_of(target));
	} else if (g_regex_match_simple("(^|/)(n?curses|term)\\.h$", header, 0, 0)) {
		if (!g_str_equal(layer_of(file), "ui") || !g_str_has_suffix(file, ".c") ||
		    (survey->curses_user && survey->curses_user != file))
			rule = "is for one C file in ui";
		else
			survey->curses_user = file;
	}
	if (rule)
		g_string_append_printf(survey->faults, "%s: %s %s\n", file, header, rule);
}

static void check_file(Survey *survey, const char *file)
{
	if (rank_of(layer_of(file)) < 0) {
		g_string_append_printf(survey->faults, "%s: is in no layer\n", file);
		return;
	}
	g_autofree char *text = test_read_file(test_path(survey->root, file));
	g_autoptr(GRegex) include =
		g_regex_new("^\\s*#\\s*include\\s*[<\"](.+?)[>\"]", G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *header = g_match_info_fetch(match, 1);
		check_include(survey, file, header);
	}
}

static void check_path(Survey *survey, const char *path)
{
	g_autoptr(GDir) folder = g_dir_open(test_path(survey->root, path), 0, NULL);
	if (folder)
		for (const char *name; (name = g_dir_read_name(folder));)
			check_path(survey, test_path(path, name));
	else if (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h"))
		check_file(survey, path);
}

static Survey survey_tree(const char *root, GString *faults)
{
	Survey survey = { .root = root, .faults = faults };
	check_path(&survey, "src");
	check_path(&survey, "views");
	return survey;
}

Test(layers, the_source_keeps_to_them)
{
	g_autoptr(GString) faults = g_string_new("");
	cr_expect_gt(survey_tree(TEST_SOURCE_ROOT, faults).includes, 0);
	cr_expect_eq(faults->len, 0, "\n%s", faults->str);
}

Test(layers, breaches_are_found)
{
	static const char *const headers[] = {
		"src/base/a.h", "src/ctf/metadata/a.h", "src/ui/a.h", "src/cli/a.h", "views/a.h", "tests/a.h",
	};
	static const struct {
		const char *file;
		const char *header;
		bool allowed;
	} cases[] = {
		{ "src/export/x.c", "\"ctf/metadata/a.h\"", true },
		{ "views/timeline/x.c", "\"ui/a.h\"", true },
		{ "src/main.c", "\"views/a.h\"", true },
		{ "src/ui/terminal.c", "<term.h>", true },
		{ "src/state/x.c", "\"ctf/metadata/a.h\"", false },
		{ "src/tracewalk/x.h", "<base/a.h>", false },
		{ "src/base/x.c", "\"../ui/a.h\"", false },
		{ "src/cli/x.c", "\"ui/a.h\"", false },
		{ "src/ui/x.c", "\"cli/a.h\"", false },
		{ "src/ui/x.c", "\"views/a.h\"", false },
		{ "views/x.c", "\"cli/a.h\"", false },
		{ "src/cli/x.c", "\"tests/a.h\"", false },
		{ "src/ui/x.c", "<ncursesw/curses.h>", false },
		{ "src/misc/x.c", "<stdio.h>", false },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		const char *root = test_folder();
		for (size_t h = 0; h < G_N_ELEMENTS(headers); h++)
			test_write_text(test_path(root, headers[h]), "");
		test_write_text(test_path(root, "src/ui/terminal.c"), "#include <curses.h>\n");
		g_autofree char *text = g_strdup_printf("#include <glib.h>\n# include %s\n", cases[i].header);
		test_write_text(test_path(root, cases[i].file), text);

		g_autoptr(GString) faults = g_string_new("");
		survey_tree(root, faults);
		cr_expect_eq(faults->len == 0, cases[i].allowed, "%s includes %s", cases[i].file, cases[i].header);
	}
}
