/* What is said about faulty fragments. */
#include "tests/ctf/ctf2/snippets.h"

#define AT_MEMBER(index)                                                                                     \
	"m:1: event-record-class 'e', at payload-field-class.member-classes[" #index "].field-class"
#define DRAFT ": this follows a pre-release draft of CTF 2, which is not supported"
#define HEADER(members) PREAMBLE FRAGMENT("trace-class", ",'packet-header-field-class':" STRUCT(members))

Test(faults, a_message_has_the_line_the_fragment_and_the_property)
{
	expect_snippet(
		PREAMBLE "\n" STREAM
				 "\n" EVENT_CLASS("\n" FIRST("a", U8) NEXT("b", "\n" UNSIGNED(8, LITTLE ",'alignment':6"))),
		"error: m:5: event-record-class 'e', at payload-field-class.member-classes[1].field-class.alignment: "
		"must be a power of two, not 6");
	expect_snippet(PREAMBLE
	               "\n" ALIAS("list", SEQUENCE(PATH("'n'"))) "\n" STREAM EVENT_CLASS(FIRST("x", "'list'")),
	               "error: m:2: event-record-class 'e', through field-class-alias 'list', at "
	               "field-class.length-field-location: the length 'n' names no earlier field");
}

Test(faults, integers_are_never_clamped)
{
	expect_snippet(PREAMBLE FRAGMENT("data-stream-class", ",'id':18446744073709551616"),
	               "error: m:1: data-stream-class, at id: must be an integer, not a number beyond 64 bits");
	expect_snippet(
		PAYLOAD(FIRST("a", SIGNED(64, LITTLE ",'mappings':{'x':[[-9223372036854775809,0]]}"))),
		"error: " AT_MEMBER(0) ".mappings.x[0][0]: must be an integer, not a number beyond 64 bits");
	expect_snippet(
		PAYLOAD(FIRST("a", SIGNED(64, LITTLE ",'mappings':{'x':[[0,9223372036854775808]]}"))),
		"violation: " AT_MEMBER(0) ".mappings.x: a range goes beyond the values that the field can have");
	expect_snippet(PREAMBLE FRAGMENT("data-stream-class", ",'id':1e0"),
	               "error: m:1: data-stream-class, at id: must be an integer, not a number with a fraction "
	               "or an exponent");
	expect_snippet(PREAMBLE FRAGMENT("data-stream-class", ",'id':-1"),
	               "error: m:1: data-stream-class -1, at id: must be at least 0, not -1");
	expect_snippet(PREAMBLE FRAGMENT("data-stream-class", ",'attributes':{'x':99999999999999999999999}"), "");
}

Test(faults, fragments_have_an_order)
{
	expect_snippet(STREAM, "error: m:1: data-stream-class: the first fragment must be the preamble");
	expect_snippet(PREAMBLE PREAMBLE, "error: m:1: preamble: there can be only one");
	expect_snippet(PREAMBLE STREAM FRAGMENT("trace-class", ""),
	               "error: m:1: trace-class: it must come before every data-stream-class");
	expect_snippet(PREAMBLE EVENT_CLASS("") STREAM,
	               "error: m:1: event-record-class 'e': no earlier data-stream-class has the id 0");
	expect_snippet(
		PREAMBLE FRAGMENT("data-stream-class", ",'default-clock-class-id':'c'"),
		"error: m:1: data-stream-class, at default-clock-class-id: no earlier clock-class has the id 'c'");
	expect_snippet(PREAMBLE FRAGMENT("poem", ""), "error: m:1: fragment: the type 'poem' is unknown");
}

Test(faults, what_is_unsupported_is_named)
{
	expect_snippet(FRAGMENT("preamble", ",'version':3"),
	               "unsupported: m:1: preamble, at version: CTF 3 is not supported; only 2 is");
	expect_snippet(FRAGMENT("preamble", ",'version':2,'extensions':{'acme':{'zip':null}}"),
	               "unsupported: m:1: preamble, at extensions: the extension 'zip' of namespace 'acme' is "
	               "not supported");
	expect_snippet(FRAGMENT("preamble", ",'version':2,'user-attributes':{}"),
	               "unsupported: m:1: preamble, at user-attributes" DRAFT);
	expect_snippet(PAYLOAD(FIRST("a", FIXED("unsigned-enumeration", 8, LITTLE))),
	               "unsupported: " AT_MEMBER(0) ".type" DRAFT);
	expect_snippet(PAYLOAD(FIRST("a", SEQUENCE("['event-record-payload','n']"))),
	               "unsupported: " AT_MEMBER(0) ".length-field-location" DRAFT);
	expect_snippet(PREAMBLE FRAGMENT("data-stream-class", ",'default-clock-class-name':'c'"),
	               "unsupported: m:1: data-stream-class, at default-clock-class-name" DRAFT);
	expect_snippet(PREAMBLE FRAGMENT("clock-class", ",'name':'c','frequency':1"),
	               "unsupported: m:1: clock-class: it has a name but no id, as in a pre-release draft of CTF "
	               "2, which is not supported");
}

