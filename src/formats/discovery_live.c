/* Paths that are followed: what is no trace may yet become one. */
#include "base/text.h"
#include "formats/discovery_private.h"
#include "formats/packing.h"
#include "formats/sniff.h"

static void add_live_folder(TwDiscovery *discovery, const TwLivePath *live)
{
	g_autofree char *name = live->name ? g_strdup(live->name) : tw_last_component(live->path);
	g_autoptr(GError) advice = NULL;
	if (!tw_discovery_search(discovery, live->path, name, false) && !live->is_known &&
	    !tw_discovery_check_passed_over(discovery, live->path, &advice))
		g_ptr_array_add(discovery->notices, tw_notice_from_error(TW_NOTICE_REMARK, live->path, advice));
}

static bool is_too_short_to_tell(const char *path, uint64_t size)
{
	const TwSniffed kind = tw_sniff(path);
	return kind != TW_SNIFFED_UNREADABLE &&
	       size < (kind == TW_SNIFFED_TEXT ? TW_TELLING_TEXT_BYTES : TELLING_BINARY_BYTES);
}

static bool add_live_file(TwDiscovery *discovery, const TwLivePath *live, const struct stat *status,
                          GError **error)
{
	g_auto(TwClaim) claim = tw_discovery_claim(discovery, live->path);
	if (claim.format) {
		tw_discovery_take(discovery, &claim, live->name);
		return true;
	}
	tw_vigil_add_status(live->vigil, live->path, status);
	return (!live->is_complete && is_too_short_to_tell(live->path, (uint64_t)status->st_size)) ||
	       tw_refuse_file(live->path, live->name != NULL, error);
}

static bool add_live(TwDiscovery *discovery, const TwLivePath *live, GError **error)
{
	struct stat status = { 0 };
	if (stat(live->path, &status) != 0 && live->is_known) {
		tw_vigil_add_status(live->vigil, live->path, NULL);
		return true;
	}
	if (S_ISDIR(status.st_mode)) {
		add_live_folder(discovery, live);
		return true;
	}
	const bool is_packed = tw_packing_of(live->path) != TW_PACKING_NONE;
	if (!is_packed && S_ISREG(status.st_mode))
		return add_live_file(discovery, live, &status, error);
	if (live->name)
		return tw_fail(error, TW_ERROR_USAGE, "%s: what is packed cannot be followed; leave out --follow",
		               live->path);
	discovery->live = NULL;
	return live->skips_archives || tw_discovery_add(discovery, live->path, live->is_alone, error);
}

bool tw_discovery_add_live(TwDiscovery *discovery, const TwLivePath *live, GError **error)
{
	discovery->found = 0;
	discovery->is_alone = live->is_alone;
	discovery->live = live;
	g_autoptr(GError) cause = NULL;
	const bool is_added = add_live(discovery, live, live->is_known ? &cause : error);
	discovery->live = NULL;
	if (cause) {
		discovery->refusals++;
		g_ptr_array_add(discovery->notices, tw_notice_from_error(TW_NOTICE_DAMAGE, live->path, cause));
	}
	return is_added || live->is_known;
}

unsigned tw_discovery_refusals(const TwDiscovery *discovery)
{
	return discovery->refusals;
}
