/*
 * The bookmark files of a traceset: one for each identity that a trace has had. A change is made between
 * tw_store_begin() and tw_store_commit(), on what the files hold then, while other programs are locked out.
 */
#pragma once

#include "base/storage.h"
#include "workspace/bookmark.h"

typedef struct TwStore TwStore;

TwStore *tw_store_new(const TwTraceset *traceset, const TwEntryType *type);
void tw_store_free(TwStore *store);

/* Reads the files again if they or the offsets have changed, and says whether they had. */
bool tw_store_refresh(TwStore *store);
/* Each bookmark that was read, once, on the traceset's clock, in no order. The array owns them. */
GPtrArray *tw_store_merge(TwStore *store);

/* Locks and reads. Fails if a file of the traceset must not be replaced. */
TwLock *tw_store_begin(TwStore *store, GError **error);
/* Gives a copy to every trace that it is for, under a new id. */
void tw_store_add(TwStore *store, const TwBookmark *bookmark);
/* These two reach the copies of traces that are not open as well, or an old one would come back. */
void tw_store_remove(TwStore *store, const TwBookmark *bookmark);
void tw_store_revise(TwStore *store, const TwBookmark *bookmark, const char *name, const char *note);
/* Leaves the copies of traces that are not open. */
void tw_store_remove_from_open(TwStore *store, const TwBookmark *bookmark);
bool tw_store_commit(TwStore *store, GError **error);

/* Queues a warning, unless it has been given before. */
void tw_store_warn(TwStore *store, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *tw_store_take_warning(TwStore *store);
