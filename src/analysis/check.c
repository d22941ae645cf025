#include "tracewalk/check.h"

#include "base/job.h"
#include "traceset/sweep.h"

enum {
	KIND_COUNT = TW_NOTICE_REMARK + 1
};

struct TwCheck {
	TwSweep sweep;
	guint streams_begun;
	uint64_t events;
	uint64_t occurrences[KIND_COUNT];
	uint64_t totals[KIND_COUNT];
	GPtrArray *notices;
};

static void note(TwCheck *check, const TwNotice *notice)
{
	check->totals[notice->kind] += notice->count;
	if (++check->occurrences[notice->kind] <= TW_CHECK_MOST_NOTICES)
		g_ptr_array_add(check->notices, tw_notice_copy(notice));
}

static void note_all(TwCheck *check, const GPtrArray *notices)
{
	for (guint i = 0; notices && i < notices->len; i++)
		note(check, g_ptr_array_index(notices, i));
}

TwCheck *tw_check_new(const TwTraceset *traceset)
{
	TwCheck *check = g_new0(TwCheck, 1);
	check->sweep = tw_sweep_begin(traceset);
	check->notices = tw_notice_array_new();
	note_all(check, traceset->notices);
	return check;
}

void tw_check_free(TwCheck *check)
{
	if (!check)
		return;
	tw_sweep_clear(&check->sweep);
	g_ptr_array_unref(check->notices);
	g_free(check);
}

static void audit(TwCheck *check, const TwStream *stream, const TwChunk *chunk)
{
	g_autoptr(GPtrArray) found = tw_notice_array_new();
	stream->ops->audit(stream, chunk, found);
	note_all(check, found);
}

typedef struct {
	TwJob job;
	TwCheck *check;
} Checking;

static bool check_a_chunk(TwJob *job)
{
	TwCheck *check = ((Checking *)job)->check;
	const TwTraceset *traceset = check->sweep.traceset;
	const TwChunk *chunk = tw_sweep_next(&check->sweep);
	while (check->streams_begun < (chunk ? chunk->stream->index + 1 : traceset->streams->len))
		audit(check, tw_traceset_stream(traceset, check->streams_begun++), NULL);
	if (!chunk)
		return false;
	check->events += chunk->count - (chunk->notices ? chunk->notices->len : 0);
	audit(check, chunk->stream, chunk);
	note_all(check, chunk->notices);
	job->progress = tw_sweep_progress(&check->sweep);
	return true;
}

TwJob *tw_check_job(TwCheck *check)
{
	static const TwJobOps ops = { check_a_chunk, tw_job_free_plain };
	Checking *checking = g_new0(Checking, 1);
	checking->job.ops = &ops;
	checking->check = check;
	return &checking->job;
}

uint64_t tw_check_events(const TwCheck *check)
{
	return check->events;
}

uint64_t tw_check_occurrences(const TwCheck *check, TwNoticeKind kind)
{
	return check->occurrences[kind];
}

uint64_t tw_check_total(const TwCheck *check, TwNoticeKind kind)
{
	return check->totals[kind];
}

size_t tw_check_notice_count(const TwCheck *check)
{
	return check->notices->len;
}

const TwNotice *tw_check_notice(const TwCheck *check, size_t index)
{
	return index < check->notices->len ? g_ptr_array_index(check->notices, index) : NULL;
}
