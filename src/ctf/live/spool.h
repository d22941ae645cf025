/*
 * The folder that a relay's traces are copied to. It is ordinary CTF at every moment: a file appears only
 * with its first packet, metadata is replaced whole, and a write that fails is undone.
 */
#pragma once

#include "ctf/live/protocol.h"
#include "trace/format.h"

typedef struct CtfSpool CtfSpool;
typedef struct CtfSpoolTrace CtfSpoolTrace;
typedef struct CtfSpoolStream CtfSpoolStream;

CtfSpool *ctf_spool_new(const char *folder, const TwOpenOptions *options);
/* Leaves the files. */
void ctf_spool_free(CtfSpool *spool);

/* Any thread may call these three. */
/* True while it is so far over its size limit that it should be trimmed before it takes more. */
bool ctf_spool_is_overfull(const CtfSpool *spool);
uint64_t ctf_spool_version(CtfSpool *spool);
/* As TwFeedOps.trim. */
void ctf_spool_trim(CtfSpool *spool, const char *trace_path, TwTime before, const GArray *held);

/* The rest is for the receiving thread. */

/* Where a trace that the relay calls `relay_path` goes, unless that is taken. Always inside the spool. */
char *ctf_spool_path_for(const CtfSpool *spool, const char *relay_path);
/* The trace that an earlier connection left with this path and `uid`, which may be NULL; or a new one. */
CtfSpoolTrace *ctf_spool_claim_trace(CtfSpool *spool, const char *relay_path, const char *uid);
/* Gives up a claim, and with it those on its streams. One that `has_ended` may be removed by trimming. */
void ctf_spool_release_trace(CtfSpoolTrace *trace, bool has_ended);
/* Ends the traces that nobody has claimed again, and returns how many. */
unsigned ctf_spool_end_unclaimed(CtfSpool *spool);
const char *ctf_spool_trace_path(const CtfSpoolTrace *trace);
/* `metadata` is all of it, from its start. Does nothing if as much is there already. */
bool ctf_spool_write_metadata(CtfSpoolTrace *trace, const GByteArray *metadata, GError **error);

CtfSpoolStream *ctf_spool_claim_stream(CtfSpoolTrace *trace, const char *channel);
/* True if an earlier connection brought this packet. Ask about each in order, until it is written. */
bool ctf_spool_skip_packet(CtfSpoolStream *stream, const CtfRelayIndex *index);
bool ctf_spool_write_packet(CtfSpoolStream *stream, const CtfRelayIndex *index, TwRange span,
                            const GByteArray *packet, GError **error);
