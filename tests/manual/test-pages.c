/* The pages as a reader gets them: how they render, and where they lead. */
#include <criterion/criterion.h>

#include "tests/manual/pages.h"
#include "tests/support/files.h"
#include "tests/support/run.h"

/* man leaves a margin of 2 in a terminal of 80 columns. */
#define RENDER "scdoc < \"$0\" | groff -k -t -man -Tutf8 -ww -rLL=78n -P-cbou"

Test(pages, render_in_80_columns_without_warnings)
{
	test_require_program("scdoc");
	test_require_program("groff");
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		if (!page_is_manual(page))
			continue;
		g_autoptr(TestRun) run = TEST_RUN("bash", "-o", "pipefail", "-c", RENDER, page->path);
		cr_expect(run->status == 0 && !*run->err, "%s: %s", page->name, run->err);
		g_auto(GStrv) wide = all_matches("^(.{81,})$", run->out);
		for (char **line = wide; *line; line++)
			cr_expect_fail("%s: too wide: %s", page->name, *line);
	}
}

/* "tracewalk-why.7" for each *tracewalk-why*(7). */
static GStrv references_in(const char *text)
{
	GStrv references = all_matches("\\*((?:lib)?tracewalk[a-z-]*\\*\\(\\d)\\)", text);
	for (char **reference = references; *reference; reference++) {
		char *star = strchr(*reference, '*');
		star[0] = '.';
		memmove(star + 1, star + 2, 2);
	}
	return references;
}

Test(pages, refer_only_to_pages_and_files_that_exist)
{
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		g_auto(GStrv) references = references_in(page->prose);
		for (char **name = references; *name; name++)
			cr_expect_not_null(page_named(*name), "%s refers to %s", page->name, *name);
		g_auto(GStrv) links = all_matches("\\]\\((?!https?:)([\\w./-]+\\w)[)#]", page->prose);
		for (char **link = links; !page_is_manual(page) && *link; link++)
			cr_expect(g_file_test(test_path(TEST_SOURCE_ROOT, *link), G_FILE_TEST_EXISTS), "%s links to %s",
			          page->name, *link);
		g_auto(GStrv) headers = all_matches("\\b_(tracewalk/[a-z_]+\\.h)_", page->prose);
		for (char **header = headers; *header; header++)
			cr_expect(g_file_test(test_path(TEST_SOURCE_ROOT "/src", *header), G_FILE_TEST_EXISTS),
			          "%s refers to %s", page->name, *header);
	}
}

Test(pages, refer_only_to_sections_that_they_have)
{
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		g_auto(GStrv) names = all_matches("\\b[Ss]ee\\s+\\*([A-Z][A-Z ]+)\\*(?!\\s+in\\b)", page->prose);
		for (char **name = names; *name; name++) {
			g_autofree char *heading = g_strconcat("# ", *name, NULL);
			g_autofree char *section = page_section(page, heading);
			cr_expect_not_null(section, "%s has no section %s", page->name, *name);
		}
	}
}

Test(pages, are_all_built_and_reached_from_the_first)
{
	g_autofree char *build = test_read_file(TEST_SOURCE_ROOT "/man/meson.build");
	const Page *first = page_named("tracewalk.1");
	g_autofree char *contents = page_section(first, "# THE MANUAL");
	g_auto(GStrv) listed = references_in(contents);
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		if (!page_is_manual(page) || page == first)
			continue;
		cr_expect(strstr(build, page->name), "man/meson.build lacks %s", page->name);
		cr_expect(g_strv_contains((const char *const *)listed, page->name), "tracewalk(1) does not list %s",
		          page->name);
	}
}
