/*
 * The rows laid out under their headings, by the user's folds. Making one takes time in proportion to the
 * rows, so it touches nothing of the timeline's and can be done on a worker. Asking it takes logarithmic
 * time.
 */
#pragma once

#include "views/timeline/model.h"

#define GRAPH_LINES 3

/* A ListEntry, less what its row can tell. Kept small: there is one for each thread. */
typedef struct {
	uint32_t row;
	uint32_t number; /* Of rows and folded headings, up to and including this. */
	uint16_t part;
	uint16_t parts;
	uint8_t kind; /* A LineKind. */
	uint8_t fold; /* A LineFold. */
	uint8_t indent;
	bool heads_family;
} OutlineEntry;

struct Outline {
	const TwRows *rows;
	Choices choices; /* A copy of those that it follows. */
	GArray *entries; /* Of OutlineEntry. */
	GArray *shown;   /* The indexes (uint32_t) of the rows that are not hidden, folded away or not. */
	int current;     /* What was chosen, or what has taken its place; or -1. */
	int hidden_rows;
};

/* Empty until outline_fill(), by when `rows` must be listed. */
Outline *outline_new(const TwRows *rows, const Choices *choices);
void outline_fill(Outline *outline);
void outline_free(Outline *outline);
/* Whether it would come out the same by `choices`. */
bool outline_suits(const Outline *outline, const Choices *choices);

/* NULL if there is no such entry, or no outline. */
const OutlineEntry *outline_entry(const Outline *outline, int index);
/* The first entry of the row at `row` or of any after it. */
int outline_find(const Outline *outline, size_t row);
/* How many rows the heading of a host or a group stands for, given its first. */
size_t outline_count_under(const Outline *outline, LineKind heading, size_t first);
/* The keys of up to LINE_MEMBERS rows that a heading stands for, given its first. Returns how many. */
int outline_members(const Outline *outline, LineKind heading, size_t first, const TwKey **members);

bool rows_have_several_hosts(const TwRows *rows);
/* The index of the first row with the host and group of the one at `row`, and the index after the last. */
size_t rows_group_begin(const TwRows *rows, size_t row);
size_t rows_group_end(const TwRows *rows, size_t row);
