/* The filters, times and durations that the pages give, in their examples and in their text. */
#include <criterion/criterion.h>

#include "tests/manual/pages.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

static void mark_stall(const char *trace)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("bookmark", "add", trace, "--name", "stall", "--at", "50%");
	cr_assert_eq(run->status, 0, "%s", run->err);
}

static void expect_some_events(const Example *example)
{
	g_auto(GStrv) filters = all_matches("^(.+)$", example->text);
	for (char **filter = filters; *filter; filter++) {
		g_autoptr(TestRun) run = TEST_TRACEWALK("count", test_demo(), "--filter", *filter);
		cr_expect(run->status == 0 && !*run->err && !g_str_equal(run->out, "0\n"), "%s: %s gives %s%s",
		          example->place, *filter, run->out, run->err);
	}
}

Test(languages, the_filters_in_examples_pick_some_of_the_demo)
{
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		for (guint j = 0; j < page->examples->len; j++) {
			const Example *example = g_ptr_array_index(page->examples, j);
			if (example->kind == EXAMPLE_FILTERS)
				expect_some_events(example);
		}
	}
}

Test(languages, the_filters_in_the_text_parse)
{
	mark_stall(test_demo());
	unsigned count = 0;
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		/* The library's pages have C in bold. */
		if (!page_is_manual(page) || g_str_has_suffix(page->name, ".3"))
			continue;
		g_auto(GStrv) parts = bold_parts(page->prose);
		for (char **part = parts; *part; part++) {
			if (!g_regex_match_simple("^!?[(\"a-z].* (==|!=|<=?|>=?|~|&) ", *part, 0, 0))
				continue;
			count++;
			/* Fields are looked up only once it has parsed. */
			g_autoptr(TestRun) run = TEST_TRACEWALK("print", test_demo(), "--limit=1", "--filter", *part);
			cr_expect(run->status == 0 || strstr(run->err, "no event has a field"), "%s: %s", page->name,
			          run->err);
		}
	}
	cr_assert_gt(count, 10);
}

/* The pages' times are of this minute. */
static const char *write_log(void)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, "2026-03-01T14:02:00Z INFO first\n2026-03-01T14:03:00Z INFO last\n");
	return path;
}

Test(languages, each_form_of_time_is_accepted)
{
	const char *log = write_log();
	mark_stall(log);
	g_autofree char *section = page_section(page_named("tracewalk-times.7"), "# TIMES");
	g_auto(GStrv) terms = all_matches("^(\\*.*)\\n\\t", section);
	g_autofree char *all = g_strjoinv(" ", terms);
	g_auto(GStrv) times = bold_parts(all);
	cr_assert_gt(g_strv_length(times), 15);
	for (char **time = times; *time; time++) {
		g_autoptr(TestRun) run = TEST_TRACEWALK("count", log, "--begin", *time);
		cr_expect_eq(run->status, 0, "%s: %s", *time, run->err);
	}
}

Test(languages, each_duration_and_unit_is_accepted)
{
	const char *log = write_log();
	g_autofree char *section = page_section(page_named("tracewalk-times.7"), "# DURATIONS");
	g_auto(GStrv) parts = bold_parts(section);
	cr_assert_gt(g_strv_length(parts), 10);
	for (char **part = parts; *part; part++) {
		const bool is_unit = !strpbrk(*part, "0123456789");
		g_autofree char *offset = g_strconcat("app=", is_unit ? "1" : "", *part, NULL);
		g_autoptr(TestRun) run = TEST_TRACEWALK("count", log, "--offset", offset);
		cr_expect_eq(run->status, 0, "%s: %s", offset, run->err);
	}
}
