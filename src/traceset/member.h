/* Inside the tree of a traceset's members. */
#pragma once

#include "tracewalk/alignment.h"
#include "tracewalk/member.h"

struct TwMember {
	char *name;
	const TwTrace *trace; /* NULL for a traceset. */
	TwMember *parent;
	GPtrArray *children; /* Of TwMember; owned. */
	TwAlignment own;     /* A traceset's has only an offset. */
};

/* The root of `traces` (of TwTrace), with a traceset for each of the `paths` that holds several. */
TwMember *tw_members_of_paths(const GPtrArray *traces, const char *const *paths);
/* An empty traceset. */
TwMember *tw_member_new(const char *name);
/* Takes `child`. */
void tw_member_adopt(TwMember *parent, TwMember *child);
void tw_member_free(TwMember *member);

/* For catching a caller's mistake. Both take NULL. */
bool tw_traceset_has_trace(const TwTraceset *traceset, const TwTrace *trace);
bool tw_traceset_has_member(const TwTraceset *traceset, const TwMember *member);
/* Whether `inner` is `member`, or in it at any depth. */
bool tw_member_holds(const TwMember *member, const TwMember *inner);

/* The sum of the offsets of the tracesets around it. */
TwDuration tw_member_enclosing_offset(const TwMember *member);

/*
 * The members (const TwMember *) that hold just the traces that tw_traceset_find_traces() gives: an inner
 * traceset stands for its traces if all are picked.
 */
GPtrArray *tw_traceset_find_members(const TwTraceset *traceset, const char *name, GError **error);
/* As tw_traceset_set_member_offset() for each of `members`, of which none holds another: all or none. */
bool tw_traceset_set_member_offsets(TwTraceset *traceset, const GPtrArray *members, TwDuration offset,
                                    GError **error);
/* Whether that would succeed. */
bool tw_traceset_check_member_offsets(const TwTraceset *traceset, const GPtrArray *members, TwDuration offset,
                                      GError **error);
