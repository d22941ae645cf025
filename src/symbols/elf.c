/* The symbols of an ELF file. Only the file itself is read: libdwfl, which may ask a debuginfod, is not used.
 */
#include "base/bytes.h"
#include "base/text.h"
#include "symbols/table.h"

#if TW_HAVE_LIBDW

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

static TwSymbolRank rank_of(const GElf_Sym *symbol)
{
	if (GELF_ST_TYPE(symbol->st_info) == STT_NOTYPE || GELF_ST_BIND(symbol->st_info) == STB_WEAK)
		return TW_SYMBOL_WEAK;
	return GELF_ST_BIND(symbol->st_info) == STB_LOCAL ? TW_SYMBOL_LOCAL : TW_SYMBOL_GLOBAL;
}

static void add_section(TwSymbolTable *table, Elf *elf, Elf_Scn *section, size_t names, bool is_arm)
{
	Elf_Data *data = elf_getdata(section, NULL);
	GElf_Sym symbol;
	for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
		const unsigned type = GELF_ST_TYPE(symbol.st_info);
		const bool is_code = type == STT_FUNC || type == STT_GNU_IFUNC;
		const char *name = elf_strptr(elf, names, symbol.st_name);
		if (!name || symbol.st_shndx == SHN_UNDEF || symbol.st_shndx == SHN_ABS || symbol.st_value == 0 ||
		    !(is_code || type == STT_OBJECT || type == STT_NOTYPE))
			continue;
		/* The lowest bit says that the code is Thumb. */
		const uint64_t address = is_arm && is_code ? symbol.st_value & ~UINT64_C(1) : symbol.st_value;
		tw_symbol_table_add(table, tw_bytes_of(name), address, symbol.st_size, rank_of(&symbol));
	}
}

static void read_extent(TwSymbolTable *table, Elf *elf)
{
	GElf_Phdr segment;
	for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type != PT_LOAD)
			continue;
		table->base = table->end ? MIN(table->base, segment.p_vaddr) : segment.p_vaddr;
		table->end = MAX(table->end, segment.p_vaddr + segment.p_memsz);
	}
}

static char *read_build_id(Elf *elf)
{
	const void *bytes = NULL;
	const ssize_t length = dwelf_elf_gnu_build_id(elf, &bytes);
	GString *text = length > 0 ? g_string_new(NULL) : NULL;
	for (ssize_t i = 0; i < length; i++)
		g_string_append_printf(text, "%02x", ((const uint8_t *)bytes)[i]);
	return text ? g_string_free(text, false) : NULL;
}

static TwSymbolTable *read_table(Elf *elf, const char *path, GError **error)
{
	GElf_Ehdr header;
	if (!elf || !gelf_getehdr(elf, &header)) {
		tw_fail(error, TW_ERROR_INVALID, "%s is a damaged ELF file: %s", path, elf_errmsg(-1));
		return NULL;
	}
	g_autoptr(TwSymbolTable) table = tw_symbol_table_new(path);
	table->build_id = read_build_id(elf);
	table->is_stripped = true;
	read_extent(table, elf);
	for (Elf_Scn *section = elf_nextscn(elf, NULL); section; section = elf_nextscn(elf, section)) {
		GElf_Shdr about;
		if (!gelf_getshdr(section, &about) || (about.sh_type != SHT_SYMTAB && about.sh_type != SHT_DYNSYM))
			continue;
		table->is_stripped &= about.sh_type != SHT_SYMTAB;
		add_section(table, elf, section, about.sh_link, header.e_machine == EM_ARM);
	}
	tw_symbol_table_sort(table);
	if (table->entries->len > 0)
		return g_steal_pointer(&table);
	tw_fail(error, TW_ERROR_INVALID,
	        "%s has no symbols: it is stripped or cut short; give the file as it was built", path);
	return NULL;
}

TwSymbolTable *tw_symbol_table_read_elf(const char *path, GError **error)
{
	const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (descriptor < 0) {
		tw_fail(error, TW_ERROR_IO, "cannot read symbols from %s: %s", path, g_strerror(errno));
		return NULL;
	}
	elf_version(EV_CURRENT);
	/* Not mapped: a program is often rebuilt while its trace is open. */
	Elf *elf = elf_begin(descriptor, ELF_C_READ, NULL);
	TwSymbolTable *table = read_table(elf, path, error);
	elf_end(elf);
	close(descriptor);
	return table;
}

#else

TwSymbolTable *tw_symbol_table_read_elf(const char *path, GError **error)
{
	tw_fail(error, TW_ERROR_UNSUPPORTED,
	        "%s is an ELF file, and this tracewalk was built without libdw; give the output of nm on it",
	        path);
	return NULL;
}

#endif
