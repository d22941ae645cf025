#include "ctf/grow/site.h"

#include "base/bytes.h"
#include "base/folder.h"
#include "ctf/metadata/metadata.h"
#include "ctf/stray.h"

enum {
	MOST_LISTINGS = 4
};

static char *digest_of(const GString *contents, bool *has_rest)
{
	g_autoptr(GString) text = ctf_metadata_whole_text(tw_bytes_of_string(contents), has_rest);
	return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const uint8_t *)text->str, text->len);
}

CtfSite *ctf_site_open(const TwSource *source, const char *metadata_path, CtfMetadata **metadata,
                       GError **error)
{
	g_autoptr(CtfSite) site = g_new0(CtfSite, 1);
	site->path = g_strdup(source->path);
	site->is_fed = source->is_fed;
	site->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	site->metadata_path = g_strdup(metadata_path);
	ctf_sighting_update(&site->metadata_sighting, metadata_path);
	g_autoptr(GString) contents = ctf_metadata_read(metadata_path, error);
	*metadata =
		contents ? ctf_metadata_parse_growing(tw_bytes_of_string(contents), metadata_path, error) : NULL;
	if (!*metadata)
		return NULL;
	site->metadata_digest = digest_of(contents, &site->metadata_has_rest);
	return g_steal_pointer(&site);
}

void ctf_site_free(CtfSite *site)
{
	g_free(site->path);
	g_hash_table_unref(site->names);
	g_free(site->metadata_path);
	g_free(site->metadata_digest);
	g_free(site);
}

bool ctf_site_has_other_metadata(CtfSite *site)
{
	const CtfSight sight = ctf_sighting_update(&site->metadata_sighting, site->metadata_path);
	if (sight != CTF_SIGHT_TOUCHED)
		return sight == CTF_SIGHT_GONE;
	g_autoptr(GString) contents = ctf_metadata_read(site->metadata_path, NULL);
	g_autofree char *digest = contents ? digest_of(contents, &site->metadata_has_rest) : NULL;
	return g_strcmp0(digest, site->metadata_digest) != 0;
}

static bool has_kept_names(const CtfSite *site, const GPtrArray *names)
{
	guint missing = site->kept_count;
	for (guint i = 0; i < names->len; i++)
		missing -= g_hash_table_lookup(site->names, g_ptr_array_index(names, i)) != NULL;
	return missing == 0;
}

static void add_new_files(CtfSite *site, const GPtrArray *names, GPtrArray *paths)
{
	for (guint i = 0; i < names->len; i++) {
		const char *name = g_ptr_array_index(names, i);
		if (g_hash_table_contains(site->names, name))
			continue;
		g_autofree char *path = g_build_filename(site->path, name, NULL);
		if (!ctf_may_be_stream(path, site->metadata_path))
			continue;
		g_hash_table_insert(site->names, g_strdup(name), NULL);
		g_ptr_array_add(paths, g_steal_pointer(&path));
	}
}

bool ctf_site_find_files(CtfSite *site, GPtrArray *paths)
{
	const bool is_first_look = !site->sighting.is_known;
	const CtfSight sight = ctf_sighting_update(&site->sighting, site->path);
	if (sight != CTF_SIGHT_TOUCHED)
		return sight == CTF_SIGHT_SAME;
	if (!g_file_test(site->path, G_FILE_TEST_IS_DIR)) {
		if (is_first_look)
			g_ptr_array_add(paths, g_strdup(site->path));
		return true;
	}
	/* A listing can miss a file that is made meanwhile, and yet have its successor. */
	for (unsigned pass = 0; pass < MOST_LISTINGS; pass++) {
		const guint found = paths->len;
		g_autoptr(GPtrArray) names = tw_folder_list(site->path, NULL);
		if (!names || !has_kept_names(site, names))
			return false;
		add_new_files(site, names, paths);
		if (paths->len == found)
			break;
	}
	return true;
}

void ctf_site_keep(CtfSite *site, const char *path)
{
	g_hash_table_insert(site->names, g_path_get_basename(path), site);
	site->kept_count++;
}

void ctf_site_forget(CtfSite *site, const char *path)
{
	g_autofree char *name = g_path_get_basename(path);
	g_hash_table_remove(site->names, name);
	/* Another file may have the name already. */
	site->sighting.unsure_until = MAX(site->sighting.unsure_until, 1);
}
