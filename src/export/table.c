#include "export/table.h"

#include "base/value.h"
#include "export/csv.h"
#include "export/escape.h"
#include "export/json.h"
#include "export/number.h"

enum {
	/* Text is aligned in batches, so that memory is bounded. A later batch can only widen a column. */
	CELLS_PER_BATCH = 50000,
	/* A longer value pushes the rest of its own row aside, rather than widen every row. */
	WIDEST_COLUMN = 60,
	COLUMN_GAP = 2,
	RECORD_TITLE_WIDTH = 13,
};

struct TwTable {
	TwOutput *output;
	TwTableFormat format;
	TwColumns columns;
	TwTimeFormatter times;
	TwOutput *scratch;
	/* For text. */
	bool has_rows;
	GPtrArray *held; /* The cells not yet written, as strings. */
	size_t *widths;
};

TwValue tw_cell_text(const char *text)
{
	return text && *text ? tw_value_string(text) : (TwValue){ 0 };
}

TwValue tw_cell_number(int64_t number, bool is_known)
{
	return is_known ? tw_value_signed(number) : (TwValue){ 0 };
}

TwValue tw_cell_flag(bool flag)
{
	return (TwValue){ .kind = TW_VALUE_BOOL, .unsigned_int = flag };
}

TwValue tw_cell_time(TwTime time)
{
	return time == TW_TIME_MIN || time == TW_TIME_MAX ? (TwValue){ 0 } : tw_value_signed(time);
}

TwValue tw_cell_duration(TwRange range)
{
	if (range.begin == TW_TIME_MIN || range.end == TW_TIME_MAX)
		return (TwValue){ 0 };
	return tw_value_signed(tw_time_between(range.begin, range.end));
}

void tw_json_record(TwOutput *output, TwColumns columns, const TwValue *row)
{
	const char *separator = "";
	tw_output_char(output, '{');
	for (size_t i = 0; i < columns.count; i++) {
		if (!columns.columns[i].key)
			continue;
		tw_output_string(output, separator);
		tw_json_key(output, columns.columns[i].key);
		if (columns.columns[i].kind == TW_COLUMN_JSON && row[i].kind == TW_VALUE_STRING)
			tw_output_bytes(output, row[i].bytes);
		else
			tw_json_value(output, &row[i]);
		separator = ", ";
	}
	tw_output_char(output, '}');
}

/* The keys if `row` is NULL. */
static void write_csv_row(const TwTable *table, const TwValue *row)
{
	const char *separator = "";
	for (size_t i = 0; i < table->columns.count; i++) {
		const char *key = table->columns.columns[i].key;
		if (!key)
			continue;
		tw_output_string(table->output, separator);
		const TwValue value = row ? row[i] : tw_value_string(key);
		if (value.kind == TW_VALUE_STRING)
			tw_csv_text(table->output, value.bytes);
		else if (value.kind != TW_VALUE_NONE)
			tw_json_value(table->output, &value);
		separator = ",";
	}
	tw_output_string(table->output, TW_CSV_LINE_END);
}

/* Text is for people even in a file, and a tab or a control code in it would upset the columns. */
static TwOutput *text_scratch_new(const TwOutput *output)
{
	return tw_output_new_in_memory(output->audience == TW_AUDIENCE_PROGRAM ? TW_AUDIENCE_TERMINAL
	                                                                       : output->audience);
}

static char *spell_cell(TwOutput *scratch, TwColumnKind kind, const TwValue *value, TwTimeFormatter *times)
{
	if (value->kind == TW_VALUE_NONE)
		tw_output_char(scratch, '-');
	else if (value->kind == TW_VALUE_STRING)
		tw_output_bare(scratch, value->bytes);
	else if (kind == TW_COLUMN_COUNT)
		tw_output_string(scratch, tw_format_count(value->unsigned_int).text);
	else if (kind == TW_COLUMN_SIZE)
		tw_output_string(scratch, tw_format_size(value->unsigned_int).text);
	else if (kind == TW_COLUMN_TIME)
		tw_output_time(scratch, times, value->signed_int);
	else if (kind == TW_COLUMN_DURATION)
		tw_output_string(scratch, tw_format_duration(value->signed_int, tw_locale_charset()).text);
	else
		tw_json_value(scratch, value);
	return tw_output_take(scratch);
}

