/* The shipped providers for Zephyr, on small captures in its layout: no packets, and a 32-bit clock. */
#include <criterion/criterion.h>

#include "tests/rules/fixture.h"
#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/cursor.h"
#include "tracewalk/owner.h"

#define THREAD "u32 thread_id; letter name[20];"
#define CALL "u32 thread_id; letter thread_name[20]; u32 callee;"

typedef struct {
	const char *name;
	const char *fields;
} Declared;

static const Declared kernel_events[] = {
	{ "thread_switched_out", THREAD },
	{ "thread_switched_in", THREAD },
	{ "thread_create", THREAD },
	{ "thread_abort", THREAD },
	{ "thread_suspend", THREAD },
	{ "thread_ready", THREAD },
	{ "isr_enter", "" },
	{ "isr_exit", "" },
	{ "semaphore_take_blocking", "u32 id;" },
	{ NULL, NULL },
};

static const Declared call_events[] = {
	{ "func_entry_with_context", CALL },
	{ "func_exit_with_context", CALL },
	{ NULL, NULL },
};

static char *declare(const Declared *types)
{
	GString *metadata =
		g_string_new("/* CTF 1.8 */\n"
	                 "typealias integer { size = 8; align = 8; } := u8;\n"
	                 "typealias integer { size = 32; align = 8; } := u32;\n"
	                 "typealias integer { size = 8; align = 8; encoding = ASCII; } := letter;\n"
	                 "trace { major = 1; minor = 8; byte_order = le; };\n"
	                 "stream { event.header := struct { u32 timestamp; u8 id; }; };\n");
	for (int id = 0; types[id].name; id++)
		g_string_append_printf(metadata, "event { name = %s; id = %d; fields := struct { %s }; };\n",
		                       types[id].name, id, types[id].fields);
	return g_string_free(metadata, false);
}

/* Each of `events` is a time, the end of an event's name, and its fields' values. */
static const char *write_capture(const Declared *types, const char *events)
{
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	g_auto(GStrv) lines = g_strsplit(events, "; ", -1);
	for (char **line = lines; *line; line++) {
		g_auto(GStrv) words = g_strsplit(*line, " ", -1);
		uint64_t id = 0;
		while (!g_str_has_suffix(types[id].name, words[1]))
			id++;
		test_bits_put(bits, g_ascii_strtoull(words[0], NULL, 10), 32);
		test_bits_put(bits, id, 8);
		for (char **word = words + 2; *word; word++) {
			if (g_ascii_isdigit(**word))
				test_bits_put(bits, g_ascii_strtoull(*word, NULL, 0), 32);
			else
				test_bits_put_text(bits, *word, 20);
		}
	}
	const char *folder = test_folder();
	g_autofree char *metadata = declare(types);
	test_write_raw_trace(folder, metadata, bits);
	return folder;
}

/* The sensor waits on a semaphore that a nested interrupt gives. */
static const char *write_sensor_capture(void)
{
	return write_capture(
		kernel_events,
		"0 _in 1 main; 50 _create 2 sensor; 90 _suspend 1 main; 100 _out 1 main; 100 _in 2 sensor; "
		"290 _blocking 0x2000; 300 _out 2 sensor; 300 _in 3 idle; 700 isr_enter; 720 isr_enter; "
		"740 _ready 2 sensor; 760 isr_exit; 800 isr_exit; 850 _out 3 idle; 850 _in 2 sensor; "
		"990 _abort 2 sensor; 1000 _out 2 sensor");
}

Test(zephyr, a_switch_out_has_the_reason_that_came_before_it)
{
	g_autoptr(TwStates) states = build_states(write_sensor_capture());
	expect_history(states, "threads/1/state", "0:running 100:suspended");
	expect_history(states, "threads/2/state",
	               "50:created 100:running 300:blocked 740:ready 850:running 1000:-");
	expect_history(states, "threads/2/wait", "290:semaphore 0x2000 740:-");
	expect_history(states, "threads/3/state", "300:idle 700:interrupted 800:idle 850:switched out");
	expect_history(states, "cpus/0/running", "0:main 100:sensor 300:idle 700:ISR 800:idle 850:sensor 1000:-");
	expect_history(states, "isrs/0/nesting/1", "720:ISR 760:-");
}

