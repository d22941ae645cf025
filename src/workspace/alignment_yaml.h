/* Alignments as they are stored with a position. */
#pragma once

#include "base/yaml.h"
#include "base/yaml_writer.h"
#include "tracewalk/alignment.h"

/* Into the map that is open for the trace. */
void tw_alignment_write(TwYamlWriter *writer, const TwTraceset *traceset, const TwTrace *trace);
/*
 * Gives each of `traces` the alignment in its item of the list `entries`, but for those in `given` and those
 * whose entry makes no sense.
 */
void tw_alignments_restore(TwTraceset *traceset, const TwYaml *entries, const GPtrArray *traces,
                           GPtrArray *given);
