/* Drawing a table, or what it says while it has no rows. */
#include "views/tables/table.h"

static Fit fit_of(const Column *column)
{
	if (column->kind == COLUMN_ID || column->kind == COLUMN_AMOUNT)
		return FIT_RIGHT;
	return column->kind == COLUMN_NAME ? FIT_ELIDED : FIT_LEFT;
}

static void draw_titles(const Table *table, const TableLayout *layout, const Canvas *line)
{
	const char *arrow = table->is_descending ? canvas_glyph(line, "▾", " v") : canvas_glyph(line, "▴", " ^");
	for (int index = 0; index < MOST_COLUMNS; index++) {
		const Column *column = &table->sheet->columns[index];
		const bool is_sorted = index == table->sorted_by;
		if (layout->widths[index] == 0)
			continue;
		g_autofree char *title = g_strconcat(column->title, is_sorted ? arrow : "", NULL);
		const Entry entry = entry_text(is_sorted ? ROLE_KEY : ROLE_FAINT, title);
		const Canvas cell = canvas_part(line, (Rect){ layout->x[index], 0, layout->widths[index], 1 });
		entry_draw(&entry, table->base.browser, &cell, fit_of(column));
	}
}

static void draw_row(const Table *table, const TableLayout *layout, int position, const Canvas *line)
{
	for (int column = 0; column < MOST_COLUMNS; column++) {
		if (layout->widths[column] == 0)
			continue;
		const Entry entry = table->sheet->entry(table, table_row_at(table, position), column);
		const Canvas cell = canvas_part(line, (Rect){ layout->x[column], 0, layout->widths[column], 1 });
		entry_draw(&entry, table->base.browser, &cell, fit_of(&table->sheet->columns[column]));
	}
	if (position == table->scroller.current) {
		canvas_text(line, 0, 0, ROLE_CURSOR, ">");
		canvas_overlay(line, (Rect){ 0, 0, line->width, 1 }, view_row_overlay(&table->base));
	}
}

static void draw_footer(const Table *table, const TableLayout *layout, const Canvas *canvas)
{
	g_autoptr(Phrase) details = table_details(table);
	const Canvas below = canvas_part(canvas, layout->details);
	const Canvas chart = canvas_part(canvas, layout->chart);
	canvas_fill(canvas, (Rect){ 0, layout->rows.y + layout->rows.height, canvas->width, 1 }, ROLE_BORDER,
	            canvas_glyph(canvas, "┄", "."));
	if (table_draw_wrapped(table, details, &below) > below.height)
		canvas_text_right(&below, below.width, below.height - 1, ROLE_FAINT, canvas_glyph(canvas, "…", "~"));
	if (chart.height > 0)
		table->sheet->draw_chart(table, table_row_at(table, table->scroller.current), &chart);
}

static void draw_without_rows(Table *table, const Canvas *canvas)
{
	const Wait *work = table->base.work;
	g_autoptr(GString) text = g_string_new(table->explanation);
	if (browser_awaited(table->base.browser)) {
		g_string_assign(text, browser_awaited(table->base.browser));
	} else if (work) {
		g_string_printf(text, "%s: %d%%", work->activity, (int)(work->progress * 100));
		if (table->base.focused && !browser_is_waiting(table->base.browser)) {
			g_string_append(text, ". Esc cancels; ");
			table_append_key(table, text, "leave", "lets it go on out of sight.");
		}
	} else if (text->len == 0) {
		table_append_key(table, text, "open", table->type->purpose);
	}
	canvas_placeholder(canvas, text->str);
}

void table_draw(View *view, const Canvas *canvas)
{
	Table *table = (Table *)view;
	if (table_length(table) == 0) {
		draw_without_rows(table, canvas);
		return;
	}
	const TableLayout layout = table_lay_out(table);
	const Canvas above = canvas_part(canvas, layout.heading);
	const Canvas titles = canvas_part(canvas, layout.titles);
	g_autoptr(Phrase) heading = table_heading(table);
	table_draw_wrapped(table, heading, &above);
	draw_titles(table, &layout, &titles);
	for (int y = 0; y < layout.rows.height && table->scroller.top + y < table_length(table); y++) {
		const Canvas line = canvas_part(canvas, (Rect){ 0, layout.rows.y + y, canvas->width, 1 });
		draw_row(table, &layout, table->scroller.top + y, &line);
	}
	draw_footer(table, &layout, canvas);
}
