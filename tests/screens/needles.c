/* Writing that trace. */
#include "tests/screens/needles.h"

#include <criterion/criterion.h>

#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

const char *write_needles(const char *text)
{
	const char *folder = test_folder();
	TestTrace *trace =
		test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = "s32 vtid" });
	test_trace_declare(trace, "hay", "u32 n");
	test_trace_declare(trace, "needle", "u32 n, string text");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (int n = 0; n < NEEDLE_COUNT * NEEDLE_SPACING; n++) {
		const uint64_t time = (uint64_t)n * 1000;
		if (n == NEEDLE_COUNT * NEEDLE_SPACING / 2 + 1) {
			test_stream_end_packet(stream, time - 1);
			test_stream_set_discarded(stream, 5);
		}
		if (n % NEEDLE_SPACING == 0)
			test_stream_event(stream, time, "needle", "context.vtid=7 n=%d text='%s'", n, text);
		else
			test_stream_event(stream, time, "hay", "context.vtid=8 n=%d", n);
	}
	test_trace_finish(trace);
	return folder;
}

int screen_needle_number(Screen *screen)
{
	const TwEvent *event = browser_event(screen_browser(screen));
	cr_assert(event && !tw_event_notice(event), "%s", screen_text(screen));
	return (int)(tw_event_sort_time(event) / 1000);
}
