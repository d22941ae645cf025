/* CTF 2 metadata for tests, written with ' for the double quote and ^ for the record separator. */
#pragma once

#include "tests/ctf/metadata/helpers.h"

#define LITTLE "'byte-order':'little-endian'"
#define BIG "'byte-order':'big-endian'"
#define FIXED(type, bits, rest) "{'type':'fixed-length-" type "','length':" #bits "," rest "}"
#define UNSIGNED(bits, rest) FIXED("unsigned-integer", bits, rest)
#define SIGNED(bits, rest) FIXED("signed-integer", bits, rest)
#define ROLE(bits, role) UNSIGNED(bits, LITTLE ",'roles':['" role "']")
#define U8 "'u8'"
#define S8 "'s8'"
#define BOOL FIXED("boolean", 8, LITTLE)
#define STRUCT(members) "{'type':'structure','member-classes':[" members "]}"
/* A list of members or options is FIRST(...) NEXT(...) NEXT(...). */
#define FIRST(name, class) "{'name':'" name "','field-class':" class "}"
#define NEXT(name, class) "," FIRST(name, class)
#define PATH(steps) "{'path':[" steps "]}"
#define FROM(origin, steps) "{'origin':'" origin "','path':[" steps "]}"
#define ARRAY(length, element)                                                                               \
	"{'type':'static-length-array','length':" #length ",'element-field-class':" element "}"
#define SEQUENCE(location)                                                                                   \
	"{'type':'dynamic-length-array','element-field-class':'u8','length-field-location':" location "}"
#define OPTIONAL(location, rest)                                                                             \
	"{'type':'optional','selector-field-location':" location ",'field-class':" rest "}"
#define VARIANT(location, options)                                                                           \
	"{'type':'variant','selector-field-location':" location ",'options':[" options "]}"
#define OPTION(ranges, class) "{'selector-field-ranges':[" ranges "],'field-class':" class "}"

/* These take no line of their own. */
#define FRAGMENT(type, rest) "^{'type':'" type "'" rest "}"
#define ALIAS(name, class) FRAGMENT("field-class-alias", ",'name':'" name "','field-class':" class)
#define PREAMBLE                                                                                             \
	FRAGMENT("preamble", ",'version':2") ALIAS("u8", UNSIGNED(8, LITTLE)) ALIAS("s8", SIGNED(8, LITTLE))
#define STREAM FRAGMENT("data-stream-class", "")
#define EVENT_CLASS(members)                                                                                 \
	FRAGMENT("event-record-class", ",'name':'e','payload-field-class':" STRUCT(members))
#define PAYLOAD(members) PREAMBLE STREAM EVENT_CLASS(members)

/* The real text. */
char *snippet_text(const char *snippet);
/* As parse() and expect_outcome(). */
CtfMetadata *snippet_parse(const char *snippet);
void expect_snippet(const char *snippet, const char *expected);
