/* The thread that talks to the tracer, so that no key waits for a daemon. */
#pragma once

#include "tracewalk/control.h"

typedef struct Steward Steward;

typedef enum {
	ERRAND_LOOK,
	ERRAND_CREATE,
	ERRAND_ENABLE,
	ERRAND_DISABLE,
	ERRAND_ATTACH,
	ERRAND_START,
	ERRAND_PAUSE,
	ERRAND_STOP,
	ERRAND_SNAPSHOT,
	ERRAND_DESTROY,
} ErrandKind;

enum {
	DOMAIN_COUNT = TW_DOMAIN_KERNEL + 1
};

/* The tracer at one moment. */
typedef struct {
	char *advice;            /* Why there is nothing to show; or NULL. */
	TwTracingList *sessions; /* NULL if there is advice. */
	/* By domain, from a session's name to its list. Only the sessions that were asked about are there. */
	GHashTable *tracepoints[DOMAIN_COUNT];
	TwTracingList *probes[DOMAIN_COUNT]; /* NULL for a domain that cannot be traced. */
} TracerSurvey;

/* It owns what it points to. */
typedef struct {
	ErrandKind kind;
	char *session;
	TwSession *plan;     /* To create. */
	TwTracingRule *rule; /* To enable or disable. */
	TwDomain domain;     /* These three are to attach. */
	char *channel;
	char *probe;
	GStrv detailed; /* The sessions whose tracepoints are to be listed afterwards. */

	/* What came of it. */
	GError *error;
	char *snapshot;
	TracerSurvey *survey; /* NULL if another errand was waiting, which will bring a newer one. */
} Errand;

Errand *errand_new(ErrandKind kind, const char *session);
void errand_free(Errand *errand);
void tracer_survey_free(TracerSurvey *survey);

/* NULL if the system refuses a thread. */
Steward *steward_new(void);
/* Waits a moment for what has been sent, but not for a daemon that hangs. */
void steward_free(Steward *steward);
/* Takes over `errand`. Errands are run, and come back, in order. */
void steward_send(Steward *steward, Errand *errand);
/* One that is done, or NULL. */
Errand *steward_collect(Steward *steward);
/* Whether any has been sent and not collected. */
bool steward_is_busy(const Steward *steward);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Errand, errand_free)
