#include "views/timeline/address.h"

#include <inttypes.h>
#include <string.h>

#include "state/query.h"

#define HOST "host\t"
#define GROUP "group\t"
#define ROW "row\t"

char *address_of_host(const char *host)
{
	return g_strconcat(HOST, host, NULL);
}

char *address_of_group(const TwRowGroup *group, const char *host)
{
	return g_strconcat(GROUP, group->title, "\t", host, NULL);
}

void address_spell_family(GString *address, const TwRowGroup *group, const TwRow *row)
{
	g_string_printf(address, "family\t%s\t%s\t%" PRId64, group->title, tw_row_host(row->key), row->family);
}

char *address_of_row(const TwRowGroup *group, const TwKey *key)
{
	g_autofree char *path = tw_key_path(key);
	return g_strconcat(ROW, group->title, "\t", path, NULL);
}

char *address_of_fold(const Timeline *timeline, const ListEntry *entry)
{
	if (entry->kind == LINE_HOST)
		return address_of_host(tw_row_host(entry->key));
	if (entry->kind == LINE_GROUP)
		return address_of_group(entry->group, tw_row_host(entry->key));
	if (!entry->heads_family)
		return address_of_row(entry->group, entry->key);
	GString *address = g_string_new(NULL);
	address_spell_family(address, entry->group, tw_rows_get(timeline->roster.rows, entry->row));
	return g_string_free(address, false);
}

char *address_of_entry(const Timeline *timeline, const ListEntry *entry)
{
	return entry->kind == LINE_ROW ? address_of_row(entry->group, entry->key)
	                               : address_of_fold(timeline, entry);
}

/* A name may have slashes of its own, as a ROS topic's does. */
static const TwKey *find_path(const TwStates *states, const TwKey *folder, const char *path)
{
	for (const char *end = strchrnul(path, '/');; end = strchrnul(end + 1, '/')) {
		g_autofree char *name = g_strndup(path, (size_t)(end - path));
		const TwKey *key = tw_states_child(states, folder, name);
		if (key && *end)
			key = find_path(states, key, end + 1);
		if (key || !*end)
			return key;
	}
}

const TwKey *address_find_row(const char *address, const TwRowGroup *group, const TwStates *states)
{
	if (!address || !g_str_has_prefix(address, ROW) || !g_str_has_prefix(address + strlen(ROW), group->title))
		return NULL;
	const char *rest = address + strlen(ROW) + strlen(group->title);
	const TwKey *key = *rest == '\t' ? find_path(states, NULL, rest + 1) : NULL;
	return key && tw_row_group_has(group, key) ? key : NULL;
}

bool address_is_heading(const char *address)
{
	return g_str_has_prefix(address, HOST) || g_str_has_prefix(address, GROUP);
}
