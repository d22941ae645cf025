/* Sorting traces by the machine whose clock they read. */
#pragma once

#include "analysis/sync/line.h"
#include "traceset/traceset.h"

/* Why a trace is taken to share its clock with that clock's lead. */
typedef enum {
	TW_TIE_NONE, /* It has no times. */
	TW_TIE_LEAD,
	TW_TIE_BOOT,   /* By the clock's UUID. */
	TW_TIE_HOST,   /* By the host's name. */
	TW_TIE_UPTIME, /* The same, but it counts from the boot and the lead from 1970. */
	TW_TIE_FOLDER, /* It names no host, and lies beside that machine's traces alone. */
} TwTie;

typedef struct {
	TwTie tie;
	guint clock;
	TwDuration to_lead; /* Added to its own times, this gives the lead's. */
	TwRange range;      /* On its own clock. */
	TwAlignment before; /* What is in force. */
	bool has_namesakes; /* Several machines have the name of its host. */
} TwTiming;

typedef struct {
	const TwTraceset *traceset;
	TwTiming *timings; /* By trace. */
	GPtrArray *leads;  /* By clock: the TwTrace whose own times stand for it. */
} TwClocks;

TwClocks *tw_clocks_new(const TwTraceset *traceset);
void tw_clocks_free(TwClocks *clocks);

static inline const TwTrace *tw_clocks_lead(const TwClocks *clocks, guint clock)
{
	return g_ptr_array_index(clocks->leads, clock);
}

bool tw_traces_share_boot(const TwTrace *a, const TwTrace *b);
/* Whether the two come within `slack` of each other. */
bool tw_ranges_meet(TwRange a, TwRange b, TwDuration slack);
TwRange tw_range_moved(TwRange range, TwDuration offset);
/* No machine stays up for ten years, so a later time is a date. */
bool tw_time_is_date(TwTime time);
/* "a, b and 3 more", of TwTrace. */
char *tw_list_traces(const GPtrArray *traces);
