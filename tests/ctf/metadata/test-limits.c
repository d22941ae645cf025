/* Metadata that asks for too much is refused, and what is just within a limit is read. */
#include "tests/ctf/metadata/helpers.h"

static void repeat(GString *text, const char *piece, size_t count)
{
	for (size_t i = 0; i < count; i++)
		g_string_append(text, piece);
}

/* The members of an event: `count` times `before`, then `middle`, then `count` times `after`. */
static void expect_nested(const char *before, const char *middle, const char *after, size_t count,
                          const char *expected)
{
	g_autoptr(GString) text = g_string_new(TRACE "event { name = e; fields := struct { ");
	repeat(text, before, count);
	g_string_append(text, middle);
	repeat(text, after, count);
	g_string_append(text, "; }; };");
	expect_outcome(text->str, expected);
}

Test(limits, nesting)
{
	expect_nested("struct { ", "u8 x", "; } s", CTF_MAX_DEPTH - 2, "");
	expect_nested("struct { ", "u8 x", "; } s", 100000,
	              "unsupported: m:1: types are nested more than 128 deep");
	expect_nested("enum : ", "u8", " { a }", 100000, "unsupported: m:1: types are nested more than 128 deep");
	expect_nested("", "u8 x", "[1]", CTF_MAX_DEPTH - 2, "");
	expect_nested("", "u8 x", "[1]", CTF_MAX_DEPTH - 1,
	              "unsupported: m:1: fields are nested more than 128 deep");
}

Test(limits, sizes)
{
	expect_nested("", "u8 ", "x", CTF_MAX_NAME_BYTES + 1,
	              "unsupported: m:1: a name or number is longer than 1024 bytes");
	expect_outcome(TRACE EVENT("integer { size = 8192; } x;"), "");
	expect_outcome(TRACE EVENT("integer { size = 0x100000008; } x;"),
	               "unsupported: m:1: a number may have at most 8192 bits");
	expect_outcome(TRACE EVENT("struct { } align(0x100000000) x;"),
	               "unsupported: m:1: an alignment may be at most 2147483648 bits");
	g_autofree char *zeros = g_malloc0(CTF_MAX_METADATA_BYTES + 1);
	expect_outcome_of((TwBytes){ zeros, CTF_MAX_METADATA_BYTES + 1 },
	                  "unsupported: m: the metadata is larger than 64 MiB");
}

/* Defines tN, which holds 2^N of `leaf`. */
static GString *doubling_types(const char *leaf, unsigned most)
{
	GString *text = g_string_new(NULL);
	g_string_printf(text, TRACE "typedef %s t0;", leaf);
	for (unsigned i = 0; i < most; i++)
		g_string_append_printf(text, "typedef struct { t%u a, b; } t%u;", i, i + 1);
	return text;
}

Test(limits, expansion)
{
	g_autoptr(GString) text = doubling_types("u8", 60);
	expect_outcome(text->str, "");
	g_string_append(text, EVENT("t60 x;"));
	expect_outcome(text->str, "unsupported: m:1: the types expand to more than 524288 fields");
}

Test(limits, slots)
{
	g_autoptr(GString) full = doubling_types("struct { u8 n; u8 x[n]; }", 11);
	g_autoptr(GString) over = g_string_new(full->str);
	expect_outcome(g_string_append(full, EVENT("t11 x;"))->str, "");
	expect_outcome(g_string_append(over, EVENT("t11 x; t0 y;"))->str,
	               "unsupported: m:1: an event has more than 2048 lengths and tags");
}

Test(limits, searching)
{
	g_autoptr(GString) text = doubling_types("struct { u8 x[n]; }", 12);
	g_string_append(text, "event { name = e; fields := struct { enum : u8 { o0 } t; variant <t> {");
	for (unsigned i = 0; i < 2000; i++)
		g_string_append_printf(text, "u8 o%u;", i);
	g_string_append(text, "} n; t12 x; }; };");
	expect_outcome(text->str, "unsupported: m:1: finding the lengths and tags takes more than 4194304 steps");
}

Test(limits, remarks_do_not_crowd_out_violations)
{
	g_autoptr(GString) text = g_string_new(TRACE "event { name = e;");
	repeat(text, "colour = 1;\n", 1000);
	g_autoptr(CtfMetadata) metadata = parse_leniently(g_string_append(text, "loglevel = high; };")->str);
	cr_expect_eq(metadata->notices->len, CTF_MAX_NOTICES + 1);
	cr_expect_eq(count_violations(metadata), 1);
}
