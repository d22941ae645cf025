/* What one cell of a table holds: a value that can be measured, drawn and compared. */
#pragma once

#include "ui/browser.h"

typedef enum {
	ENTRY_BLANK,
	ENTRY_TEXT,
	ENTRY_NUMBER, /* An id: no commas. */
	ENTRY_COUNT,
	ENTRY_DURATION,
	ENTRY_TIME,
	ENTRY_PERCENT,
	ENTRY_BAR,
	ENTRY_SPLIT_BAR, /* Time on a CPU, then time waiting. */
	ENTRY_HISTOGRAM,
} EntryKind;

/* It borrows what it points to. */
typedef struct {
	EntryKind kind;
	Role role;
	int64_t number; /* What rows are sorted by, before their text. */
	const char *text;
	bool is_approximate;
	double share;  /* Of a percentage or a bar, from 0 to 1. */
	double on_cpu; /* The part of a split bar's `share`. */
	const uint64_t *buckets;
	int bucket_count;
} Entry;

/* Blank if `text` is NULL or empty. */
Entry entry_text(Role role, const char *text);
Entry entry_number(EntryKind kind, Role role, int64_t number);
/* A percentage or a bar. */
Entry entry_share(EntryKind kind, Role role, int64_t part, int64_t whole);

/* Neither may be blank. */
int entry_compare(const Entry *a, const Entry *b);
/* The columns that it needs; 1 for a bar or histogram, which takes what it is given. */
int entry_width(const Entry *entry, const Browser *browser);

typedef enum {
	FIT_LEFT,
	FIT_RIGHT,
	FIT_ELIDED, /* On the left; long text loses its middle. */
} Fit;

/* Fills `cell`, which is one row high. */
void entry_draw(const Entry *entry, const Browser *browser, const Canvas *cell, Fit fit);

/* Bars as high as the canvas, each `bar_width` columns wide. The scale is logarithmic, so one outlier shows.
 */
void histogram_draw(const Entry *entry, const Canvas *canvas, int bar_width);
