#include "workspace/renewal.h"

#include "provider/custom.h"
#include "symbols/symbols.h"
#include "traceset/dependent.h"
#include "traceset/successor.h"
#include "traceset/traceset.h"
#include "tracewalk/watch.h"

TwAdditions tw_additions_of(const TwTraceset *traceset)
{
	return (TwAdditions){ g_strdupv((GStrv)tw_symbols_files(traceset)),
		                  g_strdupv((GStrv)tw_providers_added(traceset)), tw_custom_providers_of(traceset) };
}

void tw_additions_clear(TwAdditions *additions)
{
	g_clear_pointer(&additions->symbols, g_strfreev);
	g_clear_pointer(&additions->providers, g_strfreev);
	g_clear_pointer(&additions->custom_providers, g_ptr_array_unref);
}

/* They were accepted once, so they cannot fail. */
static void give_custom_providers(const TwAdditions *additions, TwTraceset *traceset)
{
	for (guint i = 0; i < additions->custom_providers->len; i++)
		tw_traceset_add_custom_provider(traceset, additions->custom_providers->pdata[i], NULL);
}

bool tw_additions_give(const TwAdditions *additions, TwTraceset *traceset, GError **error)
{
	give_custom_providers(additions, traceset);
	for (GStrv path = additions->symbols; *path; path++) {
		if (!tw_traceset_add_symbols(traceset, *path, error))
			return false;
	}
	for (GStrv path = additions->providers; *path; path++) {
		if (!tw_traceset_add_provider(traceset, *path, error))
			return false;
	}
	return true;
}

static void remark_on(TwTraceset *traceset, const char *path, GError **error)
{
	g_ptr_array_add(traceset->notices,
	                tw_notice_new(TW_NOTICE_REMARK, path, TW_NO_OFFSET, "not used: %s", (*error)->message));
	g_clear_error(error);
}

void tw_additions_renew(const TwAdditions *additions, TwTraceset *traceset)
{
	GError *error = NULL;
	give_custom_providers(additions, traceset);
	for (GStrv path = additions->symbols; *path; path++) {
		if (!tw_traceset_add_symbols(traceset, *path, &error))
			remark_on(traceset, *path, &error);
	}
	for (GStrv path = additions->providers; *path; path++) {
		if (!tw_traceset_add_provider(traceset, *path, &error))
			remark_on(traceset, *path, &error);
	}
}

void tw_traceset_become_with_additions(TwTraceset *traceset, TwTraceset *successor)
{
	g_auto(TwAdditions) additions = tw_additions_of(traceset);
	TwSuccession *succession = tw_dependents_release(traceset, successor);
	tw_traceset_become(traceset, successor);
	tw_additions_renew(&additions, traceset);
	tw_dependents_rebind(traceset, succession);
}

bool tw_traceset_renew(TwTraceset *traceset, GError **error)
{
	if (!tw_traceset_is_live(traceset))
		return true;
	TwTraceset *successor = tw_traceset_open_successor(traceset, error);
	if (successor)
		tw_traceset_become_with_additions(traceset, successor);
	return successor != NULL;
}
