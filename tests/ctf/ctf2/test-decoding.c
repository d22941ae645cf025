/* Each kind of field from its bytes to its value, and as `tracewalk print` shows it. */
#include "tests/ctf/ctf2/snippets.h"
#include "tests/ctf/reading.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

#define DATA(literal) ((TwBytes){ literal, sizeof(literal) - 1 })
#define LEB128(sign) "{'type':'variable-length-" sign "-integer'}"
#define STRING(encoding) "{'type':'null-terminated-string','encoding':'" encoding "'}"
#define MIRRORED LITTLE ",'bit-order':'last-to-first'"
#define FLAGS FIXED("bit-map", 8, LITTLE ",'flags':{'A':[[0,0]],'B':[[1,3]],'C':[[7,7]]}")

static const char *write_snippet(const char *snippet, TwBytes data)
{
	const char *folder = test_folder();
	g_autofree char *text = snippet_text(snippet);
	test_write_text(test_path(folder, "metadata"), text);
	test_write_bytes(test_path(folder, "stream"), (const uint8_t *)data.data, data.length);
	return folder;
}

static void expect_events(const char *snippet, TwBytes data, const char *expected)
{
	g_autofree char *read = test_read_all(write_snippet(snippet, data));
	cr_expect_str_eq(read, expected, "read\n%s\nnot\n%s", read, expected);
}

static void expect_damage(const char *snippet, TwBytes data, const char *cause)
{
	g_autofree char *read = test_read_all(write_snippet(snippet, data));
	cr_expect(read[0] == '!' && strstr(read, cause), "read\n%s", read);
}

Test(decoding, byte_and_bit_orders)
{
	const TwBytes data = DATA("\xB5\x6C");
	expect_events(
		PAYLOAD(FIRST("a", UNSIGNED(3, LITTLE)) NEXT("b", SIGNED(9, LITTLE)) NEXT("c", UNSIGNED(4, LITTLE))),
		data, "e {5 -106 6}\n");
	expect_events(PAYLOAD(FIRST("a", UNSIGNED(3, BIG)) NEXT("b", SIGNED(9, BIG)) NEXT("c", UNSIGNED(4, BIG))),
	              data, "e {5 -170 12}\n");
	expect_events(PAYLOAD(FIRST("a", UNSIGNED(16, MIRRORED))), data, "e {44342}\n");
	expect_events(PAYLOAD(FIRST("a", UNSIGNED(16, BIG ",'bit-order':'first-to-last'"))), data, "e {13997}\n");
	expect_events(PAYLOAD(FIRST("a", UNSIGNED(4, MIRRORED)) NEXT("b", UNSIGNED(12, MIRRORED))), data,
	              "e {10 3382}\n");
	expect_damage(PAYLOAD(FIRST("a", UNSIGNED(4, BIG)) NEXT("b", UNSIGNED(12, LITTLE))), data, "byte order");
}

Test(decoding, floats)
{
	expect_events(PAYLOAD(FIRST("h", FIXED("floating-point-number", 16, BIG))
	                          NEXT("m", FIXED("floating-point-number", 32, MIRRORED))
	                              NEXT("q", FIXED("floating-point-number", 128, BIG))
	                                  NEXT("x", FIXED("floating-point-number", 160, BIG))),
	              DATA("\xC1\0"
	                   "\xFC\x03\0\0"
	                   "\x40\x01\x60\0\0\0\0\0\0\0\0\0\0\0\0\0"
	                   "\x40\0\x40\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"),
	              "e {-2.5 1.5 5.5 3}\n");
}

Test(decoding, variable_length_integers)
{
	expect_events(PAYLOAD(FIRST("n", LEB128("unsigned"))),
	              DATA("\xAC\x02\x80\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"),
	              "e {300}\ne {0}\ne {18446744073709551615}\n");
	expect_events(PAYLOAD(FIRST("n", LEB128("signed"))),
	              DATA("\x7F\xC0\0\xD4\x7D\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7F"),
	              "e {-1}\ne {64}\ne {-300}\ne {-9223372036854775808}\n");
	expect_damage(PAYLOAD(FIRST("n", LEB128("unsigned"))), DATA("\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x02"),
	              "more than 64 bits");
	expect_events(PAYLOAD(FIRST("n", LEB128("unsigned")) NEXT("a", SEQUENCE(PATH("'n'")))),
	              DATA("\x82\0\7\6"), "e {2 [7 6]}\n");
}

