/* Keeping up with a live traceset, and telling the user how its sources fare. */
#pragma once

#include "cli/subcommand.h"

typedef struct {
	Invocation *invocation;
	bool is_stopped;
	char *trouble; /* As it was last reported. */
	char *laggard;
	int64_t laggard_due; /* When to report it, if it is still the one. */
	GHashTable *named_laggards;
} Monitor;

Monitor monitor_begin(Invocation *invocation);
/* Polls and reports. It stops the sources once a signal has come. */
TwNews monitor_poll(Monitor *monitor);
/* After TW_NEWS_OUTGROWN. */
bool monitor_renew(Monitor *monitor, GError **error);
/* Sleeps until it is worth polling again. False if the output has no reader. */
bool monitor_rest(const Monitor *monitor);
void monitor_clear(Monitor *monitor);

/* Before opening: one that streams events keeps little of what it has written, unless told otherwise. */
void live_choose_defaults(Invocation *invocation);
/*
 * After opening. Takes in a live traceset until it is no longer one; or, for an invocation that streams
 * events, only until the times in its options can be read.
 */
bool live_begin(Invocation *invocation, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Monitor, monitor_clear)
