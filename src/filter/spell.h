/* Writing expressions that parse back to exactly what was meant. All of it is safe to show. */
#pragma once

#include "tracewalk/event.h"

/* The path to `field`, which is one of `fields` of an event of `type`. NULL for a scope itself. */
char *tw_spell_path(const TwEventType *type, const TwFields *fields, const TwField *field);
/* A literal that equals `value` and nothing else. NULL for TW_VALUE_NONE. `type`, which may be NULL, gives
 * labels and base.
 */
char *tw_spell_value(const TwValue *value, const TwFieldType *type);
/*
 * `path == value`; or if `excludes`, `!(path == value)`, which keeps the events that lack the field. `path`
 * may be a built-in's name. NULL for TW_VALUE_NONE.
 */
char *tw_spell_term(const char *path, const TwValue *value, const TwFieldType *type, bool excludes);
/* A filter for what both match. Each is a filter that parses, or blank, or NULL. */
char *tw_spell_both(const char *first, const char *second);
