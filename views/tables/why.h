/* What the why view shares with its rows. */
#pragma once

#include "tracewalk/why.h"
#include "views/tables/table.h"

typedef struct {
	char *host;  /* Or NULL. */
	int64_t tid; /* TW_NO_ID until the states tell. */
	TwRange range;
	char *subject; /* Or NULL. */
} Question;

typedef struct {
	Table table;
	Question question;
	TwWhy *answer;
	char *sentence;
	GPtrArray *threads; /* For each link, its thread's name, indented. */
	GPtrArray *statuses;
	TwDuration longest;
} Why;

extern const TableType why_type;

const TwWhyLink *why_link_at(const Table *table, size_t row);
/* For a question that has no thread yet. */
void question_take_thread(Question *question, ThreadOffer thread);
