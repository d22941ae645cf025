#include "trace/growth.h"

#include <pthread.h>

#include "trace/trace.h"

#define LONGEST_WAIT_NS 10000000

/* GRWLock lets readers go first, and a scan on several threads would then keep a trace from ever growing. */
struct TwGrowthLock {
	pthread_rwlock_t lock;
};

void tw_trace_let_grow(TwTrace *trace, TwDuration patience)
{
	pthread_rwlockattr_t attributes;
	pthread_rwlockattr_init(&attributes);
#ifdef __GLIBC__
	pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
#endif
	trace->growth_lock = g_new(TwGrowthLock, 1);
	pthread_rwlock_init(&trace->growth_lock->lock, &attributes);
	pthread_rwlockattr_destroy(&attributes);
	trace->patience = patience;
}

void tw_growth_lock_free(TwGrowthLock *lock)
{
	if (lock)
		pthread_rwlock_destroy(&lock->lock);
	g_free(lock);
}

TwGrowth tw_trace_grow(TwTrace *trace, bool is_final)
{
	if (!trace->growth_lock)
		return TW_GROWTH_NONE;
	const TwTime limit = g_get_real_time() * 1000 + LONGEST_WAIT_NS;
	if (pthread_rwlock_timedwrlock(&trace->growth_lock->lock,
	                               &(struct timespec){ limit / TW_SECOND, limit % TW_SECOND }) != 0)
		return TW_GROWTH_BUSY;
	const TwGrowth growth = trace->ops->grow(trace, is_final);
	pthread_rwlock_unlock(&trace->growth_lock->lock);
	return growth;
}

typedef TwGrowthLock Reading;

static Reading *begin_reading(const TwStream *stream)
{
	TwGrowthLock *lock = stream->trace->growth_lock;
	if (lock)
		pthread_rwlock_rdlock(&lock->lock);
	return lock;
}

static void end_reading(Reading *reading)
{
	pthread_rwlock_unlock(&reading->lock);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, end_reading)

TwChunk *tw_stream_after(TwStream *stream, const TwChunk *chunk)
{
	G_GNUC_UNUSED g_autoptr(Reading) reading = begin_reading(stream);
	return stream->ops->after(stream, chunk);
}

TwChunk *tw_stream_before(TwStream *stream, TwStreamPosition position)
{
	G_GNUC_UNUSED g_autoptr(Reading) reading = begin_reading(stream);
	return stream->ops->before(stream, position);
}

TwChunk *tw_stream_near(TwStream *stream, TwTime key)
{
	G_GNUC_UNUSED g_autoptr(Reading) reading = begin_reading(stream);
	return stream->ops->near(stream, key);
}

double tw_stream_prepare(TwStream *stream, bool advance, TwTime *reached)
{
	if (!stream->ops->prepare) {
		*reached = TW_TIME_MAX;
		return 1;
	}
	G_GNUC_UNUSED g_autoptr(Reading) reading = begin_reading(stream);
	return stream->ops->prepare(stream, advance, reached);
}

void tw_stream_audit(const TwStream *stream, const TwChunk *chunk, GPtrArray *notices)
{
	G_GNUC_UNUSED g_autoptr(Reading) reading = begin_reading(stream);
	if (stream->ops->audit)
		stream->ops->audit(stream, chunk, notices);
}
