/* Fitting a table's parts and columns to its pane. */
#include "views/tables/table.h"

#include <string.h>

#include "ui/text.h"

enum {
	MARGIN = 1,
	GAP = 2,
	ARROW_WIDTH = 1,
	ROWS_FOR_AIR = 14, /* A pane this high has a blank line under the heading. */
	LEAST_ROWS = 3,    /* Details take none of these. */
	LEAST_CHART_ROWS = 3,
	MOST_CHART_ROWS = 12,
};

void table_measure(Table *table, int first, int count)
{
	for (int position = first; position < MIN(first + count, table_length(table)); position++) {
		for (int column = 0; column < MOST_COLUMNS && table->sheet->columns[column].title; column++) {
			const Entry entry = table->sheet->entry(table, table_row_at(table, position), column);
			const int width = entry_width(&entry, table->base.browser);
			table->widths[column] = MAX(table->widths[column], width);
		}
	}
}

Phrase *table_heading(const Table *table)
{
	Phrase *heading = phrase_new();
	if (table->sheet->write_heading)
		table->sheet->write_heading(table, heading);
	return heading;
}

Phrase *table_details(const Table *table)
{
	Phrase *details = phrase_new();
	size_t row = 0;
	if (table->sheet->write_details && table_current(table, &row))
		table->sheet->write_details(table, row, details);
	return details;
}

int table_draw_wrapped(const Table *table, const Phrase *phrase, const Canvas *canvas)
{
	const char *text = phrase->text->str;
	const int width = MAX(table->base.width - 2 * MARGIN, 1);
	int y = 0;
	for (size_t begin = 0; begin < phrase->text->len; y++) {
		const TwBytes line = { text + begin, strcspn(text + begin, "\n") };
		const size_t end =
			begin + (line.length > 0 ? text_wrap_line(line, width, browser_charset(table->base.browser)) : 0);
		phrase_draw_part(phrase, begin, end, canvas, MARGIN, y);
		begin = end + strspn(text + end, " ");
		begin += text[begin] == '\n';
	}
	return y;
}

static int rows_of(const Table *table, Phrase *phrase)
{
	const int rows = table_draw_wrapped(table, phrase, &(Canvas){ 0 });
	phrase_free(phrase);
	return rows;
}

/* The heading is the answer, so it gets its rows before anything else. */
static void place_parts(const Table *table, TableLayout *layout)
{
	const int width = table->base.width;
	const int height = table->base.height;
	int y = rows_of(table, table_heading(table));
	y = MIN(y, height);
	layout->heading = (Rect){ 0, 0, width, y };
	y += y > 0 && height - y >= ROWS_FOR_AIR;
	layout->titles = (Rect){ 0, y, width, height - y > 1 };
	y += layout->titles.height;

	/* Details and a chart come under a rule. */
	const int rows = MAX(MIN(table_length(table), LEAST_ROWS), MIN(table_length(table), (height - y) / 2));
	int details = rows_of(table, table_details(table));
	details = CLAMP(height - y - rows - 1, 0, details);
	const int spare = height - y - table_length(table) - details - 1;
	const int chart = table->sheet->draw_chart && spare >= LEAST_CHART_ROWS ? MIN(spare, MOST_CHART_ROWS) : 0;
	layout->details = (Rect){ 0, height - details, width, details };
	layout->chart = (Rect){ MARGIN, height - details - chart, width - 2 * MARGIN, chart };
	layout->rows = (Rect){ 0, y, width, layout->chart.y - (details + chart > 0) - y };
}

static int wanted_width(const Table *table, int index)
{
	const Column *column = &table->sheet->columns[index];
	if (table->widths[index] == 0)
		return 0;
	/* A letter for an arrow needs a space before it. */
	const int arrow = ARROW_WIDTH + (browser_charset(table->base.browser) == TW_CHARSET_ASCII);
	const int title = *column->title ? (int)strlen(column->title) + arrow : 0;
	return column->kind == COLUMN_CHART ? column->most : MAX(table->widths[index], title);
}

static int spare_width(const Table *table, const TableLayout *layout)
{
	int spare = table->base.width - 2 * MARGIN + GAP;
	for (int column = 0; column < MOST_COLUMNS; column++)
		spare -= layout->widths[column] > 0 ? layout->widths[column] + GAP : 0;
	return spare;
}

/* Drops columns, or only extra ones, until the rest fit. The one that the rows are sorted by stays. */
static void drop_columns(const Table *table, TableLayout *layout, bool only_extras)
{
	while (spare_width(table, layout) < 0) {
		int *dropped = NULL;
		int rank = 0;
		for (int index = 0; index < MOST_COLUMNS; index++) {
			const Column *column = &table->sheet->columns[index];
			if (layout->widths[index] > 0 && index != table->sorted_by && column->drop_rank > rank &&
			    (column->is_extra || !only_extras)) {
				dropped = &layout->widths[index];
				rank = column->drop_rank;
			}
		}
		if (!dropped)
			return;
		*dropped = 0;
	}
}

/* To their least widths: the charts, or else the others. */
static void shrink(const Table *table, TableLayout *layout, bool charts)
{
	for (int index = 0; index < MOST_COLUMNS; index++) {
		const Column *column = &table->sheet->columns[index];
		if (column->least > 0 && (column->kind == COLUMN_CHART) == charts)
			layout->widths[index] = MIN(layout->widths[index], column->least);
	}
}

/* Shares spare room evenly among the columns of that kind that have a use for it. */
static void widen(const Table *table, TableLayout *layout, ColumnKind kind)
{
	int spare = spare_width(table, layout);
	for (int before = 0; spare > 0 && spare != before;) {
		before = spare;
		for (int column = 0; column < MOST_COLUMNS && spare > 0; column++) {
			if (table->sheet->columns[column].kind == kind && layout->widths[column] > 0 &&
			    layout->widths[column] < wanted_width(table, column)) {
				layout->widths[column]++;
				spare--;
			}
		}
	}
}

/* With nothing left to drop, the widest text gives way. */
static void narrow(const Table *table, TableLayout *layout)
{
	while (spare_width(table, layout) < 0) {
		int *widest = NULL;
		for (int column = 0; column < MOST_COLUMNS; column++) {
			if (table->sheet->columns[column].least > 0 && layout->widths[column] > (widest ? *widest : 1))
				widest = &layout->widths[column];
		}
		if (!widest)
			return;
		--*widest;
	}
}

static void place_columns(const Table *table, TableLayout *layout)
{
	for (int column = 0; column < MOST_COLUMNS; column++)
		layout->widths[column] = wanted_width(table, column);
	shrink(table, layout, true);
	drop_columns(table, layout, true);
	shrink(table, layout, false);
	drop_columns(table, layout, false);
	narrow(table, layout);
	widen(table, layout, COLUMN_NAME);
	widen(table, layout, COLUMN_ID);
	widen(table, layout, COLUMN_TEXT);
	widen(table, layout, COLUMN_CHART);
	int x = MARGIN;
	for (int column = 0; column < MOST_COLUMNS; column++) {
		layout->x[column] = x;
		x += layout->widths[column] > 0 ? layout->widths[column] + GAP : 0;
	}
}

TableLayout table_lay_out(const Table *table)
{
	TableLayout layout = { 0 };
	place_parts(table, &layout);
	place_columns(table, &layout);
	return layout;
}

bool table_cuts(const Table *table, size_t row, int column)
{
	TableLayout layout = { 0 };
	const Entry entry = table->sheet->entry(table, row, column);
	place_columns(table, &layout);
	return entry_width(&entry, table->base.browser) > layout.widths[column];
}
