#include "tracewalk/check.h"

#include "base/job.h"
#include "traceset/crew.h"

enum {
	KIND_COUNT = TW_NOTICE_REMARK + 1
};

typedef struct {
	uint64_t events;
	uint64_t occurrences[KIND_COUNT];
	uint64_t totals[KIND_COUNT];
} Counts;

struct TwCheck {
	const TwTraceset *traceset;
	Counts counts;
	GPtrArray *notices;
};

/* A notice, and where one thread reading everything would have met it. */
typedef struct {
	guint part; /* 0 for opening, then one for each stretch. */
	uint64_t serial;
	TwNotice *notice;
} Finding;

typedef struct {
	TwCrewTask task;
	GMutex lock; /* Guards the rest. */
	Counts counts;
	GTree *findings[KIND_COUNT]; /* The earliest so far of each kind, as keys. */
} Task;

typedef struct {
	TwReader reader;
	Task *task;
	Finding next;
	uint64_t events;
} Inspector;

typedef struct {
	TwJob job;
	TwCheck *check;
	Task task;
	TwJob *crew;
} Checking;

TwCheck *tw_check_new(const TwTraceset *traceset)
{
	TwCheck *check = g_new0(TwCheck, 1);
	check->traceset = traceset;
	check->notices = tw_notice_array_new();
	return check;
}

void tw_check_free(TwCheck *check)
{
	if (!check)
		return;
	g_ptr_array_unref(check->notices);
	g_free(check);
}

static int compare_findings(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer unused)
{
	const Finding *a = first;
	const Finding *b = second;
	if (a->part != b->part)
		return a->part < b->part ? -1 : 1;
	return (a->serial > b->serial) - (a->serial < b->serial);
}

static void free_finding(gpointer finding)
{
	g_clear_pointer(&((Finding *)finding)->notice, tw_notice_free);
	g_free(finding);
}

static void note(Inspector *inspector, const TwNotice *notice)
{
	Task *task = inspector->task;
	inspector->next.serial++;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->lock);
	GTree *findings = task->findings[notice->kind];
	task->counts.totals[notice->kind] += notice->count;
	if (++task->counts.occurrences[notice->kind] > TW_CHECK_MOST_NOTICES) {
		const Finding *last = g_tree_node_key(g_tree_node_last(findings));
		if (compare_findings(last, &inspector->next, NULL) < 0)
			return;
		g_tree_remove(findings, last);
	}
	Finding *finding = g_memdup2(&inspector->next, sizeof *finding);
	finding->notice = tw_notice_copy(notice);
	g_tree_insert(findings, finding, NULL);
}

static void note_all(Inspector *inspector, const GPtrArray *notices)
{
	for (guint i = 0; i < notices->len; i++)
		note(inspector, g_ptr_array_index(notices, i));
}

static void audit(Inspector *inspector, const TwStream *stream, const TwChunk *chunk)
{
	g_autoptr(GPtrArray) found = tw_notice_array_new();
	tw_stream_audit(stream, chunk, found);
	note_all(inspector, found);
}

static TwReader *new_inspector(TwCrewTask *task)
{
	Inspector *inspector = g_new0(Inspector, 1);
	inspector->task = (Task *)task;
	return &inspector->reader;
}

static void enter_stretch(TwReader *reader, const TwStretch *stretch)
{
	Inspector *inspector = (Inspector *)reader;
	inspector->next.part = stretch->rank + 1;
	if (stretch->begin == 0)
		audit(inspector, stretch->stream, NULL);
}

static void inspect_slice(TwReader *reader, const TwChunkSlice *slice)
{
	Inspector *inspector = (Inspector *)reader;
	const TwChunk *chunk = slice->chunk;
	/* A chunk that two stretches share is audited in the first. */
	if (slice->first == 0)
		audit(inspector, chunk->stream, chunk);
	inspector->events += slice->end - slice->first;
	for (uint32_t i = slice->first; chunk->notices && i < slice->end; i++) {
		if (chunk->records[i].type)
			continue;
		inspector->events--;
		note(inspector, g_ptr_array_index(chunk->notices, chunk->records[i].start));
	}
}

