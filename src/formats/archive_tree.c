/*
 * Symbolic links are made last, so nothing is written through one. Each stands in a real folder and is
 * rewritten to climb to the root and then only descend, so no chain of them leads out.
 */
#include "formats/archive_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/quantity.h"
#include "base/text.h"
#include "base/write.h"

enum {
	MOST_NOTICES = 20, /* Of each kind. */
	BLOCK_BYTES = 4096,
	/* Others write to the disk too, so it is asked again after this much. */
	BYTES_BETWEEN_CHECKS = 1 << 20,
	SPARE_INODES = 1024,
	MOST_LINK_BYTES = 64 << 20, /* Links wait in memory. */
};

struct TwTree {
	const TwArchive *archive;
	const TwArchiveLimits *limits;
	GError *error;
	uint64_t entries;
	uint64_t bytes;     /* In the files that have ended. */
	uint64_t allowance; /* What may be written before the disk is asked again. */
	uint64_t notices[TW_NOTICE_REMARK + 1];
	GTree *links; /* From a name to its target's clean name. */
	size_t link_bytes;
	int file;
	uint64_t file_size;
};

static bool is_litter(const char *component)
{
	return g_str_has_prefix(component, "._") || g_str_equal(component, "__MACOSX") ||
	       g_str_equal(component, ".DS_Store");
}

TwNameFate tw_tree_clean_name(const char *given, char **name)
{
	TwNameFate fate = given[0] == '/' ? TW_NAME_MOVED : TW_NAME_KEPT;
	GString *clean = g_string_new(NULL);
	g_auto(GStrv) components = g_strsplit(given, "/", -1);
	for (char **component = components; *component; component++) {
		if (g_str_equal(*component, ".."))
			fate = MAX(fate, clean->len ? TW_NAME_UNSAFE : TW_NAME_MOVED);
		else if (is_litter(*component))
			fate = TW_NAME_LITTER;
		else if (**component && !g_str_equal(*component, "."))
			g_string_append_printf(clean, "%s%s", clean->len ? "/" : "", *component);
	}
	*name = g_string_free(clean, FALSE);
	return **name ? fate : TW_NAME_LITTER;
}

G_GNUC_PRINTF(3, 4) static bool refuse(TwTree *tree, TwErrorCode code, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *reason = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	if (!tree->error)
		tw_fail(&tree->error, code, "%s: %s; %s", tree->archive->path, reason,
		        tree->archive->is_from_pipe ? "save it to a file and give that"
		                                    : "unpack it by hand and give the folder");
	return false;
}

static bool refuse_for_disk(TwTree *tree, const char *cause)
{
	g_autofree char *home = g_path_get_dirname(tw_cache_entry_folder(tree->archive->entry));
	return refuse(tree, TW_ERROR_IO, "cannot %s it in %s: %s",
	              tree->archive->is_from_pipe ? "keep" : "unpack", home, cause);
}

static int compare_names(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
	return strcmp(a, b);
}

TwTree *tw_tree_new(const TwArchive *archive, const TwArchiveLimits *limits)
{
	TwTree *tree = g_new(TwTree, 1);
	*tree = (TwTree){ .archive = archive, .limits = limits };
	tree->links = g_tree_new_full(compare_names, NULL, g_free, g_free);
	if (mkdir(archive->root, 0700) != 0)
		refuse_for_disk(tree, g_strerror(errno));
	return tree;
}

void tw_tree_free(TwTree *tree)
{
	g_clear_error(&tree->error);
	g_tree_unref(tree->links);
	g_free(tree);
}

const GError *tw_tree_error(const TwTree *tree)
{
	return tree->error;
}

static void add_notice(TwTree *tree, TwNoticeKind kind, const char *cause)
{
	g_autofree char *safe = tw_text_safe(cause);
	g_ptr_array_add(tree->archive->notices,
	                tw_notice_new(kind, tree->archive->path, TW_NO_OFFSET, "%s", safe));
}

void tw_tree_notice(TwTree *tree, TwNoticeKind kind, const char *format, ...)
{
	if (++tree->notices[kind] > MOST_NOTICES)
		return;
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *cause = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	add_notice(tree, kind, cause);
}

/* Tells a fault of the entry's name, which costs only that entry, from one of the disk. */
static void fail_entry(TwTree *tree, TwNoticeKind kind, const char *name, int cause)
{
	if (cause == EEXIST || cause == ENOTDIR)
		tw_tree_notice(tree, kind, "%.200s is skipped: another entry has its place", name);
	else if (cause == ENAMETOOLONG || cause == EILSEQ || cause == EINVAL || cause == EPERM)
		tw_tree_notice(tree, kind, "%.200s is skipped: %s", name, g_strerror(cause));
	else
		refuse_for_disk(tree, g_strerror(cause));
}

