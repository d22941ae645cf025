/* Carrying what was added to one traceset over to another. */
#pragma once

#include "tracewalk/live.h"

/* What a traceset was given: the paths of symbols files and providers, and the program's own providers. */
typedef struct {
	GStrv symbols;
	GStrv providers;
	GPtrArray *custom_providers;
} TwAdditions;

TwAdditions tw_additions_of(const TwTraceset *traceset);
void tw_additions_clear(TwAdditions *additions);
bool tw_additions_give(const TwAdditions *additions, TwTraceset *traceset, GError **error);
/* The same, but one that fails becomes a notice: a file that has gone must not end the following. */
void tw_additions_renew(const TwAdditions *additions, TwTraceset *traceset);

/* As tw_traceset_become(), keeping the symbols files, providers and dependents. */
void tw_traceset_become_with_additions(TwTraceset *traceset, TwTraceset *successor);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TwAdditions, tw_additions_clear)
