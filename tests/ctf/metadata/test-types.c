/* From TSDL's types to fields. */
#include "tests/ctf/metadata/helpers.h"

Test(types, integers)
{
	expect_payload(TRACE EVENT("integer { size = 5; } a; integer { size = 0x18; signed = TRUE; base = x; } b;"
	                           "integer { size = 128; align = 64; byte_order = network; base = 2; } c;"
	                           "integer { size = (+010UL); base = oct; byte_order = native; } d;"),
	               "a:u5@1 b:s24/16 c:u128be/2@64 d:u8/8");
}

Test(types, native_order_is_that_of_a_later_trace_block)
{
	expect_payload(TYPES EVENT("u8 a; integer { size = 8; byte_order = le; } b;") "trace { major = 1; minor "
	                                                                              "= 8; byte_order = be; };",
	               "a:u8be b:u8");
}

Test(types, floats_of_any_layout)
{
	expect_payload(TRACE EVENT("floating_point { exp_dig = 11; mant_dig = 53; align = 64; } a;"
	                           "floating_point { exp_dig = 5; mant_dig = 6; byte_order = be; } b;"),
	               "a:f64e11@64 b:f11e5be@1");
}

Test(types, only_byte_aligned_characters_make_text)
{
	expect_payload(TRACE EVENT("string { encoding = ASCII; } a; char b[2][3]; u8 n; char c[n]; char d;"
	                           "integer { size = 8; align = 1; encoding = UTF8; } f[2];"),
	               "a:string b:[2]string[3] n:u8>0 c:string[$0] d:u8 f:[2]u8@1@1");
}

Test(types, repeated_labels_merge_in_order_of_first_declaration)
{
	expect_payload(TRACE EVENT("enum : s8 { B = -3 ... -2, A, \"x y\" = 5, B, A = 'a', } a;"),
	               "a:s8|B(-3--2)(6)|A(-1)(97)|x y(5)");
}

Test(types, an_enum_is_an_int_by_default)
{
	expect_payload(TRACE "typealias u32 := int; enum color { RED, GREEN };" EVENT("enum color a;"),
	               "a:u32|RED(0)|GREEN(1)");
}

Test(types, alignment_rises_through_structures_and_arrays_but_not_variants)
{
	expect_payload(TRACE
	               "struct s { u8 x; };" EVENT("struct { u16 x[1]; } a; struct { u16 x; } align(4) b;"
	                                           "struct s align(32) c; struct s d; struct { } f;"
	                                           "enum : u8 { x } t; struct { variant <t> { u16 x; } v; } g;"),
	               "a:{x:[1]u16@16@16}@16 b:{x:u16@16}@16 c:{x:u8}@32 d:{x:u8} f:{}@1 t:u8|x(0)>0 "
	               "g:{v:<$0>{x(0):u16@16}@1}@1");
}

Test(types, names_of_several_words_and_pointers)
{
	expect_payload(TRACE
	               "typealias u32 := unsigned long; typealias u16 := unsigned long *;"
	               "typealias s8 := struct page *; typealias string := const char *;" EVENT(
					   "unsigned long a, *b; const unsigned long c; struct page *d; const char *const f;"),
	               "a:u32 b:u16@16 c:u32 d:s8 f:string");
}

Test(types, declarators)
{
	expect_payload(TRACE "typedef u8 pair[2], byte; typealias pair [3] := six;" EVENT(
					   "pair a[4]; byte (b[5])[6]; six c; u8 typedef octet; octet d;"),
	               "a:[4][2]u8 b:[5][6]u8 c:[3][2]u8 d:u8");
}

Test(types, an_inner_scope_hides_a_name_until_it_ends)
{
	expect_payload(TRACE "typedef u8 T; struct T { s8 x; };" EVENT(
					   "struct { T a; typedef u32 T; T b; } in; T c; struct T d;"),
	               "in:{a:u8 b:u32} c:u8 d:{x:s8}");
}

Test(types, bit_fields_share_units_as_in_c)
{
	expect_payload(TRACE EVENT("u16 a:12, b:5, :2, c:9; u16 d:1, :0, f:1; u8 g; u16 h:1;"),
	               "a:u12@16 b:u5@16 :u2@1! c:u9@1 d:u1@16 f:u1@16 g:u8 h:u1@16");
	expect_payload(TRACE EVENT("u32 a:30, b:5;"), "a:u30 b:u5@1");
}

Test(types, one_underscore_goes_unless_names_would_clash)
{
	expect_payload(TRACE EVENT("u8 _a; u8 __a; u8 _struct; u8 __b; u8 _b; u8 b;"),
	               "a:u8 _a:u8 struct:u8 __b:u8 _b:u8 b:u8");
}

Test(types, text_as_people_save_it)
{
	static const char text[] =
		"\xEF\xBB\xBF/* CTF 1.8 */\r\n" TRACE "\r\n// note\r\n;;" EVENT("u8 a;;") "\r\n\0\0";
	expect_outcome_of((TwBytes){ text, sizeof text }, "");
	expect_payload(text, "a:u8");
}
