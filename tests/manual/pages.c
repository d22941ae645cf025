#include "tests/manual/pages.h"

#include <criterion/criterion.h>

#include "base/storage.h"
#include "tests/support/files.h"

#define MANUAL TEST_SOURCE_ROOT "/man"

GStrv all_matches(const char *pattern, const char *text)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autoptr(GStrvBuilder) found = g_strv_builder_new();
	for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
		g_autofree char *group = g_match_info_fetch(match, 1);
		g_strv_builder_add(found, group);
	}
	return g_strv_builder_end(found);
}

static void unescape(char *text)
{
	char *to = text;
	for (const char *from = text; *from; from++) {
		if (*from == '\\' && from[1])
			from++;
		*to++ = *from;
	}
	*to = '\0';
}

GStrv bold_parts(const char *text)
{
	GStrv parts = all_matches("\\\\.(*SKIP)(*FAIL)|\\*((?:\\\\.|[^*\\\\])+)\\*", text);
	for (char **part = parts; *part; part++)
		unescape(g_strdelimit(*part, "\n", ' '));
	return parts;
}

static void read_label(Example *example, const char *label)
{
	static const char *const kinds[] = {
		[EXAMPLE_SHELL] = "shell",     [EXAMPLE_LTTNG] = "lttng",       [EXAMPLE_ELSEWHERE] = "elsewhere",
		[EXAMPLE_FILE] = "file",       [EXAMPLE_SCREEN] = "screen",     [EXAMPLE_PROMPT] = "prompt",
		[EXAMPLE_FILTERS] = "filters", [EXAMPLE_SETTINGS] = "settings", [EXAMPLE_SOURCE] = "source",
	};
	g_auto(GStrv) words = g_strsplit(label, " ", 2);
	size_t kind = 0;
	while (kind < G_N_ELEMENTS(kinds) && !g_str_equal(words[0], kinds[kind]))
		kind++;
	cr_assert_lt(kind, G_N_ELEMENTS(kinds), "%s: '%s' is no kind in pages.h", example->place, words[0]);
	example->kind = (ExampleKind)kind;
	if (kind == EXAMPLE_FILE || kind == EXAMPLE_SETTINGS) {
		cr_assert_not_null(words[1], "%s: the file needs a path", example->place);
		example->path = g_strdup(words[1]);
	} else if (words[1]) {
		cr_assert_str_eq(words[1], "endless", "%s: '%s' means nothing", example->place, words[1]);
		example->is_endless = true;
	}
}

static char *last_paragraph(const char *prose)
{
	g_autofree char *text = g_strchomp(g_strdup(prose));
	const char *gap = g_strrstr(text, "\n\n");
	return g_strdup(gap ? gap + 2 : text);
}

static bool is_fence(const char *line)
{
	return g_str_has_prefix(line + strspn(line, "\t"), "```");
}

/* Reads the block that opens at `lines[start]`, and returns the index of the line that closes it. */
static size_t read_example(Page *page, char **lines, size_t start, const char *prose)
{
	Example *example = g_new0(Example, 1);
	g_ptr_array_add(page->examples, example);
	example->place = g_strdup_printf("%s:%zu", page->name, start + 1);
	example->lead = last_paragraph(prose);
	g_auto(GStrv) label = all_matches("^(?:;|<!--) example: (.+?)(?: -->)?$", start ? lines[start - 1] : "");
	read_label(example, label[0] ? label[0] : "shell");

	const size_t indent = strspn(lines[start], "\t");
	GString *text = g_string_new(NULL);
	size_t end = start + 1;
	for (; lines[end] && !is_fence(lines[end]); end++)
		g_string_append_printf(text, "%s\n", lines[end] + MIN(indent, strlen(lines[end])));
	example->text = g_string_free(text, FALSE);
	cr_assert_not_null(lines[end], "%s: the block never ends", example->place);
	if (page_is_manual(page))
		unescape(example->text);
	return end;
}

static Page *read_page(const char *name, const char *path)
{
	Page *page = g_new(Page, 1);
	*page = (Page){ .name = g_strdup(name), .path = g_strdup(path), .examples = g_ptr_array_new() };
	g_autofree char *source = test_read_file(path);
	g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
	GString *prose = g_string_new(NULL);
	for (size_t i = 0; lines[i]; i++) {
		if (is_fence(lines[i]))
			i = read_example(page, lines, i, prose->str);
		else if (!g_str_has_prefix(lines[i], "; "))
			g_string_append_printf(prose, "%s\n", lines[i]);
	}
	page->prose = g_string_free(prose, FALSE);
	return page;
}

const GPtrArray *all_pages(void)
{
	static GPtrArray *pages;
	if (pages)
		return pages;
	pages = g_ptr_array_new();
	g_auto(GStrv) names = tw_storage_list(MANUAL, ".scd", NULL);
	cr_assert(names && names[0], "there are no pages in " MANUAL);
	for (char **name = names; *name; name++) {
		g_autofree char *path = g_strdup_printf("%s/%s.scd", MANUAL, *name);
		g_ptr_array_add(pages, read_page(*name, path));
	}
	g_ptr_array_add(pages, read_page("README.md", TEST_SOURCE_ROOT "/README.md"));
	return pages;
}

const Page *page_named(const char *name)
{
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		if (g_str_equal(page->name, name))
			return page;
	}
	return NULL;
}

bool page_is_manual(const Page *page)
{
	return g_str_has_suffix(page->path, ".scd");
}

char *page_section(const Page *page, const char *heading)
{
	g_autofree char *pattern =
		g_strdup_printf("(?s)^(\\Q%s\\E\\b.*?)(?=^#{1,%zu} |\\z)", heading, strspn(heading, "#"));
	g_auto(GStrv) sections = all_matches(pattern, page->prose);
	return g_strdup(sections[0]);
}
