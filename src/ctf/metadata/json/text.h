/* From the text of one fragment to json-c's tree. */
#pragma once

#include <json.h>

#include "ctf/metadata/builder.h"

#define CTF2_SEPARATOR '\x1E'

/* The text that is still to be read. */
typedef struct {
	CtfBuilder *builder;
	const char *next;
	const char *end;
	CtfLine line;
	size_t containers; /* Objects and arrays so far. */
} Ctf2Text;

/* Passes white space and separators. Returns whether there was a separator. */
bool ctf2_text_skip_space(Ctf2Text *text);
/*
 * Takes one object, or after a fault whatever stands in its place and returns NULL. An integer beyond 64 bits
 * becomes a double, and an escaped NUL the replacement character.
 */
json_object *ctf2_text_take_object(Ctf2Text *text);
/* Where an object of such a tree starts; 0 if that is not known, or for any other value. */
CtfLine ctf2_line_of(json_object *json);

/* An object's properties are a list, in the order of the text. */
static inline const struct lh_entry *ctf2_first_property(const json_object *object)
{
	return json_object_get_object(object)->head;
}

static inline const char *ctf2_key(const struct lh_entry *property)
{
	return lh_entry_k(property);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
