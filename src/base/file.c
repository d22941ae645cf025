#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tracewalk/error.h"

enum {
	MOST_DESCRIPTORS = 4096
};

struct TwFile {
	char *path;
	_Atomic uint64_t size;
	/* Guarded by the pool's lock. */
	int descriptor; /* -1 while the pool has taken it back. */
	unsigned readers;
	GList idle_link;
};

static struct {
	GMutex lock;
	GCond became_idle;
	unsigned waiters;
	GQueue idle; /* Open files that nobody is reading, least recently used first. */
	size_t open;
	size_t capacity;
} pool;

static _Atomic uint64_t bytes_read;
static atomic_bool any_read_failed;
static _Atomic uint64_t reads;

/* Half of what the process may have: the rest is the program's. */
static size_t pool_capacity(void)
{
	struct rlimit limit;
	if (pool.capacity == 0)
		pool.capacity =
			getrlimit(RLIMIT_NOFILE, &limit) == 0 ? CLAMP(limit.rlim_cur / 2, 1, MOST_DESCRIPTORS) : 1;
	return pool.capacity;
}

static void close_idle(TwFile *file)
{
	g_queue_unlink(&pool.idle, &file->idle_link);
	close(file->descriptor);
	file->descriptor = -1;
	pool.open--;
}

static int open_in_pool(const char *path)
{
	if (pool.open >= pool_capacity() && pool.idle.head)
		close_idle(pool.idle.head->data);
	for (;;) {
		/* Without O_NONBLOCK, a FIFO in a file's place would hang us. */
		const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
		if (descriptor >= 0)
			pool.open++;
		if (descriptor >= 0 || errno != EMFILE || !pool.idle.head)
			return descriptor;
		close_idle(pool.idle.head->data);
	}
}

/* The file's descriptor, which stays open until release(); or -1 and errno. */
static int acquire(TwFile *file)
{
	g_mutex_lock(&pool.lock);
	/* There may be more threads than descriptors. Each holds one for a single read, so the wait is short. */
	while (file->descriptor < 0 && pool.open >= pool_capacity() && !pool.idle.head) {
		pool.waiters++;
		g_cond_wait(&pool.became_idle, &pool.lock);
		pool.waiters--;
	}
	if (file->descriptor < 0)
		file->descriptor = open_in_pool(file->path);
	else if (file->readers == 0)
		g_queue_unlink(&pool.idle, &file->idle_link);
	const int descriptor = file->descriptor;
	const int cause = errno;
	if (descriptor >= 0)
		file->readers++;
	g_mutex_unlock(&pool.lock);
	errno = cause;
	return descriptor;
}

static void release(TwFile *file)
{
	g_mutex_lock(&pool.lock);
	if (--file->readers == 0)
		g_queue_push_tail_link(&pool.idle, &file->idle_link);
	if (pool.waiters > 0)
		g_cond_broadcast(&pool.became_idle);
	g_mutex_unlock(&pool.lock);
}

TwFile *tw_file_open(const char *path, GError **error)
{
	g_autoptr(TwFile) file = g_new0(TwFile, 1);
	file->path = g_strdup(path);
	file->descriptor = -1;
	file->idle_link.data = file;

	struct stat status;
	const int descriptor = acquire(file);
	const bool opened = descriptor >= 0 && fstat(descriptor, &status) == 0;
	const int cause = errno;
	if (descriptor >= 0)
		release(file);
	if (!opened) {
		g_set_error(error, TW_ERROR, cause == ENOENT ? TW_ERROR_NOT_FOUND : TW_ERROR_IO, "%s: %s", path,
		            g_strerror(cause));
		return NULL;
	}
	file->size = (uint64_t)status.st_size;
	return g_steal_pointer(&file);
}

TwFile *tw_file_try_regular(const char *path)
{
	return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? tw_file_open(path, NULL) : NULL;
}

void tw_file_free(TwFile *file)
{
	if (!file)
		return;
	g_mutex_lock(&pool.lock);
	if (file->descriptor >= 0)
		close_idle(file);
	g_mutex_unlock(&pool.lock);
	g_free(file->path);
	g_free(file);
}

const char *tw_file_path(const TwFile *file)
{
	return file->path;
}

uint64_t tw_file_size(const TwFile *file)
{
	return file->size;
}

void tw_file_set_size(TwFile *file, uint64_t size)
{
	file->size = size;
}

size_t tw_file_read(TwFile *file, uint64_t offset, uint8_t *buffer, size_t length)
{
	const int descriptor = acquire(file);
	if (descriptor < 0) {
		any_read_failed = true;
		return 0;
	}
	size_t done = 0;
	int cause = 0;
	while (done < length) {
		const ssize_t got = pread(descriptor, buffer + done, length - done, (off_t)(offset + done));
		if (got < 0 && errno == EINTR)
			continue;
		if (got <= 0) {
			cause = got < 0 ? errno : 0;
			break;
		}
		done += (size_t)got;
	}
	release(file);
	atomic_fetch_add_explicit(&bytes_read, done, memory_order_relaxed);
	atomic_fetch_add_explicit(&reads, 1, memory_order_relaxed);
	if (cause)
		any_read_failed = true;
	errno = cause;
	return done;
}

bool tw_file_any_read_failed(void)
{
	return any_read_failed;
}

void tw_file_expect(TwFile *file, uint64_t offset, uint64_t length)
{
	const int descriptor = acquire(file);
	if (descriptor < 0)
		return;
	posix_fadvise(descriptor, (off_t)offset, (off_t)length, POSIX_FADV_WILLNEED);
	release(file);
}

uint64_t tw_file_bytes_read(void)
{
	return bytes_read;
}

uint64_t tw_file_reads(void)
{
	return reads;
}
