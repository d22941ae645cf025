/* Tracesets within tracesets, and uncertainty. */
#include <criterion/criterion.h>

#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/alignment.h"
#include "tracewalk/member.h"

/* Each trace has events at 1000 and 1010. */
static const char *write_host(const char *name)
{
	const char *host = test_path(test_folder(), name);
	test_ticks_write(test_path(host, "kernel"), &(TestTraceOptions){ .hostname = name }, 2);
	test_ticks_write(test_path(host, "ust"), &(TestTraceOptions){ .hostname = name }, 2);
	return host;
}

static void append_tree(GString *text, const TwTraceset *traceset, const TwMember *member)
{
	TwRange range;
	cr_assert(tw_traceset_member_range(traceset, member, &range));
	g_string_append_printf(text, "(%s %+d %d-%d", tw_member_name(member), (int)tw_member_offset(member),
	                       (int)range.begin, (int)range.end);
	for (size_t i = 0; i < tw_member_child_count(member); i++) {
		cr_assert_eq(tw_member_parent(tw_member_child(member, i)), member);
		append_tree(text, traceset, tw_member_child(member, i));
	}
	g_string_append_c(text, ')');
}

static void expect_tree(const TwTraceset *traceset, const char *expected)
{
	g_autoptr(GString) text = g_string_new(NULL);
	append_tree(text, traceset, tw_traceset_root(traceset));
	cr_expect_str_eq(text->str, expected);
}

Test(members, each_path_with_several_traces_is_a_traceset)
{
	const char *const paths[] = { write_host("a"), test_path(write_host("b"), "ust"), NULL };
	g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, NULL);
	const TwMember *a = tw_member_child(tw_traceset_root(traceset), 0);
	cr_assert(tw_traceset_set_member_offset(traceset, a, 100, NULL));
	cr_assert(tw_traceset_set_offset(traceset, tw_member_trace(tw_member_child(a, 1)), 2, NULL));
	cr_expect_not(tw_traceset_set_member_offset(traceset, a, INT64_MAX - 1013, NULL));
	expect_tree(traceset, "( +0 1000-1112(a +100 1100-1112(a/kernel +0 1100-1110)(a/ust +2 1102-1112))"
	                      "(ust +0 1000-1010))");
	cr_expect_eq(tw_traceset_offset(traceset, tw_traceset_trace(traceset, 1)), 102);

	cr_assert(tw_traceset_set_alignment(traceset, tw_traceset_trace(traceset, 1),
	                                    (TwAlignment){ .offset = 7 }, NULL));
	cr_expect_eq(tw_traceset_offset(traceset, tw_traceset_trace(traceset, 1)), 7);
	cr_expect_eq(tw_member_offset(tw_member_child(a, 1)), -93);
}

static TwTraceset *open_shifted(const char *name, TwDuration offset)
{
	const char *path = test_path(test_folder(), name);
	test_ticks_write(path, NULL, 2);
	TwTraceset *traceset = test_open(path);
	cr_assert(tw_traceset_set_member_offset(traceset, tw_traceset_root(traceset), offset, NULL));
	return traceset;
}

Test(members, nest_to_any_depth_and_their_offsets_add)
{
	TwTraceset *rack = tw_traceset_join((TwTraceset *[]){ open_shifted("x", 1), open_shifted("y", 2) },
	                                    (const char *[]){ "left", "right" }, 2);
	cr_assert(tw_traceset_set_member_offset(rack, tw_traceset_root(rack), 100, NULL));
	g_autoptr(TwTraceset) site = tw_traceset_join((TwTraceset *[]){ open_shifted("z", 105), rack },
	                                              (const char *[]){ "door", "rack" }, 2);
	cr_assert(tw_traceset_set_member_offset(site, tw_traceset_root(site), 1000, NULL));
	expect_tree(site, "( +1000 2101-2115(door +105 2105-2115(z +0 2105-2115))(rack +100 2101-2112"
	                  "(left +1 2101-2111(x +0 2101-2111))(right +2 2102-2112(y +0 2102-2112))))");

	g_autoptr(GString) order = g_string_new(NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(site);
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		g_string_append(order, tw_trace_name(tw_event_trace(tw_cursor_event(cursor))));
	cr_expect_str_eq(order->str, "xyzxyz");
	cr_expect_eq(tw_traceset_event_type_count(site), 3);
}

static void write_imprecise(const char *folder, const char *host, unsigned microseconds)
{
	g_autofree char *metadata = g_strdup_printf(
		"trace { major = 1; minor = 8; byte_order = le; }; env { hostname = \"%s\"; };"
		"clock { name = c; freq = 1000000; precision = %u; };"
		"stream { event.header := struct { integer { size = 8; map = clock.c.value; } timestamp; }; };"
		"event { name = e; };",
		host, microseconds);
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bytes(test_path(folder, "stream"), (const uint8_t[]){ (uint8_t)microseconds }, 1);
}

Test(uncertainty, adds_precision_and_what_is_not_shared_of_alignments)
{
	const char *folder = test_folder();
	write_imprecise(test_path(folder, "a"), "one", 1);
	write_imprecise(test_path(folder, "b"), "one", 2);
	write_imprecise(test_path(folder, "c"), "two", 4);
	g_autoptr(TwTraceset) traceset = test_open(folder);
	const TwTrace *a = tw_traceset_trace(traceset, 0);
	const TwTrace *b = tw_traceset_trace(traceset, 1);
	const TwTrace *c = tw_traceset_trace(traceset, 2);
	const TwAlignment by_trace[] = { { 5, 0, 9, 30, TW_ALIGNED_BY_TRAFFIC },
		                             { 8, 0, 9, 30, TW_ALIGNED_BY_TRAFFIC },
		                             { 6, 0, 9, 30, TW_ALIGNED_BY_TRAFFIC } };
	cr_assert(tw_traceset_set_alignments(traceset, by_trace, NULL));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_next(cursor);
	cr_expect_eq(tw_event_uncertainty(tw_cursor_event(cursor), traceset), 1030);
	cr_expect_eq(tw_traceset_uncertainty_between(traceset, a, a), 2000);
	cr_expect_eq(tw_traceset_uncertainty_between(traceset, a, b), 3000);
	cr_expect_eq(tw_traceset_uncertainty_between(traceset, c, a), 5060);
}
