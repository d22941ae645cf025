/* Reading, replacing, listing and locking the files that tracewalk keeps. */
#include "base/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/folder.h"
#include "tracewalk/error.h"

enum {
	LARGEST_FILE = 64 << 20,
	LOCK_PATIENCE_US = 10 * G_USEC_PER_SEC,
	LOCK_RETRY_US = 2000,
};

struct TwLock {
	int descriptor;
};

bool tw_fail_on_path(GError **error, const char *action, const char *path, int cause)
{
	g_set_error(error, TW_ERROR, cause == ENOENT ? TW_ERROR_NOT_FOUND : TW_ERROR_IO, "cannot %s %s: %s",
	            action, path, g_strerror(cause));
	return false;
}

/* Returns an errno, or 0. */
static int read_all(int descriptor, GString *contents)
{
	char block[16384];
	while (contents->len <= LARGEST_FILE) {
		const ssize_t got = read(descriptor, block, sizeof block);
		if (got == 0)
			return 0;
		if (got > 0)
			g_string_append_len(contents, block, got);
		else if (errno != EINTR)
			return errno;
	}
	return EFBIG;
}

GString *tw_storage_read(const char *path, GError **error)
{
	const bool is_input = g_str_equal(path, "-");
	const int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0) {
		tw_fail_on_path(error, "read", path, errno);
		return NULL;
	}
	g_autoptr(GString) contents = g_string_new(NULL);
	const int cause = read_all(descriptor, contents);
	if (!is_input)
		close(descriptor);
	if (cause != 0) {
		tw_fail_on_path(error, "read", path, cause);
		return NULL;
	}
	return g_steal_pointer(&contents);
}

bool tw_storage_replace(const char *path, const char *text, GError **error)
{
	return tw_storage_replace_bytes(path, text, strlen(text), error);
}

bool tw_storage_replace_bytes(const char *path, const char *data, size_t length, GError **error)
{
	/* Replace what a symbolic link points at, not the link. */
	g_autofree char *target = realpath(path, NULL);
	g_autoptr(GError) cause = NULL;
	if (g_file_set_contents_full(target ? target : path, data, (gssize)length,
	                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, &cause))
		return true;
	/* GLib's message names a temporary file, and ends in the system's reason. */
	const char *reason = g_strrstr(cause->message, ": ");
	g_set_error(error, TW_ERROR, TW_ERROR_IO, "cannot write %s: %s", path,
	            reason ? reason + 2 : cause->message);
	return false;
}

GStrv tw_storage_list(const char *folder, const char *suffix, GError **error)
{
	g_autoptr(GPtrArray) entries = tw_folder_list(folder, NULL);
	if (!entries && errno != ENOENT && errno != ENOTDIR) {
		tw_fail_on_path(error, "read", folder, errno);
		return NULL;
	}
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	for (guint i = 0; entries && i < entries->len; i++) {
		char *name = entries->pdata[i];
		if (name[0] != '.' && g_str_has_suffix(name, suffix)) {
			name[strlen(name) - strlen(suffix)] = '\0';
			g_strv_builder_add(names, name);
		}
	}
	return g_strv_builder_end(names);
}

/* Returns an errno, or 0. It does not block, so that a suspended program cannot hang the others for good. */
static int wait_for_lock(int descriptor)
{
	const int64_t deadline = g_get_monotonic_time() + LOCK_PATIENCE_US;
	while (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
		if (errno != EWOULDBLOCK || g_get_monotonic_time() > deadline)
			return errno;
		g_usleep(LOCK_RETRY_US);
	}
	return 0;
}

TwLock *tw_lock_folder(const char *folder, GError **error)
{
	/* A file, since NFS locks only what is open for writing. */
	g_autofree char *path = g_build_filename(folder, ".lock", NULL);
	const int descriptor =
		g_mkdir_with_parents(folder, 0700) == 0 ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
	const int cause = descriptor < 0 ? errno : wait_for_lock(descriptor);
	if (cause == 0) {
		TwLock *lock = g_new(TwLock, 1);
		lock->descriptor = descriptor;
		return lock;
	}
	if (descriptor >= 0)
		close(descriptor);
	g_set_error(error, TW_ERROR, TW_ERROR_IO, "cannot write in %s: %s", folder,
	            cause == EWOULDBLOCK ? "another tracewalk, perhaps suspended, has it locked"
	                                 : g_strerror(cause));
	return NULL;
}

void tw_lock_free(TwLock *lock)
{
	if (lock)
		close(lock->descriptor);
	g_free(lock);
}
