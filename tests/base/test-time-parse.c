/* Every form of a time and a duration. */
#include <criterion/criterion.h>
#include <inttypes.h>

#include "base/text.h"
#include "base/time_parse.h"
#include "tests/support/sandbox.h"

#define SECONDS(count) ((count)*TW_SECOND)
#define MOMENT INT64_C(1772373727151209530) /* 2026-03-01 14:02:07.151209530 UTC */
#define SECOND_7 SECONDS(1772373727)
#define CENTRAL_EUROPE "CET-1CEST,M3.5.0,M10.5.0/3"

static TwRange trace_range = { SECOND_7 - SECONDS(2), SECOND_7 + SECONDS(8) };
static bool has_events = true;

static bool give_range(G_GNUC_UNUSED const TwTimeContext *unused, TwRange *range)
{
	*range = trace_range;
	return has_events;
}

static bool give_bookmark(G_GNUC_UNUSED const TwTimeContext *unused, const char *name, TwTime *time,
                          GError **error)
{
	*time = 42;
	return g_str_equal(name, "the stall") || tw_fail(error, TW_ERROR_USAGE, "no bookmark %s", name);
}

static TwTimeContext context = { TW_ZONE_LOCAL, NULL, give_range, give_range, give_bookmark };

static void expect_time(const char *text, TwTime expected)
{
	g_autoptr(GError) error = NULL;
	TwTime time = 0;
	const bool is_read = tw_time_parse(text, &context, &time, &error);
	cr_expect(is_read && time == expected, "%s gave %" PRId64 " %s", text, time, error ? error->message : "");
}

static void expect_refusal(const char *text, const char *advice)
{
	g_autoptr(GError) error = NULL;
	TwTime time = 0;
	cr_assert_not(tw_time_parse(text, &context, &time, &error), "%s gave %" PRId64, text, time);
	cr_expect(g_error_matches(error, TW_ERROR, TW_ERROR_USAGE));
	cr_expect(strstr(error->message, advice), "%s", error->message);
}

Test(time_parse, absolute_forms)
{
	expect_time("14:02:07.1512", SECOND_7 + 151200000);
	expect_time(" 14:02\r\n", SECOND_7 - SECONDS(7));
	expect_time("1:00", SECONDS(1772326800));
	expect_time("2026-03-01T14:02:07.15Z", SECOND_7 + 150000000);
	expect_time("2026-03-01 15:02:07,15+01:00", SECOND_7 + 150000000);
	expect_time("2026-03-01 08:32:07 -0530", SECOND_7);
	expect_time("2026-03-01", SECONDS(1772323200));
	expect_time("1772373727.151209530", MOMENT);
	expect_time("1772373727151209530", MOMENT);
	expect_time("0", 0);
	expect_time("@the stall ", 42);
}

Test(time_parse, relative_forms)
{
	expect_time("start", trace_range.begin);
	expect_time("END", trace_range.end);
	expect_time("end - 2s", trace_range.end - SECONDS(2));
	expect_time("50%", trace_range.begin + SECONDS(5));
	expect_time("99.99999999 %", trace_range.end - 1);
	expect_time("+1.5ms", trace_range.begin + 1500000);
	expect_time("-2s", trace_range.end - SECONDS(2));

	static const TwTime cursor = MOMENT;
	context.cursor = &cursor;
	has_events = false;
	expect_time("+250 µs", MOMENT + 250000);
	expect_time("\u22122\u00a0s", MOMENT - SECONDS(2));
	expect_time("+0.000005413", MOMENT + 5413);
}

Test(time_parse, percentages_are_exact_over_the_widest_range)
{
	trace_range = (TwRange){ TW_TIME_MIN + 1, TW_TIME_MAX - 1 };
	expect_time("100%", TW_TIME_MAX - 1);
	expect_time("50%", -1);
}

Test(time_parse, pasted_lines)
{
	expect_time("[14:02:07.151209530] (+0.000005413) host sched_switch: { a = [ [0] = 1 ] } 5%", MOMENT);
	expect_time("[2026-03-01 14:02:07.151209530] (+?.?\?\?) x: \xff", MOMENT);
	expect_time("[1772373727.151209530] x", MOMENT);
	expect_time(">14:02:07.151 209 530   +50 µs  1 worker-2   sched_switch  a=[1]", MOMENT);
	expect_time("{\"time_ns\":1772373727151209530,\"trace\":\"a\"}", MOMENT);
	expect_time("1772373727151209530,demo/kernel,sched_switch,1", MOMENT);
	expect_time("timestamp = 14:02:07.151209530, delta = +0.1, name = x", MOMENT);
	expect_time("[1,234 cycles, 1,772,373,727,151,209,530 ns from origin]", MOMENT);
	expect_time("WARNING: Tracer discarded 3 events between [14:02:07.151209530] and [14:02:08.0]", MOMENT);
	expect_refusal("[00000000012345678901] x", "cycles");
	expect_refusal("{\"time_ns\":null}", "no time");
}

