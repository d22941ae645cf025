/* File helpers. They use no Criterion, so that the benchmark's generator can share them. */
#include "tests/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void require(bool done, const char *verb, const char *path)
{
	if (!done)
		g_error("cannot %s %s: %s", verb, path, g_strerror(errno));
}

const char *test_intern(const char *text)
{
	static GMutex lock;
	static GStringChunk *texts;
	g_mutex_lock(&lock);
	if (!texts)
		texts = g_string_chunk_new(4096);
	const char *copy = g_string_chunk_insert_const(texts, text);
	g_mutex_unlock(&lock);
	return copy;
}

const char *test_path(const char *folder, const char *name)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	return test_intern(path);
}

void test_write_bytes(const char *path, const uint8_t *bytes, size_t size)
{
	g_autofree char *folder = g_path_get_dirname(path);
	require(g_mkdir_with_parents(folder, 0777) == 0, "create", folder);
	g_autoptr(GError) error = NULL;
	if (!g_file_set_contents_full(path, (const char *)bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666,
	                              &error))
		g_error("%s", error->message);
	/* GLib 2.74 leaves the tail of a longer file in place. */
	test_truncate(path, size);
}

void test_write_text(const char *path, const char *text)
{
	test_write_bytes(path, (const uint8_t *)text, strlen(text));
}

void test_write_bits(const char *path, const TestBits *bits)
{
	test_write_bytes(path, bits->data, test_bits_size(bits));
}

void test_write_raw_trace(const char *folder, const char *metadata, const TestBits *stream)
{
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bits(test_path(folder, "stream"), stream);
}

char *test_read_file(const char *path)
{
	g_autoptr(GError) error = NULL;
	char *contents = NULL;
	if (!g_file_get_contents(path, &contents, NULL, &error))
		g_error("%s", error->message);
	return contents;
}

uint64_t test_file_size(const char *path)
{
	struct stat status;
	require(stat(path, &status) == 0, "find", path);
	return (uint64_t)status.st_size;
}

void test_copy(const char *from, const char *to)
{
	g_autoptr(GDir) folder = g_dir_open(from, 0, NULL);
	if (!folder) {
		g_autofree char *contents = test_read_file(from);
		test_write_bytes(to, (const uint8_t *)contents, test_file_size(from));
		return;
	}
	require(g_mkdir_with_parents(to, 0777) == 0, "create", to);
	for (const char *name; (name = g_dir_read_name(folder));)
		test_copy(test_path(from, name), test_path(to, name));
}

void test_remove(const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return;
	if (S_ISDIR(status.st_mode)) {
		/* A test may have made it read-only. */
		require(chmod(path, 0700) == 0, "unlock", path);
		g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
		for (const char *name; folder && (name = g_dir_read_name(folder));)
			test_remove(test_path(path, name));
	}
	require(remove(path) == 0, "remove", path);
}

void test_truncate(const char *path, uint64_t size)
{
	require(truncate(path, (off_t)size) == 0, "truncate", path);
}

void test_patch(const char *path, uint64_t offset, const uint8_t *bytes, size_t size)
{
	const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
	require(descriptor >= 0, "open", path);
	require(pwrite(descriptor, bytes, size, (off_t)offset) == (ssize_t)size, "patch", path);
	close(descriptor);
}
