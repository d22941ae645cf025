/* The states that the user sets, as rows and in what reads them. */
#include <criterion/criterion.h>

#include "tests/screens/screen.h"

static Screen *open_midway(void)
{
	return screen_open((ScreenOptions){ .go_to = "50%", .width = 160, .height = 40 });
}

Test(own_states, a_graph_of_one_follows_it_from_the_very_time_that_it_is_set)
{
	g_autoptr(Screen) screen = open_midway();
	screen_run(screen, ":set-state load 5<enter>:graph state(\"load\")<enter>");
	screen_expect(screen, "state(\"load\") = 5 for");
	screen_run(screen, ":set-state load 9<enter>");
	screen_expect(screen, "state(\"load\") = 9 for");
}

Test(own_states, a_graph_that_reads_one_at_events_is_built_again)
{
	g_autoptr(Screen) screen = open_midway();
	screen_run(screen, ":set-state load 5<enter>:graph state(\"load\") ; sched_switch<enter>");
	screen_run(screen, ":set-state load 9<enter>:goto 75%<enter>");
	screen_text(screen);
	screen_finish_work(screen);
	screen_expect(screen, "sched_switch = 9 for");
}

Test(own_states, a_column_follows_one)
{
	g_autoptr(Screen) screen = open_midway();
	screen_run(screen, ":set-state load 555555<enter>:column state(\"load\")<enter>");
	screen_expect(screen, " 555555 ");
	screen_run(screen, ":set-state load 999999<enter>");
	screen_expect(screen, " 999999 ");
	screen_expect_no(screen, " 555555 ");
}

Test(own_states, each_has_a_row_until_it_is_unset)
{
	g_autoptr(Screen) screen = open_midway();
	screen_run(screen, ":set-state test/phase warm up<enter>:view timeline<enter>g");
	cr_expect(strstr(screen_line_with(screen, ">test/phase"), " warm up █"), "%s", screen_text(screen));
	screen_run(screen, "Mwarm<enter>");
	screen_expect(screen, "Marked test/phase = warm up");
	screen_run(screen, ":offset ust 1ms<enter>P");
	screen_expect(screen, "stays at the top until it is unset");
	screen_run(screen, ":goto 75%<enter>:unset-state test/phase<enter>");
	screen_expect_no(screen, ">test/phase");
}

Test(own_states, the_title_tells_of_those_that_get_no_row)
{
	g_autoptr(Screen) screen = open_midway();
	for (int i = 1; i <= 18; i++) {
		g_autofree char *keys = g_strdup_printf(":set-state lamp%d on<enter>", i);
		screen_run(screen, keys);
		if (i == 16)
			screen_expect_no(screen, "more of your states");
	}
	screen_expect(screen, "(2 more of your states in :view states)");
}
