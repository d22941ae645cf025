/* Listings of symbols: /proc/kallsyms, System.map, and nm's output with any of -A, -C, -D, -l, -n, -P and -S.
 */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "symbols/table.h"

#define MOST_BYTES ((size_t)1 << 30)

typedef struct {
	uint64_t address;
	uint64_t size;
	char kind; /* As in "T" for a global function. */
	TwBytes name;
} Line;

/* A whole word in hexadecimal, and the blanks after it. */
static bool scan_number(const char **text, uint64_t *number)
{
	const char *digits = *text + ((*text)[0] == '0' && (*text)[1] == 'x' ? 2 : 0);
	const char *end = digits;
	*number = 0;
	for (; g_ascii_isxdigit(*end); end++)
		*number = *number << 4 | (uint64_t)g_ascii_xdigit_value(*end);
	if (end == digits || end - digits > 16 || (*end && *end != ' ' && *end != '\t'))
		return false;
	*text = end + strspn(end, " \t");
	return true;
}

static bool is_kind(const char *text)
{
	return (g_ascii_isalpha(text[0]) || text[0] == '?') && (text[1] == ' ' || text[1] == '\t');
}

/* ADDRESS [SIZE] KIND NAME. After a tab comes a module, or a source line. */
static bool scan_usual(const char *text, Line *line)
{
	line->size = 0;
	if (!scan_number(&text, &line->address) || (!is_kind(text) && !scan_number(&text, &line->size)) ||
	    !is_kind(text))
		return false;
	line->kind = *text++;
	text += strspn(text, " \t");
	line->name = (TwBytes){ text, strcspn(text, "\t") };
	/* A module's tab, turned to blanks by a terminal. C++ has "[clone .cold]" and "[abi:cxx11]". */
	const size_t word = strcspn(text, " (");
	const char *module = text + word + strspn(text + word, " ");
	if (*module == '[' && !strpbrk(module, " :"))
		line->name.length = MIN(line->name.length, word);
	return line->name.length > 0;
}

/* NAME KIND ADDRESS [SIZE], as from nm -P. */
static bool scan_portable(const char *text, Line *line)
{
	for (const char *blank = strchr(text, ' '); blank; blank = strchr(blank + 1, ' ')) {
		if (!is_kind(blank + 1))
			continue;
		const char *rest = blank + 3;
		*line = (Line){ .kind = blank[1], .name = { text, (size_t)(blank - text) } };
		if (scan_number(&rest, &line->address) && (!*rest || (scan_number(&rest, &line->size) && !*rest)))
			return true;
	}
	return false;
}

static bool scan_line(const char *text, Line *line)
{
	if (scan_usual(text, line))
		return true;
	const char *after_file = strchr(text, ':');
	return (after_file && scan_usual(after_file + 1, line)) || scan_portable(text, line);
}

static TwSymbolRank rank_of(char kind)
{
	if (strchr("wWvV", kind))
		return TW_SYMBOL_WEAK;
	return g_ascii_isupper(kind) ? TW_SYMBOL_GLOBAL : TW_SYMBOL_LOCAL;
}

/* Returns how many lines were symbols, usable or not. */
static size_t add_lines(TwSymbolTable *table, char *text)
{
	size_t count = 0;
	char *rest = NULL;
	for (char *row = strtok_r(text, "\r\n", &rest); row; row = strtok_r(NULL, "\r\n", &rest)) {
		Line line;
		if (!scan_line(g_strstrip(row), &line))
			continue;
		count++;
		/* Constants, undefined symbols and debugging entries are no places. */
		if (line.address != 0 && (!strchr("aAUN", line.kind) || g_str_has_suffix(row, " _end")))
			tw_symbol_table_add(table, line.name, line.address, line.size, rank_of(line.kind));
	}
	return count;
}

/* Stops early at what is plainly no text, so that a wrong file or a device is not read to its end. */
static char *read_text(const char *path, GError **error)
{
	FILE *file = fopen(path, "rbe");
	g_autoptr(GString) text = g_string_new(NULL);
	bool is_wide = false;
	char block[16384];
	for (size_t length = 0;
	     file && text->len < MOST_BYTES && (length = fread(block, 1, sizeof block, file));) {
		g_string_append_len(text, block, (gssize)length);
		is_wide = g_str_has_prefix(text->str, "\xff\xfe") || g_str_has_prefix(text->str, "\xfe\xff");
		if (!is_wide && memchr(block, 0, length))
			break;
	}
	const int cause = !file || ferror(file) ? errno : 0;
	if (file)
		fclose(file);
	if (cause) {
		tw_fail(error, TW_ERROR_IO, "cannot read symbols from %s: %s", path, g_strerror(cause));
		return NULL;
	}
	/* PowerShell saves what is redirected as UTF-16. */
	char *narrow =
		is_wide ? g_convert(text->str, (gssize)text->len, "UTF-8", "UTF-16", NULL, NULL, NULL) : NULL;
	return narrow ? narrow : g_string_free(g_steal_pointer(&text), false);
}

TwSymbolTable *tw_symbol_table_read_listing(const char *path, GError **error)
{
	g_autofree char *text = read_text(path, error);
	if (!text)
		return NULL;
	g_autoptr(TwSymbolTable) table = tw_symbol_table_new(path);
	table->is_listing = true;
	const size_t count = add_lines(table, text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
	tw_symbol_table_sort(table);
	if (table->entries->len > 0)
		return g_steal_pointer(&table);
	if (count > 0)
		tw_fail(error, TW_ERROR_INVALID,
		        "%s gives no symbol an address; /proc/kallsyms shows them only to root", path);
	else
		tw_fail(
			error, TW_ERROR_INVALID,
			"%s has no symbols; give an ELF file, or a listing from nm or /proc/kallsyms, with lines such as "
			"'0000000000401136 T main'",
			path);
	return NULL;
}
