/*
 * Reading parts of files, from any thread. Files are read with pread and never mapped, because a mapped file
 * that shrinks kills the process. Descriptors come from a pool, because a traceset can have more files than
 * the process may hold open.
 */
#pragma once

#include "tracewalk/api.h"

typedef struct TwFile TwFile;

TwFile *tw_file_open(const char *path, GError **error);
/* NULL for whatever is not a regular, readable file. */
TwFile *tw_file_try_regular(const char *path);
void tw_file_free(TwFile *file);

const char *tw_file_path(const TwFile *file);
/* As it was when the file was opened, or as it was last set. */
uint64_t tw_file_size(const TwFile *file);
/* For a file that is being written: how much of it is to be read. */
void tw_file_set_size(TwFile *file, uint64_t size);
/* Returns the bytes read. If they are too few, errno says why; it is 0 at the end of the file. */
size_t tw_file_read(TwFile *file, uint64_t offset, uint8_t *buffer, size_t length);
/* Has the disk fetch in one go what will be read in small pieces. `length` is not 0. */
void tw_file_expect(TwFile *file, uint64_t offset, uint64_t length);

/* True once the system has refused a read of any file, which it may grant another time. */
bool tw_file_any_read_failed(void);
/* By all files of this process so far. Tests and benchmarks pin costs with them. */
uint64_t tw_file_bytes_read(void);
uint64_t tw_file_reads(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwFile, tw_file_free)