static bool disk_has_room(const TwTree *tree, uint64_t bytes)
{
	struct statvfs disk;
	/* Some file systems do not tell. There, a write that fails has to. */
	if (statvfs(tree->archive->root, &disk) != 0 || disk.f_blocks == 0)
		return true;
	return tw_limits_leave_room(tree->limits, &disk, bytes) &&
	       (disk.f_files == 0 || disk.f_favail >= SPARE_INODES);
}

static bool take_room(TwTree *tree, uint64_t bytes)
{
	if (bytes > tree->allowance) {
		tree->allowance = MAX(bytes, BYTES_BETWEEN_CHECKS);
		while (!tree->error && !disk_has_room(tree, tree->allowance))
			if (!tw_cache_make_room(tree->archive->entry))
				refuse_for_disk(tree, "it would fill the disk");
	}
	tree->allowance -= bytes;
	return !tree->error;
}

static bool take_entry(TwTree *tree)
{
	if (++tree->entries > tree->limits->most_entries)
		return refuse(tree, TW_ERROR_UNSUPPORTED, "it has more than the limit of %s entries",
		              tw_format_count(tree->limits->most_entries).text);
	return take_room(tree, BLOCK_BYTES);
}

static bool allows_file_size(TwTree *tree, uint64_t size)
{
	return size <= tree->limits->most_bytes - tree->bytes ||
	       refuse(tree, TW_ERROR_UNSUPPORTED, "it unpacks to more than the limit of %s",
	              tw_format_size(tree->limits->most_bytes).text);
}

