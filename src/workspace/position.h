/* Where the user was in a traceset, kept under $XDG_STATE_HOME for the next time that it is opened. */
#pragma once

#include "tracewalk/cursor.h"

/* Times are the traceset's. */
typedef struct {
	bool has_cursor;
	TwTime cursor;
	bool has_window;
	TwRange window;
	bool has_selection;
	TwRange selection;

	/* The rest is reached through functions. */
	const TwTrace *event_trace;
	char *event_stream;
	TwTime event_time;
	uint64_t event_rank;
	GHashTable *settings;
} TwPosition;

TwPosition *tw_position_new(void);
void tw_position_free(TwPosition *position);

/* The event under the cursor. */
void tw_position_set_event(TwPosition *position, const TwEvent *event);
/* False if there is none, or it is gone. It seeks, so mind tw_traceset_is_ready(). */
bool tw_position_find_event(const TwPosition *position, const TwTraceset *traceset, TwPlace *place);

/* A view's own settings, under names such as "timeline.row". NULL if unset. */
const char *tw_position_setting(const TwPosition *position, const char *name);
void tw_position_set_setting(TwPosition *position, const char *name, const char *value);

/* Saves the traceset's alignments too. */
bool tw_position_save(const TwPosition *position, const TwTraceset *traceset, GError **error);
/*
 * Gives each trace its saved alignment, but for those in `given` (of const TwTrace *), and returns the
 * saved position; an empty one if there is none that can be read.
 */
TwPosition *tw_position_restore(TwTraceset *traceset, GPtrArray *given);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwPosition, tw_position_free)
