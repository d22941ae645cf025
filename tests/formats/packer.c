/* Archives are written with libarchive. */
#include "tests/formats/packer.h"

#include "base/folder.h"
#include "tracewalk/cursor.h"

struct archive *pack_begin(const char *path, const char *options)
{
	struct archive *packer = archive_write_new();
	if (g_str_has_suffix(path, ".zst")) {
		archive_write_set_format_pax_restricted(packer);
		archive_write_add_filter_zstd(packer);
	} else {
		cr_assert_eq(archive_write_set_format_filter_by_ext(packer, path), ARCHIVE_OK);
	}
	cr_assert_eq(archive_write_set_options(packer, options), ARCHIVE_OK, "%s", archive_error_string(packer));
	archive_write_set_passphrase(packer, "used only if the options ask");
	cr_assert_eq(archive_write_open_filename(packer, path), ARCHIVE_OK);
	return packer;
}

void pack_end(struct archive *packer)
{
	cr_assert_eq(archive_write_free(packer), ARCHIVE_OK);
}

static struct archive_entry *entry_new(const char *name, mode_t type, int64_t size)
{
	struct archive_entry *entry = archive_entry_new();
	archive_entry_set_pathname(entry, name);
	archive_entry_set_mode(entry, type | 0444);
	archive_entry_set_size(entry, size);
	return entry;
}

static void put_entry(struct archive *packer, struct archive_entry *entry, const char *bytes, size_t size)
{
	cr_assert_geq(archive_write_header(packer, entry), ARCHIVE_WARN, "%s", archive_error_string(packer));
	if (size > 0)
		cr_assert_eq(archive_write_data(packer, bytes, size), (la_ssize_t)size);
	archive_entry_free(entry);
}

void pack_text(struct archive *packer, const char *name, const char *text)
{
	put_entry(packer, entry_new(name, AE_IFREG, (int64_t)strlen(text)), text, strlen(text));
}

void pack_special(struct archive *packer, const char *name, mode_t type, const char *target)
{
	struct archive_entry *entry = entry_new(name, type, 0);
	if (type == AE_IFLNK)
		archive_entry_set_symlink(entry, target);
	else if (target)
		archive_entry_set_hardlink(entry, target);
	put_entry(packer, entry, NULL, 0);
}

void pack_sparse(struct archive *packer, const char *name, int64_t size)
{
	struct archive_entry *entry = entry_new(name, AE_IFREG, size);
	archive_entry_sparse_add_entry(entry, 0, 1);
	put_entry(packer, entry, "x", 1);
}

void pack_metadata(struct archive *packer, const char *name)
{
	pack_text(packer, name,
	          "/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };\n"
	          "event { name = tick; fields := struct { integer { size = 64; } n; }; };\n");
}

void pack_stream(struct archive *packer, const char *name)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autofree char *bytes = g_malloc(PACKED_STREAM_BYTES);
	for (size_t i = 0; i < PACKED_STREAM_BYTES; i++)
		bytes[i] = (char)g_rand_int(random);
	put_entry(packer, entry_new(name, AE_IFREG, PACKED_STREAM_BYTES), bytes, PACKED_STREAM_BYTES);
}

void pack_trace(struct archive *packer, const char *prefix)
{
	g_autofree char *metadata = g_strconcat(prefix, "metadata", NULL);
	g_autofree char *stream = g_strconcat(prefix, "stream", NULL);
	pack_metadata(packer, metadata);
	pack_stream(packer, stream);
}

const char *packed_trace(const char *name, const char *prefix)
{
	const char *path = test_path(test_folder(), name);
	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, prefix);
	pack_end(packer);
	return path;
}

TwTraceset *open_packed(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *[]){ path, NULL }, &error);
	cr_assert(traceset, "%s", error ? error->message : "");
	return traceset;
}

uint64_t count_events(const TwTraceset *traceset)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	uint64_t count = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		count += tw_event_notice(tw_cursor_event(cursor)) == NULL;
	return count;
}

size_t count_notices(const TwTraceset *traceset, TwNoticeKind kind, const char *text)
{
	size_t count = 0;
	for (size_t i = 0; i < tw_traceset_notice_count(traceset); i++) {
		const TwNotice *notice = tw_traceset_notice(traceset, i);
		g_autofree char *description = tw_notice_describe(notice);
		count += tw_notice_kind(notice) == kind && strstr(description, text);
	}
	return count;
}

void expect_whole(const char *path, const char *name)
{
	g_autoptr(TwTraceset) traceset = open_packed(path);
	cr_assert_eq(tw_traceset_trace_count(traceset), 1, "%s", path);
	cr_assert_str_eq(tw_trace_name(tw_traceset_trace(traceset, 0)), name);
	cr_assert_eq(count_events(traceset), PACKED_EVENTS, "%s", path);
	const TwNotice *notice = tw_traceset_notice(traceset, 0);
	cr_assert_null(notice, "%s: %s", path, notice ? tw_notice_cause(notice) : "");
}

void expect_refusal(const char *path, const char *text)
{
	g_autoptr(GError) error = NULL;
	cr_assert_null(tw_traceset_open((const char *[]){ path, NULL }, &error), "%s", path);
	cr_assert(strstr(error->message, text), "%s", error->message);
}

const char *cache_folder(void)
{
	return test_path(g_getenv("XDG_CACHE_HOME"), "tracewalk/entries-1");
}

size_t count_names(const char *folder)
{
	g_autoptr(GPtrArray) names = tw_folder_list(folder, NULL);
	return names ? names->len : 0;
}
