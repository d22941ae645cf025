/* Building archives for tests, and asking what opening one gives. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "tracewalk/traceset.h"

/* A trace has `metadata` and then `stream`, with this many events of 8 bytes that hardly compress. */
enum {
	PACKED_EVENTS = 50000,
	PACKED_STREAM_BYTES = PACKED_EVENTS * 8,
};

/* The suffix of `path` chooses the format. `options` are libarchive's, or NULL. */
struct archive *pack_begin(const char *path, const char *options);
void pack_end(struct archive *packer);
void pack_text(struct archive *packer, const char *name, const char *text);
/* `type` is AE_IFLNK, or AE_IFREG for a hard link, or a type that has no `target`. */
void pack_special(struct archive *packer, const char *name, mode_t type, const char *target);
/* A file of `size` bytes that is all hole but for its first. */
void pack_sparse(struct archive *packer, const char *name, int64_t size);
void pack_metadata(struct archive *packer, const char *name);
void pack_stream(struct archive *packer, const char *name);
/* `prefix` goes before the names of its files: "top/". */
void pack_trace(struct archive *packer, const char *prefix);
/* A new archive called `name` that holds one trace. */
const char *packed_trace(const char *name, const char *prefix);

TwTraceset *open_packed(const char *path);
uint64_t count_events(const TwTraceset *traceset);
/* How many notices of that kind have `text` in their description. */
size_t count_notices(const TwTraceset *traceset, TwNoticeKind kind, const char *text);
/* Opening must give one trace called `name`, with all its events and no notice. */
void expect_whole(const char *path, const char *name);
/* Opening must fail, with `text` in the message. */
void expect_refusal(const char *path, const char *text);

const char *cache_folder(void);
/* A missing folder has none. */
size_t count_names(const char *folder);
