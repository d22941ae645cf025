/* A file is known by how it begins, since copytruncate gives its lines another inode, and inodes are reused.
 */
#include "formats/live/rotation.h"

#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/status.h"
#include "formats/packing.h"

enum {
	HEAD_BYTES = 4096
};

typedef struct {
	char *path;
	struct stat status;
	uint64_t begin; /* After the hole that truncating a file under its writer leaves. */
	GBytes *head;   /* NULL until it is read. */
	bool is_named_as_rotated;
} Member;

struct TwRotation {
	GPtrArray *rotated;  /* Of Member. */
	Member *current;     /* NULL if the path has nothing. */
	GHashTable *bygones; /* The files named as rotated ones that were there, by describe(). */
};

static void free_member(Member *member)
{
	if (!member)
		return;
	g_free(member->path);
	g_bytes_unref(member->head);
	g_free(member);
}

/* NULL unless there is a file with something in it. */
static Member *member_at(const char *path)
{
	Member member = { 0 };
	if (stat(path, &member.status) != 0 || !S_ISREG(member.status.st_mode) || member.status.st_size == 0)
		return NULL;
	member.path = g_strdup(path);
	return g_memdup2(&member, sizeof member);
}

static void read_head(Member *member)
{
	static const uint8_t hole[HEAD_BYTES];
	if (member->head)
		return;
	uint8_t head[HEAD_BYTES];
	size_t length = 0;
	g_autoptr(TwFile) file = tw_file_open(member->path, NULL);
	while (file && (length = tw_file_read(file, member->begin, head, sizeof head)) == sizeof head &&
	       memcmp(head, hole, sizeof head) == 0)
		member->begin += length;
	member->head = g_bytes_new(head, length);
}

/* Whether `file` has all that `known` began with. */
static bool continues(Member *file, const Member *known)
{
	read_head(file);
	const size_t length = g_bytes_get_size(known->head);
	return length > 0 && file->begin == known->begin && g_bytes_get_size(file->head) >= length &&
	       memcmp(g_bytes_get_data(file->head, NULL), g_bytes_get_data(known->head, NULL), length) == 0;
}

/* The same while a file is only renamed. */
static char *describe(const Member *member)
{
	const struct stat *status = &member->status;
	return g_strdup_printf("%ju %jd %jd", (uintmax_t)status->st_ino, (intmax_t)status->st_size,
	                       (intmax_t)tw_status_modified(status));
}

