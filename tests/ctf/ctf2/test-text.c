/* The metadata as text: how it was saved, damage to it, and its limits. */
#include "tests/ctf/ctf2/snippets.h"

#define SOUND PAYLOAD(FIRST("n", U8))
#define KEPT "; only the fragments before this are used"

Test(text, the_way_it_was_saved_does_not_matter)
{
	expect_snippet("\xEF\xBB\xBF\r\n^^ {\r\n'version': 2,\r\n'type': 'preamble'}\r\n" STREAM "\r\n^\r\n", "");
	expect_snippet("{'type':'preamble','version':2}\n{'type':'data-stream-class'}",
	               "violation: m:1: each fragment must start with the byte 0x1E");
	expect_snippet(PREAMBLE "\n" FRAGMENT("trace-class", ",'name':'caf\xE9'"),
	               "violation: m:2: the text is not valid UTF-8");
}

Test(text, a_last_fragment_may_be_cut_anywhere)
{
	g_autofree char *text = snippet_text(SOUND "\n" FRAGMENT(
		"event-record-class", ",'id':12,'name':'\\u00e9é','attributes':{'a':[null,true,-1.5e3]}"));
	for (size_t length = strlen(SOUND "\n^{"); length < strlen(text); length++)
		expect_outcome_of((TwBytes){ text, length },
		                  "violation: m:2: the fragment that starts here is cut short" KEPT);
	expect_snippet(SOUND "\njunk", "violation: m:2: expected a fragment, which is a JSON object" KEPT);
}

Test(text, other_damage_is_an_error)
{
	expect_snippet(PREAMBLE "\n^{'type':", "error: m:2: the fragment that starts here is cut short");
	expect_snippet(SOUND "\n^{'type':" STREAM, "error: m:2: the fragment that starts here is cut short");
	expect_snippet(PREAMBLE "^{\n'type':'trace-class',\n}", "error: m:3: invalid JSON: unexpected character");
	expect_snippet(PREAMBLE "^[]", "error: m:1: expected a fragment, which is a JSON object");
	expect_snippet("^", "error: m: the metadata has no fragments");
	expect_outcome("\x1E{'type':1}", "error: m:1: invalid JSON: strings need double quotes");
	expect_snippet("['CTF 2']", "unsupported: m:1: the metadata is a JSON array: it follows a pre-release "
	                            "draft of CTF 2, which is not supported");
}

Test(text, a_repeated_property_is_noticed)
{
	expect_snippet(PREAMBLE FRAGMENT("trace-class", ",'environment':\n{'a':{'b':{}},'a':2}"),
	               "violation: m:2: the object that starts here has a property twice; the last is used");
}

static void expect_refusal(const GString *snippet, const char *cause)
{
	g_autofree char *text = snippet_text(snippet->str);
	g_autoptr(GError) error = NULL;
	g_autoptr(CtfMetadata) metadata = ctf_metadata_parse((TwBytes){ text, snippet->len }, "m", &error);
	cr_assert_null(metadata);
	cr_expect(error->code == TW_ERROR_UNSUPPORTED && g_str_has_suffix(error->message, cause), "%s",
	          error->message);
}

/* Each alias holds the one before it, once or twice. */
static GString *nest_aliases(int depth, bool twice)
{
	GString *snippet = g_string_new(PREAMBLE ALIAS("0", U8));
	for (int i = 0; i < depth; i++) {
		g_autofree char *second = g_strdup_printf(NEXT("b", "'%d'"), i);
		g_string_append_printf(snippet, ALIAS("%d", STRUCT(FIRST("a", "'%d'") "%s")), i + 1, i,
		                       twice ? second : "");
	}
	g_string_append_printf(snippet, STREAM EVENT_CLASS(FIRST("x", "'%d'")), depth);
	return snippet;
}

Test(text, aliases_expand_within_limits)
{
	g_autoptr(GString) deepest = nest_aliases(CTF_MAX_DEPTH - 2, false);
	expect_snippet(deepest->str, "");
	g_autoptr(GString) too_deep = nest_aliases(CTF_MAX_DEPTH - 1, false);
	expect_refusal(too_deep, "event-record-class 'e': fields are nested more than 128 deep");
	g_autoptr(GString) too_many = nest_aliases(60, true);
	expect_refusal(too_many, "event-record-class 'e': the types expand to more than 524288 fields");
}

static GString *repeat_after(const char *start, const char *piece, size_t count)
{
	GString *snippet = g_string_new(start);
	for (size_t i = 0; i < count; i++)
		g_string_append(snippet, piece);
	return snippet;
}

Test(text, json_is_parsed_within_limits)
{
	g_autoptr(GString) deep = repeat_after("^{'a':", "[", 100000);
	expect_refusal(deep, "the JSON is nested more than 416 deep");
	g_autoptr(GString) wide = repeat_after("^{'a':[", "0,", CTF_MAX_FRAGMENT_VALUES);
	expect_refusal(wide, "a fragment has more than 524288 JSON values");
	g_autoptr(GString) name =
		repeat_after(PREAMBLE "^{'type':'trace-class','name':'", "n", CTF_MAX_NAME_BYTES + 1);
	expect_refusal(g_string_append(name, "'}"), "the name is longer than 1024 bytes");
}
