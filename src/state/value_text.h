/* State values as people type them, and as files hold them. */
#pragma once

#include "tracewalk/value.h"

/* "signed", "unsigned", "float", "string", "blob", "bool", "wide" or "none". */
const char *tw_value_kind_name(TwValueKind kind);
bool tw_value_kind_parse(const char *name, TwValueKind *kind, GError **error);

/* Blobs are in hex. The value's bytes are put in `storage`. Fails with TW_ERROR_USAGE. */
bool tw_value_parse(const char *text, TwValueKind kind, GString *storage, TwValue *value, GError **error);
/* With a NULL `type`, it is a number if it reads as a finite one, in decimal or after 0x; else a string. */
bool tw_value_parse_as(const char *text, const char *type, GString *storage, TwValue *value, GError **error);
/* What tw_value_parse() reads back exactly, unless it is a string that holds a NUL. */
char *tw_value_spell(const TwValue *value);
/* Equality, but a float is also its integer, since people type 2 for 2.0. */
bool tw_value_matches(const TwValue *value, const TwValue *wanted);
