#include <criterion/criterion.h>
#include <inttypes.h>

#include "symbols/table.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

static const char *write_listing(const char *text)
{
	const char *path = test_path(test_folder(), "listing");
	test_write_text(path, text);
	return path;
}

static void expect_in_file(const char *path, uint64_t address, const char *expected)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(TwSymbolTable) table = tw_symbol_table_read(path, &error);
	cr_assert(table, "%s", error->message);
	TwSymbol symbol;
	g_autofree char *found = tw_symbol_table_find(table, address, &symbol)
	                             ? g_strdup_printf("%s+%" PRIu64, symbol.name, symbol.offset)
	                             : g_strdup("none");
	cr_expect_str_eq(found, expected, "%" PRIx64 " is %s, not %s", address, found, expected);
}

static void expect_name(const char *listing, uint64_t address, const char *expected)
{
	expect_in_file(write_listing(listing), address, expected);
}

Test(listings, every_style_of_nm_is_read)
{
	expect_name("         U puts\n00401200 t late\n00401100 T main\n", 0x401104, "main+4");
	expect_name("0000000000401100 0000000000000010 T main\n", 0x40110f, "main+15");
	expect_name("0000000000401100 0000000000000010 T main\n", 0x401110, "none");
	expect_name("00401100 T main\t/src/a b.c:12\n", 0x401100, "main+0");
	expect_name("build/shop:00401100 T main\n", 0x401100, "main+0");
	expect_name("puts U\nmain T 401100 10\n", 0x401101, "main+1");
	expect_name("00401100 T puts@@GLIBC_2.2.5\n", 0x401100, "puts+0");
	expect_name("00401100 b a\n00401200 d b\n", 0x401100, "a+0");
}

Test(listings, cxx_names_keep_their_spaces)
{
	expect_name("00401100 W void f<a, b>(int const&) const\n", 0x401100, "void f<a, b>(int const&) const+0");
	expect_name("00401100 t f(int) [clone .cold]\n", 0x401100, "f(int) [clone .cold]+0");
	expect_name("00401100 T operator new [](unsigned)\n", 0x401100, "operator new [](unsigned)+0");
	expect_name("00401100 T _ZN4shop4cart3addEi\n", 0x401100, "shop::cart::add(int)+0");
}

Test(listings, kallsyms_has_modules_aliases_and_gaps)
{
	const char *listing = "0000000000000000 A fixed_percpu_data\n"
						  "ffffffff81000000 T _stext\n"
						  "ffffffff81000000 T __startup\n"
						  "ffffffff81000000 t startup\n"
						  "ffffffff81000100 T _etext\n"
						  "ffffffff81000200 D data\n"
						  "ffffffffc0000000 t probe\t[lttng]\n"
						  "ffffffffc0000100 t pasted       [ext4]\n";
	expect_name(listing, 0xffffffff81000010, "startup+16");
	expect_name(listing, 0xffffffff81000110, "none");
	expect_name(listing, 0xffffffff90000000, "none");
	expect_name(listing, 0xffffffffc0000001, "probe+1");
	expect_name(listing, 0xffffffffc0000100, "pasted+0");
	expect_name(listing, 8, "none");
}

Test(listings, files_are_read_as_people_save_them)
{
	expect_name("\xef\xbb\xbf"
	            "00401100 T main\r\n",
	            0x401100, "main+0");
	expect_name("$ nm shop\n\nshop.o:\n  00401100 T main  ", 0x401100, "main+0");
	gsize size = 0;
	g_autofree char *wide = g_convert("00401100 T main\r\n", -1, "UTF-16", "UTF-8", NULL, &size, NULL);
	const char *path = test_path(test_folder(), "wide");
	test_write_bytes(path, (const uint8_t *)wide, size);
	expect_in_file(path, 0x401100, "main+0");
}

static void expect_refusal(const char *path, const char *cause)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", test_demo(), "--symbols", path);
	cr_expect_eq(run->status, 1);
	cr_expect(strstr(run->err, path) && strstr(run->err, cause), "%s", run->err);
}

Test(listings, a_useless_file_is_refused_with_its_cause)
{
	expect_refusal(write_listing("0000000000000000 T _stext\n0000000000000000 t startup\n"), "only to root");
	expect_refusal(write_listing("nm: shop: no symbols\n"), "has no symbols");
	expect_refusal(write_listing("\177ELF"), "ELF file");
	expect_refusal(test_path(test_folder(), "missing"), "No such file");
	expect_refusal(test_folder(), "Is a directory");
}
