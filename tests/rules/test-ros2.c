#include <criterion/criterion.h>

#include "tests/rules/fixture.h"
#include "tests/screens/screen.h"
#include "tests/support/sandbox.h"

static const char *const declarations[][2] = {
	{ "rcl_node_init", "x64 node_handle, string node_name, string namespace" },
	{ "rcl_subscription_init", "x64 subscription_handle, x64 node_handle, string topic_name" },
	{ "rclcpp_subscription_init", "x64 subscription_handle, x64 subscription" },
	{ "rcl_service_init", "x64 service_handle, x64 node_handle, string service_name" },
	{ "rclcpp_service_callback_added", "x64 service_handle, x64 callback" },
	{ "rcl_timer_init", "x64 timer_handle, s64 period" },
	{ "rclcpp_timer_callback_added", "x64 timer_handle, x64 callback" },
	{ "rclcpp_timer_link_node", "x64 timer_handle, x64 node_handle" },
	{ "rclcpp_callback_register", "x64 callback, string symbol" },
	{ "callback_start", "x64 callback" },
	{ "callback_end", "x64 callback" },
	{ "rclcpp_executor_wait_for_work", "" },
	{ "rclcpp_executor_get_next_ready", "" },
	{ "rclcpp_executor_execute", "" },
};

/* Each of `events` is "TIME TID NAME VALUES" or "TIME lost". Threads 10 to 19 are of process 10, and so on.
 */
static const char *write_robot(const char *events)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(
		folder, &(TestTraceOptions){ .user_space = true, .context = "s32 vpid, s32 vtid, text16 procname" });
	for (size_t i = 0; i < G_N_ELEMENTS(declarations); i++) {
		g_autofree char *name = g_strconcat("ros2:", declarations[i][0], NULL);
		test_trace_declare(trace, name, declarations[i][1]);
	}
	const bool is_early_release = strstr(events, "callback_added subscription_handle=");
	test_trace_declare(trace, "ros2:rclcpp_subscription_callback_added",
	                   is_early_release ? "x64 subscription_handle, x64 callback"
	                                    : "x64 subscription, x64 callback");
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_auto(GStrv) lines = g_strsplit(events, "; ", -1);
	for (size_t i = 0; lines[i]; i++) {
		g_auto(GStrv) words = g_strsplit(lines[i], " ", 4);
		const uint64_t time = g_ascii_strtoull(words[0], NULL, 10);
		if (g_str_equal(words[1], "lost")) {
			lose_events(stream, time, i);
			continue;
		}
		g_autofree char *name = g_strconcat("ros2:", words[2], NULL);
		test_stream_event(stream, time, name, "context.vpid=%c0 context.vtid=%s context.procname=robot %s",
		                  words[1][0], words[1], words[3] ? words[3] : "");
	}
	test_trace_finish(trace);
	return folder;
}

/* The two processes use the same addresses, and a callback is added before its subscription is known. */
#define START_UP                                                                                             \
	"1 10 rcl_node_init node_handle=1 node_name=talker namespace=/; "                                        \
	"2 20 rcl_node_init node_handle=1 node_name=eye namespace=/arm; "                                        \
	"3 10 rcl_timer_init timer_handle=2 period=5000000; "                                                    \
	"3 10 rclcpp_timer_callback_added timer_handle=2 callback=9; "                                           \
	"3 10 rclcpp_timer_link_node timer_handle=2 node_handle=1; "                                             \
	"4 20 rclcpp_subscription_callback_added subscription=3 callback=9; "                                    \
	"4 20 rcl_subscription_init subscription_handle=2 node_handle=1 topic_name=/scan; "                      \
	"4 20 rclcpp_subscription_init subscription_handle=2 subscription=3; "                                   \
	"5 10 rcl_service_init service_handle=4 node_handle=1 service_name=/home; "                              \
	"5 10 rclcpp_service_callback_added service_handle=4 callback=8; "

Test(ros2, callbacks_are_named_by_node_and_source)
{
	g_autoptr(TwStates) states = build_states(write_robot(
		START_UP
		"10 10 callback_start callback=9; 11 20 callback_start callback=9; "
		"12 10 callback_end callback=9; 13 20 callback_end callback=9; 14 11 callback_start callback=8"));
	expect_history(states, "callbacks/10-0x9/name", "10:/talker timer 5 ms");
	expect_history(states, "callbacks/10-0x9/status", "10:timer 12:-");
	expect_history(states, "callbacks/20-0x9/name", "11:/arm/eye /scan");
	expect_history(states, "callbacks/20-0x9/status", "11:subscription 13:-");
	expect_history(states, "callbacks/10-0x8/name", "14:/talker service /home");
}

