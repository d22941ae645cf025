/* Judging a span by a filter, which is written for one event, from what its two events say. */
#pragma once

#include "analysis/query/query.h"

typedef struct TwPicker TwPicker;
/* Which of the filter's conditions a span's events have met so far. Free it with g_free(). */
typedef struct TwFindings TwFindings;

/* The thread that a span is about, where that is not the owner of its events. */
typedef struct {
	int64_t tid;
	const char *comm; /* "" if unknown. */
} TwSubject;

TwPicker *tw_picker_new(const TwQuery *query);
const TwQuery *tw_picker_query(const TwPicker *picker);
void tw_picker_free(TwPicker *picker);

/* From a span's first event, and then from its second. `subject` may be NULL. */
TwFindings *tw_picker_begin(TwPicker *picker, const TwEvent *event, const TwSubject *subject);
void tw_picker_end(TwPicker *picker, TwFindings *findings, const TwEvent *event, const TwSubject *subject);
bool tw_picker_picks(const TwPicker *picker, const TwFindings *findings);
