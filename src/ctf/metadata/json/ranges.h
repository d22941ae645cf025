/* Sets of integer ranges, which give labels their values and options their selectors. */
#pragma once

#include "ctf/metadata/json/value.h"

/* What a set holds of the values that one kind of integer can have. */
typedef struct {
	const TwValueRange *ranges;
	size_t count;
	bool is_clipped; /* The set holds other values too. */
} Ctf2Ranges;

/* Whether a selector is signed is not known until its location is followed. */
typedef struct {
	Ctf2Ranges as_unsigned;
	Ctf2Ranges as_signed;
} Ctf2RangeSet;

/* Empty if the value is absent. */
Ctf2RangeSet ctf2_read_range_set(const Ctf2Value *value);
/* Whether any value is in two of the sets. */
bool ctf2_range_sets_intersect(const Ctf2RangeSet *sets, size_t count);
/* Gives an integer its mappings, or a bit map its flags. */
void ctf2_read_labels(const Ctf2Value *value, TwFieldType *type);
