#include "analysis/sync/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/write.h"

/* Some of a page's sightings, in the file. */
typedef struct {
	uint64_t first;
	guint count;
} Extent;

typedef struct {
	GArray *held;    /* Of TwSighting. */
	GArray *extents; /* Of Extent. */
} Page;

struct TwLedger {
	GMutex lock;
	Page pages[TW_LEDGER_PAGES];
	guint kept_pages; /* The rest were given up. */
	size_t held;
	size_t limit;
	int descriptor; /* -1 until it is needed. */
	uint64_t written;
	int failure;
	bool is_sample;
};

static GArray *new_sightings(void)
{
	return g_array_new(FALSE, FALSE, sizeof(TwSighting));
}

TwLedger *tw_ledger_new(size_t limit)
{
	TwLedger *ledger = g_new0(TwLedger, 1);
	g_mutex_init(&ledger->lock);
	for (guint i = 0; i < TW_LEDGER_PAGES; i++)
		ledger->pages[i] = (Page){ new_sightings(), g_array_new(FALSE, FALSE, sizeof(Extent)) };
	ledger->kept_pages = TW_LEDGER_PAGES;
	ledger->limit = limit;
	ledger->descriptor = -1;
	return ledger;
}

void tw_ledger_free(TwLedger *ledger)
{
	if (!ledger)
		return;
	for (guint i = 0; i < TW_LEDGER_PAGES; i++) {
		g_array_unref(ledger->pages[i].held);
		g_array_unref(ledger->pages[i].extents);
	}
	if (ledger->descriptor >= 0)
		close(ledger->descriptor);
	g_mutex_clear(&ledger->lock);
	g_free(ledger);
}

static GArray *take_held(TwLedger *ledger, Page *page)
{
	GArray *held = page->held;
	ledger->held -= held->len;
	page->held = new_sightings();
	return held;
}

static void open_file(TwLedger *ledger)
{
	g_autofree char *path = g_build_filename(g_get_tmp_dir(), "tracewalk-sync-XXXXXX", NULL);
	ledger->descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
	if (ledger->descriptor < 0)
		ledger->failure = errno;
	else
		g_unlink(path);
}

static void write_page(TwLedger *ledger, Page *page)
{
	const Extent extent = { ledger->written, page->held->len };
	const size_t size = extent.count * sizeof(TwSighting);
	/* Passing `ulimit -f` would not fail the write, but kill the process. */
	struct rlimit limit;
	if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && extent.first * sizeof(TwSighting) + size > limit.rlim_cur) {
		ledger->failure = EFBIG;
		return;
	}
	ledger->failure = tw_write_at(ledger->descriptor, extent.first * sizeof(TwSighting),
	                              (const uint8_t *)page->held->data, size);
	if (ledger->failure)
		return;
	g_array_append_val(page->extents, extent);
	ledger->written += extent.count;
	g_array_unref(take_held(ledger, page));
}

static void make_room(TwLedger *ledger)
{
	if (ledger->descriptor < 0 && !ledger->failure)
		open_file(ledger);
	for (guint i = 0; i < TW_LEDGER_PAGES && !ledger->failure; i++)
		if (ledger->pages[i].held->len > 0)
			write_page(ledger, &ledger->pages[i]);
	while (ledger->held > ledger->limit) {
		Page *page = &ledger->pages[--ledger->kept_pages];
		g_array_unref(take_held(ledger, page));
		g_array_set_size(page->extents, 0);
		ledger->is_sample = true;
	}
}

static guint page_of(const TwSighting *sighting)
{
	const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
	const uint64_t mixed = (sighting->numbers + sighting->ports) * golden;
	return (guint)(((mixed ^ mixed >> 32) * golden) >> 32) % TW_LEDGER_PAGES;
}

void tw_ledger_add(TwLedger *ledger, const TwSighting *sightings, size_t count)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ledger->lock);
	for (size_t i = 0; i < count; i++) {
		const guint page = page_of(&sightings[i]);
		if (page >= ledger->kept_pages)
			continue;
		g_array_append_vals(ledger->pages[page].held, &sightings[i], 1);
		if (++ledger->held > ledger->limit)
			make_room(ledger);
	}
}

#define RETURN_IF_DIFFERENT(member)                                                                          \
	if (a->member != b->member)                                                                              \
	return a->member < b->member ? -1 : 1

static int compare_sightings(const TwSighting *a, const TwSighting *b)
{
	RETURN_IF_DIFFERENT(numbers);
	RETURN_IF_DIFFERENT(ports);
	RETURN_IF_DIFFERENT(flags);
	RETURN_IF_DIFFERENT(clock);
	RETURN_IF_DIFFERENT(time);
	return (int)b->is_sent - (int)a->is_sent;
}

GArray *tw_ledger_take_page(TwLedger *ledger, guint page)
{
	GArray *sightings = take_held(ledger, &ledger->pages[page]);
	const GArray *extents = ledger->pages[page].extents;
	for (guint i = 0; i < extents->len; i++) {
		const Extent extent = g_array_index(extents, Extent, i);
		const size_t size = extent.count * sizeof(TwSighting);
		g_array_set_size(sightings, sightings->len + extent.count);
		const ssize_t got = TEMP_FAILURE_RETRY(
			pread(ledger->descriptor, &g_array_index(sightings, TwSighting, sightings->len - extent.count),
		          size, (off_t)(extent.first * sizeof(TwSighting))));
		if (got != (ssize_t)size) {
			ledger->failure = got < 0 ? errno : EIO;
			ledger->is_sample = true;
			return g_array_set_size(sightings, 0);
		}
	}
	g_array_sort(sightings, (GCompareFunc)compare_sightings);
	return sightings;
}

int tw_ledger_failure(const TwLedger *ledger)
{
	return ledger->is_sample ? ledger->failure : 0;
}

size_t tw_ledger_held(const TwLedger *ledger)
{
	return ledger->held;
}
