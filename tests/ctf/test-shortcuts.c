/* The fast ways of listing and dating events give what the general ones do, and allocate by the chunk. */
#include <criterion/criterion.h>
#include <stdatomic.h>

#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

/* A header that is not declared to start on a byte has no short form, so its events go the general way. */
static char *read_with_header_alignment(const char *folder, const TestBits *stream, unsigned alignment)
{
	g_autofree char *metadata = g_strdup_printf(
		"typealias integer { size = 8; } := u8; trace { major = 1; minor = 8; byte_order = %s; };"
		"stream { event.header := struct { integer { size = 8; align = 1; } id;"
		" integer { size = 8; align = 1; } timestamp; } align(%u); };"
		"event { name = fixed; id = 0; fields := struct { u8 a[3]; }; };"
		"event { name = text; id = 1; fields := struct { u8 a; string b; string c; }; };"
		"event { name = list; id = 2; fields := struct { u8 n; integer { size = 16; } items[n]; u8 z; }; };"
		"event { name = padded; id = 3; fields := struct { string a; integer { size = 8; align = 32; } b; }; "
		"};"
		"event { name = long_list; id = 4; fields := struct { integer { size = 16; } n; u8 items[n]; }; };"
		"event { name = empty; id = 5; };",
		stream->order == TEST_BIG_ENDIAN ? "be" : "le", alignment);
	test_write_raw_trace(folder, metadata, stream);
	return test_read_all(folder);
}

Test(shortcuts, list_any_bytes_as_the_general_way_does)
{
	const char *folder = test_folder();
	size_t notices = 0;
	size_t lines = 0;
	for (uint32_t seed = 0; seed < 200; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(TestBits) stream = test_bits_new(seed % 2 ? TEST_BIG_ENDIAN : TEST_LITTLE_ENDIAN);
		test_bits_put(stream, 5, 8);
		test_bits_put(stream, 1, 8);
		for (int left = g_rand_int_range(random, 1, 300); left > 0; left--)
			test_bits_put(
				stream, g_rand_boolean(random) ? 0 : (uint64_t)g_rand_int_range(random, 1, 4 + (int)seed % 4),
				8);
		g_autofree char *fast = read_with_header_alignment(folder, stream, 8);
		g_autofree char *general = read_with_header_alignment(folder, stream, 1);
		cr_assert_str_eq(fast, general, "seed %u gives\n%s\nnot\n%s", seed, fast, general);
		notices += test_count_lines(fast, "!");
		lines += test_count_lines(fast, "");
	}
	cr_expect_gt(notices, 50);
	cr_expect_gt(lines, 1000);
}

static void expect_exact_times(uint64_t frequency, uint64_t step)
{
	enum {
		EVENTS = 500,
		OFFSET_CYCLES = 5
	};
	g_autofree char *metadata = g_strdup_printf(
		"trace { major = 1; minor = 8; byte_order = le; };"
		"clock { name = c; freq = %" G_GUINT64_FORMAT "; offset_s = -7; offset = %d; };"
		"stream { event.header := struct { integer { size = 64; map = clock.c.value; } timestamp; }; };"
		"event { name = e; };",
		frequency, OFFSET_CYCLES);
	g_autoptr(TestBits) stream = test_bits_new(TEST_LITTLE_ENDIAN);
	for (uint64_t n = 1; n <= EVENTS; n++)
		test_bits_put(stream, n * step, 64);
	const char *folder = test_folder();
	test_write_raw_trace(folder, metadata, stream);

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	for (uint64_t n = 1; n <= EVENTS; n++) {
		TwTime time = 0;
		uint64_t cycles = 0;
		cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
		cr_assert(tw_event_time(tw_cursor_event(cursor), &time) &&
		          tw_event_cycles(tw_cursor_event(cursor), &cycles));
		const TwTime exact = (TwTime)((unsigned __int128)(n * step + OFFSET_CYCLES) * TW_SECOND / frequency);
		cr_assert(cycles == n * step && time == exact - 7 * TW_SECOND, "event %d is misdated", (int)n);
	}
}

Test(shortcuts, date_events_exactly_at_any_frequency)
{
	expect_exact_times(32768, 7);
	expect_exact_times(168000000, 12345);
	expect_exact_times(3000000007, 1);
	/* Either side of what 64 bits can scale. */
	expect_exact_times(3000000007, 36000001);
	expect_exact_times(3000000007, 38000001);
}

#if defined(__has_feature)
#define HAS_SANITIZED_MALLOC (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HAS_SANITIZED_MALLOC 1
#else
#define HAS_SANITIZED_MALLOC 0
#endif

static atomic_size_t allocations;

#if defined(__GLIBC__) && !HAS_SANITIZED_MALLOC
#define COUNTS_ALLOCATIONS true
/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's own names, for programs that replace its allocator. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);
/* NOLINTEND(bugprone-reserved-identifier) */

void *malloc(size_t size)
{
	allocations++;
	return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
	allocations++;
	return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
	allocations++;
	return __libc_realloc(ptr, size);
}
#else
#define COUNTS_ALLOCATIONS false
#endif

Test(shortcuts, allocate_for_chunks_and_not_for_events, .disabled = !COUNTS_ALLOCATIONS)
{
	enum {
		EVENTS = 50000
	};
	const char *folder = test_folder();
	test_ticks_write(folder, &(TestTraceOptions){ .packet_size = (size_t)128 * 1024 }, EVENTS);
	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	const size_t before = allocations;
	size_t events = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		events++;
	const size_t made = allocations - before;
	cr_expect_eq(events, EVENTS);
	cr_expect(made > 0 && made < EVENTS / 500, "%zu allocations", made);
}
