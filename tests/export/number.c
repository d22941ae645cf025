/* Numbers, with printf as the oracle. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "export/number.h"
#include "tests/export/expect.h"

static void expect_as_printf(TwOutput *output, uint64_t number)
{
	g_autofree char *expected = g_strdup_printf("%" PRIu64 "%" PRId64 "%012" PRIu64 "%" PRIX64 "%" PRIo64,
	                                            number, (int64_t)number, number, number, number);
	tw_output_unsigned(output, number);
	tw_output_signed(output, (int64_t)number);
	tw_output_padded(output, number, 12);
	tw_output_digits(output, number, 4, 1);
	tw_output_digits(output, number, 3, 1);
	expect_written(output, expected);
}

Test(number, integers_around_every_power)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	uint64_t power_of_ten = 1;
	for (unsigned i = 0; i < 64; i++, power_of_ten *= 10) {
		expect_as_printf(output, power_of_ten - 1);
		expect_as_printf(output, power_of_ten);
		expect_as_printf(output, (UINT64_C(1) << i) - 1);
		expect_as_printf(output, UINT64_C(1) << i);
	}
	expect_as_printf(output, UINT64_MAX);
}

Test(number, every_group_of_four_digits_in_every_place)
{
	for (uint64_t group = 0; group < 10000; group++) {
		const uint64_t number = group * UINT64_C(1000100010001);
		char expected[64];
		char text[64];
		snprintf(expected, sizeof expected, "%" PRIu64 "%" PRIX64 ".%09" PRIu64, number, number,
		         number % TW_SECOND);
		char *end = tw_put_hexadecimal(tw_put_decimal(text, number), number);
		*tw_put_nanoseconds(end, (uint32_t)(number % TW_SECOND)) = '\0';
		if (!g_str_equal(text, expected))
			cr_assert_fail("wrote %s, expected %s", text, expected);
	}
}

static void assert_rounds_as_printf(TwOutput *output, double number)
{
	char expected[32];
	snprintf(expected, sizeof expected, "%g", number);
	tw_output_rounded_float(output, number);
	g_autofree char *text = tw_output_take(output);
	if (!g_str_equal(text, expected))
		cr_assert_fail("%a: wrote %s, expected %s", number, text, expected);
}

Test(number, rounded_floats)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	const double edges[] = { 0,      -0.0,    0.5,      100000.5,  100001.5, 999999.5,
		                     5e-324, 1.7e308, INFINITY, -INFINITY, NAN };
	for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
		assert_rounds_as_printf(output, edges[i]);
	for (int exponent = -20; exponent <= 20; exponent++) {
		assert_rounds_as_printf(output, pow(10, exponent));
		assert_rounds_as_printf(output, nextafter(pow(10, exponent), 0));
	}
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int i = 0; i < 100000; i++) {
		const double scale = pow(10, g_rand_int_range(random, -20, 20));
		assert_rounds_as_printf(output, g_rand_double_range(random, -10, 10) * scale);
		/* Seven digits, so that one in ten is nearly a tie. */
		assert_rounds_as_printf(output, g_rand_int_range(random, 0, 10000000) * scale);
	}
}

Test(number, exact_floats_of_few_digits_and_their_neighbours)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	for (int digits = 1; digits < 10000000; digits += 1 + digits / 3) {
		for (int exponent = -12; exponent < 4; exponent++) {
			g_autofree char *source = g_strdup_printf("-%de%d", digits, exponent);
			const double number = g_ascii_strtod(source, NULL);
			g_autofree char *shortest = g_strdup_printf("%.15g", number);
			g_autofree char *expected = g_strconcat(shortest, strpbrk(shortest, ".e") ? "" : ".0", NULL);
			tw_output_exact_float(output, number);
			expect_written(output, expected);
			tw_output_exact_float(output, nextafter(number, 0));
			g_autofree char *neighbour = tw_output_take(output);
			cr_expect(g_ascii_strtod(neighbour, NULL) == nextafter(number, 0), "wrote %s", neighbour);
		}
	}
}

Test(number, exact_floats_are_short_and_read_back)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	const char *const texts[] = { "0.1",
		                          "1.0",
		                          "-0.0",
		                          "0.30000000000000004",
		                          "0.3333333333333333",
		                          "5e-324",
		                          "1e+23",
		                          "1.7976931348623157e+308" };
	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
		tw_output_exact_float(output, g_ascii_strtod(texts[i], NULL));
		expect_written(output, texts[i]);
	}
}
