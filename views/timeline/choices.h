/* What the user has picked, from one run to the next. */
#pragma once

#include "views/timeline/model.h"

/* The words for each TwRowOrder. Ends with NULL. */
extern const char *const order_names[];

void choices_init(Choices *choices);
void choices_clear(Choices *choices);
Choices choices_copy(const Choices *choices);
/* Whether what has that address is folded. */
bool choices_are_folded(const Choices *choices, const char *address);
/* Takes effect at the next timeline_rearrange(). */
void choices_set_folded(Choices *choices, const char *address, bool is_folded);
bool choices_fold_alike(const Choices *a, const Choices *b);
/* False if `name` is none of them. */
bool order_parse(const char *name, TwRowOrder *order);

/* As in a ViewType. */
void timeline_save(View *view, TwPosition *position);
void timeline_restore(View *view, const TwPosition *position);

/* Brings `hidden` up to date, and returns true if it had to. */
bool choices_follow_hidden_traces(Choices *choices, const Browser *browser, const GPtrArray *groups);
