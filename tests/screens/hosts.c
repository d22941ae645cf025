#include "tests/screens/hosts.h"

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

void describe_clock(const char *folder, const char *attributes)
{
	const char *path = test_path(folder, "metadata");
	g_autofree char *plain = test_read_file(path);
	g_autofree char *start = g_strconcat("\nclock { ", attributes, NULL);
	g_autoptr(GString) metadata = g_string_new(plain);
	g_string_replace(metadata, "\nclock {", start, 1);
	test_write_text(path, metadata->str);
}

static void write_host(const char *folder, const char *host, const char *comm, uint64_t start)
{
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .hostname = host });
	test_trace_declare_kernel(trace);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	for (uint64_t time = start; time < start + 10 * MILLISECOND; time += MILLISECOND) {
		test_stream_event(cpu, time, "sched_switch", "prev_tid=0 next_tid=7 next_comm=%s", comm);
		test_stream_event(cpu, time + MILLISECOND / 2, "sched_switch",
		                  "prev_tid=7 prev_comm=%s prev_state=1 next_tid=0", comm);
	}
	test_trace_finish(trace);
	describe_clock(folder, "precision = 1000;");
}

const char *write_two_hosts(void)
{
	const char *folder = test_path(test_folder(), "both");
	write_host(test_path(folder, "a"), "web", "nginx", TW_SECOND);
	write_host(test_path(folder, "b"), "db", "postgres", TW_SECOND + 200 * MICROSECOND);
	return folder;
}

TwDuration screen_offset(Screen *screen, size_t index)
{
	const TwTraceset *traceset = browser_traceset(screen_browser(screen));
	return tw_traceset_offset(traceset, tw_traceset_trace(traceset, index));
}