Test(zephyr, nameless_threads_reused_addresses_and_switches_inside_interrupts)
{
	g_autoptr(TwStates) states = build_states(write_capture(
		kernel_events, "1 isr_exit; 2 _in 16 unknown; 3 isr_enter; 4 _out 16 unknown; 5 _in 2 b; "
					   "6 isr_exit; 7 _abort 16 unknown; 8 _create 16 again; 9 _in 16 again"));
	expect_history(states, "threads/16/name", "2:0x10 7:- 8:again");
	expect_history(states, "threads/16/state",
	               "2:running 3:interrupted 4:switched out 7:- 8:created 9:running");
	expect_history(states, "threads/2/state", "5:interrupted 6:running 9:switched out");
}

Test(zephyr, the_timeline_shows_threads_and_what_they_wait_for)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_sensor_capture(), .width = 120, .height = 40 });
	screen_expect(screen, "CPU 0");
	screen_expect(screen, "▚▚▚");
	screen_keys(screen, ":find-row sensor<enter>");
	screen_expect(screen, "█ running");
	const char *sensor = screen_line_with(screen, "· semaphore 0x2000 ·");
	cr_expect(strstr(sensor, "sensor") && strstr(sensor, "████") && strstr(sensor, "░░░"), "%s", sensor);
}

Test(zephyr, instrumented_functions_make_a_flame_chart)
{
	const char *capture =
		write_capture(call_events, "0 entry_with_context 1 main 0x801; 200 entry_with_context 1 main 0x903; "
	                               "700 exit_with_context 1 main 0x903; 999 exit_with_context 1 main 0x801");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = capture, .width = 120, .height = 40 });
	const Rect outer = screen_find(screen, "0x801  999 ns");
	const Rect inner = screen_find(screen, "0x903  500 ns");
	cr_expect_eq(inner.y, outer.y + 1, "%s", screen_text(screen));
	cr_expect_not_null(strstr(screen_line(screen, outer.y), "main"));
}

static char *list_owners(const char *capture)
{
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *[]){ capture, NULL }, NULL);
	g_autoptr(TwOwners) owners = tw_owners_new(traceset, NULL, TW_OWNERS_EXACT);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	GString *list = g_string_new(NULL);
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwOwner owner = *tw_owners_find(owners, tw_cursor_event(cursor));
		g_string_append_printf(list, "%d:%.*s ", (int)owner.tid, (int)owner.comm.length, owner.comm.data);
	}
	return g_string_free(list, false);
}

Test(zephyr, events_belong_to_the_thread_switched_in_or_named_as_their_context)
{
	g_autofree char *switched = list_owners(write_capture(
		kernel_events,
		"1 isr_exit; 2 _in 1 main; 3 _create 2 sensor; 4 _out 1 main; 5 _in 2 sensor; 6 isr_enter"));
	cr_expect_str_eq(switched, "-1: 1:main 1:main 1:main 2:sensor 2:sensor ");
	g_autofree char *called = list_owners(write_capture(call_events, "1 entry_with_context 7 main 0x801"));
	cr_expect_str_eq(called, "7:main ");
}

Test(zephyr, each_way_of_resting_has_its_own_mark_and_idling_is_quiet)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_sensor_capture(), .width = 200, .height = 40 });
	screen_run(screen, "osensor<enter>");
	screen_expect(screen, "· blocked  ◦ sleeping  ¨ suspended  ˜ idle  _ switched out");
	cr_expect(strstr(screen_line_with(screen, " idle     "), "˜˜˜˜"), "%s", screen_text(screen));
}

Test(zephyr, why_points_to_the_timeline_and_not_to_lttng)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_sensor_capture(), .width = 200, .height = 40 });
	screen_run(screen, "y");
	screen_expect(screen, "Only a Linux kernel's trace");
	screen_expect_no(screen, "lttng");
}

Test(zephyr, the_legend_of_a_stack_is_for_its_calls)
{
	const char *capture = write_capture(call_events, "1 entry_with_context 7 main 0x801");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = capture, .width = 200, .height = 40 });
	screen_expect_no(screen, "? unknown");
	screen_expect(screen, "█ 0x801  !");
}
