/* Checking what an output in memory holds. */
#pragma once

#include <criterion/criterion.h>

#include "export/output.h"

/* Also empties the output. */
static inline void expect_written(TwOutput *output, const char *expected)
{
	g_autofree char *text = tw_output_take(output);
	cr_expect_str_eq(text, expected, "wrote <%s>, expected <%s>", text, expected);
}

/* A string literal, which may hold NULs. */
#define BYTES(literal) ((TwBytes){ literal, sizeof(literal) - 1 })
