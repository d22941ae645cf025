/* Keeping a cursor up with a live traceset: as its streams grow, and when it is renewed. */
#include "traceset/cursor_private.h"

#include "traceset/successor.h"

static void skip_unwanted(const TwCursor *cursor, Entrant *entrant)
{
	const TwTime wanted = MIN(cursor->sought, tw_time_add(cursor->horizon, 1));
	const TwRecord *record = tw_lane_record(&entrant->lane);
	if (record && tw_clock_from_own(entrant->clock, record->key) < wanted)
		tw_lane_seek(&entrant->lane, tw_clock_to_own(entrant->clock, wanted));
}

bool tw_cursor_catch_up(TwCursor *cursor)
{
	/* Streams grow before the horizon rises, so this order misses nothing below it. */
	const TwTime horizon = cursor->traceset->horizon;
	bool has_changed = horizon != cursor->horizon;
	cursor->horizon = horizon;
	for (uint32_t i = 0; i < cursor->count; i++)
		has_changed |= tw_lane_revive(&cursor->entrants[i].lane);
	for (uint32_t i = 0; has_changed && i < cursor->count; i++)
		skip_unwanted(cursor, &cursor->entrants[i]);
	return has_changed;
}

void tw_cursor_enrol(TwCursor *cursor)
{
	TwCursorRoll *roll = cursor->traceset->cursors;
	if (!roll)
		return;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roll->lock);
	g_hash_table_add(roll->members, cursor);
}

void tw_cursor_withdraw(TwCursor *cursor)
{
	TwCursorRoll *roll = cursor->traceset->cursors;
	if (!roll)
		return;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&roll->lock);
	g_hash_table_remove(roll->members, cursor);
}

/* NULL if the cursor leaves the stream out. */
static Entrant *entrant_of(const TwCursor *cursor, const TwStream *stream)
{
	if (!cursor->is_partial)
		return &cursor->entrants[stream->index];
	for (uint32_t i = 0; i < cursor->count; i++)
		if (cursor->entrants[i].lane.stream == stream)
			return &cursor->entrants[i];
	return NULL;
}

/* NULL if nothing is left of `former`. */
static const TwMember *same_member(const TwTraceset *successor, const TwMember *former,
                                   const TwTrace *const *counterparts)
{
	g_autoptr(GPtrArray) traces = tw_member_list_traces(former);
	for (guint i = 0; i < traces->len; i++) {
		const TwTrace *trace = counterparts[((const TwTrace *)traces->pdata[i])->index];
		if (!trace)
			continue;
		/* A live traceset is one level deep, and a path that is down to one trace is that trace. */
		const TwMember *leaf = tw_traceset_member(successor, trace);
		return former->trace || leaf->parent == successor->root ? leaf : leaf->parent;
	}
	return NULL;
}

/* Each stream goes on from where it was, so what came late is still to be given, and nothing is repeated. */
static void carry_forwards(TwCursor *cursor, const TwCursor *former, const TwTrace *const *counterparts)
{
	for (uint32_t i = 0; i < cursor->count; i++)
		tw_lane_seek(
			&cursor->entrants[i].lane,
			tw_clock_to_own(cursor->entrants[i].clock, MIN(cursor->sought, tw_time_add(cursor->horizon, 1))));
	for (uint32_t i = 0; i < former->count; i++) {
		const TwLane *lane = &former->entrants[i].lane;
		const TwStream *stream = tw_trace_counterpart(counterparts[lane->stream->trace->index], lane->stream);
		Entrant *entrant = stream ? entrant_of(cursor, stream) : NULL;
		if (!entrant)
			continue;
		const bool was_given = former->is_on_event && former->event.chunk == lane->chunk;
		tw_lane_take_after(&entrant->lane, lane, was_given);
		skip_unwanted(cursor, entrant);
	}
	tw_cursor_start_over(cursor, TW_FORWARD);
}

static void carry_over(TwCursor *cursor, const TwTraceset *successor, const TwTrace *const *counterparts)
{
	TwCursor former = *cursor;
	cursor->traceset = successor;
	cursor->member = former.member ? same_member(successor, former.member, counterparts) : NULL;
	tw_cursor_lay_lanes(cursor);
	if (former.direction == TW_FORWARD)
		carry_forwards(cursor, &former, counterparts);
	else if (former.is_on_event)
		tw_cursor_seek(cursor, tw_event_sort_time(&former.event));
	cursor->traceset = former.traceset;
	tw_cursor_clear_lanes(&former);
}

void tw_cursors_carry_over(const TwTraceset *traceset, const TwTraceset *successor)
{
	g_autofree const TwTrace **counterparts = g_new(const TwTrace *, traceset->traces->len);
	for (guint i = 0; i < traceset->traces->len; i++)
		counterparts[i] = tw_traceset_counterpart(successor, tw_traceset_trace(traceset, i));
	g_autoptr(GList) cursors = g_hash_table_get_keys(traceset->cursors->members);
	for (const GList *link = cursors; link; link = link->next)
		carry_over(link->data, successor, counterparts);
}
