/* An export for the command line, which has inputs besides the traces. */
#pragma once

#include "tracewalk/export.h"

typedef struct {
	TwExportFormat format;
	TwRange range;
	const char *path;
	bool may_replace;
	/* Paths that are to be left alone as the traces are, ending in NULL; or NULL. */
	const char *const *inputs;
} TwExportRequest;

/* Fails if the path would be refused whatever the traceset. It leaves nothing behind. */
bool tw_export_check_path(const TwExportRequest *request, GError **error);
/* As tw_export_new(). */
TwExport *tw_export_new_as(const TwQuery *query, const TwExportRequest *request, GError **error);
