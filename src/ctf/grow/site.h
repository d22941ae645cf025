/* A folder in which a trace is being written, or its one file, and the metadata for it. */
#pragma once

#include "ctf/grow/sighting.h"
#include "ctf/metadata/model.h"
#include "trace/format.h"

typedef struct {
	char *path;
	bool is_fed;
	CtfSighting sighting;
	GHashTable *names; /* Of the files found so far. The value is NULL unless the file must stay. */
	guint kept_count;
	char *metadata_path;
	CtfSighting metadata_sighting;
	char *metadata_digest; /* Of its whole declarations. */
	bool metadata_has_rest;
} CtfSite;

/* Gives the metadata too. NULL with no error if too little of that has been written. */
CtfSite *ctf_site_open(const TwSource *source, const char *metadata_path, CtfMetadata **metadata,
                       GError **error);
void ctf_site_free(CtfSite *site);

/* True unless the metadata still declares just what it did. */
bool ctf_site_has_other_metadata(CtfSite *site);
/* Adds the paths of the new files that may be streams. False if the folder, or a file it must keep, is gone.
 */
bool ctf_site_find_files(CtfSite *site, GPtrArray *paths);
/* For one of those paths. A file that is forgotten is new again if it comes back. */
void ctf_site_keep(CtfSite *site, const char *path);
void ctf_site_forget(CtfSite *site, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CtfSite, ctf_site_free)
