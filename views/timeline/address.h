/*
 * Text by which a host, a group, a family or a row is known, so that choices hold for any states and can be
 * saved: "host NAME", "group TITLE HOST", "family TITLE HOST ID" or "row TITLE PATH", with tabs between.
 */
#pragma once

#include "views/timeline/model.h"

char *address_of_host(const char *host);
char *address_of_group(const TwRowGroup *group, const char *host);
/* Replaces the text of `address`. */
void address_spell_family(GString *address, const TwRowGroup *group, const TwRow *row);
char *address_of_row(const TwRowGroup *group, const TwKey *key);
/* What the entry stands for. */
char *address_of_entry(const Timeline *timeline, const ListEntry *entry);
/* What folding the entry folds: for a row that leads its family, that. */
char *address_of_fold(const Timeline *timeline, const ListEntry *entry);

/* The key in `states`, or NULL, as for an address that is no row's of `group`. */
const TwKey *address_find_row(const char *address, const TwRowGroup *group, const TwStates *states);
/* Whether it is of a host or a group. */
bool address_is_heading(const char *address);
