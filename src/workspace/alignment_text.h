/* Alignments as the command line spells them: --offset NAME=DURATION and --drift NAME=PPM@TIME. */
#pragma once

#include "base/time_parse.h"
#include "tracewalk/alignment.h"

/* Each adds the traces that it changes to `given`. */
bool tw_offset_setting_apply(TwTraceset *traceset, const char *setting, GPtrArray *given, GError **error);
/* A TIME in seconds is on the trace's own clock; `times` reads any other. With none, it is the first event.
 */
bool tw_drift_setting_apply(TwTraceset *traceset, const char *setting, const TwTimeContext *times,
                            GPtrArray *given, GError **error);

/* The flags and their values, in turn, that give every trace the times that it has now. */
GStrv tw_alignment_flags(const TwTraceset *traceset);
/* In parts per million, with all its digits and no unit: "-12.5". */
char *tw_drift_spell(int64_t drift);

/* True if the setting is well written, but needs a trace or an event that a live traceset may yet get. */
bool tw_offset_setting_is_early(const TwTraceset *traceset, const char *setting);
bool tw_drift_setting_is_early(const TwTraceset *traceset, const char *setting);