Test(ros2, early_releases_and_traces_begun_late)
{
	g_autoptr(TwStates) states = build_states(write_robot(
		"1 10 rcl_subscription_init subscription_handle=2 node_handle=1 topic_name=/scan; "
		"2 10 rclcpp_subscription_callback_added subscription_handle=2 callback=9; "
		"3 10 rclcpp_callback_register callback=8 symbol=Arm::home(); "
		"4 10 callback_start callback=9; 5 11 callback_start callback=8; 6 12 callback_start callback=7"));
	expect_history(states, "callbacks/10-0x9/name", "4:robot /scan");
	expect_history(states, "callbacks/10-0x8/name", "5:Arm::home()");
	expect_history(states, "callbacks/10-0x7/name", "6:robot 0x7");
	expect_history(states, "callbacks/10-0x7/status", "6:callback");
}

Test(ros2, executors_nest_and_share_callbacks)
{
	g_autoptr(TwStates) states = build_states(write_robot(
		START_UP
		"10 10 rclcpp_executor_wait_for_work; 11 10 rclcpp_executor_get_next_ready; 12 10 "
		"rclcpp_executor_execute; "
		"13 10 callback_start callback=9; 14 11 callback_start callback=9; 15 10 rclcpp_executor_execute; "
		"16 10 callback_start callback=8; 17 10 callback_end callback=8; 18 10 callback_end callback=9; "
		"19 11 callback_end callback=9"));
	expect_history(states, "executors/10/status",
	               "10:waiting 11:selecting 12:taking 13:executing 15:taking 16:executing 18:-");
	expect_history(states, "executors/10/callback",
	               "13:/talker timer 5 ms 16:/talker service /home 17:/talker timer 5 ms 18:-");
	expect_history(states, "callbacks/10-0x9/status", "13:timer 19:-");
}

Test(ros2, names_outlast_a_loss)
{
	g_autoptr(TwStates) states =
		build_states(write_robot(START_UP "10 10 callback_start callback=9; 11 20 callback_end callback=9; "
	                                      "12 lost; 13 10 callback_end callback=9; "
	                                      "14 10 callback_start callback=9; 15 10 callback_end callback=9"));
	expect_history(states, "callbacks/10-0x9/status", "10:timer 12:unknown 13:- 14:timer 15:-");
	expect_history(states, "callbacks/10-0x9/name", "10:/talker timer 5 ms");
	expect_history(states, "executors/10/status", "10:executing 12:unknown 13:- 14:executing 15:-");
}

Test(ros2, the_timeline_has_a_row_for_each_callback)
{
	const char *trace =
		write_robot(START_UP "100 10 callback_start callback=9; 400 10 callback_end callback=9; "
	                         "500 20 callback_start callback=9; 900 20 callback_end callback=9");
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = trace, .width = 140, .height = 40 });
	screen_expect(screen, "Timeline: callbacks");
	cr_expect(strstr(screen_line_with(screen, "▓▓▓▓"), "/talker timer 5 ms"), "%s", screen_text(screen));
	cr_expect(strstr(screen_line_with(screen, "/arm/eye /scan"), "████"), "%s", screen_text(screen));
	screen_expect_no(screen, "10-0x9");
}

static const char *write_late_timer(void)
{
	return write_robot(START_UP "100 10 callback_start callback=9; 200 10 callback_end callback=9; "
	                            "300 20 callback_start callback=9; 600 20 callback_end callback=9; "
	                            "900 10 callback_start callback=9; 950 10 callback_end callback=9");
}

Test(ros2, the_slowest_callbacks_have_their_names_and_lead_to_their_executors)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_late_timer(), .width = 140, .height = 40 });
	screen_run(screen, "L<enter>");
	cr_expect(strstr(screen_line_with(screen, " 300 ns  "), "/arm/eye /scan"), "%s", screen_text(screen));
	screen_run(screen, "j<enter>");
	screen_expect(screen, "Timeline: executors · robot executing for 100 ns (/talker timer 5 ms)");
}

Test(ros2, a_state_that_a_loss_hid_is_called_unknown_once)
{
	const char *trace =
		write_robot(START_UP "10 10 callback_start callback=9; 200 lost; 900 20 callback_start callback=9");
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = trace, .width = 140, .height = 40, .go_to = "end" });
	screen_run(screen, "o10<enter>");
	screen_expect(screen, "robot unknown");
	screen_expect_no(screen, "(unknown)");
}

Test(ros2, the_periods_of_a_callback_have_its_name)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_late_timer(), .width = 140, .height = 40 });
	screen_run(screen, ":pair name == \"*callback_start\" ; name == \"*callback_start\" ; tid<enter>");
	cr_expect(strstr(screen_line_with(screen, ">  "), "800 ns  /talker timer 5 ms"), "%s",
	          screen_text(screen));
}