Test(faults, what_has_an_evident_meaning_is_read_past)
{
	expect_snippet(PAYLOAD(FIRST("a", UNSIGNED(8, LITTLE ",'colour':1"))),
	               "violation: " AT_MEMBER(0) ": the property 'colour' is unknown; it is ignored");
	expect_snippet(PAYLOAD(FIRST("a", U8) NEXT("a", U8)),
	               "violation: m:1: event-record-class 'e', at payload-field-class.member-classes[1]: the "
	               "name 'a' is used twice");
	expect_snippet(PAYLOAD(FIRST("t", U8) NEXT(
					   "v", VARIANT(PATH("'t'"), OPTION("[0,9],[1,2]", U8) "," OPTION("[9,12]", U8)))),
	               "violation: " AT_MEMBER(
					   1) ".options: the ranges of two options intersect; the first that matches is used");
	expect_snippet(
		PAYLOAD(FIRST("t", U8) NEXT("v", VARIANT(PATH("'t'"), OPTION("[-1,9]", U8)))),
		"violation: " AT_MEMBER(
			1) ".selector-field-location: 't' cannot have all the values in 'selector-field-ranges'");
	expect_snippet(
		PREAMBLE FRAGMENT("clock-class", ",'id':'c','frequency':5,'offset-from-origin':{'cycles':5}"),
		"violation: m:1: clock-class 'c', at offset-from-origin.cycles: must be less than the frequency");
}

Test(faults, roles_have_their_places)
{
	expect_snippet(
		PAYLOAD(FIRST("a", ROLE(8, "data-stream-id"))),
		"violation: " AT_MEMBER(
			0) ".roles: the role 'data-stream-id' has no meaning in the event-record-payload; it is ignored");
	expect_snippet(PAYLOAD(FIRST("a", ROLE(8, "hero"))),
	               "error: " AT_MEMBER(0) ".roles[0]: the role 'hero' is unknown");
	expect_snippet(
		HEADER(FIRST("a", U8) NEXT("m", ROLE(32, "packet-magic-number"))),
		"violation: m:1: trace-class, at packet-header-field-class.member-classes[1].field-class.roles: the "
		"role 'packet-magic-number' is only for the first member of the packet header; it is ignored");
	expect_snippet(
		HEADER(FIRST("u", "{'type':'static-length-blob','length':16,'roles':['metadata-stream-uuid']}")),
		"violation: m:1: trace-class, at packet-header-field-class.member-classes[0].field-class.roles: the "
		"role 'metadata-stream-uuid' needs a 'uuid' in the preamble; it is ignored");
	expect_snippet(PREAMBLE FRAGMENT("data-stream-class", ",'event-record-header-field-class':" STRUCT(FIRST(
															  "t", ROLE(8, "default-clock-timestamp")))),
	               "violation: m:1: data-stream-class: its timestamps need a 'default-clock-class-id'; 1 GHz "
	               "is assumed");
}

Test(faults, locations_must_lead_to_a_fitting_field)
{
	expect_snippet(PAYLOAD(FIRST("a", SEQUENCE(PATH("null,'n'")))),
	               "error: " AT_MEMBER(0) ".length-field-location: '../n' leads out of its scope");
	expect_snippet(
		PAYLOAD(FIRST("a", SEQUENCE(FROM("packet-context", "'n'")))),
		"error: " AT_MEMBER(
			0) ".length-field-location: 'packet-context/n' starts in a scope that is absent or comes later");
	expect_snippet(
		PAYLOAD(FIRST("n", U8) NEXT("s", STRUCT(FIRST("a", SEQUENCE(PATH("'n'")))))),
		"error: " AT_MEMBER(
			1) ".member-classes[0].field-class.length-field-location: the length 'n' names no earlier field");
	expect_snippet(PAYLOAD(FIRST("n", BOOL) NEXT("a", SEQUENCE(PATH("'n'")))),
	               "error: " AT_MEMBER(1) ".length-field-location: 'n' is a boolean, and must be an integer");
	expect_snippet(
		PAYLOAD(FIRST("n", U8) NEXT("o", OPTIONAL(PATH("'n'"), U8))),
		"error: " AT_MEMBER(
			1) ".selector-field-location: 'n' is an integer, so 'selector-field-ranges' is needed");
	expect_snippet(
		PAYLOAD(FIRST("r", ARRAY(1, STRUCT(FIRST("n", U8)))) NEXT("a", SEQUENCE(PATH("'r','n'")))),
		"error: " AT_MEMBER(
			1) ".length-field-location: the length 'r/n' leads through a field that is no structure");
}
