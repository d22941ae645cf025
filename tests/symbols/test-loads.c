#include <criterion/criterion.h>
#include <dlfcn.h>
#include <inttypes.h>

#include "base/file.h"
#include "symbols/symbols.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "trace/accessor.h"
#include "tracewalk/cursor.h"

#define SAMPLE TEST_BUILD_ROOT "/tests/symbols/libsample.so"
#define SECOND UINT64_C(1000000000)

typedef struct {
	const char *session;
	TestTrace *trace;
	TestStream *loads;
	TestStream *calls;
	TwTraceset *traceset;
} Recording;

static Recording start(void)
{
	Recording recording = { .session = test_folder() };
	TestTrace *trace = test_trace_new(test_path(recording.session, "ust/uid/0/64-bit"),
	                                  &(TestTraceOptions){ .user_space = true, .context = "s32 vpid" });
	test_trace_declare(trace, "lttng_ust_statedump:start", "");
	test_trace_declare(trace, "lttng_ust_statedump:bin_info", "x64 baddr, u64 memsz, string path, u8 is_pic");
	test_trace_declare(trace, "lttng_ust_statedump:build_id", "x64 baddr, x8 build_id[]");
	test_trace_declare(trace, "lttng_ust_lib:load", "x64 baddr, u64 memsz, string path");
	test_trace_declare(trace, "lttng_ust_lib:unload", "x64 baddr");
	test_trace_declare(trace, "call", "x64 addr");
	test_trace_declare(trace, "filler", "text4000 text");
	recording.trace = trace;
	recording.calls = test_trace_add_stream(trace, 0);
	recording.loads = test_trace_add_stream(trace, 1);
	return recording;
}

static void dump(const Recording *recording, uint64_t time, int pid, uint64_t base, const char *path)
{
	test_stream_event(recording->loads, time, "lttng_ust_statedump:bin_info",
	                  "context.vpid=%d baddr=%" PRIu64 " memsz=65536 path=%s is_pic=1", pid, base, path);
}

static void call(const Recording *recording, uint64_t time, int pid, uint64_t address)
{
	test_stream_event(recording->calls, time, "call", "context.vpid=%d addr=%" PRIu64, pid, address);
}

static void reopen(Recording *recording)
{
	g_clear_pointer(&recording->trace, test_trace_finish);
	tw_traceset_free(recording->traceset);
	recording->traceset = tw_traceset_open((const char *const[]){ recording->session, NULL }, NULL);
	cr_assert(recording->traceset);
}

static void give(const Recording *recording, const char *name, const char *listing)
{
	const char *path = test_path(test_folder(), name);
	test_write_text(path, listing);
	cr_assert(tw_traceset_add_symbols(recording->traceset, path, NULL));
}

static void expect_calls(const Recording *recording, const char *expected)
{
	g_autoptr(TwSymbolReader) reader = tw_symbol_reader_new(recording->traceset, TW_SYMBOLS_EXACT);
	g_autoptr(TwCursor) cursor = tw_cursor_new(recording->traceset);
	g_autoptr(GString) names = g_string_new(NULL);
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		g_autoptr(TwAccessor) address = tw_accessor_new(tw_event_type(event), TW_SCOPE_PAYLOAD, "addr");
		if (!address)
			continue;
		const uint64_t number = tw_accessor_read(address, event).unsigned_int;
		TwSymbol symbol;
		g_string_append(names, names->len ? " " : "");
		if (tw_symbol_reader_find(reader, event, number, &symbol))
			g_string_append(names, symbol.name);
		else
			g_string_append_printf(names, "0x%" PRIX64, number);
	}
	cr_expect_str_eq(names->str, expected, "got %s", names->str);
}

Test(loads, each_process_has_its_own_addresses)
{
	Recording recording = start();
	dump(&recording, 10, 1, 0x500000, "/none/shop");
	dump(&recording, 11, 2, 0x700000, "/none/shop");
	dump(&recording, 12, 3, 0x500000, "/none/other");
	call(&recording, 5, 1, 0x501100); /* It ran before it was dumped. */
	call(&recording, 20, 2, 0x701100);
	call(&recording, 21, 2, 0x501100);
	call(&recording, 22, 3, 0x501100);
	reopen(&recording);
	give(&recording, "shop.txt", "1100 T serve\n20000 B _end\n");
	expect_calls(&recording, "serve serve 0x501100 0x501100");
	tw_traceset_free(recording.traceset);
}

Test(loads, a_listing_of_any_name_is_for_the_program_that_it_fits)
{
	Recording recording = start();
	dump(&recording, 10, 1, 0x500000, "/none/shop");
	dump(&recording, 11, 1, 0x700000, "/none/libc.so.6");
	call(&recording, 20, 1, 0x501100);
	call(&recording, 21, 1, 0x701100);
	reopen(&recording);
	give(&recording, "a.txt", "1100 T wrong\n8000 B _end\n");
	give(&recording, "b.txt", "1100 T serve\n10000 B _end\n");
	expect_calls(&recording, "serve 0x701100");
	tw_traceset_free(recording.traceset);
}

