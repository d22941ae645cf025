#include "analysis/query/matches.h"

#include "analysis/query/pass.h"
#include "base/job.h"
#include "traceset/ruler.h"

enum {
	BUCKETS = 65536
};

/* The matches in one equal part of the time. */
typedef struct {
	TwRange times;
	uint64_t events;
} Bucket;

struct TwMatches {
	TwQuery *query;
	TwRange range;

	GMutex *lock; /* Guards the rest. */
	Bucket *buckets;
	TwTotals totals;
};

typedef struct {
	TwJob job;
	TwMatches *matches;
	TwJob *preparing; /* The buckets cannot be laid out until the traceset's end is known. */
	TwRuler ruler;
	TwPass *pass;
} Counting;

TwMatches *tw_matches_new(const TwQuery *query, TwRange range)
{
	TwMatches *matches = g_new(TwMatches, 1);
	*matches = (TwMatches){
		.query = tw_query_ref(query),
		.range = range,
		.lock = g_new(GMutex, 1),
		.buckets = g_new0(Bucket, BUCKETS),
	};
	g_mutex_init(matches->lock);
	return matches;
}

void tw_matches_free(TwMatches *matches)
{
	if (!matches)
		return;
	tw_query_unref(matches->query);
	g_mutex_clear(matches->lock);
	g_free(matches->lock);
	g_free(matches->buckets);
	g_free(matches);
}

static void add_match(const Counting *counting, const TwEvent *event)
{
	const TwTime time = tw_time_add(event->record->key, event->offset);
	const double place =
		(double)tw_time_between(counting->ruler.begin, time) * counting->ruler.per_nanosecond;
	Bucket *bucket = &counting->matches->buckets[(size_t)CLAMP(place, 0, BUCKETS - 1)];
	if (bucket->events++ == 0)
		bucket->times = (TwRange){ time, time };
	bucket->times = (TwRange){ MIN(bucket->times.begin, time), MAX(bucket->times.end, time) };
}

static void start(Counting *counting)
{
	const TwQuery *query = counting->matches->query;
	TwRange whole = { 0, 0 };
	tw_traceset_range(query->setting.traceset, &whole);
	counting->ruler = tw_ruler(whole, BUCKETS);
	counting->pass = tw_pass_new(query, counting->matches->range);
}

static bool count_a_chunk(TwJob *job)
{
	Counting *counting = (Counting *)job;
	if (!counting->pass) {
		if (tw_job_step(counting->preparing, 0) == TW_JOB_DONE)
			start(counting);
		return true;
	}
	TwPass *pass = counting->pass;
	const bool has_more = tw_pass_advance(pass);
	job->progress = tw_pass_progress(pass);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(counting->matches->lock);
	for (guint i = 0; i < pass->matches->len; i++)
		add_match(counting, &g_array_index(pass->matches, TwEvent, i));
	counting->matches->totals = pass->totals;
	return has_more;
}

static void free_counting(TwJob *job)
{
	Counting *counting = (Counting *)job;
	tw_job_free(counting->preparing);
	tw_pass_free(counting->pass);
	g_free(counting);
}

TwJob *tw_matches_job(TwMatches *matches)
{
	static const TwJobOps ops = { count_a_chunk, free_counting };
	Counting *counting = g_new0(Counting, 1);
	counting->job.ops = &ops;
	counting->matches = matches;
	counting->preparing = tw_traceset_prepare(matches->query->setting.traceset);
	return &counting->job;
}

TwTotals tw_matches_totals(const TwMatches *matches)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(matches->lock);
	return matches->totals;
}

void tw_matches_density(const TwMatches *matches, TwRange range, double *slices, size_t count)
{
	for (size_t i = 0; i < count; i++)
		slices[i] = 0;
	const TwRuler ruler = tw_ruler(range, count);
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(matches->lock);
	for (const Bucket *bucket = matches->buckets; bucket < matches->buckets + BUCKETS; bucket++) {
		const TwCover cover = bucket->events ? tw_ruler_measure(&ruler, bucket->times) : (TwCover){ 0 };
		for (size_t i = cover.first; i < cover.end; i++)
			slices[i] += tw_ruler_share(&ruler, &cover, i) * (double)bucket->events;
	}
}
