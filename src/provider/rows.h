/*
 * The rows of one group, those that matter most first. While the states are being built a row moves only when
 * its rank changes; once they are complete, the busiest families of each tier come first.
 */
#pragma once

#include "provider/row_group.h"

typedef struct TwRows TwRows;

/* A row is known by its state key. Free the rows before the states. */
TwRows *tw_rows_new(const TwStates *states, const TwRowGroup *group);
void tw_rows_free(TwRows *rows);

/* Catches up with the states. Until they are complete it does only a little at a time. */
void tw_rows_update(TwRows *rows);
size_t tw_rows_count(const TwRows *rows);
const TwKey *tw_rows_key(const TwRows *rows, size_t index);
/* Changes whenever the list does. */
uint64_t tw_rows_version(const TwRows *rows);

const char *tw_row_id(const TwKey *row);
/* Its name at `time`, after its host's if there are several. */
char *tw_row_name(const TwRows *rows, const TwKey *row, TwTime time);
/* The row's detail at `time` in words, or NULL; and the interval for which that holds. */
char *tw_row_detail(const TwRows *rows, const TwKey *row, TwTime time, TwInterval *interval);
/* Whether it has a state at any time in `range`. */
bool tw_row_exists(const TwRows *rows, const TwKey *row, TwRange range);
/* Whether `text` is its id or its whole name, at `time` or at the end. */
bool tw_row_is_called(const TwRows *rows, const TwKey *row, const char *text, TwTime time);
bool tw_row_is_idle(const TwRows *rows, const TwKey *row, TwRange range);

/*
 * The first row after `after` (which may be NULL), going round, whose id or name is `text`; else the first
 * that has it in its name, in either case. Names are those at `time` and at the end. NULL if there is none.
 */
const TwKey *tw_rows_find(const TwRows *rows, const char *text, const TwKey *after, TwTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwRows, tw_rows_free)