Test(time_parse, whatever_is_printed_reads_back)
{
	test_set_timezone(CENTRAL_EUROPE);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int i = 0; i < 400; i++) {
		const TwTime time = SECONDS(g_rand_int_range(random, -100000000, INT32_MAX)) +
		                    g_rand_int_range(random, 0, 1000000000);
		trace_range = (TwRange){ time - SECONDS(1500), time + SECONDS(1500) };
		context.zone = i % 8 < 4 ? TW_ZONE_LOCAL : TW_ZONE_UTC;
		const TwShortText label = tw_format_time(time, (TwTimeStyle)(i % 4), context.zone);
		expect_time(label.text, time);
	}
}

Test(time_parse, a_trace_that_spans_midnight)
{
	const TwTime midnight = SECONDS(1772323200);
	trace_range = (TwRange){ midnight - SECONDS(60), midnight + SECONDS(60) };
	expect_time("23:59:30", midnight - SECONDS(30));
	expect_time("00:00:30", midnight + SECONDS(30));
	expect_time("23:00", midnight - SECONDS(3600));
	expect_time("01:00", midnight + SECONDS(3600));

	trace_range.end = midnight + 10 * SECONDS(86400);
	expect_time("12:00", midnight + SECONDS(43200));
	const TwTime cursor = midnight + 5 * SECONDS(86400) + SECONDS(40000);
	context.cursor = &cursor;
	expect_time("12:00", midnight + 5 * SECONDS(86400) + SECONDS(43200));
}

Test(time_parse, daylight_saving)
{
	test_set_timezone(CENTRAL_EUROPE);
	const TwTime put_back = SECONDS(1792890000); /* 2026-10-25 01:00 UTC, when 03:00 becomes 02:00. */
	trace_range = (TwRange){ put_back - SECONDS(3000), put_back - SECONDS(1) };
	expect_time("02:30", put_back - SECONDS(1800));
	trace_range = (TwRange){ put_back, put_back + SECONDS(3000) };
	expect_time("02:30", put_back + SECONDS(1800));
	expect_time("2026-10-25 02:30", put_back + SECONDS(1800));
	expect_refusal("2026-03-29 02:30", "put forward");
	context.zone = TW_ZONE_UTC;
	expect_time("01:00", put_back);
}

Test(time_parse, the_other_reading_is_suggested)
{
	expect_refusal("1772373727", "1772373727.000000000");
	expect_refusal("1772373800", "1772373800.000000000");
	expect_refusal("1772373727151", "1772373727.151000000");
	expect_refusal("1772373727151209530.0", "write 1772373727151209530");
	expect_time("1772373800000000000", SECONDS(1772373800));
	trace_range = (TwRange){ 1000000, SECONDS(10) };
	expect_refusal("2", "2.000000000");
	expect_time("999999", 999999);
	expect_time("0", 0);
}

Test(time_parse, mistakes_say_what_would_work)
{
	static const char *const cases[][2] = {
		{ "", "try 14:02" },
		{ "noon\x1b", "'noon\\x1b'" },
		{ "25:00", "up to 23" },
		{ "14:2", "14:02" },
		{ "2:02 PM", "24-hour" },
		{ "14:02:07.151209530 +5 ms", "24-hour" },
		{ "2026-02-30", "no such date" },
		{ "2300-01-01T00:00Z", "out of range" },
		{ "99999999999999999999999", "out of range" },
		{ "+9999999999s", "out of range" },
		{ "+5", "add a unit" },
		{ "-2", "add a unit" },
		{ "+1,5ms", "point" },
		{ "+2 weeks", "unknown unit 'weeks'" },
		{ "5ms", "+5ms" },
		{ "101%", "0% to 100%" },
		{ "1,772,373,727", "try" },
		{ "@other", "no bookmark other" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect_refusal(cases[i][0], cases[i][1]);
	has_events = false;
	expect_refusal("50%", "no events");
	expect_time("2026-03-01 14:02:07", SECOND_7);
}

Test(time_parse, durations)
{
	static const struct {
		const char *text;
		TwDuration duration;
	} cases[] = {
		{ "-1.5ms", -1500000 },       { "250 µs", 250000 },
		{ "250\u03bcs", 250000 },     { "+2s", SECONDS(2) },
		{ "1h30min", SECONDS(5400) }, { "2 min 3.5 s", 123500000000 },
		{ ".1d", SECONDS(8640) },     { "0", 0 },
	};
	TwDuration duration = 0;
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		cr_expect(tw_duration_from_string(cases[i].text, &duration, NULL) && duration == cases[i].duration,
		          "%s", cases[i].text);
	static const char *const wrong[] = { "", "-", "5", "ms", "1s-2s", "1e3s", "1.2.3s", "300000d" };
	for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
		cr_expect_not(tw_duration_from_string(wrong[i], &duration, NULL), "%s", wrong[i]);
}

Test(time_parse, says_which_forms_need_the_range)
{
	const char *const needy[] = { "50%", "+1s", "-2ms", "end", "14:02:07", "1772373727.15" };
	for (size_t i = 0; i < G_N_ELEMENTS(needy); i++)
		cr_expect(tw_time_needs_range(needy[i]), "%s", needy[i]);
	const char *const others[] = { "2026-03-01T14:02:07Z", "@stall", "banana", "200%", "" };
	for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
		cr_expect_not(tw_time_needs_range(others[i]), "%s", others[i]);
}
