#include "tests/sync/world.h"

#include <string.h>

#define U(bits) "integer { size = " #bits "; align = 8; signed = 0; }"

static const char lttng_fields[] = "string _name; enum : " U(
	8) " { _unknown = 0, _ipv4 = 1 } _network_header_type;"
	   "variant <_network_header_type> { struct { } _unknown; struct {"
	   "enum : " U(
		   8) " { _unknown = 0, _tcp = 1 } _transport_header_type;"
			  "variant <_transport_header_type> { struct { } _unknown; struct {" U(16) " _source_port;" U(
				  16) " _dest_port;" U(32) " _seq;" U(32) " _ack_seq;" U(16) " _flags;"
																			 "} _tcp; } _transport_header; } "
																			 "_ipv4; } _network_header;";

static uint64_t cycles_at(const Host *host, TwTime time)
{
	return (uint64_t)(100 * TW_SECOND + time + time * host->ppm / 1000000 + host->jump);
}

TwTime host_time(const Host *host, TwTime time)
{
	return BOOT + host->offset + (TwTime)cycles_at(host, time);
}

World world_new(Host *hosts, size_t count, guint32 seed)
{
	World world = {
		.folder = test_folder(), .random = g_rand_new_with_seed(seed), .hosts = hosts, .count = count
	};
	for (size_t i = 0; i < count; i++) {
		Host *host = &hosts[i];
		g_snprintf(host->boot_id, sizeof host->boot_id, "00000000-0000-4000-8000-%012zx", i);
		host->trace = test_trace_new(test_path(test_path(world.folder, host->folder), "kernel"),
		                             &(TestTraceOptions){ .hostname = host->name ? host->name : host->folder,
		                                                  .boot_id = host->boot_id,
		                                                  .packet_size = 32768,
		                                                  .clock_offset = BOOT + host->offset });
		if (host->has_add_on) {
			test_trace_declare(host->trace, "inet_sock_local_in", "x32 seq, x32 ack_seq, x16 flags");
			test_trace_declare(host->trace, "inet_sock_local_out", "x32 seq, x32 ack_seq, x16 flags");
		} else {
			test_trace_declare_tsdl(host->trace, "net_if_receive_skb", lttng_fields);
			test_trace_declare_tsdl(host->trace, "net_dev_queue", lttng_fields);
		}
		test_trace_declare(host->trace, "tick", "u8 n");
		host->stream = test_trace_add_stream(host->trace, 0);
		test_stream_event(host->stream, cycles_at(host, 0), "tick", "n=0");
	}
	return world;
}

void world_clear(World *world)
{
	tw_sync_free(world->sync);
	tw_traceset_free(world->traceset);
	g_rand_free(world->random);
}

Segment world_segment(World *world)
{
	const uint32_t seq = g_rand_int(world->random);
	return (Segment){ seq, g_rand_int(world->random), 40000 };
}

static void record_on(const World *world, Host *host, bool is_sent, Segment segment, const char *device)
{
	g_autoptr(TestBits) body = test_bits_new(TEST_LITTLE_ENDIAN);
	if (!host->has_add_on) {
		test_bits_put_string(body, device);
		test_bits_put(body, 0x0101, 16);
		test_bits_put(body, segment.port, 16);
		test_bits_put(body, 22, 16);
	}
	test_bits_put(body, segment.seq, 32);
	test_bits_put(body, segment.ack, 32);
	/* ACK, as each tracer writes it. */
	test_bits_put(body, host->has_add_on ? 0x0808 : 0x10, 16);
	test_stream_raw_event(host->stream, cycles_at(host, world->now), is_sent, body);
}

void world_record(World *world, Host *host, bool is_sent, Segment segment)
{
	if (host->is_deaf && !is_sent)
		return;
	record_on(world, host, is_sent, segment, "eth0");
	if (host->has_bond)
		record_on(world, host, is_sent, segment, "bond0");
}

void world_send(World *world, Host *from, Host *to, TwDuration latency)
{
	const Segment segment = world_segment(world);
	world_record(world, from, true, segment);
	world->now += latency + g_rand_int_range(world->random, 0, (gint32)(2 * latency));
	world_record(world, to, false, segment);
}

void world_talk(World *world, Host *a, Host *b, unsigned count, TwDuration latency)
{
	for (unsigned i = 0; i < count; i++) {
		world_send(world, a, b, latency);
		world_send(world, b, a, latency);
		world->now += g_rand_int_range(world->random, 1, 20 * MILLISECOND);
	}
}

void world_open(World *world)
{
	for (size_t i = 0; i < world->count; i++) {
		test_stream_event(world->hosts[i].stream, cycles_at(&world->hosts[i], world->now), "tick", "n=1");
		test_trace_finish(world->hosts[i].trace);
	}
	world->traceset = tw_traceset_open((const char *const[]){ world->folder, NULL }, NULL);
	cr_assert_not_null(world->traceset);
}

void world_sync(World *world)
{
	if (!world->traceset)
		world_open(world);
	tw_sync_free(world->sync);
	world->sync = tw_sync_new(world->traceset);
	g_autoptr(TwJob) job = tw_sync_job(world->sync);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	cr_assert(tw_traceset_set_alignments(world->traceset, tw_sync_alignments(world->sync), NULL));
}

const TwTrace *world_trace(const World *world, const char *name)
{
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(world->traceset, name, NULL);
	cr_assert(traces && traces->len == 1, "%s", name);
	return g_ptr_array_index(traces, 0);
}

TwAlignment world_alignment(const World *world, const char *name)
{
	return tw_traceset_alignment(world->traceset, world_trace(world, name));
}

void expect_aligned(const World *world, const Host *host, TwDuration bound)
{
	const TwAlignment alignment = world_alignment(world, test_path(host->folder, "kernel"));
	cr_expect_eq(alignment.by, TW_ALIGNED_BY_TRAFFIC);
	cr_expect_leq(alignment.uncertainty, bound, "%s claims %" PRId64, host->folder, alignment.uncertainty);
	for (TwTime time = 0; time <= world->now; time += world->now) {
		const TwDuration error =
			tw_alignment_apply(alignment, host_time(host, time)) - host_time(world->hosts, time);
		cr_expect_leq(ABS(error), alignment.uncertainty, "%s is out by %" PRId64 ", and claims %" PRId64,
		              host->folder, error, alignment.uncertainty);
	}
}

void expect_warning(const World *world, const char *part)
{
	const char *const *warnings = tw_sync_warnings(world->sync);
	if (!part) {
		cr_expect_null(warnings[0], "%s", warnings[0]);
		return;
	}
	cr_assert_not_null(warnings[0], "no warning of %s", part);
	cr_expect(strstr(warnings[0], part), "%s", warnings[0]);
	cr_expect_null(warnings[1], "%s", warnings[1]);
}

void write_ticks(const char *path, const char *host, const char *boot_id, TwTime zero, TwDuration uptime)
{
	TestTrace *trace = test_trace_new(
		path, &(TestTraceOptions){
				  .hostname = host, .boot_id = boot_id, .user_space = true, .clock_offset = zero });
	test_trace_declare(trace, "tick", "u8 n");
	test_stream_event(test_trace_add_stream(trace, 0), (uint64_t)uptime, "tick", "n=0");
	test_trace_finish(trace);
}