Test(decoding, strings_and_blobs)
{
	expect_events(PAYLOAD(FIRST("s", STRING("utf-16le"))), DATA("A\0\0\1\0\0"), "e {\"AĀ\"}\n");
	expect_events(PAYLOAD(FIRST("s", STRING("utf-16be"))), DATA("\xD8\x3D\xDE\0\xD8\x3D\0\0"),
	              "e {\"😀\uFFFD\"}\n");
	expect_events(PAYLOAD(FIRST("l", STRING("utf-32le")) NEXT("b", STRING("utf-32be"))),
	              DATA("\0\xF6\1\0\0\0\0\0"
	                   "\0\0\0z\0\0\0\0"),
	              "e {\"😀\" \"z\"}\n");
	expect_events(PAYLOAD(FIRST("s", "{'type':'static-length-string','length':5,'encoding':'utf-16le'}")),
	              DATA("x\0\0\0j"
	                   "x\0y\0z"),
	              "e {\"x\"}\ne {\"xy\uFFFD\"}\n");
	expect_events(PAYLOAD(FIRST("n", U8) NEXT(
					  "b", "{'type':'dynamic-length-blob','length-field-location':" PATH("'n'") "}")),
	              DATA("\3\0\xFF\1"), "e {3 00ff01}\n");
	expect_damage(PAYLOAD(FIRST("s", STRING("utf-16le"))), DATA("x\0\0"), "ends within an event");
}

Test(decoding, only_what_is_present_aligns)
{
	expect_events(
		PAYLOAD(FIRST("on", BOOL) NEXT("o", OPTIONAL(PATH("'on'"), UNSIGNED(8, LITTLE ",'alignment':32")))),
		DATA("\0\x80--\7"), "e {0 {}}\ne {1 {7}}\n");
	expect_events(
		PAYLOAD(FIRST("n", S8) NEXT("o", OPTIONAL(PATH("'n'"), U8 ",'selector-field-ranges':[[-2,1]]"))),
		DATA("\xFE\7\2\1\6"), "e {-2 {7}}\ne {2 {}}\ne {1 {6}}\n");
}

Test(decoding, locations_pass_through_arrays)
{
	expect_events(PAYLOAD(FIRST("n", U8) NEXT(
					  "r", ARRAY(2, STRUCT(FIRST("k", U8) NEXT("x", SEQUENCE(PATH("'k'")))
	                                           NEXT("y", SEQUENCE(FROM("event-record-payload", "'r','k'")))
	                                               NEXT("z", SEQUENCE(PATH("null,'n'"))))))),
	              DATA("\1"
	                   "\0\7"
	                   "\2\1\2\3\4\5"),
	              "e {1 [{0 [] [] [7]} {2 [1 2] [3 4] [5]}]}\n");
	expect_events(
		PAYLOAD(FIRST("n", U8) NEXT(
			"a", STRUCT(FIRST("b", STRUCT(FIRST("x", SEQUENCE(PATH("null,'any',null,null,'n'")))))))),
		DATA("\1\7"), "e {1 {{[7]}}}\n");
}

Test(decoding, locations_pass_through_variants_and_optionals)
{
	expect_events(PAYLOAD(FIRST("t", U8) NEXT(
					  "v", VARIANT(PATH("'t'"), OPTION("[0,0]", STRUCT(FIRST("n", U8))) "," OPTION(
													"[1,9]", STRUCT(FIRST("n", UNSIGNED(16, BIG))))))
	                          NEXT("x", SEQUENCE(PATH("'v','n'")))),
	              DATA("\0\1\7"
	                   "\5\0\2\6\5"),
	              "e {0 {{1}} [7]}\ne {5 {{2}} [6 5]}\n");
	expect_events(
		PAYLOAD(FIRST("on", BOOL) NEXT(
			"o", OPTIONAL(PATH("'on'"), STRUCT(FIRST("n", U8) NEXT(
											"x", SEQUENCE(FROM("event-record-payload", "'o','n'"))))))),
		DATA("\1\1\7"), "e {1 {{1 [7]}}}\n");
}

