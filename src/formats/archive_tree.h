/* Writing an archive's entries under one folder: never outside it, and never beyond the limits. */
#pragma once

#include "formats/archive.h"

/* What became of the name that an archive gives an entry. */
typedef enum {
	TW_NAME_KEPT,
	TW_NAME_MOVED,  /* It began with / or .., which was dropped. */
	TW_NAME_UNSAFE, /* It has .. further on. */
	TW_NAME_LITTER, /* The top folder itself, or what macOS adds. */
} TwNameFate;

/* Sets `*name`, whatever the fate, to a relative path with no empty, . or .. components. */
TwNameFate tw_tree_clean_name(const char *given, char **name);

typedef struct TwTree TwTree;

/* Makes the archive's root. */
TwTree *tw_tree_new(const TwArchive *archive, const TwArchiveLimits *limits);
void tw_tree_free(TwTree *tree);
/* Why unpacking must stop: a limit or the disk. NULL while it may go on. */
const GError *tw_tree_error(const TwTree *tree);

/* Adds to the archive's notices, or only counts if there are many of that kind. */
void tw_tree_notice(TwTree *tree, TwNoticeKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* These take clean names. What cannot be added becomes a notice or the tree's error. */
void tw_tree_add_folder(TwTree *tree, const char *name);
void tw_tree_add_hard_link(TwTree *tree, const char *name, const char *target);
void tw_tree_add_symbolic_link(TwTree *tree, const char *name, const char *target);
/* If this succeeds, write the contents and end the file. `size` is what the archive says, or 0. */
bool tw_tree_begin_file(TwTree *tree, const char *name, uint64_t size, bool may_replace);
void tw_tree_write(TwTree *tree, uint64_t offset, const uint8_t *bytes, size_t length);
/* If less than `size` was written, the rest is a hole. */
void tw_tree_end_file(TwTree *tree, uint64_t size);

/* Makes the symbolic links, and sums up the notices that were only counted. */
void tw_tree_finish(TwTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwTree, tw_tree_free)
