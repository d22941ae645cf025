/*
 * Tracesets within tracesets. A member is a trace or a traceset; either has a name, a range and an offset,
 * and a traceset's offset adds to those of its members. Opening makes a traceset of each path that holds
 * several traces. Members belong to the outermost traceset, through which all their events are read. Any
 * thread may read them; joining and setting an offset need the tracesets alone.
 */
#pragma once

#include "tracewalk/traceset.h"

G_BEGIN_DECLS

typedef struct TwMember TwMember;

/*
 * A traceset whose members are the `count` `parts`, at least one, under `names`. It takes them over, with
 * their members and alignments. Free their cursors and jobs first, and add providers and symbols afterwards.
 * None may have been opened live: open such inputs together instead.
 */
TW_API TwTraceset *tw_traceset_join(TwTraceset *const *parts, const char *const *names, size_t count);

/* The traceset itself, whose name is "" until it is joined into another. */
TW_API const TwMember *tw_traceset_root(const TwTraceset *traceset);
/* The member that is `trace`, which must be one of the traceset's. */
TW_API const TwMember *tw_traceset_member(const TwTraceset *traceset, const TwTrace *trace);

/* A trace's name, or that of an inner traceset. */
TW_API const char *tw_member_name(const TwMember *member);
/* NULL for a traceset. */
TW_API const TwTrace *tw_member_trace(const TwMember *member);
/* NULL for the root. */
TW_API const TwMember *tw_member_parent(const TwMember *member);
/* 0 for a trace. */
TW_API size_t tw_member_child_count(const TwMember *member);
/* NULL beyond the last. */
TW_API const TwMember *tw_member_child(const TwMember *member, size_t index);
/* The traces (const TwTrace *) in it, at any depth. */
TW_API GPtrArray *tw_member_list_traces(const TwMember *member);
/* Its own, without those of the tracesets that enclose it. */
TW_API TwDuration tw_member_offset(const TwMember *member);

/* As tw_traceset_range(), for what is in `member`. */
TW_API bool tw_traceset_member_range(const TwTraceset *traceset, const TwMember *member, TwRange *range);
/*
 * For a trace, this replaces its alignment, drift included; a traceset's members keep theirs. Fails if a
 * trace's times would be out of range.
 */
TW_API bool tw_traceset_set_member_offset(TwTraceset *traceset, const TwMember *member, TwDuration offset,
                                          GError **error);

G_END_DECLS
