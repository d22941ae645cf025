/* The job that measures spans: a pass over the merged events, and what comes before and after it. */
#include "analysis/query/matcher.h"
#include "analysis/spans/pairer.h"
#include "analysis/spans/row_names.h"
#include "analysis/spans/spans.h"
#include "base/job.h"
#include "tracewalk/live.h"

#define EVENTS_PER_STEP 1024
/* A pass over a range starts so many events early, to learn which threads are running. */
#define RUN_UP_EVENTS 65536

typedef struct Pass Pass;
/* Does a little of its work. Returns false when none is left. */
typedef bool Stage(Pass *pass);

struct Pass {
	TwJob job;
	TwSpans *spans;
	bool has_begun;
	size_t stage;
	guint done; /* Events, streams or kinds of the stage. */
	TwJob *building_states;
	TwCursor *cursor;
	TwLosses *losses;
	TwSchedule *schedule;
	TwPairer *pairer;
};

static bool choose_names(Pass *pass)
{
	TwSpans *spans = pass->spans;
	spans->needs_states |= tw_row_names_bind(spans->traceset, spans->kinds);
	if (spans->needs_states && !spans->states)
		spans->states = tw_states_new();
	return false;
}

static bool build_states(Pass *pass)
{
	const TwSpans *spans = pass->spans;
	if (!spans->needs_states)
		return false;
	if (!pass->building_states)
		pass->building_states = tw_states_build(spans->states, spans->traceset, spans->range.end);
	const TwJobStatus status = tw_job_step(pass->building_states, 0);
	pass->job.progress = tw_job_progress(pass->building_states) / 2;
	return status == TW_JOB_RUNNING;
}

/* Those of the caller's own queries are the caller's to build. */
static void expect_states(const TwSpans *spans)
{
	if (spans->filter)
		tw_query_expect_states(tw_picker_query(spans->filter), spans->range.end);
	for (guint i = 0; i < spans->kinds->len; i++) {
		const TwSpanKind *kind = spans->kinds->pdata[i];
		if (kind->begins)
			tw_query_expect_states(kind->begins->query, spans->range.end);
		if (kind->ends)
			tw_query_expect_states(kind->ends->query, spans->range.end);
	}
}

static bool start(Pass *pass)
{
	const TwSpans *spans = pass->spans;
	expect_states(spans);
	pass->losses = tw_losses_new(spans->traceset);
	pass->schedule = tw_schedule_new(spans->traceset);
	pass->pairer = tw_pairer_new(spans->traceset, spans->kinds, pass->schedule, spans->states, spans->filter);
	for (guint i = 0; i < spans->kinds->len; i++) {
		TwSpanKind *kind = spans->kinds->pdata[i];
		tw_span_tally_init(&kind->tally, spans->limit, pass->losses, kind->traces);
	}
	pass->cursor = tw_cursor_new(spans->traceset);
	if (spans->range.begin != TW_TIME_MIN)
		tw_cursor_seek(pass->cursor, spans->range.begin);
	return false;
}

static bool look_for_losses_around(Pass *pass, TwTime time)
{
	const TwTraceset *traceset = pass->spans->traceset;
	if (time == TW_TIME_MIN || time == TW_TIME_MAX || pass->done == traceset->streams->len)
		return false;
	tw_losses_look_around(pass->losses, tw_traceset_stream(traceset, pass->done++), time);
	return true;
}

static bool find_earlier_losses(Pass *pass)
{
	return look_for_losses_around(pass, pass->spans->range.begin);
}

static bool step_back(Pass *pass)
{
	for (int count = 0; count < EVENTS_PER_STEP; count++) {
		if (pass->done++ == RUN_UP_EVENTS || tw_cursor_previous(pass->cursor) != TW_STEP_OK)
			return false;
	}
	return true;
}

static void report_progress(Pass *pass, TwTime reached)
{
	const TwSpans *spans = pass->spans;
	TwRange range;
	if (!tw_traceset_ready_range(spans->traceset, &range))
		return;
	const TwTime begin = MAX(range.begin, spans->range.begin);
	const double whole = (double)tw_time_between(begin, MIN(range.end, spans->range.end));
	const double done = (double)tw_time_between(begin, reached) / MAX(whole, 1);
	const double before = spans->needs_states ? 0.5 : 0;
	pass->job.progress = before + (1 - before) * CLAMP(done, 0, 0.999);
}

static bool walk(Pass *pass)
{
	const TwRange range = pass->spans->range;
	TwTime time = TW_TIME_MIN;
	for (int count = 0; count < EVENTS_PER_STEP; count++) {
		if (pass->spans->kinds->len == 0 || tw_cursor_next(pass->cursor) != TW_STEP_OK)
			return false;
		const TwEvent *event = tw_cursor_event(pass->cursor);
		time = tw_event_sort_time(event);
		if (time > range.end)
			return false;
		tw_losses_take(pass->losses, event);
		if (time >= range.begin)
			tw_pairer_take(pass->pairer, event);
		tw_schedule_take(pass->schedule, event);
	}
	report_progress(pass, time);
	return true;
}

static bool find_later_losses(Pass *pass)
{
	return look_for_losses_around(pass, pass->spans->range.end);
}

static bool close_open_spans(Pass *pass)
{
	tw_pairer_finish(pass->pairer);
	return false;
}

static bool finish_tallies(Pass *pass)
{
	if (pass->done == pass->spans->kinds->len)
		return false;
	TwSpanKind *kind = pass->spans->kinds->pdata[pass->done++];
	tw_span_tally_finish(&kind->tally, tw_schedule_traces(pass->schedule));
	return true;
}

static void release(Pass *pass)
{
	g_clear_pointer(&pass->building_states, tw_job_free);
	g_clear_pointer(&pass->cursor, tw_cursor_free);
	g_clear_pointer(&pass->pairer, tw_pairer_free);
	g_clear_pointer(&pass->schedule, tw_schedule_free);
	g_clear_pointer(&pass->losses, tw_losses_free);
}

static bool advance(TwJob *job)
{
	static Stage *const stages[] = { choose_names,        build_states,     start,
		                             find_earlier_losses, step_back,        walk,
		                             find_later_losses,   close_open_spans, finish_tallies };
	Pass *pass = (Pass *)job;
	if (!pass->has_begun)
		pass->spans->range.end = MIN(pass->spans->range.end, tw_traceset_horizon(pass->spans->traceset));
	pass->has_begun = true;
	if (stages[pass->stage](pass))
		return true;
	pass->done = 0;
	if (++pass->stage < G_N_ELEMENTS(stages))
		return true;
	release(pass);
	tw_spans_arrange(pass->spans);
	return false;
}

static void free_pass(TwJob *job)
{
	release((Pass *)job);
	g_free(job);
}

TwJob *tw_spans_job(TwSpans *spans)
{
	static const TwJobOps ops = { advance, free_pass };
	Pass *pass = g_new0(Pass, 1);
	pass->job.ops = &ops;
	pass->spans = spans;
	return &pass->job;
}