static void gather_events(TwReader *reader)
{
	const Inspector *inspector = (const Inspector *)reader;
	inspector->task->counts.events += inspector->events;
}

static void free_inspector(TwReader *reader)
{
	g_free(reader);
}

/* Moves the notices of all kinds into the check, in order. */
static void publish(Checking *checking)
{
	TwCheck *check = checking->check;
	check->counts = checking->task.counts;
	g_ptr_array_set_size(check->notices, 0);
	GTreeNode *heads[KIND_COUNT];
	for (size_t kind = 0; kind < KIND_COUNT; kind++)
		heads[kind] = g_tree_node_first(checking->task.findings[kind]);
	for (;;) {
		GTreeNode **earliest = NULL;
		for (GTreeNode **head = heads; head < heads + KIND_COUNT; head++)
			if (*head &&
			    (!earliest || compare_findings(g_tree_node_key(*head), g_tree_node_key(*earliest), NULL) < 0))
				earliest = head;
		if (!earliest)
			return;
		Finding *finding = g_tree_node_key(*earliest);
		g_ptr_array_add(check->notices, g_steal_pointer(&finding->notice));
		*earliest = g_tree_node_next(*earliest);
	}
}

static bool advance(TwJob *job)
{
	Checking *checking = (Checking *)job;
	const bool is_done = tw_job_step(checking->crew, 0) == TW_JOB_DONE;
	job->progress = tw_job_progress(checking->crew);
	if (is_done)
		publish(checking);
	return !is_done;
}

static void free_checking(TwJob *job)
{
	Checking *checking = (Checking *)job;
	tw_job_free(checking->crew);
	for (size_t kind = 0; kind < KIND_COUNT; kind++)
		g_tree_unref(checking->task.findings[kind]);
	g_mutex_clear(&checking->task.lock);
	g_free(checking);
}

TwJob *tw_check_job(TwCheck *check)
{
	static const TwJobOps job_ops = { advance, free_checking };
	static const TwCrewOps task_ops = {
		.new_reader = new_inspector,
		.enter = enter_stretch,
		.take = inspect_slice,
		.gather = gather_events,
		.free_reader = free_inspector,
	};
	Checking *checking = g_new0(Checking, 1);
	checking->job.ops = &job_ops;
	checking->check = check;
	Task *task = &checking->task;
	task->task = (TwCrewTask){
		&task_ops, check->traceset, { TW_TIME_MIN, TW_TIME_MAX }, check->traceset->jobs, &checking->job
	};
	g_mutex_init(&task->lock);
	for (size_t kind = 0; kind < KIND_COUNT; kind++)
		task->findings[kind] = g_tree_new_full(compare_findings, NULL, free_finding, NULL);
	note_all(&(Inspector){ .task = task }, check->traceset->notices);
	checking->crew = tw_crew_job(&task->task, NULL);
	return &checking->job;
}

uint64_t tw_check_events(const TwCheck *check)
{
	return check->counts.events;
}

uint64_t tw_check_occurrences(const TwCheck *check, TwNoticeKind kind)
{
	g_return_val_if_fail((size_t)kind < G_N_ELEMENTS(check->counts.occurrences), 0);
	return check->counts.occurrences[kind];
}

uint64_t tw_check_total(const TwCheck *check, TwNoticeKind kind)
{
	g_return_val_if_fail((size_t)kind < G_N_ELEMENTS(check->counts.totals), 0);
	return check->counts.totals[kind];
}

size_t tw_check_notice_count(const TwCheck *check)
{
	return check->notices->len;
}

const TwNotice *tw_check_notice(const TwCheck *check, size_t index)
{
	return index < check->notices->len ? g_ptr_array_index(check->notices, index) : NULL;
}
