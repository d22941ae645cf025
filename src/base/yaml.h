/*
 * Reading YAML into a tree. Every error starts with "PATH:LINE: " and is TW_ERROR_INVALID, unless a function
 * says otherwise. A scalar is text until it is asked for as something else, so `y`, `no` and `1` are fine
 * keys.
 */
#pragma once

#include "tracewalk/api.h"

typedef struct TwYaml TwYaml;

typedef enum {
	TW_YAML_SCALAR,
	TW_YAML_LIST,
	TW_YAML_MAP,
} TwYamlKind;

/* The root, which is null for an empty file. A missing file is TW_ERROR_NOT_FOUND, an unreadable one _IO. */
TwYaml *tw_yaml_load(const char *path, GError **error);
/* `path` only names the text in errors. */
TwYaml *tw_yaml_parse(const char *path, const char *text, size_t length, GError **error);
/* For a root only. */
void tw_yaml_free(TwYaml *root);

TwYamlKind tw_yaml_kind(const TwYaml *node);
/* True for nothing at all, `~` and `null`. Such a scalar also passes as an empty list or map. */
bool tw_yaml_is_null(const TwYaml *node);
/* A scalar's text; NULL for a list or map. */
const char *tw_yaml_text(const TwYaml *node);
/* The key under which the node stands in a map, or NULL. */
const char *tw_yaml_key(const TwYaml *node);
/* A list's items or a map's values, in the file's order. */
size_t tw_yaml_count(const TwYaml *node);
const TwYaml *tw_yaml_child(const TwYaml *node, size_t index);
/* NULL if there is no such key. */
const TwYaml *tw_yaml_find(const TwYaml *map, const char *key);

/* Sets an error at the node's line, and returns false. The message is made safe to show. */
bool tw_yaml_fail(const TwYaml *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Fails with "unknown WHAT 'NAME'", and the nearest of the NULL-terminated `names`, or a few of them. */
bool tw_yaml_fail_unknown(const TwYaml *node, const char *what, const char *name, const char *const *names,
                          GError **error);

bool tw_yaml_expect(const TwYaml *node, TwYamlKind kind, GError **error);
/* Expects a map that has none but the NULL-terminated `keys`. */
bool tw_yaml_expect_keys(const TwYaml *node, const char *const *keys, GError **error);
/* As tw_yaml_find(), but a missing key is an error. */
const TwYaml *tw_yaml_require(const TwYaml *map, const char *key, GError **error);
/* Expects a map with a `version` from 1 to `newest`. A later one is TW_ERROR_UNSUPPORTED. */
bool tw_yaml_expect_version(const TwYaml *root, int64_t newest, GError **error);
/* Fails only if the file is of a version after `newest`, which must never be overwritten. */
bool tw_yaml_check_replaceable(const char *path, int64_t newest, GError **error);

/* Given a NULL node, these succeed and leave `*value` alone, which suits tw_yaml_find() of an optional key.
 */
bool tw_yaml_read_string(const TwYaml *node, const char **value, GError **error);
bool tw_yaml_read_integer(const TwYaml *node, int64_t *value, GError **error);
bool tw_yaml_read_bool(const TwYaml *node, bool *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwYaml, tw_yaml_free)
