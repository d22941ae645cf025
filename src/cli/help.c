#include "cli/help.h"

#include "cli/parse.h"

static void append_options(GString *text, OptionSet set, const GOptionEntry *own)
{
	Options unused = { 0 };
	g_autofree GOptionEntry *entries = options_entries(&unused, set, own);
	for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
		if (entry->flags & G_OPTION_FLAG_HIDDEN)
			continue;
		g_autoptr(GString) usage = g_string_new(NULL);
		if (entry->short_name)
			g_string_append_printf(usage, "-%c, ", entry->short_name);
		g_string_append_printf(usage, "--%s", entry->long_name);
		if (entry->arg_description)
			g_string_append_printf(usage, " %s", entry->arg_description);
		g_string_append_printf(text, "  %-24s%s\n", usage->str, entry->description);
	}
}

static void append_program(GString *text)
{
	g_string_append(text, "Usage: tracewalk [OPTION...] TRACE...\n"
	                      "       tracewalk COMMAND [OPTION...] TRACE...\n\n"
	                      "Browse traces in the terminal. Into a pipe or a file, print them.\n"
	                      "To try it with no trace of your own, run 'tracewalk --demo'.\n\n"
	                      "Commands ('tracewalk COMMAND --help' gives their options):\n");
	for (const Subcommand *const *subcommand = all_subcommands; *subcommand; subcommand++)
		g_string_append_printf(text, "  %-24s%s\n", (*subcommand)->name, (*subcommand)->summary);
	g_string_append(text, "\nOptions of the browser:\n");
	append_options(text, BROWSER_OPTIONS, NULL);
}

static void append_subcommand(GString *text, const Subcommand *subcommand)
{
	const char *operands = subcommand->shared_options & OPTIONS_NO_TRACE ? subcommand->operands : "TRACE...";
	g_string_append_printf(text, "Usage: tracewalk %s [OPTION...]%s%s\n", subcommand->name,
	                       operands ? " " : "", operands ? operands : "");
	if (subcommand->required)
		g_string_append_printf(text, "           %s\n", subcommand->required);
	g_string_append_printf(text, "\n%s.\n\nOptions:\n", subcommand->summary);
	append_options(text, subcommand->shared_options, subcommand->own_options);
}

void help_write(TwOutput *output, const Subcommand *subcommand)
{
	g_autoptr(GString) text = g_string_new(NULL);
	if (subcommand)
		append_subcommand(text, subcommand);
	else
		append_program(text);
	g_string_append_c(text, '\n');
	if (strstr(text->str, "TRACE"))
		g_string_append(text,
		                "TRACE is a trace's directory, a directory above some, a file in one, a log, a\n"
		                "trace.dat, an archive, - for standard input, a relay's net:// URL, or --demo for\n"
		                "the sample that comes with tracewalk.\n");
	if (strstr(text->str, "TIME"))
		g_string_append(text,
		                "TIME is like 14:02:07.15, 2026-03-01T14:02:07Z, 1772373727.15, +1.5ms (from the\n"
		                "start), -2s (from the end), 50%, start, end or @BOOKMARK.\n");
	if (strstr(text->str, "EXPR"))
		g_string_append(text,
		                "EXPR is like 'name == \"sched_*\" && tid == 203'; see tracewalk-filters(7).\n");
	g_string_append_printf(text, "The manual is %s(1).\n",
	                       subcommand && subcommand->manual ? subcommand->manual : "tracewalk");
	tw_output_string(output, text->str);
}

void help_write_version(TwOutput *output)
{
	static const struct {
		bool is_present;
		const char *name;
	} libraries[] = {
		{ TW_HAVE_LIBARCHIVE, "libarchive (archives and compressed files)" },
		{ TW_HAVE_LIBDW, "libdw (names from ELF files)" },
		{ TW_HAVE_LIBTRACECMD, "libtracecmd (trace.dat)" },
		{ TW_HAVE_LIBLTTNG_CTL, "liblttng-ctl (record and control)" },
	};
	tw_output_string(output, "tracewalk " TW_VERSION "\n");
	for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
		tw_output_string(output, libraries[i].is_present ? "with " : "without ");
		tw_output_string(output, libraries[i].name);
		tw_output_string(output, "\n");
	}
}
