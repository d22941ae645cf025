/* One description of columns, in each format. */
#include "export/table.h"
#include "base/value.h"
#include "tests/export/expect.h"

static const TwColumn columns[] = {
	{ "name", "Name", TW_COLUMN_PLAIN }, { "events", "Events", TW_COLUMN_COUNT },
	{ "end_ns", "End", TW_COLUMN_TIME }, { NULL, "Took", TW_COLUMN_DURATION },
	{ "level", NULL, TW_COLUMN_PLAIN },
};

static void expect_table(TwTableFormat format, size_t row_count, const char *expected)
{
	const TwValue rows[][G_N_ELEMENTS(columns)] = {
		{ tw_value_string("日本語"), tw_value_unsigned(61204), tw_cell_time(TW_SECOND),
		  tw_cell_duration((TwRange){ 0, 317907782 }), tw_value_signed(-1) },
		{ tw_value_string("=\t"), tw_value_unsigned(7), tw_cell_time(TW_TIME_MAX),
		  tw_cell_duration((TwRange){ 0, TW_TIME_MAX }), tw_value_string("-1") },
	};
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	TwTable *table =
		tw_table_new(output, format, TW_COLUMNS(columns), (TwTimeFormatter){ .zone = TW_ZONE_UTC });
	for (size_t i = 0; i < row_count; i++)
		tw_table_add(table, rows[i]);
	tw_table_finish(table);
	expect_written(output, expected);
}

Test(table, text_is_aligned_with_units)
{
	expect_table(TW_TABLE_TEXT, 2,
	             "Name    Events  End                     Took\n"
	             "日本語  61,204  00:00:01.000000000  317.9 ms\n"
	             "=\\t          7  -                          -\n");
	expect_table(TW_TABLE_TEXT, 0, "");
}

Test(table, json_lines)
{
	expect_table(TW_TABLE_JSON, 2,
	             "{\"name\": \"日本語\", \"events\": 61204, \"end_ns\": 1000000000, \"level\": -1}\n"
	             "{\"name\": \"=\\t\", \"events\": 7, \"end_ns\": null, \"level\": \"-1\"}\n");
}

Test(table, csv_guards_text_but_not_numbers)
{
	expect_table(TW_TABLE_CSV, 2,
	             "name,events,end_ns,level\r\n日本語,61204,1000000000,-1\r\n\"'=\t\",7,,'-1\r\n");
	expect_table(TW_TABLE_CSV, 0, "name,events,end_ns,level\r\n");
}

Test(table, text_of_many_batches_keeps_every_row)
{
	const size_t row_count = 60000;
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	TwTable *table = tw_table_new(output, TW_TABLE_TEXT, (TwColumns){ columns, 1 }, (TwTimeFormatter){ 0 });
	for (size_t i = 0; i < row_count; i++)
		tw_table_add(table, (TwValue[]){ tw_value_string("x") });
	cr_expect_gt(tw_output_contents(output).length, 0, "rows must not all wait for the end");
	tw_table_finish(table);
	cr_expect_eq(tw_output_contents(output).length, strlen("Name\n") + row_count * strlen("x\n"));
}
