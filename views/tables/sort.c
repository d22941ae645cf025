/* Sorting a table, and the commands that do so in whichever table has the focus. */
#include "views/tables/table.h"

#include <string.h>

#include "ui/fail.h"

/* Blanks come last in either direction, and equal rows keep the order in which they were given. */
static int compare_rows(gconstpointer first, gconstpointer second, gpointer data)
{
	const Table *table = data;
	const size_t a = *(const size_t *)first;
	const size_t b = *(const size_t *)second;
	int order = 0;
	if (table->sorted_by != UNSORTED) {
		const Entry of_a = table->sheet->entry(table, a, table->sorted_by);
		const Entry of_b = table->sheet->entry(table, b, table->sorted_by);
		if (of_a.kind == ENTRY_BLANK || of_b.kind == ENTRY_BLANK)
			order = (of_a.kind == ENTRY_BLANK) - (of_b.kind == ENTRY_BLANK);
		else
			order = table->is_descending ? entry_compare(&of_b, &of_a) : entry_compare(&of_a, &of_b);
	}
	if (order != 0)
		return order;
	order = (a > b) - (a < b);
	return table->sorted_by == UNSORTED && table->is_descending ? -order : order;
}

void table_sort(Table *table, int column, bool is_descending)
{
	table->sorted_by = column;
	table->is_descending = is_descending;
	g_array_sort_with_data(table->order, compare_rows, table);
	table->scroller = (Scroller){ 0 };
}

static bool starts_descending(const Table *table, int column)
{
	return column != UNSORTED && table->sheet->columns[column].kind >= COLUMN_AMOUNT;
}

void table_sort_by(Table *table, int column)
{
	table_sort(table, column,
	           column == table->sorted_by ? !table->is_descending : starts_descending(table, column));
}

/* NULL unless a table with rows has the focus. */
static Table *focused_table(Browser *browser)
{
	const ViewType *type = browser_focused_view(browser)->type;
	Table *table = type->draw == table_draw ? (Table *)browser_view(browser, type) : NULL;
	return table && table_length(table) > 0 ? table : NULL;
}

static bool can_name(const Table *table, int column)
{
	return table->widths[column] > 0 && *table->sheet->columns[column].title;
}

/* Of those on the screen. After the last comes the order given, in a table that starts so. */
static int next_column(const Table *table)
{
	const TableLayout layout = table_lay_out(table);
	for (int step = 1; step <= MOST_COLUMNS; step++) {
		if (table->sorted_by + step == MOST_COLUMNS && table->sheet->sorted_by == UNSORTED)
			return UNSORTED;
		const int column = (table->sorted_by + step) % MOST_COLUMNS;
		if (layout.widths[column] > 0 && can_name(table, column))
			return column;
	}
	return table->sorted_by;
}

void table_complete_sort(const Call *call, GPtrArray *candidates)
{
	const Table *table = focused_table(call->browser);
	for (int column = 0; table && column < MOST_COLUMNS; column++) {
		if (can_name(table, column))
			g_ptr_array_add(candidates, g_strdup(table->sheet->columns[column].title));
	}
}

static bool find_column(const Table *table, const Call *call, int *column, GError **error)
{
	for (*column = 0; *column < MOST_COLUMNS; ++*column) {
		if (can_name(table, *column) &&
		    g_ascii_strcasecmp(table->sheet->columns[*column].title, call->argument) == 0)
			return true;
	}
	g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, g_free, TRUE);
	table_complete_sort(call, titles);
	return fail_unknown(error, "column", call->argument, (const char *const *)titles->pdata, NULL);
}

static bool fail_without_table(GError **error)
{
	return fail(error, "there is no table to sort; :types, :stats, :slowest and :why show one");
}

bool table_run_sort(const Call *call, GError **error)
{
	Table *table = focused_table(call->browser);
	if (!table)
		return fail_without_table(error);
	int column = next_column(table);
	if (*call->argument && !find_column(table, call, &column, error))
		return false;
	table_sort(table, column, starts_descending(table, column));
	return true;
}

bool table_run_reverse_sort(const Call *call, GError **error)
{
	Table *table = focused_table(call->browser);
	if (!table)
		return fail_without_table(error);
	table_sort_by(table, table->sorted_by);
	return true;
}
