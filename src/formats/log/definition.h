/* A log format, as a YAML file defines it. */
#pragma once

#include "base/yaml.h"
#include "trace/type.h"

/* What a pattern's group or a JSON key can mean, beyond being a field. */
typedef enum {
	LOG_ROLE_TIME,
	LOG_ROLE_LEVEL,
	LOG_ROLE_MESSAGE,
	LOG_ROLE_HOST,
	LOG_ROLE_COMM,
	LOG_ROLE_PID,
	LOG_ROLE_TID,
	LOG_ROLE_NONE,
} LogRole;

typedef struct {
	char *name;
	int number;
	LogRole role;
} LogGroup;

typedef struct {
	TwBytes key;
	LogRole role;
} LogKey;

typedef struct {
	char *name; /* Its file's, without the extension. */
	char *path;
	TwYaml *yaml; /* Holds the strings below. */
	const char *summary;
	int64_t priority;
	GPtrArray *layouts;    /* Of const char. */
	guint telling_layouts; /* The first so many, from `time`: only they count when a format is chosen. */
	GRegex *pattern;       /* Or NULL. */
	GArray *groups;        /* Of LogGroup: the pattern's named ones. */
	int time_group;  /* With one, the pattern is for the whole line; with 0, for what follows the time. */
	int level_group; /* Or 0. */
	GArray *keys;    /* Of LogKey; NULL unless lines are JSON. */
} LogDefinition;

/* Takes `yaml`, which may be NULL for a file that could not be read. */
LogDefinition *log_definition_new(const char *path, TwYaml *yaml, GError **error);
void log_definition_free(LogDefinition *definition);
/* The kind that `types` asks for a field. */
bool log_definition_kind(const LogDefinition *definition, const char *field, TwFieldKind *kind);
/* Of the keys for one role, one that is listed earlier has a lower `rank`. */
LogRole log_definition_role(const LogDefinition *definition, TwBytes key, guint *rank);

/* The shipped definitions and the user's, highest priority first. NULL if one has a mistake. */
GPtrArray *log_definitions_load(GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LogDefinition, log_definition_free)
