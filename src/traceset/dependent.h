/* Objects that outlast the renewals of a traceset, by letting go of its parts and taking up the new ones. */
#pragma once

#include "tracewalk/traceset.h"

typedef struct TwDependent TwDependent;

typedef struct {
	size_t former_type_count;
	/* By the index of each former event type: that of the same type afterwards, or TW_NO_HEIR. */
	uint32_t *heirs;
} TwSuccession;
#define TW_NO_HEIR UINT32_MAX

/* Either may be NULL. They may add and remove dependents. */
typedef struct {
	/* Just before a renewal, on the newest dependent first. */
	void (*release)(TwDependent *dependent, const TwSuccession *succession);
	/* Just after it, on the oldest first. */
	void (*rebind)(TwDependent *dependent, const TwSuccession *succession);
	bool is_callers; /* It runs the caller's code, so it is released before the others and rebound after. */
} TwDependentOps;

/* An object puts this first in its struct. */
struct TwDependent {
	const TwDependentOps *ops;
	const TwTraceset *traceset;
	uint64_t serial; /* 0 unless it has been added. */
	GList link;
};

/* Any thread may call these three. */
void tw_dependent_add(TwDependent *dependent, const TwDependentOps *ops, const TwTraceset *traceset);
void tw_dependent_remove(TwDependent *dependent);
/* The oldest one with these `ops` whose serial is above `serial`, or NULL. */
TwDependent *tw_dependent_after(const TwTraceset *traceset, const TwDependentOps *ops, uint64_t serial);

/* These two go around tw_traceset_become(). The second frees what the first gave. */
TwSuccession *tw_dependents_release(const TwTraceset *traceset, const TwTraceset *successor);
void tw_dependents_rebind(const TwTraceset *traceset, TwSuccession *succession);
