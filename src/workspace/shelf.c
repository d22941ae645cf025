/* An entry holds one file: the contents, then their checksum, which is seeded with the entry's key. */
#include "workspace/shelf.h"

#include <string.h>

#include "base/cache.h"
#include "base/checksum.h"
#include "base/file.h"
#include "base/stamp.h"
#include "trace/stamp.h"
#include "traceset/stamp.h"

#define FILE_NAME "contents"
#define FEWEST_BYTES ((uint64_t)16 << 20)

enum {
	/* A trace has its own shelf if it is at least one such part of the traceset. */
	MOST_OWN_SHELVES = 16
};

static TwShelf empty_shelf(void)
{
	return (TwShelf){ g_ptr_array_new(), g_ptr_array_new(), 0 };
}

static void clear_shelf(TwShelf *shelf)
{
	g_ptr_array_unref(shelf->traces);
	g_ptr_array_unref(shelf->streams);
}

static void put_on(TwShelf *shelf, TwTrace *trace)
{
	g_ptr_array_add(shelf->traces, trace);
	g_ptr_array_extend(shelf->streams, trace->streams, NULL, NULL);
	shelf->bytes += tw_trace_size(trace);
}

GArray *tw_shelves_new(const TwTraceset *traceset)
{
	uint64_t total = 0;
	for (guint i = 0; i < traceset->traces->len; i++)
		total += tw_trace_size(tw_traceset_trace(traceset, i));
	GArray *shelves = g_array_new(FALSE, FALSE, sizeof(TwShelf));
	g_array_set_clear_func(shelves, (GDestroyNotify)clear_shelf);
	if (!tw_traceset_may_be_cached(traceset))
		return shelves;
	TwShelf shared = empty_shelf();
	for (guint i = 0; i < traceset->traces->len; i++) {
		TwTrace *trace = g_ptr_array_index(traceset->traces, i);
		if (tw_trace_size(trace) < MAX(FEWEST_BYTES, total / MOST_OWN_SHELVES)) {
			put_on(&shared, trace);
			continue;
		}
		TwShelf own = empty_shelf();
		put_on(&own, trace);
		g_array_append_val(shelves, own);
	}
	if (shared.bytes >= FEWEST_BYTES)
		g_array_append_val(shelves, shared);
	else
		clear_shelf(&shared);
	return shelves;
}

/* All that an entry depends on. NULL if a trace has changed since it was opened. */
static char *stamp_of(const TwShelf *shelf, TwShelfKind kind)
{
	g_autofree char *program = tw_program_stamp();
	g_autoptr(GString) text = g_string_new(NULL);
	g_string_printf(text, "%s %d %s", kind.name, kind.version, program);
	for (guint i = 0; i < shelf->traces->len; i++) {
		g_autofree char *stamp = tw_trace_stamp(g_ptr_array_index(shelf->traces, i));
		if (!stamp)
			return NULL;
		g_string_append_printf(text, " %s", stamp);
	}
	return g_string_free(g_steal_pointer(&text), FALSE);
}

static uint64_t seal_of(const char *stamp, const uint8_t *bytes, size_t length)
{
	return GUINT64_TO_LE(tw_checksum(tw_checksum(0, (const uint8_t *)stamp, strlen(stamp)), bytes, length));
}

static GBytes *read_sealed(const TwCacheEntry *entry, const char *stamp)
{
	g_autofree char *path = g_build_filename(tw_cache_entry_folder(entry), FILE_NAME, NULL);
	g_autoptr(TwFile) file = tw_file_open(path, NULL);
	const size_t size = file ? tw_file_size(file) : 0;
	g_autofree uint8_t *bytes = g_try_malloc(size);
	if (size < sizeof(uint64_t) || !bytes || tw_file_read(file, 0, bytes, size) != size)
		return NULL;
	const size_t length = size - sizeof(uint64_t);
	const uint64_t seal = seal_of(stamp, bytes, length);
	if (memcmp(bytes + length, &seal, sizeof seal) != 0)
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *tw_shelf_fetch(const TwShelf *shelf, TwShelfKind kind)
{
	g_autofree char *stamp = stamp_of(shelf, kind);
	if (!stamp)
		return NULL;
	g_autoptr(TwCacheEntry) entry = tw_cache_find(&(TwCacheKey){ .kind = kind.name, .contents = stamp });
	if (!entry)
		return NULL;
	GBytes *contents = read_sealed(entry, stamp);
	if (!contents)
		tw_cache_entry_withdraw(entry);
	return contents;
}

static char *subject_of(const TwShelf *shelf)
{
	GString *paths = g_string_new(NULL);
	for (guint i = 0; i < shelf->traces->len; i++) {
		g_autofree char *path = g_canonicalize_filename(tw_trace_path(shelf->traces->pdata[i]), NULL);
		g_string_append_printf(paths, "%s\n", path);
	}
	return g_string_free(paths, FALSE);
}

void tw_shelf_store(const TwShelf *shelf, TwShelfKind kind, const GByteArray *contents)
{
	/* What a failed read left out may be there next time. */
	g_autofree char *stamp = tw_file_any_read_failed() ? NULL : stamp_of(shelf, kind);
	if (!stamp)
		return;
	g_autofree char *subject = subject_of(shelf);
	g_autofree char *source = tw_traces_source(shelf->traces);
	g_autoptr(TwCacheEntry) entry = tw_cache_add(&(TwCacheKey){ kind.name, stamp, subject, source });
	if (!entry)
		return;
	const uint64_t seal = seal_of(stamp, contents->data, contents->len);
	g_autoptr(GByteArray) sealed = g_byte_array_sized_new(contents->len + sizeof seal);
	g_byte_array_append(sealed, contents->data, contents->len);
	g_byte_array_append(sealed, (const uint8_t *)&seal, sizeof seal);
	g_autofree char *path = g_build_filename(tw_cache_entry_folder(entry), FILE_NAME, NULL);
	if (g_file_set_contents_full(path, (const char *)sealed->data, sealed->len, G_FILE_SET_CONTENTS_NONE,
	                             0600, NULL))
		tw_cache_entry_publish(entry, NULL);
}
