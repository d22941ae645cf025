/* The tree of fields. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/screens/screen.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

static Screen *open_one_event(const char *fields, const char *values)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .packet_size = 1 << 20 });
	test_trace_declare(trace, "big", fields);
	test_stream_event(test_trace_add_stream(trace, 0), 1, "big", "%s", values);
	test_trace_finish(trace);
	Screen *screen = screen_open((ScreenOptions){ .path = folder });
	screen_keys(screen, ":view fields<enter>z");
	return screen;
}

Test(fields, values_have_labels_and_types)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .width = 160, .height = 45, .go_to = "08:35:25.536611708" });
	cr_assert(strstr(screen_line_with(screen, "state 4 (COMMITTING)"), " enum "));
	cr_assert(g_str_has_suffix(screen_line_with(screen, "vtid     203"), "s32"));
	screen_expect(screen, "trace demo/ust/uid/0/64-bit");
}

Test(fields, folds_carry_over_to_the_next_event)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .go_to = "08:35:25.536667042" });
	screen_keys(screen, "<enter>");
	screen_expect(screen, "prev_tid ");
	screen_keys(screen, "jhh");
	screen_expect_no(screen, "prev_tid ");
	screen_keys(screen, "jjlJ");
	screen_expect(screen, "▸ payload");
	screen_expect(screen, "timestamp_begin");
}

Test(fields, raw_bytes_and_back)
{
	g_autoptr(Screen) screen = open_one_event("string text", "text=AB");
	screen_keys(screen, "r");
	screen_expect(screen, "41 42 00");
	screen_keys(screen, "r");
	screen_expect(screen, "text \"AB\"");
}

Test(fields, a_long_value_can_be_read_to_its_end)
{
	g_autofree char *filler = g_strnfill(700, 'x');
	g_autofree char *values = g_strdup_printf("text=%sTHE-END", filler);
	g_autoptr(Screen) screen = open_one_event("string text", values);
	screen_expect_no(screen, "THE-END");
	screen_keys(screen, "j<enter>");
	screen_expect(screen, "THE-END\"");
}

Test(fields, a_huge_array_unfolds_in_groups)
{
	g_autoptr(GString) values = g_string_new("items=0");
	for (int i = 1; i < 25000; i++)
		g_string_append_printf(values, ",%d", 2 * i);
	g_autoptr(Screen) screen = open_one_event("u32 items[]", values->str);
	const Rect items = screen_find(screen, "25,000 items [0, 2, 4");
	screen_mouse(screen, MOUSE_PRESS, items.x, items.y);
	screen_expect(screen, "[20000..24999]");
	screen_keys(screen, "jjjljjl");
	screen_expect(screen, "[20101] 40202");
}
