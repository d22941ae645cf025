/* What is said about bad TSDL, and what is still read. */
#include <string.h>

#include "tests/ctf/metadata/helpers.h"

#define DRAFT " is the syntax of a draft from before CTF 1.8, and is not supported"
#define KEPT "; only the complete declarations before this are used"
#define STREAM "stream { event.header := struct { u8 id; }; };"
#define FIRST_EVENT "event { name = a; id = 0; };"

Test(faults, errors_give_the_line_and_the_cause)
{
	expect_outcome("", "error: m: the metadata is empty");
	expect_outcome("\xFF\xFE/", "error: m: the metadata is in UTF-16; save it as UTF-8");
	expect_outcome(TYPES, "error: m: the metadata has no trace block");
	expect_outcome("\n/*\n*/ #include", "error: m:3: unexpected '#': TSDL has no preprocessor");
	expect_outcome("\n/* a\n\nb", "error: m:2: the comment is never closed");
	expect_outcome("env {\r\na = \"b;\r\n};", "error: m:2: the string is never closed");
	expect_outcome("env { a = 09; };", "error: m:1: '09' is not a number");
	expect_outcome("env { a = 18446744073709551616; };",
	               "error: m:1: '18446744073709551616' does not fit in 64 bits");
	expect_outcome("env { a \"\x1B[2J\n\"; };", "error: m:1: expected '=', but found \"?[2J?\"");
	expect_outcome("trace { major = 1; minor = 8; };",
	               "error: m:1: the trace block needs 'byte_order = le;' or 'byte_order = be;'");
	expect_outcome(
		TRACE EVENT("\nu64 a;"),
		"error: m:2: unknown type 'u64': it must be defined with typealias or typedef before it is used");
	expect_outcome(TRACE EVENT("\nu8 a\nu8 b;"), "error: m:2: expected ';' after 'a'");
	expect_outcome(TRACE EVENT("integer { align = 8; } a;"), "error: m:1: the integer has no 'size'");
	expect_outcome(TRACE EVENT("integer { size = 8; align = 3; } a;"),
	               "error: m:1: an alignment must be a power of two, not 3");
	expect_outcome(TRACE EVENT("u8 a:9;"), "error: m:1: a bit-field of this type must have from 1 to 8 bits");
	expect_outcome(TRACE "struct s { struct s again; };",
	               "error: m:1: unknown struct 's': it must be defined before it is used");
	expect_outcome(TRACE "event { name = e; fields := u8; };", "error: m:1: 'event.fields' must be a struct");
}

Test(faults, other_versions_are_named)
{
	expect_outcome(TRACE EVENT("enum <u8> { a } x;"), "unsupported: m:1: 'enum <TYPE>'" DRAFT);
	expect_outcome("typealias integer { size = 8; } : u8;",
	               "unsupported: m:1: ':' for ':=' in a typealias" DRAFT);
	expect_outcome("trace { uuid = 2a6422d0-6cee-11e0-8c08-cb07d7b3a564; };",
	               "unsupported: m:1: a UUID without quotes" DRAFT);
	expect_outcome(TRACE EVENT("u8 x[u32];"),
	               "unsupported: m:1: a type, 'u32', as the length instead of a field" DRAFT);
	expect_outcome("trace { major = 1; minor = 3; byte_order = le; };",
	               "remark: m:1: the trace declares CTF 1.3; it is read as 1.8");
}

