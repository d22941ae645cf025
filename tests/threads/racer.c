/* Has two threads change one number in the way that its argument names, rightly or wrongly. */
#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

static int number;
static GMutex locks[2];
static GCond turned;
static GAsyncQueue *queue;
static atomic_int turn;

/* The threads go one after the other, which the sanitizer cannot see. So it judges the same run each time. */
static void await_turn(int thread)
{
	while (atomic_load_explicit(&turn, memory_order_relaxed) != thread)
		g_usleep(1000);
}

static void end_turn(void)
{
	atomic_fetch_add_explicit(&turn, 1, memory_order_relaxed);
}

static void with_no_lock(G_GNUC_UNUSED int thread)
{
	number++;
}

static void add_under(GMutex *lock)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(lock);
	number++;
}

static void with_one_lock(G_GNUC_UNUSED int thread)
{
	add_under(&locks[0]);
}

static void with_a_lock_each(int thread)
{
	add_under(&locks[thread]);
}

static void after_unlocking(int thread)
{
	with_one_lock(thread);
	number++;
}

static void with_locks_in_either_order(int thread)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&locks[thread]);
	add_under(&locks[!thread]);
}

static void with_a_condition(int thread)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&locks[0]);
	end_turn();
	while (thread == 0 && number == 0)
		g_cond_wait(&turned, &locks[0]);
	number++;
	g_cond_signal(&turned);
}

static void through_a_queue(int thread)
{
	if (thread == 1)
		g_async_queue_pop(queue);
	number++;
	if (thread == 0)
		g_async_queue_push(queue, &number);
}

static gpointer set_number(G_GNUC_UNUSED gpointer unused)
{
	number = 1;
	return &number;
}

static void only_once(G_GNUC_UNUSED int thread)
{
	static GOnce once = G_ONCE_INIT;
	g_assert(*(const int *)g_once(&once, set_number, NULL) == 1);
}

static const struct {
	const char *name;
	void (*change)(int thread);
} ways[] = {
	{ "no-lock", with_no_lock },
	{ "one-lock", with_one_lock },
	{ "a-lock-each", with_a_lock_each },
	{ "after-unlocking", after_unlocking },
	{ "either-order", with_locks_in_either_order },
	{ "condition", with_a_condition },
	{ "queue", through_a_queue },
	{ "once", only_once },
};

static gpointer go_second(gpointer way)
{
	await_turn(1);
	ways[GPOINTER_TO_SIZE(way)].change(1);
	return NULL;
}

int main(int argc, char **argv)
{
	queue = g_async_queue_new();
	for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(ways); i++) {
		if (!g_str_equal(argv[1], ways[i].name))
			continue;
		GThread *second = g_thread_new("second", go_second, GSIZE_TO_POINTER(i));
		ways[i].change(0);
		end_turn();
		g_thread_join(second);
		return 0;
	}
	return 2;
}
