/* tracewalk formats: what can be read. */
#include "base/value.h"
#include "cli/subcommand.h"
#include "tracewalk/format.h"

static const TwColumn columns[] = {
	{ "name", "Name", TW_COLUMN_PLAIN },    { "family", "Family", TW_COLUMN_PLAIN },
	{ "summary", NULL, TW_COLUMN_PLAIN },   { NULL, "Summary", TW_COLUMN_PLAIN },
	{ "available", NULL, TW_COLUMN_PLAIN }, { "missing", NULL, TW_COLUMN_PLAIN },
	{ "file", NULL, TW_COLUMN_PLAIN },
};

static void add_row(TwTable *table, const TwFormatInfo *info)
{
	g_autofree char *words =
		info->missing ? g_strdup_printf("%s (missing: %s)", info->summary, info->missing) : NULL;
	const TwValue row[] = {
		tw_value_string(info->name),  tw_value_string(info->family),
		tw_cell_text(info->summary),  tw_cell_text(words ? words : info->summary),
		tw_cell_flag(!info->missing), tw_cell_text(info->missing),
		tw_cell_text(info->file),
	};
	tw_table_add(table, row);
}

static bool run(Invocation *invocation, GError **error)
{
	g_autoptr(GPtrArray) infos = tw_formats_list(error);
	if (!infos)
		return false;
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	for (guint i = 0; i < infos->len; i++)
		add_row(table, g_ptr_array_index(infos, i));
	if (invocation->options.format != TW_TABLE_TEXT)
		return true;
	tw_table_finish(g_steal_pointer(&table));
	tw_output_string(
		invocation->output,
		TW_HAVE_LIBARCHIVE
			? "\nAny of them may be in a tar or zip archive, or compressed with gzip, xz, zstd or bzip2.\n"
			: "\nArchives and compressed files are missing: this build has no libarchive.\n");
	return true;
}

const Subcommand formats_subcommand = {
	.name = "formats",
	.summary = "List the formats that can be read, for --input-format",
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.run = run,
};
