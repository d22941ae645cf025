/* The user-space shapes: a web shop as lttng-ust records it, in one trace (ust) or on many hosts (many). */
#include "tests/bench/shape.h"
#include "tests/support/files.h"
#include "tests/support/lttng.h"

#define CLOCK_OFFSET INT64_C(1772373600000000000)
#define BOOT_NS UINT64_C(127000000000)

enum {
	PAGE_BYTES = 4096,
	PROCNAME_SIZE = 17,
	FIRST_TID = 1000,
	MEAN_GAP_NS = 4000,
	LONGEST_SEQUENCE = 12,
	LONGEST_BODY = 48,
};

typedef enum {
	REQUEST_BEGIN,
	QUERY,
	LOG,
	REPLY,
	REQUEST_END,
	STARTED, /* The rare one: each trace has it once. */
} EventId;

static const struct {
	const char *name;
	const char *fields;
} event_types[] = {
	[REQUEST_BEGIN] = { "shop:request_begin", "u64 id, string method, string path" },
	[QUERY] = { "shop:query", "string sql, u32 rows[], double cost" },
	[LOG] = { "shop:log", "string message, s32 line" },
	[REPLY] = { "shop:reply", "string type, u8 body[], u16 status" },
	[REQUEST_END] = { "shop:request_end", "u64 id, u32 bytes" },
	[STARTED] = { "shop:started", "string version" },
};

typedef struct {
	unsigned traces;
	unsigned cpus;
	size_t packet_size;
} Layout;

/* A CPU serves one request at a time. */
typedef struct {
	TestStream *stream;
	uint64_t now;
	uint64_t request;
	uint32_t tid;
	EventId next;
} Cpu;

typedef struct {
	const ShapeRequest *request;
	const Layout *layout;
	TestBits *body;
	ShapeSummary summary;
} Shop;

static unsigned below(Shop *shop, unsigned limit)
{
	return g_rand_int(shop->request->random) % limit;
}

static void put_one_of(Shop *shop, const char *const *strings)
{
	test_bits_put_string(shop->body, strings[below(shop, g_strv_length((char **)strings))]);
}

static void put_sequence(Shop *shop, unsigned longest, unsigned width)
{
	const unsigned length = below(shop, longest + 1);
	const unsigned first = below(shop, 100000);
	test_bits_put(shop->body, length, 32);
	for (unsigned i = 0; i < length; i++)
		test_bits_put(shop->body, first + 7 * i, width);
}

static void put_payload(Shop *shop, const Cpu *cpu)
{
	static const char *const methods[] = { "GET", "GET", "POST", "DELETE", NULL };
	static const char *const paths[] = { "/", "/cart", "/api/v2/orders/recent", "/search?q=caf\303\251",
		                                 NULL };
	static const char *const queries[] = {
		"SELECT id, price FROM items WHERE category = $1 ORDER BY price LIMIT 20",
		"UPDATE carts SET touched = now() WHERE id = $1",
		"COMMIT",
		NULL,
	};
	static const char *const messages[] = { "cache miss", "session \"guest\" renewed", "ok", NULL };
	static const char *const types[] = { "text/html", "application/json", NULL };
	switch (cpu->next) {
	case REQUEST_BEGIN:
		test_bits_put(shop->body, cpu->request, 64);
		put_one_of(shop, methods);
		put_one_of(shop, paths);
		break;
	case QUERY:
		put_one_of(shop, queries);
		put_sequence(shop, LONGEST_SEQUENCE, 32);
		test_bits_put_double(shop->body, below(shop, 10000) / 8.0);
		break;
	case LOG:
		put_one_of(shop, messages);
		test_bits_put(shop->body, below(shop, 900), 32);
		break;
	case REPLY:
		put_one_of(shop, types);
		put_sequence(shop, LONGEST_BODY, 8);
		test_bits_put(shop->body, below(shop, 50) ? 200 : 500, 16);
		break;
	case REQUEST_END:
		test_bits_put(shop->body, cpu->request, 64);
		test_bits_put(shop->body, below(shop, 1 << 16), 32);
		break;
	case STARTED:
		test_bits_put_string(shop->body, "2.4.1");
		break;
	}
}

static void record_next(Shop *shop, Cpu *cpu)
{
	if (cpu->next == REQUEST_BEGIN) {
		cpu->request = shop->summary.events;
		cpu->tid = FIRST_TID + below(shop, shop->request->threads);
	}
	test_bits_clear(shop->body);
	test_bits_put(shop->body, FIRST_TID, 32);
	test_bits_put(shop->body, cpu->tid, 32);
	test_bits_put_text(shop->body, "shop", PROCNAME_SIZE);
	put_payload(shop, cpu);
	/* Streams are as sparse as they are many, so that few events share a time. */
	cpu->now += 1 + below(shop, 2 * MEAN_GAP_NS * shop->layout->traces);
	test_stream_raw_event(cpu->stream, cpu->now, cpu->next, shop->body);
	shape_summary_add(&shop->summary, CLOCK_OFFSET + (int64_t)cpu->now);

	if (cpu->next != QUERY || below(shop, 2))
		cpu->next = cpu->next >= REQUEST_END ? REQUEST_BEGIN : cpu->next + 1;
}

static void write_trace(Shop *shop, const char *folder, const char *hostname)
{
	const Layout *layout = shop->layout;
	g_autofree char *uuid =
		g_strdup_printf("%08x-51c3-4e0a-8b77-0d9a64f2c3e5", g_rand_int(shop->request->random));
	const TestTraceOptions options = {
		.uuid = uuid,
		.hostname = hostname,
		.user_space = true,
		.clock_offset = CLOCK_OFFSET,
		.context = "s32 vpid, s32 vtid, text17 procname",
		.packet_size = layout->packet_size,
		.padding = PAGE_BYTES,
		.index = shop->request->index,
		.packetized_metadata = true,
	};
	TestTrace *trace = test_trace_new(folder, &options);
	for (size_t i = 0; i < G_N_ELEMENTS(event_types); i++)
		test_trace_declare(trace, event_types[i].name, event_types[i].fields);
	for (unsigned number = 0; number < layout->cpus; number++) {
		Cpu cpu = {
			.stream = test_trace_add_stream(trace, number),
			.now = BOOT_NS,
			.tid = FIRST_TID,
			.next = number == 0 ? STARTED : REQUEST_BEGIN,
		};
		do
			record_next(shop, &cpu);
		while (test_stream_size(cpu.stream) * layout->cpus * layout->traces < shop->request->size);
	}
	test_trace_finish(trace);
}

static ShapeSummary write_traces(const ShapeRequest *request, const Layout *layout)
{
	g_autoptr(TestBits) body = test_bits_new(TEST_LITTLE_ENDIAN);
	Shop shop = { .request = request, .layout = layout, .body = body };
	for (unsigned i = 0; i < layout->traces; i++) {
		g_autofree char *host = g_strdup_printf("host%03u", i);
		write_trace(&shop, layout->traces > 1 ? test_path(request->folder, host) : request->folder, host);
	}
	return shop.summary;
}

static ShapeSummary write_one(const ShapeRequest *request)
{
	return write_traces(request,
	                    &(Layout){ .traces = 1, .cpus = 8, .packet_size = 128 * (size_t)PAGE_BYTES });
}

static ShapeSummary write_many(const ShapeRequest *request)
{
	return write_traces(request, &(Layout){ .traces = 200, .cpus = 10, .packet_size = PAGE_BYTES });
}

const Shape ust_shape = { .name = "ust", .write = write_one };
const Shape many_shape = { .name = "many", .write = write_many };