/* For app.log: app.log.1, app.log-20240131, app.log.old, app.1.log and app-2024-01-31.log; not app-2.log. */
static GRegex *rotated_names(const char *name)
{
	const char *dot = strrchr(name, '.');
	const char *ending = dot ? dot : "";
	g_autofree char *stem = g_regex_escape_string(name, (int)(strlen(name) - strlen(ending)));
	g_autofree char *extension = g_regex_escape_string(ending, -1);
	g_autofree char *pattern = g_strdup_printf(
		"^%s(%s[.-](old|\\d[-_.:T\\d]*)|(\\.\\d+|[-_.]\\d[-_.:T\\d]{7,})%s)$", stem, extension, extension);
	return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

static int compare_ages(gconstpointer first, gconstpointer second)
{
	const TwTime a = tw_status_modified(&(*(const Member *const *)first)->status);
	const TwTime b = tw_status_modified(&(*(const Member *const *)second)->status);
	return (a > b) - (a < b);
}

/* The oldest first. Those with other names count only if `is_thorough`. */
static GPtrArray *list_siblings(const char *path, bool is_thorough)
{
	GPtrArray *siblings = g_ptr_array_new_with_free_func((GDestroyNotify)free_member);
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *own = g_path_get_basename(path);
	g_autoptr(GRegex) pattern = rotated_names(own);
	g_autoptr(GPtrArray) names = tw_folder_list(folder, NULL);
	/* Backwards, since app.log.2 is older than app.log.1 though their times may be equal. */
	for (guint i = names ? names->len : 0; i-- > 0;) {
		const char *name = names->pdata[i];
		const bool is_rotated = pattern && g_regex_match(pattern, name, 0, NULL);
		g_autofree char *other = strchr(path, '/') ? g_build_filename(folder, name, NULL) : g_strdup(name);
		Member *sibling = (is_rotated || is_thorough) && !g_str_equal(name, own) ? member_at(other) : NULL;
		if (!sibling)
			continue;
		sibling->is_named_as_rotated = is_rotated;
		g_ptr_array_add(siblings, sibling);
	}
	g_ptr_array_sort(siblings, compare_ages);
	return siblings;
}

/* Moves the sibling that `known` has become, if there is one, among the rotated. */
static void trace_down(TwRotation *rotation, const Member *known, GPtrArray *siblings)
{
	for (int may_be_copy = 0; may_be_copy <= 1; may_be_copy++) {
		for (guint i = siblings->len; i-- > 0;) {
			Member *sibling = siblings->pdata[i];
			if ((may_be_copy ? sibling->is_named_as_rotated
			                 : tw_status_is_same_file(&sibling->status, &known->status)) &&
			    continues(sibling, known)) {
				g_ptr_array_add(rotation->rotated, g_ptr_array_steal_index(siblings, i));
				return;
			}
		}
	}
}

static bool is_copy_of_member(const TwRotation *rotation, Member *file)
{
	read_head(file);
	for (guint i = 0; i < rotation->rotated->len; i++)
		if (continues(rotation->rotated->pdata[i], file))
			return true;
	return rotation->current && continues(rotation->current, file);
}

/* Those that came and went between two looks. */
static void add_unseen(TwRotation *rotation, const TwRotation *earlier, GPtrArray *siblings)
{
	for (guint i = 0; i < siblings->len; i++) {
		Member *sibling = siblings->pdata[i];
		g_autofree char *description = describe(sibling);
		if (sibling->is_named_as_rotated && !g_hash_table_contains(earlier->bygones, description) &&
		    tw_packing_of(sibling->path) == TW_PACKING_NONE && !is_copy_of_member(rotation, sibling))
			g_ptr_array_add(rotation->rotated, g_steal_pointer(&siblings->pdata[i]));
	}
}

TwRotation *tw_rotation_new(const char *path, const TwRotation *earlier)
{
	TwRotation *rotation = g_new(TwRotation, 1);
	*rotation = (TwRotation){
		.rotated = g_ptr_array_new_with_free_func((GDestroyNotify)free_member),
		.current = member_at(path),
		.bygones = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
	if (rotation->current)
		read_head(rotation->current);
	const bool has_stayed = earlier && earlier->current && rotation->current &&
	                        tw_status_is_same_file(&rotation->current->status, &earlier->current->status) &&
	                        continues(rotation->current, earlier->current);
	g_autoptr(GPtrArray) siblings =
		list_siblings(path, earlier && (!has_stayed || earlier->rotated->len > 0));
	for (guint i = 0; i < siblings->len; i++)
		if (((const Member *)siblings->pdata[i])->is_named_as_rotated)
			g_hash_table_add(rotation->bygones, describe(siblings->pdata[i]));
	for (guint i = 0; earlier && i < earlier->rotated->len; i++)
		trace_down(rotation, earlier->rotated->pdata[i], siblings);
	if (!earlier || has_stayed)
		return rotation;
	if (earlier->current)
		trace_down(rotation, earlier->current, siblings);
	add_unseen(rotation, earlier, siblings);
	return rotation;
}

void tw_rotation_free(TwRotation *rotation)
{
	if (!rotation)
		return;
	g_ptr_array_unref(rotation->rotated);
	free_member(rotation->current);
	g_hash_table_unref(rotation->bygones);
	g_free(rotation);
}

const char *tw_rotation_former(const TwRotation *rotation, size_t index)
{
	return index < rotation->rotated->len ? ((const Member *)rotation->rotated->pdata[index])->path : NULL;
}

static bool are_alike(const Member *a, Member *b)
{
	return a && b ? g_str_equal(a->path, b->path) && continues(b, a) : a == b;
}

bool tw_rotation_equal(const TwRotation *a, const TwRotation *b)
{
	bool is_equal = a->rotated->len == b->rotated->len && are_alike(a->current, b->current);
	for (guint i = 0; is_equal && i < a->rotated->len; i++)
		is_equal = are_alike(a->rotated->pdata[i], b->rotated->pdata[i]);
	return is_equal;
}
