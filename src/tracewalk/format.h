/* The formats that traces can be in. */
#pragma once

#include "tracewalk/api.h"

G_BEGIN_DECLS

/* It may gain members. */
typedef struct {
	char *name;   /* For tw_open_options_set_input_format(). */
	char *family; /* For one variant of a format, such as "syslog", that format: "log". Else its own name. */
	char *summary;
	char *file;    /* The YAML file that defines it, or NULL. */
	char *missing; /* Why this build cannot read it, or NULL if it can. */
} TwFormatInfo;

/* Of TwFormatInfo, the user's log formats included. Fails if the file of one of those is at fault. */
TW_API GPtrArray *tw_formats_list(GError **error);

G_END_DECLS
