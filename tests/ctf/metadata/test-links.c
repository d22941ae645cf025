/* How sequences find their lengths and variants their tags, and the slots that carry them. */
#include "tests/ctf/metadata/helpers.h"

Test(links, the_nearest_earlier_field_is_meant)
{
	expect_payload(
		TRACE EVENT("u8 n; struct { u8 a[n]; u8 n; u8 b[n]; } s; u8 c[s.n]; u8 d[event.fields.n];"),
		"n:u8>0 s:{a:[$0]u8 n:u8>1 b:[$1]u8} c:[$1]u8 d:[$0]u8");
	expect_payload(TRACE EVENT("u8 n; struct { u8 n[n]; } s;"), "n:u8>0 s:{n:[$0]u8}");
}

Test(links, a_typedef_keeps_the_field_that_it_saw)
{
	expect_payload(TRACE EVENT("u8 n; typedef u8 T[n]; struct { string n; T x; } s;"),
	               "n:u8>0 s:{n:string x:[$0]u8}");
}

Test(links, a_name_out_of_sight_is_found_at_each_use)
{
	expect_payload(TRACE "typedef u8 T[n];" EVENT("struct { u8 n; T x; } a; struct { u8 n; T x; } b;"),
	               "a:{n:u8>0 x:[$0]u8} b:{n:u8>1 x:[$1]u8}");
}

Test(links, a_path_may_differ_by_an_underscore)
{
	expect_payload(TRACE EVENT("u8 _n; u8 __n; u8 m; u8 a[n]; u8 b[__n]; u8 c[_m];"),
	               "n:u8>0 _n:u8>1 m:u8>2 a:[$0]u8 b:[$1]u8 c:[$2]u8");
}

Test(links, a_length_in_the_environment_is_static)
{
	expect_payload(TRACE EVENT("u8 a[env.n]; char b[env.n];") "env { n = 3; };", "a:[3]u8 b:string[3]");
}

Test(links, options_take_the_ranges_of_their_labels)
{
	expect_payload(TRACE "variant v { u8 a; u8 _b; u8 c; u8 d; };" EVENT(
					   "enum : u8 { a = 1 ... 3, b, _c, a = 9 } t; variant v <t> x;"),
	               "t:u8|a(1-3)(9)|b(4)|_c(5)>0 x:<$0>{a(1-3)(9):u8 b(4):u8 c(5):u8 d:u8}@1");
	expect_payload(TRACE EVENT("enum : u8 { _a } t; variant <t> { u8 __a; u8 _a; } x;"),
	               "t:u8|_a(0)>0 x:<$0>{_a:u8 a(0):u8}@1");
}

Test(links, candidates_in_a_variant_share_a_slot)
{
	expect_payload(
		TRACE EVENT("enum : u8 { a, b } t;"
	                "variant <t> { struct { u8 n; } a; struct { u32 n; u8 y[event.fields.v.b.n]; } b; } v;"
	                "u8 x[v.n];"),
		"t:u8|a(0)|b(1)>0 v:<$0>{a(0):{n:u8>1} b(1):{n:u32>1 y:[$1]u8}}@1 x:[$1]u8");
}

Test(links, a_path_enters_the_element_being_decoded)
{
	expect_payload(TRACE EVENT("struct { u8 n; u8 x[event.fields.r.n]; } r[2];"), "r:[2]{n:u8>0 x:[$0]u8}");
}

Test(links, slots_are_numbered_by_how_long_they_live)
{
	g_autoptr(CtfMetadata) metadata = parse(TRACE_WITH(
		"packet.header := struct { u8 stream_id; u8 h; };") "stream { id = 0; event.header := struct { u8 "
	                                                        "id; }; event.context := struct { u8 c; }; };"
	                                                        "stream { id = 1; packet.context := struct { u8 "
	                                                        "p; u8 x[p]; }; };"
	                                                        "event { name = a; id = 0; stream_id = 0; "
	                                                        "context := struct { u8 s; }; fields := struct { "
	                                                        "u8 n;"
	                                                        "  u8 v[trace.packet.header.h], "
	                                                        "w[stream.event.header.id], x[c], "
	                                                        "y[event.context.s], z[n]; }; };"
	                                                        "event { name = b; id = 1; stream_id = 0; fields "
	                                                        ":= struct { u8 n; u8 x[n]; }; };");
	cr_expect_eq(metadata->packet_slot_count, 2);
	expect_members(stream_class_at(metadata, 1)->packet_context, "p:u8>1 x:[$1]u8");
	expect_members(first_payload(metadata), "n:u8>5 v:[$0]u8 w:[$2]u8 x:[$3]u8 y:[$4]u8 z:[$5]u8");
	expect_members(ctf_event_class_scope(event_class_at(metadata, 1), TW_SCOPE_PAYLOAD), "n:u8>4 x:[$4]u8");
}

Test(links, what_might_not_have_been_decoded_is_refused)
{
	expect_outcome(TRACE EVENT("u8 x[n]; u8 n;"), "error: m:1: the length 'n' names no earlier field");
	expect_outcome(TRACE EVENT("u8 x[event.fields.x];"),
	               "error: m:1: the length 'event.fields.x' names no earlier field");
	expect_outcome(TRACE "stream { event.context := struct { u8 x[event.fields.n]; }; };" EVENT("u8 n;"),
	               "error: m:1: the length 'event.fields.n' names no earlier field");
	expect_outcome(TRACE EVENT("struct { u8 n; } r[0]; u8 x[r.n];"),
	               "error: m:1: the length 'r.n' leads through a field that is no structure");
	expect_outcome(
		TRACE EVENT("enum : u8 { a, b } t; variant <t> { struct { u8 n; } a; struct { } b; } v; u8 x[v.n];"),
		"error: m:1: the length 'v.n' names no earlier field");
}

Test(links, a_target_of_the_wrong_type)
{
	expect_outcome(TRACE EVENT("integer { size = 65; } n; u8 x[n];"),
	               "error: m:1: the length 'n' is not an integer of at most 64 bits");
	expect_outcome(TRACE EVENT("u8 t; variant <t> { u8 a; } v;"), "error: m:1: the tag 't' is not an enum");
	expect_outcome(TRACE EVENT("variant { u8 a; } v;"), "error: m:1: the variant has no <tag>");
	expect_outcome(TRACE EVENT("enum : u8 { a, b } t; variant <t> { u8 a; s8 b; } n; u8 x[n];"),
	               "error: m:1: the length 'n' has different kinds of type in the options of a variant");
	expect_outcome(TRACE EVENT("u8 x[env.n];"), "error: m:1: the length 'env.n' is not in the env block");
	expect_outcome(TRACE EVENT("s8 n; u8 x[n];"), "violation: m:1: the length 'n' is a signed integer");
}
