/* A CTF trace: one metadata and the stream files that it describes. */
#pragma once

#include "ctf/grow/watch.h"
#include "ctf/metadata/model.h"
#include "trace/format.h"

/*
 * Takes `metadata`, which came from `metadata_path`. `stream_paths` are the files that may be streams; those
 * that turn out not to be, like everything else worth telling, become `notices`. It also takes `watch`,
 * unless that is NULL, and then grows with the files found there.
 */
TwTrace *ctf_trace_new(const TwSource *source, CtfMetadata *metadata, const char *metadata_path,
                       const GPtrArray *stream_paths, CtfWatch *watch, GPtrArray *notices);

/* The id that only this recording and its pieces have, or NULL. Most tracers write the same UUID every time.
 */
const char *ctf_recording_id(const CtfMetadata *metadata);
