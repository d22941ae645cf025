/* Making, reading and damaging files. Whatever fails here aborts the test and says why. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "tests/support/bits.h"

/* As g_intern_string(), whose table leaks when it grows. */
const char *test_intern(const char *text);
/* `folder`/`name`. Like every path from tests/support, it lasts as long as the test and is not freed. */
const char *test_path(const char *folder, const char *name);

/* Writing creates the folders above `path`. */
void test_write_bytes(const char *path, const uint8_t *bytes, size_t size);
void test_write_text(const char *path, const char *text);
void test_write_bits(const char *path, const TestBits *bits);
/* Writes `folder`/metadata and `folder`/stream. Add more streams with test_write_bits(). */
void test_write_raw_trace(const char *folder, const char *metadata, const TestBits *stream);

/* The contents with a NUL after them; g_free() them. */
char *test_read_file(const char *path);
uint64_t test_file_size(const char *path);

/* Copies a file or a whole folder to the new path `to`. The copy is writable. */
void test_copy(const char *from, const char *to);
/* Removes a file or a whole folder, if it is there. Links are not followed. */
void test_remove(const char *path);
void test_truncate(const char *path, uint64_t size);
void test_patch(const char *path, uint64_t offset, const uint8_t *bytes, size_t size);