Test(decoding, an_alias_is_resolved_at_each_use)
{
	expect_events(PREAMBLE ALIAS("list", SEQUENCE(PATH("'n'"))) STREAM EVENT_CLASS(FIRST("n", U8) NEXT(
					  "s", STRUCT(FIRST("n", U8) NEXT("x", "'list'"))) NEXT("y", "'list'")),
	              DATA("\1\2\5\6\7"), "e {1 {2 [5 6]} [7]}\n");
}

#define TIMED(timestamp)                                                                                     \
	PREAMBLE FRAGMENT("clock-class", ",'id':'c','frequency':1000000000") FRAGMENT(                           \
		"data-stream-class",                                                                                 \
		",'default-clock-class-id':'c','packet-context-field-class':" STRUCT(FIRST(                          \
			"b",                                                                                             \
			ROLE(                                                                                            \
				16,                                                                                          \
				"default-clock-timestamp"))) ",'event-record-header-field-class':" STRUCT(FIRST("t",         \
	                                                                                            timestamp))) \
		FRAGMENT("event-record-class", ",'name':'e'")

Test(decoding, short_timestamps_wrap)
{
	expect_events(TIMED(ROLE(8, "default-clock-timestamp")), DATA("\xF0\1\xF8\xF8\5"),
	              "504 e\n504 e\n517 e\n");
	expect_events(TIMED("{'type':'variable-length-unsigned-integer','roles':['default-clock-timestamp']}"),
	              DATA("\xF0\1\x78\5\x81\0"), "504 e\n517 e\n16385 e\n");
}

Test(decoding, printing)
{
	const char *trace = write_snippet(
		PAYLOAD(FIRST("on", BOOL) NEXT("off", BOOL) NEXT("a", FIXED("bit-array", 8, LITTLE)) NEXT("m", FLAGS)
	                NEXT("v", LEB128("signed")) NEXT("s", STRING("utf-16le"))
	                    NEXT("b", "{'type':'static-length-blob','length':2}")
	                        NEXT("some", OPTIONAL(PATH("'on'"), U8)) NEXT("none", OPTIONAL(PATH("'off'"), U8))
	                            NEXT("k", SIGNED(8, LITTLE ",'mappings':{'low':[[-9,-1]]}"))
	                                NEXT("c", VARIANT(PATH("'k'"), OPTION("[-1,1]", U8)))),
		DATA("\2\0\xA5\5\xD4\x7D\xE9\0\0\0\xAB\0\7\xFF\6"));
	g_autoptr(TestRun) text = TEST_TRACEWALK("print", trace);
	cr_expect_str_eq(
		text->out,
		"e: { on = true, off = false, a = 0xA5, m = 0x5 { \"A\", \"B\" }, v = -300, s = \"é\", b = { ab 00 "
		"}, some = { 7 }, none = <none>, k = ( \"low\" : container = -1 ), c = { 6 } }\n",
		"%s", text->out);
	g_autoptr(TestRun) json = TEST_TRACEWALK("print", "--format", "json", trace);
	cr_expect(g_str_has_suffix(
				  json->out,
				  "\"fields\": {\"on\": true, \"off\": false, \"a\": 165, \"m\": {\"value\": 5, \"labels\": "
				  "[\"A\", \"B\"]}, \"v\": -300, \"s\": \"é\", \"b\": \"ab00\", \"some\": 7, \"none\": null, "
				  "\"k\": {\"value\": -1, \"labels\": [\"low\"]}, \"c\": {\"\": 6}}}\n"),
	          "%s", json->out);
}
