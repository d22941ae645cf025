/* A trace as one connection knows it: its metadata on the way to the spool, and its clocks. */
#pragma once

#include "ctf/live/sessions.h"
#include "ctf/live/spool.h"
#include "tracewalk/job.h"

typedef struct {
	uint64_t id;
	const CtfAttachment *session;
	char *relay_path;
	char *path;             /* In the spool; only a guess until it is `spooled`. */
	CtfSpoolTrace *spooled; /* NULL until its metadata has said which trace it is. */
	unsigned stream_count;  /* Of data streams that have not ended. */

	/*
	 * It is one program's, on a relay of 2.13. That gives no more indexes once the program has ended,
	 * which may be a millisecond or two after its last packet came.
	 */
	bool is_fleeting;
	bool has_told_of_lost_end;

	bool has_metadata_stream; /* Announced, and not ended. */
	uint64_t metadata_stream;
	bool has_metadata_ended;
	bool wants_metadata;
	TwDeadline metadata_asked;
	GByteArray *metadata;
	char *fault;             /* Why `metadata` as it stands cannot be read; or NULL. */
	bool is_unsaved;         /* It can be read, and the spool lacks it. */
	TwDeadline faulty_since; /* When a packet first had to wait for the fault to pass; or 0. */
	bool is_given_up;        /* Its packets wait no longer. */
	GArray *clocks;
} CtfRemoteTrace;

CtfRemoteTrace *ctf_remote_trace_new(const CtfStreamRecord *record, const CtfAttachment *session,
                                     const CtfSpool *spool);
void ctf_remote_trace_free(CtfRemoteTrace *trace);

/* Asks the relay if there is reason to. Fails only if the link does. */
bool ctf_remote_trace_fetch_metadata(CtfRemoteTrace *trace, CtfRelayLink *link, CtfSpool *spool,
                                     GError **error);
bool ctf_remote_trace_save_metadata(CtfRemoteTrace *trace, GError **error);
/* True once nothing more can come of it. */
bool ctf_remote_trace_is_finished(const CtfRemoteTrace *trace);
/* TW_TIME_MIN if no clock is known. */
TwTime ctf_remote_trace_time(const CtfRemoteTrace *trace, uint64_t class_id, uint64_t cycles);
