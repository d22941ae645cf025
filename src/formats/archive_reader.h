/* Setting libarchive to read a tar or zip file, compressed or not, or a single compressed file. */
#pragma once

#include <archive.h>

#include "tracewalk/value.h"

typedef struct TwArchiveReader TwArchiveReader;

TwArchiveReader *tw_archive_reader_open(const char *path, GError **error);
/* For a compressed file that has no entries. */
TwArchiveReader *tw_archive_reader_open_raw(const char *path, GError **error);
/* Of such a file. It lasts until the next call, and is empty at the end or at a fault. */
TwBytes tw_archive_reader_next_block(TwArchiveReader *reader);
void tw_archive_reader_free(TwArchiveReader *reader);

/* For archive_read_next_header(). NULL if the very start is unreadable, and then there is a fault. */
struct archive *tw_archive_reader_entries(const TwArchiveReader *reader);
bool tw_archive_reader_is_zip(const TwArchiveReader *reader);
/* How much of the file has been read, from 0 to 1. */
double tw_archive_reader_fraction(const TwArchiveReader *reader);
/* Why the entries ended early although libarchive may not know: a wrong checksum, say. Or NULL. */
const char *tw_archive_reader_fault(const TwArchiveReader *reader);
/* The errno with which the system refused to read the file, or 0. */
int tw_archive_reader_refusal(const TwArchiveReader *reader);

/* For a packed file: false if it is no tar or zip file. One too damaged to tell counts as a tar file. */
bool tw_archive_reader_finds_entries(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwArchiveReader, tw_archive_reader_free)