Test(faults, an_evident_meaning_makes_a_violation)
{
	expect_outcome("/* CTF 1.9 */" TRACE,
	               "violation: m:1: the first comment gives a version other than CTF 1.8");
	expect_outcome(TRACE EVENT("\ninteger { size = \"8\"; } a;\nu8 a;\nu8 event;"),
	               "violation: m:2: the value of 'size' must not be in quotes\n"
	               "violation: m:3: there are two fields named 'a'\n"
	               "violation: m:4: 'event' is a keyword; as a field it must be written '_event'");
	expect_outcome(TRACE "\ntypedef u32 u8;", "violation: m:2: type 'u8' is defined twice in one scope");
	expect_outcome(TRACE "typedef u8 T[n];",
	               "violation: m:1: the length 'n' names no earlier field; nothing uses this type");
	expect_outcome(TRACE STREAM FIRST_EVENT "\n" FIRST_EVENT,
	               "violation: m:2: event id 0 of stream 0 is declared again; the first declaration is used");
	expect_outcome(TRACE STREAM "event { name = a; stream_id = 4; };",
	               "violation: m:1: event 'a' is in stream 4, which is not declared");
	expect_outcome(TRACE FIRST_EVENT "event { name = b; id = 1; };",
	               "violation: m: stream 0 has 2 kinds of event, but no id in its event header");
	expect_outcome(TRACE "event { name = a; colour = 1; };",
	               "remark: m:1: unknown attribute 'colour' is ignored");
}

Test(faults, a_label_keeps_only_values_that_its_integer_can_hold)
{
	g_autoptr(CtfMetadata) metadata =
		parse_leniently(TRACE EVENT("enum : u8 { a = -5 ... 2, b = 256, c = 9 ... 8, d = 255 } x;"));
	expect_members(first_payload(metadata), "x:u8|a(0-2)|b|c|d(255)");
	cr_expect_eq(count_violations(metadata), 3);
}

Test(faults, an_expanded_type_is_reported_once)
{
	expect_outcome(TRACE "struct s { s8 n; u8 x[n]; };\n" EVENT("struct s a, b, c;"),
	               "violation: m:1: the length 'n' is a signed integer");
}

Test(damage, wherever_the_last_event_is_cut_the_others_are_kept)
{
	static const char whole[] = TRACE STREAM FIRST_EVENT;
	static const char text[] = TRACE STREAM FIRST_EVENT
		"event { name = \"b\"; id = 0x1; /* c */ fields := struct { enum : u8 { x = 0 ... 1 } t;"
		"variant <t> { integer { size = 8; } x[2]; } v; } align(8); };";
	const size_t last_brace = strlen(text) - 2;
	for (size_t length = strlen(whole) + 1; length < strlen(text); length++) {
		g_autofree char *cut = g_strndup(text, length);
		g_autoptr(CtfMetadata) metadata = parse_leniently(cut);
		cr_expect_eq(stream_class_at(metadata, 0)->event_classes->len, length > last_brace ? 2 : 1, "%s",
		             cut);
		cr_expect_geq(count_violations(metadata), 1, "%s", cut);
	}
}

Test(damage, says_what_was_kept)
{
	expect_outcome(TRACE STREAM FIRST_EVENT "\nevent { name",
	               "violation: m:2: expected '=', but the metadata ends" KEPT);
	static const char torn[] =
		TRACE STREAM FIRST_EVENT "\nevent { na\0\0\0\0 }; event { name = c; id = 2; };";
	expect_outcome_of((TwBytes){ torn, sizeof torn - 1 }, "violation: m:2: unexpected byte 0x00" KEPT);
}

Test(damage, is_an_error_if_no_event_is_left_or_more_follow)
{
	expect_outcome(TRACE STREAM "event { name", "error: m:1: expected '=', but the metadata ends");
	expect_outcome(TRACE FIRST_EVENT "stream { id", "error: m:1: expected '=', but the metadata ends");
	expect_outcome(TRACE STREAM FIRST_EVENT "event { name b; }; event { name = c; id = 2; };",
	               "error: m:1: expected '=', but found 'b'");
}

Test(damage, a_missing_file)
{
	g_autoptr(GError) error = NULL;
	cr_expect_null(ctf_metadata_load(TEST_SOURCE_ROOT "/no-such-metadata", &error));
	cr_expect(g_error_matches(error, TW_ERROR, TW_ERROR_NOT_FOUND));
}
