/* The columns that not every list has: the owning thread, and those that the user adds. */
#pragma once

#include "ui/browser.h"
#include "views/phrase.h"

typedef struct {
	char *text;
	TwValueReader *reader; /* NULL while offsets change. */
	int width;
	const TwStates *user_states; /* As the reader has them, if it may read them. */
} ValueColumn;

/* Widths only grow, so that scrolling does not shift the columns to and fro. */
typedef struct {
	GPtrArray *values; /* Of ValueColumn. */
	int thread_width;  /* 0 until an event's thread has been known. */
	int tid_width;
} ExtraColumns;

void extra_columns_start(ExtraColumns *extras);
void extra_columns_clear(ExtraColumns *extras);
/* Before offsets change. */
void extra_columns_release(ExtraColumns *extras);

/* Adds a column for the expression, or removes the one that there is, and says which. */
bool extra_columns_toggle(ExtraColumns *extras, Browser *browser, const char *text, GError **error);
/* "ret, fd". */
char *extra_columns_describe(const ExtraColumns *extras);
void extra_columns_save(const ExtraColumns *extras, TwPosition *position);
void extra_columns_restore(ExtraColumns *extras, Browser *browser, const TwPosition *position);

/* Empty if the event has no such value. */
Phrase *value_column_read(ValueColumn *column, Browser *browser, const TwEvent *event);
