/* Which events of the sample trace each construct matches, and what is known without reading them. */
#include "tests/filter/fixture.h"

typedef struct {
	const char *filter;
	const char *events;
} Case;

static void check(const Case *cases, size_t count)
{
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < count; i++) {
		g_autofree char *events = matching_events(&subject, cases[i].filter);
		cr_expect_str_eq(events, cases[i].events, "%s: %s, not %s", cases[i].filter, events, cases[i].events);
	}
}

Test(meaning, numbers_compare_exactly)
{
	static const Case cases[] = {
		{ "u == 18446744073709551615", "1" },
		{ "u == -1", "" },
		{ "u > -1", "01234" },
		{ "s < 0", "12" },
		{ "s == -9223372036854775808", "2" },
		{ "s < 9223372036854775808", "01234" },
		{ "s > -9223372036854775809", "01234" },
		{ "u == s", "04" },
		{ "u == d", "02" },
		{ "u > d", "134" },
		{ "u == 9007199254740992.0", "" },
		{ "d == 9007199254740993", "" },
		{ "u < 18446744073709551616.0", "01234" },
		{ "s > -0.5", "034" },
		{ "s < 1e300 and s > -1e300", "01234" },
		{ "f == 0.1 && d == .1", "1" },
		{ "f == nan", "2" },
		{ "f != 0", "1234" },
		{ "f <= -inf", "3" },
		{ "wide == -1", "1" },
		{ "wide == 0x18000000000000000", "2" },
		{ "wide == 27670116110564327424.0", "2" },
		{ "wide < -18446744073709551616", "4" },
		{ "wide == u", "03" },
		{ "flags == 0101 && flags == 0o101 && flags == 0b1000001 && flags == 0X41", "1" },
		{ "u == 1.5ms && u == 1500 µs && u == 1_500_000 && u == 15e+5", "4" },
		{ "0 > s", "12" },
		{ "ok == true", "13" },
		{ "ok != 1", "024" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, masks_bind_tighter_than_comparisons)
{
	static const Case cases[] = {
		{ "flags & 0x40", "124" },
		{ "flags & 3 == 1", "1" },
		{ "(flags & 3) == 3", "3" },
		{ "1 == flags & 3", "1" },
		{ "!(flags & 0x40) && flags & 1 & 3", "3" },
		{ "s & -2 == -2", "1" },
		{ "wide & 0x10000000000000000", "12" },
		{ "wide & -1 & wide == wide", "01234" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, text_is_any_bytes)
{
	static const Case cases[] = {
		{ "text == \"/etc/*\"", "1" },
		{ "text == '*s*d*'", "13" },
		{ "text == \"*\"", "01234" },
		{ "text == \"\"", "0" },
		{ "text != \"*e*\"", "02" },
		{ "text == \"a\\*b*\"", "2" },
		{ "text == \"/etc/\\*\"", "" },
		{ "text == \"/etc/passwd*d\"", "" },
		{ "text == \"*\\\"Q\\\" \\\\ \\xff\\x1b\\n\"", "2" },
		{ "text == \"*CAF\\u00c9\"", "3" },
		{ "text > \"a\"", "24" },
		{ "text ~ \"^/e.c/\"", "1" },
		{ "text ~ \"CAF.$\"", "3" },
		{ "text ~ \"\\xff\\e\"", "2" },
		{ "text ~ \"a\\*b\" && text ~ \"a\\\\*b\"", "2" },
		{ "text !~ \"(?i)^connection|^$\"", "124" },
		{ "blob == \"ab02\"", "2" },
		{ "blob ~ \"0[34]$\"", "34" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, enumerations_go_by_label_or_number)
{
	static const Case cases[] = {
		{ "method == \"PUT\"", "1" },        { "method == \"WRITE\"", "12" }, { "method != \"GET\"", "123" },
		{ "method in (\"GET\", 9)", "034" }, { "method > 1", "23" },          { "method == \"*T\"", "014" },
		{ "method ~ \"^W\"", "12" },         { "perms == \"X\"", "23" },      { "perms == 1", "1" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, a_missing_field_fails_every_comparison)
{
	static const Case cases[] = {
		{ "u != 0", "1234" },
		{ "!(u == 0)", "12345678" },
		{ "u not in (0, 1500000)", "123" },
		{ "not u in (0, 1500000)", "1235678" },
		{ "text != 5", "67" },
		{ "text in (5, \"\")", "05" },
		{ "u != n", "" },
		{ "maybe != 0", "57" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, paths_reach_every_scope_and_depth)
{
	static const Case cases[] = {
		{ "payload.items[2].len > 1024", "7" },
		{ "items[0].label == \"worker-0\"", "67" },
		{ "items[1].len > items[0].len", "7" },
		{ "choice == 75", "5" },
		{ "choice.number > 0", "57" },
		{ "choice.pair.x == 76 && choice.x == 76", "6" },
		{ "items && maybe", "7" },
		{ "shared == 22", "567" },
		{ "context.shared == 21", "012348" },
		{ "common_context.shared == 21 && packet.shared == 20 && cpu_id == 3", "012345678" },
		{ "header.id == 1", "567" },
		{ "header.len == 6 && payload.header.len == 6", "6" },
		{ "payload.tid == 1", "1" },
		{ "payload[\"odd name\"] == 12", "2" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, built_ins)
{
	static const Case cases[] = {
		{ "name == \"app:*\" and not name ~ \"scal\"", "567" },
		{ "name in (\"tick\", \"absent\",)", "8" },
		{ "trace == \"run/sample\" && trace == \"sample\" && cpu == 3", "012345678" },
		{ "trace == \"samp\"", "" },
		{ "loglevel == 4", "01234" },
		{ "loglevel <= \"WARNING\" && loglevel > err", "01234" },
		{ "loglevel == \"TRACE_DEBUG_LINE\" && loglevel == \"debug*\"", "567" },
		{ "loglevel != info", "01234567" },
		{ "tid == 214 && pid == 200 && comm == \"worker-*\"", "02468" },
		{ "tid != 214", "" },
		{ "state(\"a\") == \"blocked\" && state(\"b\") == 1 && state('a') != \"user\"", "78" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, times_take_every_form)
{
	static const Case cases[] = {
		{ "time >= 14:00:06.5", "78" },
		{ "time < \"@stall\"", "01" },
		{ "time == @stall's end or (time == end)", "28" },
		{ "time > +1s && time <= end-5s", "23" },
		{ "14:00:07 < time", "8" },
		{ "time in (14:00:01, 50%, \"2026-03-01 14:00:05,0Z\")", "145" },
		{ "time == 2026-03-01 15:00:03,0+01:00 and ok", "3" },
		{ "time == 14:00:02.000 000 000 || time == 1772373603.0 || time == 1772373604000000000", "234" },
		{ "time == [14:00:01.000000000] (+1.000000000) host app:scalars: { u = 1 }", "1" },
		{ "time > u", "034" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, logic)
{
	static const Case cases[] = {
		{ "n == 0 || n == 1 && n == 3", "5" },
		{ "(n == 0 OR n == 1) AND NOT n == 0", "6" },
		{ "!!ok", "13" },
		{ "false || name == \"tick\"", "8" },
		{ " ", "012345678" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, text_without_operators_is_searched_for)
{
	static const Case cases[] = {
		{ "worker-2", "7" },
		{ " connection refused ", "3" },
		{ "connection Refused", "" },
		{ "café", "3" },
		{ "Café", "" },
		{ "app:nested", "567" },
		{ "file not found", "4" },
		{ "write", "12" },
		{ "0xfe", "2" },
		{ "254", "23" },
		{ "-2.5", "4" },
		{ "ab03", "3" },
		{ "odd name", "01234" },
		{ "pair", "6" },
		{ "a*b \"Q\"", "2" },
		{ "\"\\xff\"", "2" },
		{ "'refused' || \"passwd\" && ok", "13" },
		{ "!\"worker\"", "0123458" },
		{ "main()", "" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(meaning, types_get_a_verdict_without_decoding)
{
	/* Never, always or depends, for app:scalars, app:nested and tick. */
	static const Case cases[] = {
		{ "name == \"tick\"", "NNA" },
		{ "u > 1", "DNN" },
		{ "!(u > 1)", "DAA" },
		{ "u & 1 || loglevel > 4", "DAN" },
		{ "tid == 1 && name ~ \"^app\"", "DDN" },
		{ "u == n", "NNN" },
		{ "header.len == 1", "NDN" },
		{ "trace == \"sample\"", "AAA" },
		{ "nested", "DAN" },
		{ "zebra", "DDN" },
		{ "201", "DDD" },
	};
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(TwExpression) expression = parse_or_fail(&subject, cases[i].filter);
		g_autoptr(TwEvaluator) evaluator = sample_evaluator(expression);
		for (size_t type = 0; type < 3; type++)
			cr_expect_eq("NAD"[tw_evaluator_verdict(evaluator, subject.types[type])], cases[i].events[type],
			             "%s, type %zu", cases[i].filter, type);
	}
}

Test(meaning, an_expression_tells_what_it_needs)
{
	g_auto(Subject) subject = open_sample();
	g_autoptr(TwExpression) expression = parse_or_fail(
		&subject, "payload.tid == pid && state('a') == state('b') && !state('a') || name == 'tikc'");
	cr_assert(tw_expression_uses(expression, TW_BUILTIN_PID) &&
	          tw_expression_uses(expression, TW_BUILTIN_STATE));
	cr_assert_not(tw_expression_uses(expression, TW_BUILTIN_TID));
	cr_assert(g_strv_equal(tw_expression_state_keys(expression), (const char *const[]){ "a", "b", NULL }));
	cr_assert_str_eq(tw_expression_warning(expression),
	                 "no event type is named 'tikc'; did you mean 'tick'?");
	g_autoptr(TwEvaluator) alone = tw_evaluator_new(expression, NULL);
	cr_assert_eq(tw_evaluator_verdict(alone, subject.types[0]), TW_VERDICT_NEVER);
}

Test(meaning, values_come_with_their_types)
{
	g_auto(Subject) subject = open_sample();
	g_autoptr(TwExpression) method = tw_expression_parse_value("method", &subject.vocabulary, NULL, NULL);
	g_autoptr(TwEvaluator) methods = sample_evaluator(method);
	cr_assert(tw_evaluator_applies(methods, subject.types[0]) &&
	          !tw_evaluator_applies(methods, subject.types[1]));
	const TwReading reading = tw_evaluator_read(methods, g_ptr_array_index(subject.events, 1));
	size_t state = 0;
	cr_assert_eq(reading.value.unsigned_int, 1);
	cr_assert_str_eq(tw_reading_next_label(&reading, &state), "PUT");
	cr_assert_str_eq(tw_reading_next_label(&reading, &state), "WRITE");
	cr_assert_null(tw_reading_next_label(&reading, &state));
	cr_assert_eq(tw_evaluator_read(methods, g_ptr_array_index(subject.events, 8)).value.kind, TW_VALUE_NONE);

	g_autoptr(TwExpression) item = tw_expression_parse_value("items[1]", &subject.vocabulary, NULL, NULL);
	g_autoptr(TwEvaluator) items = sample_evaluator(item);
	const TwField *second = tw_evaluator_read(items, g_ptr_array_index(subject.events, 7)).compound;
	cr_assert_eq(tw_field_value(tw_field_find(second, "len"))->unsigned_int, 2000);
}

Test(meaning, highlights)
{
	static const Case cases[] = {
		{ "worker-2", "worker-2" },
		{ "name == \"tick\" && \"Q\"", "Q" },
		{ "u > 1 && text == \"/e*passwd\"", "passwd" },
		{ "!\"worker\" && text != \"a\"", "none" },
	};
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(TwExpression) expression = parse_or_fail(&subject, cases[i].filter);
		bool ignores_case = false;
		const char *text = tw_expression_highlight(expression, &ignores_case);
		cr_expect_str_eq(text ? text : "none", cases[i].events);
		cr_expect_eq(ignores_case, i == 0);
	}
}
