/* Patterns of tracepoints, and places for dynamic ones. */
#include "control/glob.h"
#include "control/location.h"
#include "tests/control/expect.h"

Test(patterns, as_sets)
{
	static const struct {
		const char *a;
		const char *b;
		bool includes;
		bool overlaps;
	} cases[] = {
		{ "a:*", "a:b", true, true }, { "a:*", "a:", true, true },   { "a:b", "a:*", false, true },
		{ "*", "a*b", true, true },   { "a*", "*b", false, true },   { "a*c", "ab*bc", true, true },
		{ "a*", "b*", false, false }, { "*a", "*b", false, false },  { "a*b*c", "abbcbc", true, true },
		{ "a?", "ab", false, false }, { "ab", "abc", false, false },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		cr_expect_eq(tw_glob_includes(cases[i].a, cases[i].b), cases[i].includes, "%s %s", cases[i].a,
		             cases[i].b);
		cr_expect_eq(tw_glob_overlaps(cases[i].a, cases[i].b), cases[i].overlaps, "%s %s", cases[i].a,
		             cases[i].b);
	}
}

Test(patterns, places)
{
	static const struct {
		TwTracepointKind kind;
		const char *text;
		const char *spelt;
	} cases[] = {
		{ TW_TRACEPOINT_KPROBE, "f.isra.0+10", "f.isra.0+0xa" },
		{ TW_TRACEPOINT_KPROBE, "0xFFFFFFFF81000000", "0xffffffff81000000" },
		{ TW_TRACEPOINT_UPROBE, "/a:b/../c:d:main", "/c:d:main" },
		{ TW_TRACEPOINT_SDT, "/a:p:n", "/a:p:n" },
		{ TW_TRACEPOINT_KPROBE, "", NULL },
		{ TW_TRACEPOINT_KPROBE, "f+", NULL },
		{ TW_TRACEPOINT_KPROBE, "f+-1", NULL },
		{ TW_TRACEPOINT_KPROBE, "12", NULL },
		{ TW_TRACEPOINT_FUNCTION, "f g", NULL },
		{ TW_TRACEPOINT_UPROBE, "/a", NULL },
		{ TW_TRACEPOINT_UPROBE, "/a:", NULL },
		{ TW_TRACEPOINT_SDT, "/a:n", NULL },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(TwLocation) location = { 0 };
		g_autofree char *spelt = tw_location_parse(&location, cases[i].kind, cases[i].text, NULL)
		                             ? tw_location_text(&location)
		                             : NULL;
		cr_expect_eq(g_strcmp0(spelt, cases[i].spelt), 0, "%s", cases[i].text);
	}
}
