/*
 * One command's recording, from nothing: a session daemon if none runs, a private relay and a live session.
 *
 * All of these, and the command, belong to a second process, the keeper. It tidies up when it is told to or
 * when this process is gone, so no way of ending, not even SIGKILL, leaves them behind.
 */
#pragma once

#include "tracewalk/traceset.h"

typedef struct TwRecording TwRecording;

/* The lists end with NULL, and may be NULL. */
typedef struct {
	const char *output;               /* A new or empty folder. */
	const char *const *command;       /* Without one, it records until it is finished. */
	const char *const *events;        /* Patterns for user space; without any, all. */
	const char *const *kernel_events; /* Beyond those that `traces_kernel` brings. */
	bool traces_kernel;
	bool hides_command; /* It reads nothing, and writes to a file in `output`. */
	bool is_monitor;    /* The relay keeps only the newest data, elsewhere: the viewer is to fill `output`. */
} TwRecordingPlan;

/* The session is recording on return; the command waits. It forks, so call it before starting any thread. */
TwRecording *tw_recording_start(const TwRecordingPlan *plan, GError **error);
/* Finishes it, if that has not been done. */
void tw_recording_free(TwRecording *recording);

const char *tw_recording_session(const TwRecording *recording);
const char *tw_recording_url(const TwRecording *recording);
/* Where a hidden command writes; NULL if there is none, or it turns out to have written nothing. */
const char *tw_recording_command_output(const TwRecording *recording);

/* Runs the command, if there is one. A viewer that is to see everything attaches first. */
bool tw_recording_launch(TwRecording *recording, GError **error);
/* Sends the command `signal`, insists if it must, and then stops the session. It does not wait. */
void tw_recording_interrupt(TwRecording *recording, int signal);
/*
 * Call it often; it does not wait. Once the command has ended and `viewer`, which may be NULL, has heard of
 * every trace, it destroys the session, so that the viewer comes to its end. True from then on.
 */
bool tw_recording_poll(TwRecording *recording, const TwTraceset *viewer);
/* Ends whatever still runs, and waits until the trace is in place. */
void tw_recording_finish(TwRecording *recording);

/* "app exited with status 3"; NULL while it runs, or if there is no command. The caller frees it. */
char *tw_recording_describe_command(const TwRecording *recording, bool *has_failed);
/* Lines about what went wrong on the way, or was left behind; "" if nothing did. */
const char *tw_recording_warnings(const TwRecording *recording);
/* How many traces the relay had when the session stopped. */
size_t tw_recording_trace_count(const TwRecording *recording);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwRecording, tw_recording_free)
