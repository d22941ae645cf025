/*
 * A provider turns the events of some kind of system into states, and says how those appear as rows. It is a
 * constant TwProviderType, and a line in providers.c.
 */
#pragma once

#include "provider/row_group.h"
#include "tracewalk/event.h"

typedef struct TwProvider TwProvider;

/* A provider at work puts this first in a struct of its own. */
struct TwProvider {
	/* Takes every event and notice of the traceset, in order. */
	void (*take)(TwProvider *provider, const TwEvent *event, TwTime time);
	void (*free)(TwProvider *provider);
};

typedef struct {
	const char *needs; /* Completes "States come from ...". */
	bool (*knows)(const TwTraceset *traceset);
	TwProvider *(*start)(TwStates *states, const TwTraceset *traceset);
	const TwRowGroup *const *row_groups; /* Ends with NULL. */
} TwProviderType;

/* The providers (const TwProviderType *) that know the traceset. */
GPtrArray *tw_providers_for(const TwTraceset *traceset);
/* The name of the trace's host in keys. A trace that does not say is a host of its own. */
char *tw_provider_host_name(const TwTrace *trace);
