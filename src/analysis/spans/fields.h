/* Reading the names and fields that spans are paired by. */
#pragma once

#include "trace/accessor.h"
#include "tracewalk/owner.h"

/* The payload's field `name`, else `other_name`, which may be NULL. */
TwAccessor *tw_span_bind(const TwEventType *type, const char *name, const char *other_name);
/* Without the "sched:", "irq:" or "ipi:" that perf puts before it. */
const char *tw_span_kernel_name(const TwEventType *type);

/* These take a NULL `field` as one that the event lacks. */
TwValue tw_span_read(TwAccessor *field, const TwEvent *event);
/* TW_NO_ID unless it is a number that a thread can have. */
int64_t tw_span_read_tid(TwAccessor *field, const TwEvent *event);
/* As much of a string as fits in `size` bytes; "" for anything else. */
void tw_span_read_text(TwAccessor *field, const TwEvent *event, char *text, size_t size);
void tw_span_copy_text(TwBytes bytes, char *text, size_t size);
