/* Following the files of a trace that is being written. */
#pragma once

#include "ctf/decode/schema.h"
#include "ctf/grow/site.h"

typedef struct CtfWatch CtfWatch;

CtfWatch *ctf_watch_new(void);
void ctf_watch_free(CtfWatch *watch);
/* Takes `site`. */
void ctf_watch_add_site(CtfWatch *watch, CtfSite *site);

/* Lets the trace grow, and adds the files that have something whole to `files` (of CtfPacketFile). */
void ctf_watch_open_files(CtfWatch *watch, TwTrace *trace, const CtfSchema *schema, GPtrArray *files,
                          GPtrArray *notices);
/* Once the trace has its streams, which were made of `files`. */
void ctf_watch_start(CtfWatch *watch, const GPtrArray *files);
TwGrowth ctf_watch_grow(CtfWatch *watch, bool is_final);
