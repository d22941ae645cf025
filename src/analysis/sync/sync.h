/* What the workspace adds to synchronising. */
#pragma once

#include "traceset/index.h"
#include "tracewalk/sync.h"

/* Before the job is made: lets it pass over what the index, which it borrows, knows to hold no segments. */
void tw_sync_use_index(TwSync *sync, const TwIndex *index);
