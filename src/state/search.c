/* One pass over the keys, in which a folder always comes before what is in it. */
#include "state/search.h"

#include <fnmatch.h>

#include "state/query.h"
#include "state/states.h"
#include "state/value_text.h"

struct TwKeySearch {
	const TwStates *states;
	char *text;
	bool is_glob;
	TwTime time;
	size_t next;
	GHashTable *matches;
	GHashTable *ways; /* The folders above them. */
	const TwKey *first;
};

TwKeySearch *tw_key_search_new(const TwStates *states, const char *text, TwTime time)
{
	TwKeySearch *search = g_new(TwKeySearch, 1);
	*search = (TwKeySearch){
		.states = states,
		.text = g_strdup(text),
		.is_glob = strpbrk(text, "*?[") != NULL,
		.time = time,
		.matches = g_hash_table_new(NULL, NULL),
		.ways = g_hash_table_new(NULL, NULL),
	};
	return search;
}

void tw_key_search_free(TwKeySearch *search)
{
	if (!search)
		return;
	g_hash_table_unref(search->ways);
	g_hash_table_unref(search->matches);
	g_free(search->text);
	g_free(search);
}

static bool text_matches(const TwKeySearch *search, const char *text)
{
	return search->is_glob ? fnmatch(search->text, text, FNM_CASEFOLD) == 0
	                       : strcasestr(text, search->text) != NULL;
}

static bool path_matches(const TwKeySearch *search, const TwKey *key)
{
	const TwKey *host = tw_key_host(key);
	const bool is_above_hosts = !tw_key_parent(key) && g_str_equal(tw_key_name(key), TW_HOSTS_FOLDER);
	if (is_above_hosts || (key == host && tw_states_host_count(search->states) == 1))
		return false;
	const bool names_host = !host || key == host || g_str_has_prefix(search->text, TW_HOSTS_FOLDER "/");
	g_autofree char *path = tw_key_path_from(key, names_host ? NULL : host);
	return text_matches(search, path);
}

static bool value_matches(const TwKeySearch *search, const TwKey *key)
{
	const TwValue value = tw_states_at(search->states, key, search->time).value;
	g_autofree char *text = value.kind == TW_VALUE_NONE ? NULL : tw_value_spell(&value);
	return text && text_matches(search, text);
}

static bool is_within_match(const TwKeySearch *search, const TwKey *key)
{
	while (key && !g_hash_table_contains(search->matches, key))
		key = tw_key_parent(key);
	return key != NULL;
}

static void add_match(TwKeySearch *search, const TwKey *key)
{
	g_hash_table_add(search->matches, (gpointer)key);
	if (!search->first || tw_key_compare(key, search->first) < 0)
		search->first = key;
	for (key = tw_key_parent(key); key && g_hash_table_add(search->ways, (gpointer)key);)
		key = tw_key_parent(key);
}

double tw_key_search_step(TwKeySearch *search, size_t count)
{
	const size_t total = tw_states_key_count(search->states);
	for (; count > 0 && search->next < total; count--) {
		const TwKey *key = tw_states_key(search->states, search->next++);
		const bool names_folder = tw_key_parent(key) && g_str_equal(tw_key_name(key), "name");
		if (is_within_match(search, key))
			continue;
		if (path_matches(search, key))
			add_match(search, key);
		else if (value_matches(search, key))
			add_match(search, names_folder ? tw_key_parent(key) : key);
	}
	return search->next == total ? 1 : (double)search->next / (double)total;
}

size_t tw_key_search_count(const TwKeySearch *search)
{
	return g_hash_table_size(search->matches);
}

const TwKey *tw_key_search_first(const TwKeySearch *search)
{
	return search->first;
}

bool tw_key_search_keeps(const TwKeySearch *search, const TwKey *key)
{
	return g_hash_table_contains(search->ways, key) || is_within_match(search, key);
}

bool tw_key_search_opens(const TwKeySearch *search, const TwKey *folder)
{
	return g_hash_table_contains(search->ways, folder) ||
	       (folder == search->first && tw_key_search_count(search) == 1);
}
