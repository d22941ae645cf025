/* Takes each entry from the reader to the tree, and goes on after damage where the format allows. */
#include "formats/archive.h"

#include <archive_entry.h>
#include <locale.h>

#include "base/storage.h"
#include "formats/archive_reader.h"
#include "formats/archive_tree.h"

enum {
	REPORT_INTERVAL_US = G_USEC_PER_SEC / 10,
	TAR_BLOCK_BYTES = 512,
};

typedef struct {
	TwArchiveReader *reader;
	struct archive *entries;
	TwTree *tree;
	TwProgress *progress;
	int64_t next_report;
	bool has_told_fault; /* The reader's. */
} Unpacking;

static const char activity[] = "unpacking";

static void report_progress(Unpacking *unpacking)
{
	const int64_t now = g_get_monotonic_time();
	if (!unpacking->progress || now < unpacking->next_report)
		return;
	unpacking->next_report = now + REPORT_INTERVAL_US;
	unpacking->progress->report(activity, MIN(tw_archive_reader_fraction(unpacking->reader), 0.99),
	                            unpacking->progress->data);
}

/* `name` is the entry that was being read, or NULL. */
static void tell_damage(Unpacking *unpacking, const char *name)
{
	const char *fault = tw_archive_reader_fault(unpacking->reader);
	const char *cause = fault ? fault : archive_error_string(unpacking->entries);
	unpacking->has_told_fault = fault != NULL;
	g_autofree char *reason = g_strchomp(g_strdup(cause ? cause : "it ends too soon"));
	tw_tree_notice(unpacking->tree, TW_NOTICE_DAMAGE, "the archive is damaged or cut short%s%.200s: %s",
	               name ? " in " : "", name ? name : "", reason);
}

/* Returns false if the data is damaged. */
static bool copy_data(Unpacking *unpacking, const char *name)
{
	int status = ARCHIVE_OK;
	la_int64_t offset = 0;
	while (status == ARCHIVE_OK && !tw_tree_error(unpacking->tree)) {
		const void *block = NULL;
		size_t length = 0;
		status = archive_read_data_block(unpacking->entries, &block, &length, &offset);
		/* A wrong checksum is a warning that comes with the last block. */
		if ((status == ARCHIVE_OK || status == ARCHIVE_WARN) && block && length > 0)
			tw_tree_write(unpacking->tree, offset, block, length);
		report_progress(unpacking);
	}
	tw_tree_end_file(unpacking->tree, status == ARCHIVE_EOF ? offset : 0);
	if (status < ARCHIVE_OK)
		tell_damage(unpacking, name);
	return status >= ARCHIVE_OK;
}

static bool add_entry(Unpacking *unpacking, struct archive_entry *entry, const char *name, TwNameFate fate)
{
	TwTree *tree = unpacking->tree;
	const mode_t type = archive_entry_filetype(entry);
	const char *target = archive_entry_symlink(entry);
	if (archive_entry_hardlink(entry))
		tw_tree_add_hard_link(tree, name, archive_entry_hardlink(entry));
	else if (type == AE_IFDIR)
		tw_tree_add_folder(tree, name);
	else if (archive_entry_is_encrypted(entry))
		tw_tree_notice(tree, TW_NOTICE_DAMAGE,
		               "%.200s is encrypted; unpack the archive by hand, with its password", name);
	else if (type == AE_IFLNK && target)
		tw_tree_add_symbolic_link(tree, name, target);
	else if (type != AE_IFREG)
		tw_tree_notice(tree, TW_NOTICE_REMARK, "%.200s is skipped: it is a device, FIFO or socket", name);
	else if (tw_tree_begin_file(tree, name, archive_entry_size(entry), fate == TW_NAME_KEPT))
		return copy_data(unpacking, name);
	return true;
}

/* Returns false if the entry's data is damaged. */
static bool unpack_entry(Unpacking *unpacking, struct archive_entry *entry)
{
	g_autofree char *given = g_strdup(archive_entry_pathname(entry));
	if (!given) {
		tw_tree_notice(unpacking->tree, TW_NOTICE_DAMAGE, "an entry is skipped: its name cannot be read");
		return true;
	}
	/* Some Windows programs write their own separator. */
	if (tw_archive_reader_is_zip(unpacking->reader) && g_str_has_suffix(g_strdelimit(given, "\\", '/'), "/"))
		archive_entry_set_filetype(entry, AE_IFDIR);
	g_autofree char *name = NULL;
	const TwNameFate fate = tw_tree_clean_name(given, &name);
	if (fate == TW_NAME_UNSAFE)
		tw_tree_notice(unpacking->tree, TW_NOTICE_REMARK, "%.200s is skipped: its name has '..' in it",
		               given);
	else if (fate == TW_NAME_MOVED)
		tw_tree_notice(unpacking->tree, TW_NOTICE_REMARK,
		               "%.200s lies outside the archive, and is taken as %.200s", given, name);
	return fate >= TW_NAME_UNSAFE || add_entry(unpacking, entry, name, fate);
}

