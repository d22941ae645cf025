/* The monkey on every kind of trace. */
#include <criterion/criterion.h>
#include <stdio.h>

#include "tests/monkey/cage.h"
#include "tests/monkey/journal.h"
#include "tests/monkey/monkey.h"
#include "tests/monkey/phrases.h"
#include "tests/screens/hosts.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

static void play(const char *name, const char *path)
{
	cage_enter();
	cage_show(path);
	monkey_play(&(Scene){ .name = name, .path = path });
}

Test(scenes, demo)
{
	play("demo", test_demo());
}

Test(scenes, zephyr)
{
	play("zephyr", test_shared("traces/public/zephyr-zephelin-instr"));
}

Test(scenes, ros2)
{
	play("ros2", test_shared("traces/public/ros2-caret-talker"));
}

Test(scenes, call_stacks)
{
	play("call_stacks", test_recorded("callstack"));
}

Test(scenes, trace_dat, .disabled = !TW_HAVE_LIBTRACECMD)
{
	play("trace_dat", test_path(test_recorded("ftrace"), "trace.dat"));
}

Test(scenes, lossy)
{
	play("lossy", test_recorded("lossy"));
}

Test(scenes, two_hosts)
{
	play("two_hosts", write_two_hosts());
}

Test(scenes, hostile_log)
{
	const char *path = test_path(test_folder(), "odd \033[1m 名.log");
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GString) log = g_string_new(NULL);
	for (int i = 0; i < 300; i++) {
		g_autofree char *text = i < 20 ? g_strdup("plain") : phrase_hostile(random);
		g_string_append_printf(log, "2026-03-01T14:%02d:%02d.000Z %s %s%s\n", i / 60, i % 60 - (i % 7 == 6),
		                       i % 10 ? "INFO" : "ERROR", text, i % 50 == 49 ? "\xff\xc3" : "");
	}
	test_write_text(path, log->str);
	play("hostile_log", path);
}

Test(scenes, damaged)
{
	static const uint8_t garbage[64] = { 0xde, 0xad, 0xbe, 0xef };
	const char *path = test_path(test_folder(), "demo");
	test_copy(test_demo(), path);
	test_truncate(test_path(path, "kernel/kchan_3"), 70000);
	test_patch(test_path(path, "kernel/kchan_0"), 0, garbage, sizeof garbage);
	test_patch(test_path(path, "kernel/kchan_1"), 80000, garbage, sizeof garbage);
	test_patch(test_path(path, "ust/uid/0/64-bit/uchan_1"), 3000, garbage, sizeof garbage);
	play("damaged", path);
}

Test(scenes, clockless)
{
	const char *path = test_folder();
	test_write_text(test_path(path, "metadata"),
	                "/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };\n"
	                "event { name = byte; fields := struct { integer { size = 8; } id; }; };\n");
	test_write_text(test_path(path, "stream"), "Each of these bytes is an event, and none has a time.");
	play("clockless", path);
}

Test(scenes, empty)
{
	const char *path = test_folder();
	TestTrace *trace = test_trace_new(path, NULL);
	test_trace_declare_kernel(trace);
	test_trace_finish(trace);
	play("empty", path);
}

/* The files of the demo, in the order in which they appear. Each that comes late needs a renewal. */
static const char *const recorded_files[] = {
	"kernel/metadata",          "kernel/kchan_0",           "kernel/kchan_1",
	"kernel/kchan_2",           "kernel/kchan_3",           "ust/uid/0/64-bit/metadata",
	"ust/uid/0/64-bit/uchan_0", "ust/uid/0/64-bit/uchan_1",
};

static void append_bytes(const char *path, const char *bytes, size_t size)
{
	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		test_write_text(path, "");
	FILE *file = fopen(path, "ab");
	cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

/* Copies the demo a little at a time, and then starts again, as a session that is made anew would. */
static void record_more(Scene *scene, GRand *random)
{
	static size_t percent;
	percent += 1 + roll(random, 2);
	journal_note("record %zu%%", percent);
	if (percent > 120) {
		test_remove(test_path(scene->path, "kernel"));
		test_remove(test_path(scene->path, "ust"));
		percent = 0;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(recorded_files) && i * 4 <= percent + 12; i++) {
		const char *source = test_path(test_demo(), recorded_files[i]);
		const char *copy = test_path(scene->path, recorded_files[i]);
		const size_t had = g_file_test(copy, G_FILE_TEST_EXISTS) ? test_file_size(copy) : 0;
		const size_t share = g_str_has_suffix(source, "metadata") ? 100 : MIN(percent, 100);
		g_autofree char *bytes = test_read_file(source);
		append_bytes(copy, bytes + had, test_file_size(source) * share / 100 - had);
	}
}

Test(scenes, growing_trace)
{
	Scene scene = { "growing_trace", test_path(cage_enter(), "session"), record_more };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	record_more(&scene, random);
	monkey_play(&scene);
}

static void log_more(Scene *scene, GRand *random)
{
	static int line;
	g_autoptr(GString) text = g_string_new(NULL);
	for (int count = 1 + roll(random, 30); count > 0; count--, line++)
		g_string_append_printf(text, "2026-03-01T14:%02d:%02d.%02d0Z %s line %d\n", line / 6000 % 60,
		                       line / 100 % 60, line % 100, line % 10 ? "INFO" : "ERROR", line);
	const bool is_replaced = roll(random, 20) == 0;
	journal_note("%s the log", is_replaced ? "replace" : "add to");
	if (is_replaced)
		test_remove(scene->path);
	append_bytes(scene->path, text->str, text->len);
}

Test(scenes, growing_log)
{
	Scene scene = { "growing_log", test_path(cage_enter(), "live.log"), log_more };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	log_more(&scene, random);
	monkey_play(&scene);
}
