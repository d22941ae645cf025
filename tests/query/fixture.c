#include "tests/query/fixture.h"

#include <string.h>

enum {
	MOST_CPUS = 8
};

TwTraceset *open_traceset(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert_not_null(traceset, "%s", error ? error->message : "");
	return traceset;
}

void run_job(TwJob *job)
{
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	tw_job_free(job);
}

TwStates *build_states(const TwTraceset *traceset)
{
	TwStates *states = tw_states_new();
	run_job(tw_states_build(states, traceset, TW_TIME_MAX));
	return states;
}

TwQuery *make_query(const TwTraceset *traceset, const TwStates *states, const char *filter)
{
	g_autoptr(GError) error = NULL;
	TwQuery *query = tw_query_new(traceset, states, filter, &error);
	cr_assert_not_null(query, "%s", error ? error->message : "");
	return query;
}

int64_t read_number(const TwEvent *event, TwScope scope, const char *name)
{
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, event, scope);
	const TwField *root = tw_fields_scope(fields, scope);
	const TwField *field = root ? tw_field_find(root, name) : NULL;
	return field ? tw_field_value(field)->signed_int : TW_NO_ID;
}

typedef struct {
	bool has_begun;
	int64_t tid;
} Cpu;

static bool is_kernel(const TwEvent *event)
{
	return strcmp(tw_trace_env(tw_event_trace(event), "domain")->bytes.data, "kernel") == 0;
}

static void take_switch(GArray *scanned, Cpu *cpu, Scanned *row, const TwEvent *event)
{
	row->tid = read_number(event, TW_SCOPE_PAYLOAD, "prev_tid");
	for (guint i = 0; !cpu->has_begun && i < scanned->len; i++) {
		Scanned *earlier = &g_array_index(scanned, Scanned, i);
		if (earlier->type && earlier->cpu == row->cpu && earlier->tid == TW_NO_ID)
			earlier->tid = row->tid;
	}
	*cpu = (Cpu){ true, read_number(event, TW_SCOPE_PAYLOAD, "next_tid") };
}

GArray *scan_naively(const TwTraceset *traceset)
{
	GArray *scanned = g_array_new(FALSE, FALSE, sizeof(Scanned));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	Cpu cpus[MOST_CPUS] = { 0 };
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwEvent *event = tw_cursor_event(cursor);
		Scanned row = { tw_event_place(event), tw_event_type(event), TW_NO_ID, 0 };
		tw_event_cpu(event, &row.cpu);
		Cpu *cpu = &cpus[row.cpu % MOST_CPUS];
		if (!row.type) {
			if (is_kernel(event))
				*cpu = (Cpu){ true, TW_NO_ID };
		} else if (strcmp(tw_event_type_name(row.type), "sched_switch") == 0) {
			take_switch(scanned, cpu, &row, event);
		} else {
			row.tid = is_kernel(event) ? TW_NO_ID : read_number(event, TW_SCOPE_COMMON_CONTEXT, "vtid");
			if (row.tid == TW_NO_ID && cpu->has_begun)
				row.tid = cpu->tid;
		}
		g_array_append_val(scanned, row);
	}
	return scanned;
}

TestTrace *new_kernel_trace(const char *folder, const TestTraceOptions *options)
{
	TestTrace *trace = test_trace_new(folder, options);
	test_trace_declare_kernel(trace);
	return trace;
}

TestTrace *new_user_trace(const char *folder, const char *context)
{
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true, .context = context });
	test_trace_declare(trace, "app:tick", "u32 n");
	return trace;
}

void write_switch(TestStream *stream, uint64_t time, int out, int in)
{
	test_stream_event(stream, time, "sched_switch", "prev_tid=%d prev_comm=t%d next_tid=%d next_comm=t%d",
	                  out, out, in, in);
}

static void write_random_cpu(GRand *random, TestStream *kernel, TestStream *user)
{
	uint64_t time = 1000;
	uint64_t discarded = 0;
	int tid = g_rand_int_range(random, 1, 6);
	for (int stint = 0; stint < 120; stint++) {
		const int length = g_rand_int_range(random, 0, g_rand_int_range(random, 0, 15) == 0 ? 4000 : 20);
		for (int i = 0; i < length; i++) {
			time += g_rand_int_range(random, 0, 4);
			if (g_rand_int_range(random, 0, 20) == 0)
				test_stream_event(user, time, "app:tick", "n=%d", i);
			else
				test_stream_event(kernel, time, "syscall_entry_read", "fd=%d", i % 7);
		}
		if (g_rand_int_range(random, 0, 30) == 0)
			test_stream_event(kernel, time, "irq_handler_exit", "irq=%d", stint);
		const int next = g_rand_int_range(random, 0, 6);
		write_switch(kernel, time, tid, next);
		tid = next;
		if (g_rand_int_range(random, 0, 20) == 0) {
			test_stream_end_packet(kernel, time);
			test_stream_set_discarded(kernel, discarded += 3);
		}
	}
}

const char *write_random_session(guint32 seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	const char *folder = test_folder();
	const size_t packet_size = seed % 2 ? 4096 : 256 * 1024;
	TestTrace *kernel =
		new_kernel_trace(test_path(folder, "kernel"), &(TestTraceOptions){ .packet_size = packet_size });
	TestTrace *user = new_user_trace(test_path(folder, seed % 4 < 2 ? "ust" : "app"), NULL);
	for (uint32_t cpu = 0; cpu < 2; cpu++)
		write_random_cpu(random, test_trace_add_stream(kernel, cpu), test_trace_add_stream(user, cpu));
	test_trace_finish(kernel);
	test_trace_finish(user);
	return folder;
}