static size_t display_width(const char *text)
{
	size_t width = 0;
	for (; *text; text = g_utf8_next_char(text)) {
		const gunichar code = g_utf8_get_char(text);
		/* Asking GLib takes far longer than all else that a cell needs. */
		if (g_ascii_isprint(*text))
			width++;
		else if (!g_unichar_iszerowidth(code))
			width += g_unichar_iswide(code) ? 2 : 1;
	}
	return width;
}

static void write_spaces(TwOutput *output, size_t count)
{
	while (count-- > 0)
		tw_output_char(output, ' ');
}

void tw_text_record(TwOutput *output, TwColumns columns, const TwValue *row, TwTimeFormatter times)
{
	g_autoptr(TwOutput) scratch = text_scratch_new(output);
	for (size_t i = 0; i < columns.count; i++) {
		const TwColumn *column = &columns.columns[i];
		if (!column->title || row[i].kind == TW_VALUE_NONE)
			continue;
		g_autofree char *text = spell_cell(scratch, column->kind, &row[i], &times);
		tw_output_string(output, column->title);
		write_spaces(output, RECORD_TITLE_WIDTH - MIN(strlen(column->title), RECORD_TITLE_WIDTH - 1));
		tw_output_string(output, text);
		tw_output_char(output, '\n');
	}
}

static bool aligns_right(TwColumnKind kind)
{
	return kind == TW_COLUMN_COUNT || kind == TW_COLUMN_SIZE || kind == TW_COLUMN_DURATION;
}

/* Writes the held row that starts at `*cell`, and moves that past it. */
static void write_text_row(const TwTable *table, size_t *cell)
{
	size_t owed = 0; /* Spaces wait for text to follow them, so that no line ends in any. */
	for (size_t i = 0; i < table->columns.count; i++) {
		const TwColumn *column = &table->columns.columns[i];
		if (!column->title)
			continue;
		const char *text = g_ptr_array_index(table->held, (*cell)++);
		const size_t width = display_width(text);
		const size_t padding = table->widths[i] - MIN(width, table->widths[i]);
		const size_t before = aligns_right(column->kind) ? padding : 0;
		owed += before;
		if (*text) {
			write_spaces(table->output, owed);
			tw_output_string(table->output, text);
			owed = 0;
		}
		owed += padding - before + COLUMN_GAP;
	}
	tw_output_char(table->output, '\n');
}

static void write_held_rows(TwTable *table)
{
	for (size_t cell = 0; cell < table->held->len;)
		write_text_row(table, &cell);
	g_ptr_array_set_size(table->held, 0);
}

/* The titles if `row` is NULL. */
static void hold_row(TwTable *table, const TwValue *row)
{
	for (size_t i = 0; i < table->columns.count; i++) {
		const TwColumn *column = &table->columns.columns[i];
		if (!column->title)
			continue;
		char *text =
			row ? spell_cell(table->scratch, column->kind, &row[i], &table->times) : g_strdup(column->title);
		const size_t width = display_width(text);
		if (width > table->widths[i] && width <= WIDEST_COLUMN)
			table->widths[i] = width;
		g_ptr_array_add(table->held, text);
	}
}

TwTable *tw_table_new(TwOutput *output, TwTableFormat format, TwColumns columns, TwTimeFormatter times)
{
	TwTable *table = g_new(TwTable, 1);
	*table = (TwTable){
		.output = output,
		.format = format,
		.columns = columns,
		.times = times,
		.scratch = text_scratch_new(output),
		.held = g_ptr_array_new_with_free_func(g_free),
		.widths = g_new0(size_t, columns.count),
	};
	if (format == TW_TABLE_CSV)
		write_csv_row(table, NULL);
	return table;
}

void tw_table_add(TwTable *table, const TwValue *row)
{
	switch (table->format) {
	case TW_TABLE_TEXT:
		if (!table->has_rows)
			hold_row(table, NULL);
		table->has_rows = true;
		hold_row(table, row);
		if (table->held->len >= CELLS_PER_BATCH)
			write_held_rows(table);
		break;
	case TW_TABLE_JSON:
		tw_json_record(table->output, table->columns, row);
		tw_output_char(table->output, '\n');
		break;
	case TW_TABLE_CSV:
		write_csv_row(table, row);
		break;
	}
}

void tw_table_finish(TwTable *table)
{
	write_held_rows(table);
	tw_output_free(table->scratch);
	g_ptr_array_unref(table->held);
	g_free(table->widths);
	g_free(table);
}
