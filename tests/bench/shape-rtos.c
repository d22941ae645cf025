/*
 * The RTOS shape: what Zephyr sends down a wire. There is no packet header or context, so the file is one
 * packet, and its 32-bit clock of nanoseconds wraps every 4.3 s.
 */
#include "tests/bench/shape.h"
#include "tests/support/files.h"

enum {
	NAME_SIZE = 20,
	FIRST_THREAD = 0x20000400,
	THREAD_BYTES = 0x100,
	MOST_THREADS = 32,
	FIRST_SEMAPHORE = 0x20008000,
	SEMAPHORES = 16,
	MEAN_GAP_NS = 20000,
	FLUSH_BYTES = 1 << 20,
};

typedef enum {
	SWITCHED_OUT = 0x10,
	SWITCHED_IN = 0x11,
	THREAD_CREATE = 0x13, /* The rare one: only at boot. */
	ISR_ENTER = 0x1B,
	ISR_EXIT = 0x1C,
	GIVE_ENTER = 0x22,
	GIVE_EXIT = 0x23,
	TAKE_ENTER = 0x24,
	TAKE_EXIT = 0x26,
} EventId;

static const char metadata[] =
	"/* CTF 1.8 */\n"
	"typealias integer { size = 8; align = 8; signed = false; } := uint8_t;\n"
	"typealias integer { size = 32; align = 8; signed = false; } := uint32_t;\n"
	"typealias integer { size = 32; align = 8; signed = true; } := int32_t;\n"
	"typealias integer { size = 8; align = 8; signed = false; encoding = ASCII; } := char_t;\n"
	"trace { major = 1; minor = 8; byte_order = le; };\n"
	"stream { event.header := struct { uint32_t timestamp; uint8_t id; }; };\n"
	"struct thread { uint32_t thread_id; char_t name[20]; };\n"
	"event { name = thread_switched_out; id = 0x10; fields := struct thread; };\n"
	"event { name = thread_switched_in; id = 0x11; fields := struct thread; };\n"
	"event { name = thread_create; id = 0x13; fields := struct thread; };\n"
	"event { name = isr_enter; id = 0x1B; };\n"
	"event { name = isr_exit; id = 0x1C; };\n"
	"event { name = semaphore_give_enter; id = 0x22; fields := struct { uint32_t id; }; };\n"
	"event { name = semaphore_give_exit; id = 0x23; fields := struct { uint32_t id; }; };\n"
	"event { name = semaphore_take_enter; id = 0x24; fields := struct { uint32_t id; uint32_t timeout; }; "
	"};\n"
	"event {\n"
	"\tname = semaphore_take_exit; id = 0x26;\n"
	"\tfields := struct { uint32_t id; uint32_t timeout; int32_t ret; };\n"
	"};\n";

typedef struct {
	GRand *random;
	TestBits *unsent;
	int64_t now;
	unsigned threads;
	unsigned current;
	char names[MOST_THREADS][NAME_SIZE];
	ShapeSummary summary;
} Board;

static unsigned below(Board *board, unsigned limit)
{
	return g_rand_int(board->random) % limit;
}

static void put32(Board *board, uint64_t value)
{
	test_bits_put(board->unsent, value, 32);
}

static void begin_event(Board *board, EventId id)
{
	board->now += 1 + below(board, 2 * MEAN_GAP_NS);
	put32(board, (uint32_t)board->now);
	test_bits_put(board->unsent, id, 8);
	shape_summary_add(&board->summary, board->now);
}

static void record_thread(Board *board, EventId id, unsigned thread)
{
	begin_event(board, id);
	put32(board, FIRST_THREAD + THREAD_BYTES * thread);
	test_bits_put_text(board->unsent, board->names[thread], NAME_SIZE);
}

static void record_semaphore(Board *board, EventId id, unsigned semaphore)
{
	begin_event(board, id);
	put32(board, FIRST_SEMAPHORE + 16 * semaphore);
	if (id == TAKE_ENTER || id == TAKE_EXIT)
		put32(board, 100); /* timeout */
	if (id == TAKE_EXIT)
		put32(board, below(board, 50) ? 0 : (uint32_t)-11); /* EAGAIN */
}

static void step(Board *board)
{
	const unsigned semaphore = below(board, SEMAPHORES);
	if (below(board, 2)) {
		begin_event(board, ISR_ENTER);
		record_semaphore(board, GIVE_ENTER, semaphore);
		record_semaphore(board, GIVE_EXIT, semaphore);
		begin_event(board, ISR_EXIT);
	} else {
		record_semaphore(board, TAKE_ENTER, semaphore);
		record_semaphore(board, TAKE_EXIT, semaphore);
	}
	record_thread(board, SWITCHED_OUT, board->current);
	board->current = below(board, board->threads);
	record_thread(board, SWITCHED_IN, board->current);
}

static ShapeSummary write_capture(const ShapeRequest *request)
{
	g_autoptr(TestBits) unsent = test_bits_new(TEST_LITTLE_ENDIAN);
	Board board = { .random = request->random,
		            .unsent = unsent,
		            .threads = MIN(request->threads, MOST_THREADS) };
	test_write_text(test_path(request->folder, "metadata"), metadata);
	const char *path = test_path(request->folder, "channel0_0");
	test_write_bits(path, unsent);

	for (unsigned thread = 0; thread < board.threads; thread++) {
		g_snprintf(board.names[thread], NAME_SIZE, "task_%u", thread);
		record_thread(&board, THREAD_CREATE, thread);
	}
	record_thread(&board, SWITCHED_IN, board.current);
	for (uint64_t sent = 0; sent < request->size;) {
		while (test_bits_size(unsent) < MIN(FLUSH_BYTES, request->size - sent))
			step(&board);
		test_patch(path, sent, unsent->data, test_bits_size(unsent));
		sent += test_bits_size(unsent);
		test_bits_clear(unsent);
	}
	return board.summary;
}

const Shape rtos_shape = { .name = "rtos", .write = write_capture };
