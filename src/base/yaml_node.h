/* The tree that yaml_parse.c builds and yaml.c answers questions about. */
#pragma once

#include "base/yaml.h"

struct TwYaml {
	TwYamlKind kind;
	char *path; /* A GRefString. */
	size_t line;
	char *key;
	char *text;
	bool is_plain;       /* Written without quotes. */
	GPtrArray *children; /* Of TwYaml; NULL for a scalar. */
};
