/*
 * A provider turns the events of some kind of system into states, and says how those appear as rows. One
 * in C is a constant TwProviderType and a line in providers.c; one in YAML is read by rules/.
 */
#pragma once

#include "provider/row_group.h"
#include "traceset/batch.h"
#include "tracewalk/event.h"

typedef struct TwProvider TwProvider;
typedef struct TwProviderType TwProviderType;

/* A provider at work puts this first in a struct of its own. */
struct TwProvider {
	/* Takes every event and notice of the traceset, in order. */
	void (*take)(TwProvider *provider, const TwEvent *event, TwTime time);
	void (*free)(TwProvider *provider);
	/* Sees events just before it takes them, to fetch from memory what they will need. May be NULL. */
	void (*foresee)(TwProvider *provider, const TwBatch *batch);
	/* Whether events of the type can change its states. */
	bool (*heeds)(const TwProvider *provider, const TwEventType *type);
	/* What it gave tw_gaps_find() and got from it, so that gaps can be checked as traces grow; or NULL. */
	bool *recordings;
	GArray *gaps;
};

struct TwProviderType {
	const char *name;    /* A later provider of the same name replaces this one. */
	const char *version; /* Must change whenever the states would, since histories are kept; or NULL. */
	const char *needs;   /* Completes "States come from ...". NULL to go unmentioned. */
	bool is_last_resort; /* It takes only the traces that no other provider shows. */
	bool uses_symbols;   /* So its states depend on the names that addresses have. */
	/* NULL if that was settled when it was read. */
	bool (*knows)(const TwProviderType *type, const TwTraceset *traceset);
	TwProvider *(*start)(const TwProviderType *type, TwStates *states, const TwTraceset *traceset);
	/*
	 * As `start`, for a provisional replay, which leaves out the earlier events: each state must be what it
	 * would be with them, or "unknown", or have no value; but a stack may lack its outer frames. NULL to sit
	 * those out.
	 */
	TwProvider *(*start_midway)(const TwProviderType *type, TwStates *states, const TwTraceset *traceset);
	/* Whether its rows show this trace, so that it needs no last resort. NULL if they show every trace. */
	bool (*shows)(const TwProviderType *type, const TwTraceset *traceset, const TwTrace *trace);
	const TwRowGroup *const *row_groups; /* Ends with NULL. */
};

/* The providers (const TwProviderType *) that know the traceset. They last as long as it does. */
GPtrArray *tw_providers_for(const TwTraceset *traceset);
/* By the index of the trace: whether a provider other than a last resort has rows for it. Free it. */
bool *tw_providers_shown_traces(const TwTraceset *traceset);
/* The files given to tw_traceset_add_provider(), ending with NULL. */
const char *const *tw_providers_added(const TwTraceset *traceset);
/* Why the first of those that waits for a live traceset to fit it does not, as a sentence; or NULL. */
const char *tw_providers_misfit(const TwTraceset *traceset);
/* Whether any provider but a last resort knows the traceset. If none does, tw_states_describe_needs() helps.
 */
bool tw_providers_recognise(const TwTraceset *traceset);
/* A digest of all but the events and offsets that the states depend on. NULL if a provider has no version. */
char *tw_providers_fingerprint(const TwTraceset *traceset);
/* The name of the trace's host in keys. A trace that does not say is a host of its own. */
char *tw_provider_host_name(const TwTrace *trace);
