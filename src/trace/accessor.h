/* Reading one field of an event without decoding the others. Bind once for each event type. */
#pragma once

#include "trace/stream.h"

typedef struct TwAccessor TwAccessor;

/* A format puts this first in a struct of its own. It may hold scratch space, so each thread binds its own.
 */
struct TwAccessor {
	const TwFieldType *type;
	TwValue (*read)(TwAccessor *accessor, const TwEvent *event);
	void (*free)(TwAccessor *accessor);
};

/* For the member `name` of a scope. NULL if the event type has no such member. */
TwAccessor *tw_accessor_new(const TwEventType *type, TwScope scope, const char *name);
void tw_accessor_free(TwAccessor *accessor);

/* `event` must be of the bound type. Bytes last until the next read, and only while the event does. */
static inline TwValue tw_accessor_read(TwAccessor *accessor, const TwEvent *event)
{
	return accessor->read(accessor, event);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwAccessor, tw_accessor_free)
