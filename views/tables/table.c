/* A table's rows, and moving among them. */
#include "views/tables/table.h"

#include <string.h>

enum {
	/* Rows beyond these widen the columns only once they are on the screen. */
	MEASURED_ROWS = 2000
};

View *table_new(size_t size, const TableType *type)
{
	Table *table = g_malloc0(size);
	table->type = type;
	table->order = g_array_new(FALSE, FALSE, sizeof(size_t));
	return &table->base;
}

void table_empty(Table *table)
{
	table_stop_refreshing(table);
	table_explain(table, NULL);
	table->type->drop(table);
	table->status = TABLE_EMPTY;
	g_clear_pointer(&table->lease, lease_release);
}

void table_release(View *view)
{
	browser_stop_work(view);
	table_empty((Table *)view);
}

/* With a live trace, the results stay under their lease until there are newer ones. */
void table_renew(View *view)
{
	if (!((Table *)view)->is_of_live_trace)
		table_release(view);
}

void table_free(View *view)
{
	table_release(view);
	g_array_unref(((Table *)view)->order);
	g_free(view);
}

void table_explain(Table *table, char *text)
{
	g_free(table->explanation);
	table->explanation = text;
	g_array_set_size(table->order, 0);
}

void table_show(Table *table, const Sheet *sheet, size_t count)
{
	table_explain(table, NULL);
	table->sheet = sheet;
	table->scroller = (Scroller){ 0 };
	for (size_t row = 0; row < count; row++)
		g_array_append_val(table->order, row);
	table->sorted_by = UNSORTED;
	table->is_descending = false;
	if (sheet->sorted_by != UNSORTED)
		table_sort_by(table, sheet->sorted_by);
	for (int column = 0; column < MOST_COLUMNS; column++)
		table->widths[column] = 0;
	table_measure(table, 0, MEASURED_ROWS);
}

Outlook table_take_outlook(const Table *table)
{
	Outlook outlook = { .sorted_by = table->sorted_by,
		                .is_descending = table->is_descending,
		                .scroller = table->scroller };
	size_t row = 0;
	if (!table_current(table, &row))
		return outlook;
	outlook.sheet = table->sheet;
	outlook.row = table->scroller.current > 0 ? table->type->identify(table, row) : NULL;
	memcpy(outlook.widths, table->widths, sizeof outlook.widths);
	return outlook;
}

void table_apply_outlook(Table *table, Outlook *outlook)
{
	g_autofree char *wanted = g_steal_pointer(&outlook->row);
	if (outlook->sheet != table->sheet || table_length(table) == 0)
		return;
	table_sort(table, outlook->sorted_by, outlook->is_descending);
	for (int column = 0; column < MOST_COLUMNS; column++)
		table->widths[column] = MAX(table->widths[column], outlook->widths[column]);
	table->scroller.current = MIN(outlook->scroller.current, table_length(table) - 1);
	for (int position = 0; wanted && position < table_length(table); position++) {
		g_autofree char *identity = table->type->identify(table, table_row_at(table, position));
		if (strcmp(identity, wanted) == 0) {
			table->scroller.current = position;
			break;
		}
	}
	const int shift = table->scroller.current - outlook->scroller.current;
	table->scroller.top = outlook->scroller.top > 0 ? MAX(outlook->scroller.top + shift, 0) : 0;
}

void table_go_to(const Table *table, TwPlace place)
{
	if (lease_is_outdated(table->lease))
		place = (TwPlace){ .time = place.time };
	browser_move_to_place(table->base.browser, place);
}

int table_length(const Table *table)
{
	return (int)table->order->len;
}

size_t table_row_at(const Table *table, int position)
{
	return g_array_index(table->order, size_t, position);
}

bool table_current(const Table *table, size_t *row)
{
	if (table_length(table) == 0)
		return false;
	*row = table_row_at(table, table->scroller.current);
	return true;
}

void table_pick(Table *table, size_t row)
{
	for (int position = 0; position < table_length(table); position++) {
		if (table_row_at(table, position) == row)
			table->scroller.current = position;
	}
}

void table_focus(Table *table)
{
	if (browser_focused_view(table->base.browser) != &table->base)
		browser_toggle(table->base.browser, &table->base);
}

void table_append_key(Table *table, GString *line, const char *command, const char *text)
{
	g_autofree char *key = browser_key_for(table->base.browser, &table->base, command);
	g_string_append_printf(line, "%s %s", key, text);
}

static int page_height(const Table *table)
{
	const int height = table_lay_out(table).rows.height;
	return MAX(height, 1);
}

void table_update(View *view)
{
	Table *table = (Table *)view;
	table_refresh(table);
	if (table_length(table) == 0)
		return;
	const int height = page_height(table);
	scroller_fit(&table->scroller, table_length(table), height);
	table_measure(table, table->scroller.top, height);
}

void table_describe(View *view, G_GNUC_UNUSED GString *title, GString *aside)
{
	const Table *table = (Table *)view;
	if (table_length(table) == 0)
		return;
	g_string_append_printf(aside, "%s of %s", tw_format_count((uint64_t)table->scroller.current + 1).text,
	                       tw_format_count(table->order->len).text);
}

void table_move(View *view, Move move)
{
	Table *table = (Table *)view;
	if (table_length(table) > 0)
		scroller_move(&table->scroller, move, table_length(table), page_height(table));
}

bool table_open(View *view, GError **error)
{
	Table *table = (Table *)view;
	size_t row = 0;
	if (table_current(table, &row))
		return table->type->open(table, row, error);
	if (table->status == TABLE_EMPTY)
		table_start(table);
	return true;
}

static void click_title(Table *table, const TableLayout *layout, int x)
{
	for (int column = 0; column < MOST_COLUMNS; column++) {
		if (layout->widths[column] > 0 && x >= layout->x[column] - 1 &&
		    x <= layout->x[column] + layout->widths[column]) {
			table_sort_by(table, column);
			return;
		}
	}
}

void table_mouse(View *view, const Mouse *mouse)
{
	Table *table = (Table *)view;
	if (table_length(table) == 0)
		return;
	const TableLayout layout = table_lay_out(table);
	const bool is_wheel = mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN;
	Mouse on_rows = *mouse;
	on_rows.y -= layout.rows.y;
	if (mouse->action == MOUSE_PRESS && layout.titles.height > 0 && mouse->y == layout.titles.y)
		click_title(table, &layout, mouse->x);
	if (!is_wheel && (on_rows.y < 0 || on_rows.y >= layout.rows.height))
		return;
	g_autoptr(GError) error = NULL;
	if (scroller_mouse(&table->scroller, &on_rows, table_length(table), page_height(table)) &&
	    mouse->action == MOUSE_DOUBLE_CLICK && !table_open(view, &error))
		browser_say(view->browser, MESSAGE_ERROR, "%s", error->message);
}
