#include "base/alias.h"

#include <string.h>

struct TwAlias {
	char *real;
	char *shown;
};

static GMutex lock;
static GSList *aliases; /* The newest first. */

TwAlias *tw_alias_new(const char *real, const char *shown)
{
	TwAlias *alias = g_new(TwAlias, 1);
	*alias = (TwAlias){ g_strdup(real), g_strdup(shown) };
	g_mutex_lock(&lock);
	aliases = g_slist_prepend(aliases, alias);
	g_mutex_unlock(&lock);
	return alias;
}

void tw_alias_free(TwAlias *alias)
{
	if (!alias)
		return;
	g_mutex_lock(&lock);
	aliases = g_slist_remove(aliases, alias);
	g_mutex_unlock(&lock);
	g_free(alias->real);
	g_free(alias->shown);
	g_free(alias);
}

void tw_aliases_apply(char **text)
{
	g_mutex_lock(&lock);
	for (const GSList *link = aliases; link && *text; link = link->next) {
		const TwAlias *alias = link->data;
		if (!strstr(*text, alias->real))
			continue;
		GString *changed = g_string_new(*text);
		g_string_replace(changed, alias->real, alias->shown, 0);
		g_free(*text);
		*text = g_string_free(changed, FALSE);
	}
	g_mutex_unlock(&lock);
}
