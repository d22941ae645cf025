/* Finding keys, and naming them. */
#include <fnmatch.h>
#include <string.h>

#include "state/query.h"
#include "state/states.h"

const char *tw_key_name(const TwKey *key)
{
	return key->name;
}

const TwKey *tw_key_parent(const TwKey *key)
{
	return key->parent;
}

/* The folder "KIND/NAME" that holds the key; or NULL. */
static const TwKey *owner_of(const TwKey *key, const char *kind)
{
	while (key->parent && key->parent->parent)
		key = key->parent;
	return key->parent && strcmp(key->parent->name, kind) == 0 ? key : NULL;
}

const TwKey *tw_key_host(const TwKey *key)
{
	return owner_of(key, TW_HOSTS_FOLDER);
}

size_t tw_states_key_count(const TwStates *states)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(states->lock);
	return states->key_count;
}

size_t tw_states_host_count(const TwStates *states)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(states->lock);
	return states->host_count;
}

const TwKey *tw_states_key(const TwStates *states, size_t index)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(states->lock);
	return tw_states_key_locked(states, index);
}

const TwKey *tw_states_child(const TwStates *states, const TwKey *parent, const char *name)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(states->lock);
	return tw_states_child_locked(states, parent, name);
}

/* A name may hold slashes, as a trace's does, so each is tried both as part of a name and as its end. */
const TwKey *tw_states_descendant(const TwStates *states, const TwKey *parent, const char *path)
{
	for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
		g_autofree char *name = g_strndup(path, (size_t)(slash - path));
		const TwKey *folder = tw_states_child(states, parent, name);
		const TwKey *key = folder ? tw_states_descendant(states, folder, slash + 1) : NULL;
		if (key)
			return key;
	}
	return tw_states_child(states, parent, path);
}

/* Replaces `path` with that of `key` from `folder` down. */
static void spell_path(GString *path, const TwKey *key, const TwKey *folder)
{
	g_string_assign(path, key->name);
	for (key = key->parent; key && key != folder; key = key->parent)
		g_string_prepend(g_string_prepend_c(path, '/'), key->name);
}

char *tw_key_path_from(const TwKey *key, const TwKey *folder)
{
	GString *path = g_string_new(NULL);
	spell_path(path, key, folder);
	return g_string_free(path, false);
}

char *tw_key_path(const TwKey *key)
{
	return tw_key_path_from(key, NULL);
}

char *tw_states_key_name(const TwStates *states, const TwKey *key)
{
	return tw_key_path_from(key, tw_states_host_count(states) > 1 ? NULL : tw_key_host(key));
}

static size_t depth_of(const TwKey *key)
{
	size_t depth = 0;
	for (; key->parent; key = key->parent)
		depth++;
	return depth;
}

int tw_key_compare(const TwKey *a, const TwKey *b)
{
	const int deeper = (int)depth_of(a) - (int)depth_of(b);
	for (int i = deeper; i > 0; i--)
		a = a->parent;
	for (int i = deeper; i < 0; i++)
		b = b->parent;
	if (a == b)
		return deeper;
	while (a->parent != b->parent) {
		a = a->parent;
		b = b->parent;
	}
	return strverscmp(a->name, b->name);
}

static int compare_keys(gconstpointer first, gconstpointer second)
{
	return tw_key_compare(*(const TwKey *const *)first, *(const TwKey *const *)second);
}

GPtrArray *tw_states_find_keys(const TwStates *states, const char *glob)
{
	GPtrArray *keys = g_ptr_array_new();
	g_autoptr(GString) path = g_string_new(NULL);
	const bool names_owner =
		g_str_has_prefix(glob, TW_HOSTS_FOLDER "/") || g_str_has_prefix(glob, TW_TRACES_FOLDER "/");
	const size_t count = tw_states_key_count(states);
	for (size_t i = 0; i < count; i++) {
		const TwKey *key = tw_states_key(states, i);
		if (tw_states_change_count(states, key) == 0)
			continue;
		const TwKey *owner = tw_key_host(key) ? tw_key_host(key) : owner_of(key, TW_TRACES_FOLDER);
		spell_path(path, key, names_owner ? NULL : owner);
		if (fnmatch(glob, path->str, 0) == 0)
			g_ptr_array_add(keys, (gpointer)key);
	}
	g_ptr_array_sort(keys, compare_keys);
	return keys;
}