Test(loads, unloading_and_exec_end_a_mapping)
{
	Recording recording = start();
	const char *load = "lttng_ust_lib:load";
	test_stream_event(recording.loads, 10, load,
	                  "context.vpid=1 baddr=0x500000 memsz=65536 path=/none/liba.so");
	test_stream_event(recording.loads, 20, "lttng_ust_lib:unload", "context.vpid=1 baddr=0x500000");
	test_stream_event(recording.loads, 30, load,
	                  "context.vpid=1 baddr=0x500000 memsz=65536 path=/none/libb.so.2");
	test_stream_event(recording.loads, 40, "lttng_ust_statedump:start", "context.vpid=1");
	for (uint64_t time = 5; time < 50; time += 10)
		call(&recording, time, 1, 0x501100);
	reopen(&recording);
	give(&recording, "liba.nm", "1100 T first\n");
	give(&recording, "libb.so.nm", "1100 T second\n");
	expect_calls(&recording, "0x501100 first 0x501100 second 0x501100");
	tw_traceset_free(recording.traceset);
}

Test(loads, a_listing_beside_the_trace_is_found_checked_and_noticed)
{
	Recording recording = start();
	dump(&recording, 10, 1, 0x500000, "/none/shop");
	call(&recording, 20, 1, 0x501100);
	test_write_text(test_path(recording.session, "shop.nm"), "1100 T stale\n8000 B _end\n");
	reopen(&recording);
	expect_calls(&recording, "0x501100");
	g_autofree char *stale = tw_symbols_fingerprint(recording.traceset);
	test_write_text(test_path(recording.session, "shop.nm"), "1100 T serve\n10000 B _end\n");
	reopen(&recording);
	g_autofree char *before = tw_symbols_fingerprint(recording.traceset);
	expect_calls(&recording, "serve");
	g_autofree char *after = tw_symbols_fingerprint(recording.traceset);
	give(&recording, "more", "1100 T other\n");
	g_autofree char *given = tw_symbols_fingerprint(recording.traceset);
	cr_expect_str_neq(stale, before);
	cr_expect_str_eq(before, after);
	cr_expect_str_neq(after, given);
	tw_traceset_free(recording.traceset);
}

Test(loads, only_an_exact_reader_reads_past_the_start)
{
	Recording recording = start();
	for (uint64_t i = 0; i < 3000; i++)
		test_stream_event(recording.loads, i * SECOND / 100, "filler", "");
	dump(&recording, 40 * SECOND, 1, 0x500000, "/none/shop");
	call(&recording, 41 * SECOND, 1, 0x501100);
	reopen(&recording);
	const uint64_t before = tw_file_bytes_read();
	give(&recording, "shop.nm", "1100 T serve\n");
	cr_expect_eq(tw_file_bytes_read(), before);
	g_free(tw_symbols_fingerprint(recording.traceset));
	cr_expect_lt(tw_file_bytes_read() - before, 9 << 20);
	expect_calls(&recording, "serve");
	tw_traceset_free(recording.traceset);
}

#if TW_HAVE_LIBDW
/* The dynamic linker says where the sample's static function is. */
static uint64_t hidden_offset(void)
{
	typedef const void *Exported(void);
	void *library = dlopen(SAMPLE, RTLD_NOW);
	cr_assert(library, "%s", dlerror());
	const void *hidden = ((Exported *)dlsym(library, "sample_exported"))();
	Dl_info about;
	cr_assert(dladdr(hidden, &about));
	dlclose(library);
	return (uintptr_t)hidden - (uintptr_t)about.dli_fbase;
}

static Recording record_sample(const char *path, const char *build_id)
{
	Recording recording = start();
	dump(&recording, 10, 1, 0x500000, path);
	test_stream_event(recording.loads, 11, "lttng_ust_statedump:build_id",
	                  "context.vpid=1 baddr=0x500000 build_id=%s", build_id);
	call(&recording, 20, 1, 0x500000 + hidden_offset());
	reopen(&recording);
	return recording;
}

Test(loads, a_binary_is_found_at_its_path_or_beside_the_trace_or_given)
{
	Recording there = record_sample(SAMPLE, "0x01,0x23,0xab,0xcd");
	expect_calls(&there, "sample_hidden");
	tw_traceset_free(there.traceset);

	Recording beside = record_sample("/none/libmoved.so", "0x01,0x23,0xab,0xcd");
	test_copy(SAMPLE, test_path(beside.session, "libmoved.so"));
	expect_calls(&beside, "sample_hidden");
	tw_traceset_free(beside.traceset);

	Recording given = record_sample("/none/libmoved.so", "0x01,0x23,0xab,0xcd");
	cr_assert(tw_traceset_add_symbols(given.traceset, SAMPLE, NULL));
	expect_calls(&given, "sample_hidden");
	cr_expect_eq(tw_traceset_notice_count(given.traceset), 0);
	tw_traceset_free(given.traceset);
}

Test(loads, another_build_names_nothing)
{
	Recording recording = record_sample(SAMPLE, "0x01,0x23,0xab,0xce");
	cr_assert(tw_traceset_add_symbols(recording.traceset, SAMPLE, NULL));
	g_autofree char *address = g_strdup_printf("0x%" PRIX64, 0x500000 + hidden_offset());
	expect_calls(&recording, address);
	cr_assert_eq(tw_traceset_notice_count(recording.traceset), 1);
	cr_expect(strstr(tw_notice_cause(tw_traceset_notice(recording.traceset, 0)), "0123abce, not 0123abcd"));
	tw_traceset_free(recording.traceset);
}
#endif

Test(loads, function_spans_are_named)
{
	const char *folder = test_recorded("callstack-pie");
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("slowest", folder, "--spans", "function", "--format", "json", "--limit", "40");
	cr_expect(strstr(run->out, "\"rotate_audit\"") && !strstr(run->out, "\"0x"), "%s", run->out);
}
