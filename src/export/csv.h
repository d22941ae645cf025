/* Writing CSV as RFC 4180 has it, safe to open in a spreadsheet. */
#pragma once

#include "export/output.h"

#define TW_CSV_LINE_END "\r\n"

/*
 * One cell. Text that a spreadsheet would take for a formula gets an apostrophe in front. Control codes and
 * bytes that are not UTF-8 are escaped as in C, except that tabs and line breaks reach a program unchanged.
 */
void tw_csv_text(TwOutput *output, TwBytes text);
