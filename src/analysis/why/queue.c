/* Follows a runnable thread from one CPU's queue to another's, and adds up the time of those that ran. */
#include "analysis/why/queue.h"

#define TURNS_PER_STEP 128

typedef struct {
	int32_t tid;
	int32_t cpu; /* That of its longest turn. */
	TwTime last_seen;
	TwDuration total;
	TwDuration longest;
} Rival;

struct Queue {
	const Host *host;
	Stretch stretch;
	TwTime reached;
	GHashTable *rivals; /* Of Rival, by its tid. */
	const Rival *greatest;
};

Queue *queue_new(const Host *host, Stretch stretch)
{
	Queue *queue = g_new(Queue, 1);
	*queue = (Queue){ host, stretch, stretch.begin, g_hash_table_new_full(NULL, NULL, NULL, g_free), NULL };
	return queue;
}

void queue_free(Queue *queue)
{
	if (!queue)
		return;
	g_hash_table_unref(queue->rivals);
	g_free(queue);
}

static void add_turn(Queue *queue, int32_t tid, int32_t cpu, TwRange turn)
{
	Rival *rival = g_hash_table_lookup(queue->rivals, GINT_TO_POINTER(tid));
	if (!rival) {
		rival = g_new0(Rival, 1);
		rival->tid = tid;
		g_hash_table_insert(queue->rivals, GINT_TO_POINTER(tid), rival);
	}
	const TwDuration length = range_length(turn);
	rival->total += length;
	rival->last_seen = turn.end - 1;
	if (length > rival->longest) {
		rival->longest = length;
		rival->cpu = cpu;
	}
	if (!queue->greatest || rival->total > queue->greatest->total)
		queue->greatest = rival;
}

bool queue_advance(Queue *queue)
{
	const Stretch stretch = queue->stretch;
	for (int count = 0; count < TURNS_PER_STEP && queue->reached < stretch.end; count++) {
		const TwInterval queued = host_thread_at(queue->host, stretch.tid, "cpu", queue->reached);
		int32_t cpu = id_of(queued.value);
		/* A thread that has yet to run is first given a CPU a little later. */
		if (cpu == NO_ID)
			cpu = id_of(host_thread_at(queue->host, stretch.tid, "cpu", queued.end).value);
		const TwInterval running = host_cpu_at(queue->host, cpu, "thread", queue->reached);
		const TwTime change = MIN(queued.end, running.end);
		const TwRange turn = { queue->reached, MIN(change, stretch.end) };
		add_turn(queue, id_of(running.value), cpu, turn);
		queue->reached = turn.end;
	}
	return queue->reached < stretch.end;
}

void queue_conclude(const Queue *queue, Finding *finding)
{
	const Rival *rival = queue->greatest;
	TwWhyLink *link = &finding->link;
	if (!rival)
		return;
	link->other_tid = rival->tid;
	link->cpu = rival->cpu;
	if (rival->tid == NO_ID) {
		link->cause = link->across_loss ? TW_CAUSE_LOST : TW_CAUSE_UNKNOWN;
	} else if (rival->tid != IDLE_TID) {
		finding->other_name = host_thread_name(queue->host, rival->tid, rival->last_seen);
		finding->others_ahead = g_hash_table_size(queue->rivals) - 1 -
		                        g_hash_table_contains(queue->rivals, GINT_TO_POINTER(IDLE_TID)) -
		                        g_hash_table_contains(queue->rivals, GINT_TO_POINTER(NO_ID));
	}
}
