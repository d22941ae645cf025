/* Keeping the index, and the marks of sequential streams, in the cache. One thread at a time may use this. */
#pragma once

#include "traceset/index.h"

typedef struct TwSavedIndex TwSavedIndex;

/* It gives sequential streams their saved marks. Free it before the traceset. */
TwSavedIndex *tw_saved_index_open(const TwTraceset *traceset);
/* It saves the marks of streams that have been read through meanwhile, by whatever means. */
void tw_saved_index_free(TwSavedIndex *saved);

/* Fills in what the cache has of `index`, which is empty. After the first call it does nothing. */
void tw_saved_index_load(TwSavedIndex *saved, TwIndex *index);
/* Loads, builds what is missing and saves that. If `prepares`, it also leaves every stream prepared. */
TwJob *tw_saved_index_job(TwSavedIndex *saved, TwIndex *index, bool prepares);