/* Makes the folders above `name`. Returns its path, or NULL. Failing to is a notice of that `kind`. */
static char *make_parents(TwTree *tree, const char *name, TwNoticeKind kind)
{
	g_autofree char *path = g_strconcat(tree->archive->root, "/", name, NULL);
	if (strlen(path) >= PATH_MAX) {
		fail_entry(tree, kind, name, ENAMETOOLONG);
		return NULL;
	}
	for (char *slash = path + strlen(tree->archive->root); (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		int cause = mkdir(path, 0700) == 0 ? 0 : errno;
		if (cause == EEXIST && !g_file_test(path, G_FILE_TEST_IS_DIR))
			cause = ENOTDIR;
		*slash = '/';
		if (cause != 0 && cause != EEXIST) {
			fail_entry(tree, kind, name, cause);
			return NULL;
		}
		if (cause == 0 && !take_entry(tree))
			return NULL;
	}
	return g_steal_pointer(&path);
}

void tw_tree_add_folder(TwTree *tree, const char *name)
{
	g_autofree char *inside = g_strconcat(name, "/", NULL);
	g_free(make_parents(tree, inside, TW_NOTICE_REMARK));
}

/* As with tar, a later entry replaces an earlier one of its name. A folder is never replaced. */
static char *make_place(TwTree *tree, const char *name, TwNoticeKind kind, bool may_replace)
{
	char *path = take_entry(tree) ? make_parents(tree, name, kind) : NULL;
	if (path && may_replace) {
		unlink(path);
		g_tree_remove(tree->links, name);
	}
	return path;
}

static void skip_outward_link(TwTree *tree, const char *name, const char *target)
{
	tw_tree_notice(tree, TW_NOTICE_REMARK, "%.200s is skipped: it links to %.200s, outside the archive", name,
	               target);
}

static void defer_link(TwTree *tree, const char *name, const char *target)
{
	tree->link_bytes += strlen(name) + strlen(target);
	if (tree->link_bytes > MOST_LINK_BYTES)
		refuse(tree, TW_ERROR_UNSUPPORTED, "the names in its links take more than the limit of %s",
		       tw_format_size(MOST_LINK_BYTES).text);
	else
		g_tree_replace(tree->links, g_strdup(name), g_strdup(target));
}

void tw_tree_add_hard_link(TwTree *tree, const char *name, const char *target)
{
	g_autofree char *clean = NULL;
	if (tw_tree_clean_name(target, &clean) >= TW_NAME_UNSAFE) {
		skip_outward_link(tree, name, target);
		return;
	}
	/* tar stores a file that it is given twice as a link to itself. */
	g_autofree char *path = g_str_equal(name, clean) ? NULL : make_place(tree, name, TW_NOTICE_DAMAGE, true);
	g_autofree char *original = g_build_filename(tree->archive->root, clean, NULL);
	if (path && link(original, path) != 0)
		defer_link(tree, name, clean);
}

/* The clean name to which a link at `name` leads, or NULL if it leads out. */
static char *resolve_target(const char *name, const char *target)
{
	if (target[0] == '/')
		return NULL;
	g_autofree char *route = g_strconcat(name, "/../", target, NULL);
	g_auto(GStrv) components = g_strsplit(route, "/", -1);
	g_autoptr(GPtrArray) kept = g_ptr_array_new();
	for (char **component = components; *component; component++) {
		const bool climbs = g_str_equal(*component, "..");
		if (climbs && kept->len == 0)
			return NULL;
		if (climbs)
			g_ptr_array_remove_index(kept, kept->len - 1);
		else if (**component && !g_str_equal(*component, "."))
			g_ptr_array_add(kept, *component);
	}
	g_ptr_array_add(kept, NULL);
	return g_strjoinv("/", (char **)kept->pdata);
}

void tw_tree_add_symbolic_link(TwTree *tree, const char *name, const char *target)
{
	g_autofree char *resolved = resolve_target(name, target);
	g_autofree char *path = resolved ? make_place(tree, name, TW_NOTICE_REMARK, true) : NULL;
	if (!resolved)
		skip_outward_link(tree, name, target);
	else if (path)
		defer_link(tree, name, resolved);
}

bool tw_tree_begin_file(TwTree *tree, const char *name, uint64_t size, bool may_replace)
{
	const TwNoticeKind kind = may_replace ? TW_NOTICE_DAMAGE : TW_NOTICE_REMARK;
	g_autofree char *path = allows_file_size(tree, size) ? make_place(tree, name, kind, may_replace) : NULL;
	if (!path)
		return false;
	tree->file_size = 0;
	tree->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (tree->file < 0)
		fail_entry(tree, kind, name, errno);
	return tree->file >= 0;
}

void tw_tree_write(TwTree *tree, uint64_t offset, const uint8_t *bytes, size_t length)
{
	/* Between holes, a single byte takes a block. */
	if (!allows_file_size(tree, offset) || !allows_file_size(tree, offset + length) ||
	    !take_room(tree, length + BLOCK_BYTES))
		return;
	tree->file_size = MAX(tree->file_size, offset + length);
	const int cause = tw_write_at(tree->file, offset, bytes, length);
	if (cause != 0)
		refuse_for_disk(tree, g_strerror(cause));
}

void tw_tree_end_file(TwTree *tree, uint64_t size)
{
	if (size > tree->file_size && allows_file_size(tree, size)) {
		tree->file_size = size;
		if (ftruncate(tree->file, (off_t)size) != 0)
			refuse_for_disk(tree, g_strerror(errno));
	}
	tree->bytes += tree->file_size;
	if (close(tree->file) != 0)
		refuse_for_disk(tree, g_strerror(errno));
}

static void make_link(TwTree *tree, const char *name, const char *target)
{
	g_autoptr(GString) route = g_string_new("./");
	for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
		g_string_append(route, "../");
	g_string_append(route, target);
	g_autofree char *path = g_build_filename(tree->archive->root, name, NULL);
	if (symlink(route->str, path) != 0)
		fail_entry(tree, TW_NOTICE_REMARK, name, errno);
}

void tw_tree_finish(TwTree *tree)
{
	for (GTreeNode *link = g_tree_node_first(tree->links); link && !tree->error;
	     link = g_tree_node_next(link))
		make_link(tree, g_tree_node_key(link), g_tree_node_value(link));
	for (GTreeNode *link = g_tree_node_first(tree->links); link; link = g_tree_node_next(link)) {
		const char *name = g_tree_node_key(link);
		g_autofree char *path = g_build_filename(tree->archive->root, name, NULL);
		if (access(path, F_OK) != 0)
			tw_tree_notice(tree, TW_NOTICE_REMARK, "%.200s links to %.200s, which the archive lacks", name,
			               (const char *)g_tree_node_value(link));
	}
	for (TwNoticeKind kind = 0; kind < G_N_ELEMENTS(tree->notices); kind++) {
		if (tree->notices[kind] <= MOST_NOTICES)
			continue;
		g_autofree char *cause =
			g_strdup_printf("and %s more %s", tw_format_count(tree->notices[kind] - MOST_NOTICES).text,
		                    kind == TW_NOTICE_DAMAGE ? "faults" : "entries were skipped or moved");
		add_notice(tree, kind, cause);
	}
}
