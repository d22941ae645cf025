#include "formats/live/pipe_feed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/storage.h"
#include "base/text.h"
#include "base/thread.h"
#include "base/write.h"
#include "formats/archive.h"
#include "formats/pipe.h"

enum {
	BLOCK_BYTES = 256 * 1024,
	BYTES_BETWEEN_DISK_CHECKS = 4 * 1024 * 1024,
};

typedef struct {
	TwFeed feed;
	char *name;
	char *path;
	int input;
	int output;
	int stop_signal;
	GThread *thread;
	_Atomic uint64_t size;  /* Of all that it has tried to write. */
	atomic_bool is_waiting; /* For the input, having written all that it read. */
	atomic_bool has_ended;
	_Atomic(char *) message;
} PipeFeed;

static void tell(PipeFeed *feed, const char *action, int cause)
{
	g_autofree char *name = tw_text_safe(tw_pipe_shown_name(feed->name));
	feed->message = g_strdup_printf("cannot %s %s any further: %s; what came before is kept", action, name,
	                                g_strerror(cause));
}

static bool has_room(const PipeFeed *feed)
{
	struct statvfs disk;
	return fstatvfs(feed->output, &disk) != 0 || tw_limits_leave_room(&tw_archive_limits, &disk, 0);
}

/* Returns an errno, or 0. */
static int append(PipeFeed *feed, const uint8_t *bytes, size_t length)
{
	const uint64_t size = feed->size;
	if (size / BYTES_BETWEEN_DISK_CHECKS != (size + length) / BYTES_BETWEEN_DISK_CHECKS && !has_room(feed))
		return ENOSPC;
	const int cause = tw_write_at(feed->output, size, bytes, length);
	/* Even a write that failed may have added some. */
	feed->size = size + length;
	return cause;
}

/* False if it is to stop. */
static bool wait_for_input(PipeFeed *feed)
{
	GPollFD watched[] = { { .fd = feed->stop_signal, .events = G_IO_IN },
		                  { .fd = feed->input, .events = G_IO_IN } };
	for (int timeout = 0; g_poll(watched, G_N_ELEMENTS(watched), timeout) <= 0; timeout = -1)
		feed->is_waiting = true;
	feed->is_waiting = false;
	return !watched[0].revents;
}

static gpointer copy(gpointer data)
{
	PipeFeed *feed = data;
	g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
	while (wait_for_input(feed)) {
		const ssize_t length = read(feed->input, block, BLOCK_BYTES);
		if (length < 0 && (errno == EAGAIN || errno == EINTR))
			continue;
		const int cause = length < 0 ? errno : append(feed, block, (size_t)length);
		if (cause)
			tell(feed, length < 0 ? "read" : "store", cause);
		if (cause || length == 0)
			break;
	}
	close(g_steal_fd(&feed->input));
	feed->has_ended = true;
	return NULL;
}

static void report(TwFeed *base, TwFeedReport *report)
{
	const PipeFeed *feed = (const PipeFeed *)base;
	report->has_ended = feed->has_ended;
	report->is_caught_up = report->has_ended || feed->is_waiting;
	report->version = feed->size;
}

static char *take_message(TwFeed *base)
{
	return atomic_exchange(&((PipeFeed *)base)->message, NULL);
}

static void stop(TwFeed *base)
{
	eventfd_write(((const PipeFeed *)base)->stop_signal, 1);
}

static void free_feed(TwFeed *base)
{
	PipeFeed *feed = (PipeFeed *)base;
	if (feed->thread) {
		stop(base);
		g_thread_join(feed->thread);
	}
	const int descriptors[] = { feed->input, feed->output, feed->stop_signal };
	for (size_t i = 0; i < G_N_ELEMENTS(descriptors); i++)
		if (descriptors[i] >= 0)
			close(descriptors[i]);
	g_free(take_message(base));
	g_free(feed->name);
	g_free(feed->path);
	g_free(feed);
}

static bool start(PipeFeed *feed, GError **error)
{
	const char *shown = tw_pipe_shown_name(feed->name);
	if (!tw_pipe_check(feed->name, error))
		return false;
	/* Standard input is copied, because the browser puts the terminal in its place. */
	feed->input = tw_leads_to_standard_input(feed->name)
	                  ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
	                  : open(feed->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (feed->input < 0)
		return tw_fail_on_path(error, "read", shown, errno);
	feed->output = open(feed->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	if (feed->output < 0)
		return tw_fail_on_path(error, "write", feed->path, errno);
	feed->stop_signal = eventfd(0, EFD_CLOEXEC);
	if (feed->stop_signal < 0)
		return tw_fail_on_path(error, "follow", shown, errno);
	feed->thread = tw_thread_try_start("pipe", copy, feed);
	return feed->thread || tw_fail_on_path(error, "follow", shown, EAGAIN);
}

TwFeed *tw_pipe_feed_new(const char *name, const char *path, GError **error)
{
	static const TwFeedOps ops = {
		.report = report, .take_message = take_message, .stop = stop, .free = free_feed
	};
	PipeFeed *feed = g_new0(PipeFeed, 1);
	feed->name = g_strdup(name);
	feed->path = g_strdup(path);
	feed->feed = (TwFeed){ .ops = &ops, .name = feed->name, .path = feed->path };
	feed->input = feed->output = feed->stop_signal = -1;
	if (start(feed, error))
		return &feed->feed;
	free_feed(&feed->feed);
	return NULL;
}
