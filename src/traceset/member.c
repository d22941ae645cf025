#include "traceset/member.h"

#include <string.h>

#include "traceset/stamp.h"
#include "traceset/traceset.h"

TwMember *tw_member_new(const char *name)
{
	TwMember *member = g_new0(TwMember, 1);
	member->name = g_strdup(name);
	member->children = g_ptr_array_new_with_free_func((GDestroyNotify)tw_member_free);
	return member;
}

void tw_member_free(TwMember *member)
{
	if (!member)
		return;
	g_ptr_array_unref(member->children);
	g_free(member->name);
	g_free(member);
}

void tw_member_adopt(TwMember *parent, TwMember *child)
{
	child->parent = parent;
	g_ptr_array_add(parent->children, child);
}

/* The index of the first of `folders` that holds the trace; their number if none does. */
static guint holder_of(const TwTrace *trace, const GPtrArray *folders)
{
	g_autofree char *path = g_canonicalize_filename(trace->path, NULL);
	guint index = 0;
	while (index < folders->len && !tw_path_is_within(path, g_ptr_array_index(folders, index)))
		index++;
	return index;
}

/* That with which its traces' names begin: an archive's has no ending. */
static char *name_of_holder(const char *path, const TwTrace *held)
{
	return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_path_get_basename(path)
	                                             : g_strndup(held->name, strcspn(held->name, "/"));
}

TwMember *tw_members_of_paths(const GPtrArray *traces, const char *const *paths)
{
	g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
	for (; *paths; paths++)
		g_ptr_array_add(folders, g_canonicalize_filename(*paths, NULL));
	g_autofree guint *holders = g_new(guint, traces->len);
	g_autofree guint *held = g_new0(guint, folders->len + 1);
	for (guint i = 0; i < traces->len; i++) {
		holders[i] = holder_of(g_ptr_array_index(traces, i), folders);
		held[holders[i]] += holders[i] < folders->len;
	}

	TwMember *root = tw_member_new("");
	g_autofree TwMember **inner = g_new0(TwMember *, folders->len + 1);
	for (guint i = 0; i < traces->len; i++) {
		const TwTrace *trace = g_ptr_array_index(traces, i);
		const guint holder = holders[i];
		if (held[holder] > 1 && !inner[holder]) {
			g_autofree char *name = name_of_holder(g_ptr_array_index(folders, holder), trace);
			inner[holder] = tw_member_new(name);
			tw_member_adopt(root, inner[holder]);
		}
		TwMember *leaf = tw_member_new(trace->name);
		leaf->trace = trace;
		tw_member_adopt(inner[holder] ? inner[holder] : root, leaf);
	}
	return root;
}

bool tw_traceset_has_trace(const TwTraceset *traceset, const TwTrace *trace)
{
	return trace && tw_traceset_trace(traceset, trace->index) == trace;
}

bool tw_traceset_has_member(const TwTraceset *traceset, const TwMember *member)
{
	return tw_member_holds(traceset->root, member);
}

bool tw_member_holds(const TwMember *member, const TwMember *inner)
{
	while (inner && inner != member)
		inner = inner->parent;
	return inner != NULL;
}

const TwMember *tw_traceset_root(const TwTraceset *traceset)
{
	return traceset->root;
}

const TwMember *tw_traceset_member(const TwTraceset *traceset, const TwTrace *trace)
{
	g_return_val_if_fail(tw_traceset_has_trace(traceset, trace), NULL);
	return traceset->placings[trace->index].member;
}

const char *tw_member_name(const TwMember *member)
{
	return member->name;
}

const TwTrace *tw_member_trace(const TwMember *member)
{
	return member->trace;
}

const TwMember *tw_member_parent(const TwMember *member)
{
	return member->parent;
}

size_t tw_member_child_count(const TwMember *member)
{
	return member->children->len;
}

const TwMember *tw_member_child(const TwMember *member, size_t index)
{
	return index < member->children->len ? g_ptr_array_index(member->children, index) : NULL;
}

static void add_traces(const TwMember *member, GPtrArray *traces)
{
	if (member->trace)
		g_ptr_array_add(traces, (gpointer)member->trace);
	for (guint i = 0; i < member->children->len; i++)
		add_traces(tw_member_child(member, i), traces);
}

GPtrArray *tw_member_list_traces(const TwMember *member)
{
	GPtrArray *traces = g_ptr_array_new();
	add_traces(member, traces);
	return traces;
}

TwDuration tw_member_offset(const TwMember *member)
{
	return member->own.offset;
}

TwDuration tw_member_enclosing_offset(const TwMember *member)
{
	TwDuration sum = 0;
	for (const TwMember *outer = member->parent; outer; outer = outer->parent)
		sum = tw_time_add(sum, outer->own.offset);
	return sum;
}

bool tw_traceset_member_range(const TwTraceset *traceset, const TwMember *member, TwRange *range)
{
	g_return_val_if_fail(tw_traceset_has_member(traceset, member), false);
	g_autoptr(GPtrArray) traces = tw_member_list_traces(member);
	bool has_events = false;
	for (guint i = 0; i < traces->len; i++) {
		TwRange part;
		if (!tw_traceset_trace_range(traceset, g_ptr_array_index(traces, i), &part))
			continue;
		*range = has_events ? (TwRange){ MIN(range->begin, part.begin), MAX(range->end, part.end) } : part;
		has_events = true;
	}
	return has_events;
}

static bool is_wholly_picked(const TwMember *member, const bool *is_picked)
{
	for (guint i = 0; i < member->children->len; i++)
		if (!is_wholly_picked(tw_member_child(member, i), is_picked))
			return false;
	return !member->trace || is_picked[member->trace->index];
}

static void add_picked(const TwMember *parent, const bool *is_picked, GPtrArray *members)
{
	for (guint i = 0; i < parent->children->len; i++) {
		TwMember *child = g_ptr_array_index(parent->children, i);
		if (is_wholly_picked(child, is_picked))
			g_ptr_array_add(members, child);
		else
			add_picked(child, is_picked, members);
	}
}

GPtrArray *tw_traceset_find_members(const TwTraceset *traceset, const char *name, GError **error)
{
	g_autoptr(GPtrArray) traces = tw_traceset_find_traces(traceset, name, error);
	if (!traces)
		return NULL;
	g_autofree bool *is_picked = g_new0(bool, traceset->traces->len);
	for (guint i = 0; i < traces->len; i++)
		is_picked[((const TwTrace *)g_ptr_array_index(traces, i))->index] = true;
	GPtrArray *members = g_ptr_array_new();
	add_picked(traceset->root, is_picked, members);
	return members;
}