static void unpack_entries(Unpacking *unpacking)
{
	const bool is_tar = !tw_archive_reader_is_zip(unpacking->reader);
	bool is_in_damage = false; /* One fault is told once, however many headers it spoils. */
	la_int64_t entry_end = 0;
	while (!tw_tree_error(unpacking->tree)) {
		struct archive_entry *entry = NULL;
		const int status = archive_read_next_header(unpacking->entries, &entry);
		report_progress(unpacking);
		if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
			is_in_damage = !unpack_entry(unpacking, entry);
			if (tw_tree_error(unpacking->tree))
				return;
			/* A zip file's next entry is found without this one; a tar file's is not. */
			if (is_tar && (is_in_damage || archive_read_data_skip(unpacking->entries) == ARCHIVE_FATAL))
				break;
			entry_end = archive_filter_bytes(unpacking->entries, 0);
		} else if (status == ARCHIVE_EOF) {
			/* A tar file that is cut between entries lacks only its closing block of zeros. */
			if (!is_tar || archive_filter_bytes(unpacking->entries, 0) - entry_end >= TAR_BLOCK_BYTES)
				return;
			break;
		} else if (status == ARCHIVE_FATAL) {
			break;
		} else if (!is_in_damage) {
			tell_damage(unpacking, NULL);
			is_in_damage = true;
		}
	}
	if (!is_in_damage)
		tell_damage(unpacking, NULL);
}

static void unpack_single_file(Unpacking *unpacking, const char *packed)
{
	g_autofree char *name = tw_archive_bare_name(packed);
	if (!tw_tree_begin_file(unpacking->tree, name, 0, true))
		return;
	for (uint64_t size = 0; !tw_tree_error(unpacking->tree);) {
		const TwBytes block = tw_archive_reader_next_block(unpacking->reader);
		if (block.length == 0)
			break;
		tw_tree_write(unpacking->tree, size, (const uint8_t *)block.data, block.length);
		size += block.length;
		report_progress(unpacking);
	}
	tw_tree_end_file(unpacking->tree, 0);
	const char *fault = tw_archive_reader_fault(unpacking->reader);
	if (fault)
		tw_tree_notice(unpacking->tree, TW_NOTICE_DAMAGE, "the compressed file is damaged or cut short: %s",
		               fault);
	unpacking->has_told_fault = true;
}

bool tw_archive_unpack(const TwArchive *archive, const char *packed, const TwArchiveLimits *limits,
                       TwProgress *progress, GError **error)
{
	/* libarchive gives names in the thread's character set, and none for those that it cannot express. */
	const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	const locale_t previous = uselocale(utf8);
	const bool has_entries = tw_archive_reader_finds_entries(packed);
	g_autoptr(TwArchiveReader) reader =
		has_entries ? tw_archive_reader_open(packed, error) : tw_archive_reader_open_raw(packed, error);
	g_autoptr(TwTree) tree = tw_tree_new(archive, limits);
	if (reader) {
		Unpacking unpacking = {
			.reader = reader, .entries = tw_archive_reader_entries(reader), .tree = tree, .progress = progress
		};
		if (!has_entries)
			unpack_single_file(&unpacking, packed);
		else if (unpacking.entries)
			unpack_entries(&unpacking);
		if (tw_archive_reader_fault(reader) && !unpacking.has_told_fault)
			tell_damage(&unpacking, NULL);
		tw_tree_finish(tree);
	}
	uselocale(previous);
	if (utf8)
		freelocale(utf8);
	if (!reader)
		return false;
	if (progress)
		progress->report(activity, 1, progress->data);
	/* This may pass, so it is not kept as damage. */
	if (tw_archive_reader_refusal(reader))
		return tw_fail_on_path(error, "read", archive->path, tw_archive_reader_refusal(reader));
	if (tw_tree_error(tree))
		g_propagate_error(error, g_error_copy(tw_tree_error(tree)));
	return !tw_tree_error(tree);
}
