/* tracewalk cache: what the cache holds, and emptying it. */
#include <errno.h>

#include "base/cache.h"
#include "base/quantity.h"
#include "base/storage.h"
#include "base/value.h"
#include "cli/subcommand.h"

static const TwColumn columns[] = {
	{ "kind", "Kind", TW_COLUMN_PLAIN },     { "size_bytes", "Size", TW_COLUMN_SIZE },
	{ "used_ns", NULL, TW_COLUMN_TIME },     { NULL, "Last used", TW_COLUMN_PLAIN },
	{ "status", "Status", TW_COLUMN_PLAIN }, { "source", "Source", TW_COLUMN_PLAIN },
	{ "folder", NULL, TW_COLUMN_PLAIN },
};

static const char *status_of(const TwCacheItem *item)
{
	if (tw_cache_item_is_in_use(item))
		return item->source ? "open" : "building";
	return item->source ? "kept" : "abandoned";
}

static void add_row(TwTable *table, const TwCacheItem *item)
{
	g_autoptr(GDateTime) time =
		item->used ? g_date_time_new_from_unix_local(item->used / 1000 / G_USEC_PER_SEC) : NULL;
	g_autofree char *used = time ? g_date_time_format(time, "%F %R") : NULL;
	const TwValue row[] = {
		tw_value_string(item->kind),      tw_value_unsigned(item->bytes),
		tw_cell_time(item->used),         tw_cell_text(used),
		tw_value_string(status_of(item)), tw_cell_text(item->source),
		tw_value_string(item->folder),
	};
	tw_table_add(table, row);
}

static bool list(Invocation *invocation, GError **error)
{
	uint64_t cap;
	if (!tw_cache_cap(&cap, error))
		return false;
	g_autoptr(GArray) items = tw_cache_list();
	TwTable *table = invocation_table(invocation, TW_COLUMNS(columns));
	uint64_t total = 0;
	for (guint i = items->len; i-- > 0;) {
		add_row(table, &g_array_index(items, TwCacheItem, i));
		total += g_array_index(items, TwCacheItem, i).bytes;
	}
	tw_table_finish(table);
	if (invocation->options.format == TW_TABLE_TEXT) {
		g_autofree char *sum =
			g_strdup_printf("%s used of %s\n", tw_format_size(total).text, tw_format_size(cap).text);
		tw_output_string(invocation->output, sum);
	}
	return true;
}

static bool clear(Invocation *invocation, GError **error)
{
	g_autoptr(GArray) items = tw_cache_list();
	uint64_t freed = 0;
	uint64_t in_use = 0;
	for (guint i = 0; i < items->len; i++) {
		const TwCacheItem *item = &g_array_index(items, TwCacheItem, i);
		if (tw_cache_item_evict(item))
			freed += item->bytes;
		else if (errno == EWOULDBLOCK)
			in_use += item->bytes;
		else
			return tw_fail_on_path(error, "remove", item->folder, errno);
	}
	g_autoptr(GString) text = g_string_new(NULL);
	g_string_printf(text, "Freed %s", tw_format_size(freed).text);
	if (in_use > 0)
		g_string_append_printf(text, "; left %s that running programs have open",
		                       tw_format_size(in_use).text);
	tw_output_string(invocation->output, g_string_append_c(text, '\n')->str);
	return true;
}

const Subcommand cache_list_subcommand = {
	.name = "cache list",
	.summary = "List the state histories and archives in the cache",
	.shared_options = OPTIONS_FORMAT | OPTIONS_NO_TRACE,
	.is_default = true,
	.run = list,
};

const Subcommand cache_clear_subcommand = {
	.name = "cache clear",
	.summary = "Empty the cache",
	.shared_options = OPTIONS_NO_TRACE,
	.run = clear,
};
