/* The keeper, and what passes between it and the process that forked it. */
#pragma once

#include "control/daemon.h"
#include "control/recording.h"

#define TW_COMMAND_OUTPUT "output.txt"

/* In the order in which they pass. */
typedef enum {
	TW_KEEPER_STARTING,
	TW_KEEPER_READY,
	TW_KEEPER_LAUNCHED,
	TW_KEEPER_STOPPED, /* The command has ended, and the relay has all the events. */
	TW_KEEPER_CLOSED,  /* The session is destroyed. */
	TW_KEEPER_GONE,
} TwKeeperPhase;

/* Asks for a phase, and for those before it. Closing the channel asks for the last. */
typedef struct {
	TwKeeperPhase phase;
	int signal; /* For a command that must end first. */
} TwKeeperOrder;

/* Sent whole, at each new phase. */
typedef struct {
	TwKeeperPhase phase;
	TwErrorCode error_code;
	char error[1024]; /* Why it could not start or launch; or "". */
	char warnings[2048];
	char session[64];
	char url[512];
	size_t trace_count;
	bool command_has_ended;
	bool command_was_stopped;
	int command_status; /* As from waitpid(). */
} TwKeeperReport;

/* The life of the forked process. `channel` is a socket of whole messages. */
void tw_keeper_run(const TwRecordingPlan *plan, int channel);

/* The parts of its work. */

TwSession *tw_recording_plan_session(const TwRecordingPlan *plan, const char *name,
                                     const TwRelayDaemon *relay);

typedef struct {
	GPid pid;             /* 0 if it is not running. */
	bool shares_terminal; /* It is in the user's job, and not in a process group of its own. */
} TwRecordedCommand;

bool tw_recorded_command_check(const char *program, GError **error);
/* `job` is the process group of the process that the user started. */
bool tw_recorded_command_start(TwRecordedCommand *command, const TwRecordingPlan *plan, GPid job,
                               GError **error);
/* Returns its status, as from waitpid(). */
int tw_recorded_command_stop(TwRecordedCommand *command, int signal);

/* Makes the folder, or makes sure that it is empty. Even on failure, `made` lists the new ones, innermost
 * first. */
bool tw_recording_output_claim(const char *folder, GStrv *made, GError **error);
size_t tw_recording_output_count_traces(const char *folder);
/* Moves the traces from the relay's `folder`/HOST/SESSION-DATE-TIME up to `folder`. */
void tw_recording_output_flatten(const char *folder, const char *session);
