/* One file of bookmarks: reading it, setting it aside if it is damaged, and replacing it. */
#pragma once

#include "workspace/bookmark.h"

typedef struct {
	const TwEntryType *type;
	char *identity;
	char *path;
	const TwTrace *trace; /* NULL if it is not open. */
	GPtrArray *bookmarks; /* In the trace's own time; of a damaged file, those that could be read. */
	GError *fault;        /* Why the file must not be replaced; or NULL. */
	GString *damaged;     /* The contents, if that is the fault. */
	bool is_current;      /* Named by the present identity of an open trace: new bookmarks go here. */
	bool is_changed;
} TwBookmarkFile;

char *tw_bookmark_file_path(const char *folder, const char *identity);
/* A missing file is an empty one. */
TwBookmarkFile *tw_bookmark_file_read(const TwEntryType *type, const char *folder, const char *identity,
                                      const TwTrace *trace);
void tw_bookmark_file_free(TwBookmarkFile *file);

/* These two need the folder's lock. */
bool tw_bookmark_file_write(const TwBookmarkFile *file, GError **error);
/* Keeps a damaged file under another name, which it returns, and puts what could be read in its place. */
char *tw_bookmark_file_set_aside(const TwBookmarkFile *file);
