/* Inside a cursor, for the files that merge, seek, and keep up with a live traceset. */
#pragma once

#include "traceset/lane.h"
#include "traceset/traceset.h"

/*
 * How far a lane's time lies from the cursor's base, above the lane's number, so that one comparison of words
 * orders two lanes. Lowest wins. Times too far off to fit all get the same distance, and when one of those
 * wins, the base is moved up to it.
 */
typedef uint64_t Rank;
#define NO_RANK UINT64_MAX

typedef struct {
	uint64_t base;     /* An ordinal. */
	uint64_t farthest; /* The distance of all times that do not fit. */
	Rank limit;        /* From this on, a lane is off the scale or beyond the horizon. */
	unsigned lane_bits;
	uint32_t lane_mask;
} Scale;

typedef struct {
	const TwClockMap *clock;
	/* From the lane's chunk. Among thousands of lanes, each further page that a step touches is a TLB miss.
	 */
	const TwRecord *records;
	uint32_t record_count;
	/*
	 * The rank of the lane's next record, or NO_RANK if that is in another chunk. Each step of the merge
	 * waits for the one before, so what can be is worked out ahead.
	 */
	Rank upcoming;
	TwLane lane;
} Entrant;

struct TwCursor {
	uint32_t count;
	Entrant *entrants;
	/* A tree of losers: node 1 is the final, node n has the matches 2n and 2n + 1, and the lanes come last.
	 */
	Rank *losers;
	Rank winner;
	Scale scale;
	TwDirection direction;
	bool is_on_event;
	TwEvent event;

	const TwTraceset *traceset;
	bool is_partial;        /* It has lanes only in the streams of `member`. */
	const TwMember *member; /* NULL once a renewal has taken all of that. */
	TwTime horizon;         /* The traceset's, when the lanes last caught up with it. */
	TwTime sought;          /* What comes later but lies before this is passed over. */
};

/* Gives a cursor that has no lanes one in each stream, before its first record. */
void tw_cursor_lay_lanes(TwCursor *cursor);
void tw_cursor_clear_lanes(TwCursor *cursor);
/* Plays the tournament afresh, once lanes have been moved. The cursor is then between events. */
void tw_cursor_start_over(TwCursor *cursor, TwDirection direction);

/* Takes the traceset's present horizon, and moves lanes on to what has come. False if nothing has changed. */
bool tw_cursor_catch_up(TwCursor *cursor);
/* A live traceset knows its cursors, to carry them over when it is renewed. */
void tw_cursor_enrol(TwCursor *cursor);
void tw_cursor_withdraw(TwCursor *cursor);
/* Puts all of them in the streams of `successor`, whose contents the traceset is about to take. */
void tw_cursors_carry_over(const TwTraceset *traceset, const TwTraceset *successor);
