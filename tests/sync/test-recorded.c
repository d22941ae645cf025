/* Real traces of two machines, judged from the program's output alone. */
#include <json.h>
#include <string.h>

#include "tests/sync/world.h"

typedef struct {
	unsigned sends;
	unsigned receipts;
	TwTime sent;
	TwTime received;
} Copies;

typedef struct {
	unsigned pairs;
	unsigned backwards;
} Verdict;

static int64_t number_at(json_object *object, const char *key)
{
	return json_object_get_int64(json_object_object_get(object, key));
}

static void note_event(GHashTable *segments, const char *line)
{
	json_object *event = json_tokener_parse(line);
	json_object *fields = json_object_object_get(event, "fields");
	const bool is_sent = strstr(line, "inet_sock_local_out");
	const bool is_from_source = (strstr(line, "scp_src") != NULL) == is_sent;
	g_autofree char *key =
		g_strdup_printf("%d %" PRId64 " %" PRId64 " %" PRId64, is_from_source, number_at(fields, "seq"),
	                    number_at(fields, "ack_seq"), number_at(fields, "flags"));
	if (!g_hash_table_contains(segments, key))
		g_hash_table_insert(segments, g_strdup(key), g_new0(Copies, 1));
	Copies *copies = g_hash_table_lookup(segments, key);
	*(is_sent ? &copies->sends : &copies->receipts) += 1;
	*(is_sent ? &copies->sent : &copies->received) = number_at(event, "time_ns");
	json_object_put(event);
}

/* `flag` is --sync, or one that changes nothing. */
static Verdict judge(const char *folder, const char *flag, const char *offset)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("print", folder, flag, "--offset", offset, "--format", "json",
	                                        "--filter", "name == \"inet_sock_local_*\"");
	cr_expect_null(strstr(run->err, "--sync"), "%s", run->err);
	g_autoptr(GHashTable) segments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
	for (GStrv line = lines; *line && **line; line++)
		note_event(segments, *line);
	Verdict verdict = { 0, 0 };
	g_autoptr(GList) all = g_hash_table_get_values(segments);
	for (const GList *item = all; item; item = item->next) {
		const Copies *copies = item->data;
		if (copies->sends == 1 && copies->receipts == 1) {
			verdict.pairs++;
			verdict.backwards += copies->received < copies->sent;
		}
	}
	return verdict;
}

Test(recorded, no_segment_of_synctraces_arrives_before_it_was_sent)
{
	const char *folder = test_shared("traces/public/synctraces");
	cr_expect_eq(judge(folder, "--clock-gmt", "scp_src=0").backwards, 24);
	const char *const offsets[] = { "scp_src=0", "scp_src=5s", "scp_src=-5s", "scp_dest=5s", "scp_dest=-5s" };
	for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
		const Verdict verdict = judge(folder, "--sync", offsets[i]);
		cr_expect_eq(verdict.pairs, 46);
		cr_expect_eq(verdict.backwards, 0, "%s", offsets[i]);
	}
}

Test(recorded, machines_with_no_kernel_trace_are_told_what_to_record)
{
	const char *folder = test_shared("traces/public/lttng-mpi-ring");
	g_autoptr(TestRun) run = TEST_TRACEWALK("info", folder, "--sync");
	cr_expect_eq(run->status, 0);
	cr_expect(
		strstr(run->err, "could not align lttng-mpi-ring/mpi_ring2 with lttng-mpi-ring/mpi_ring1: no TCP"),
		"%s", run->err);
	cr_expect(strstr(run->err, "net_dev_queue and net_if_receive_skb"));
}
