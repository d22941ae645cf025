/*
 * Finding the members of a JSON object in place. json-c would build a tree of each line, which costs many
 * times more than the two members that listing needs, and would refuse a line that was cut short.
 */
#pragma once

#include "tracewalk/value.h"

typedef struct {
	TwBytes key;   /* As written, without its quotes. */
	TwBytes value; /* As written, with a string's quotes. Never empty. */
} LogMember;

/* Moves `text` past the brace that opens an object. */
bool log_json_enter(TwBytes *text);
/* Moves `text` past its next member. False at the closing brace, or at what is not JSON. */
bool log_json_next(TwBytes *text, LogMember *member);
/* A value without a string's quotes. Escapes stay. */
TwBytes log_json_unquoted(TwBytes value);
/* Appends a string with its escapes undone. */
void log_json_append_string(GString *out, TwBytes unquoted);
/* Appends an array of bytes, as the journal writes text that is not UTF-8. False if it is something else. */
bool log_json_append_bytes(GString *out, TwBytes value);
