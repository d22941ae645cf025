/* Writing times, durations, counts and sizes. */
#include <criterion/criterion.h>

#include "base/time_parse.h"
#include "tests/support/sandbox.h"

static void expect_label(TwShortText label, const char *expected)
{
	cr_expect_str_eq(label.text, expected);
}

Test(format, times_in_every_style)
{
	test_set_timezone("CET-1");
	const TwTime time = 1772373727151204117;
	expect_label(tw_format_time(time, TW_TIME_OF_DAY, TW_ZONE_UTC), "14:02:07.151204117");
	expect_label(tw_format_time(time, TW_TIME_GROUPED, TW_ZONE_LOCAL), "15:02:07.151 204 117");
	expect_label(tw_format_time(time, TW_TIME_DATE, TW_ZONE_LOCAL), "2026-03-01 15:02:07.151204117");
	expect_label(tw_format_time(time, TW_TIME_SECONDS, TW_ZONE_LOCAL), "1772373727.151204117");
	expect_label(tw_format_time(-1, TW_TIME_OF_DAY, TW_ZONE_UTC), "-0.000000001");
	expect_label(tw_format_time(TW_TIME_MIN, TW_TIME_GROUPED, TW_ZONE_UTC), "-9223372036.854 775 808");
	expect_label(tw_format_time(TW_TIME_MAX, TW_TIME_DATE, TW_ZONE_UTC), "2262-04-11 23:47:16.854775807");
}

Test(format, the_remembered_second_is_dropped_in_both_directions)
{
	static const TwTime times[] = { 0, 999999999, TW_SECOND, 999999999, -5, 61 * TW_SECOND + 7 };
	TwTimeFormatter formatter = { .style = TW_TIME_OF_DAY, .zone = TW_ZONE_UTC };
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
		char time[TW_TIME_TEXT_SIZE];
		tw_time_write(&formatter, times[i], time);
		g_string_append_printf(text, "%s ", time);
	}
	cr_expect_str_eq(text->str, "00:00:00.000000000 00:00:00.999999999 00:00:01.000000000 00:00:00.999999999 "
	                            "-0.000000005 00:01:01.000000007 ");
}

Test(format, durations_round_into_the_next_unit)
{
	static const struct {
		TwDuration duration;
		const char *text;
	} cases[] = {
		{ 0, "0 ns" },
		{ 999, "999 ns" },
		{ -50000, "-50 µs" },
		{ 317912345, "317.9 ms" },
		{ 999950000, "1 s" },
		{ 2914000001, "2.914 s" },
		{ 59999000000, "1 min" },
		{ 123460000000, "2 min 3.5 s" },
		{ 3599990000000, "1 h" },
		{ 7500 * TW_SECOND, "2 h 5 min" },
		{ INT64_MIN, "-106752 d" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_label(tw_format_duration(cases[i].duration, TW_CHARSET_UTF8), cases[i].text);
	expect_label(tw_format_duration(2100, TW_CHARSET_ASCII), "2.1 us");
}

Test(format, exact_durations_read_back)
{
	static const TwDuration durations[] = { 0, 1, -1500001, 1000000010, INT64_MAX - 1, -INT64_MAX + 1 };
	expect_label(tw_format_duration_exact(-1500001), "-1.500001ms");
	for (size_t i = 0; i < G_N_ELEMENTS(durations); i++) {
		const TwShortText label = tw_format_duration_exact(durations[i]);
		TwDuration read = 7;
		cr_expect(tw_duration_from_string(label.text, &read, NULL), "%s", label.text);
		cr_expect_eq(read, durations[i]);
	}
}

Test(format, counts_and_sizes)
{
	expect_label(tw_format_count(0), "0");
	expect_label(tw_format_count(1000), "1,000");
	expect_label(tw_format_count(UINT64_MAX), "18,446,744,073,709,551,615");
	expect_label(tw_format_size(1023), "1023 B");
	expect_label(tw_format_size(1536), "1.5 KiB");
	expect_label(tw_format_size((1 << 20) - 1), "1 MiB");
	expect_label(tw_format_size(UINT64_MAX), "16 EiB");
}
