/* Terms and joined filters parse back to what they were made from. */
#include "filter/spell.h"
#include "tests/filter/fixture.h"
#include "tests/support/sandbox.h"
#include "trace/fields.h"

/* The term must hold for exactly the events of that type in which the path has that value. */
static void check_field(const Subject *subject, const TwEvent *event, const char *path, const TwField *field)
{
	g_autoptr(TwExpression) reader = tw_expression_parse_value(path, &subject->vocabulary, NULL, NULL);
	cr_assert(reader, "%s", path);
	g_autoptr(TwEvaluator) values = sample_evaluator(reader);
	const TwReading own = tw_evaluator_read(values, event);
	cr_assert(own.type == field->type && tw_value_equal(&own.value, &field->value), "%s", path);
	for (int excludes = 0; excludes < 2; excludes++) {
		g_autofree char *term = tw_spell_term(path, &field->value, field->type, excludes);
		g_autofree char *safe = tw_text_safe(term);
		cr_assert_str_eq(term, safe);
		g_autoptr(TwExpression) expression = parse_or_fail(subject, term);
		g_autoptr(TwEvaluator) evaluator = sample_evaluator(expression);
		for (guint i = 0; i < subject->events->len; i++) {
			const TwEvent *other = g_ptr_array_index(subject->events, i);
			if (tw_event_type(other) != tw_event_type(event))
				continue;
			const TwValue value = tw_evaluator_read(values, other).value;
			cr_assert_eq(tw_evaluator_matches(evaluator, other),
			             tw_value_equal(&value, &field->value) != excludes, "%s, event %u", term, i);
		}
	}
}

/* Checks every value of an event, and returns the terms. */
static GPtrArray *check_event(const Subject *subject, guint number, TwScope first)
{
	const TwEvent *event = g_ptr_array_index(subject->events, number);
	GPtrArray *terms = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, event, first);
	for (const TwField *field = fields->fields; field < fields->fields + fields->count; field++) {
		g_autofree char *path = tw_spell_path(tw_event_type(event), fields, field);
		if (!path || field->value.kind == TW_VALUE_NONE)
			continue;
		check_field(subject, event, path, field);
		g_ptr_array_add(terms, tw_spell_term(path, &field->value, field->type, false));
	}
	return terms;
}

Test(spell, every_value_parses_back)
{
	static const char *const expected[] = {
		"method == \"PUT\"",
		"method == 3",
		"flags == 0xFE",
		"payload.tid == 2",
		"payload[\"odd name\"] == 12",
		"d == 0.1",
		"f == nan",
		"items[2].len == 3000",
		"choice.pair.x == 76",
		"maybe == 5",
		"header.id == 1",
		"payload.header.len == 7",
		"common_context.shared == 21",
		"packet.shared == 20",
		"text == \"a\\*b \\\"Q\\\" \\\\ \\xff\\x1b\\n\"",
	};
	g_auto(Subject) subject = open_sample();
	g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < subject.events->len; i++)
		g_ptr_array_extend_and_steal(terms, check_event(&subject, i, TW_SCOPE_PACKET_HEADER));
	for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
		cr_expect(g_ptr_array_find_with_equal_func(terms, expected[i], g_str_equal, NULL), "%s", expected[i]);
}

Test(spell, so_does_every_value_of_each_type_of_the_demo)
{
	g_auto(Subject) subject = subject_open(test_demo(), UINT_MAX);
	cr_assert_gt(subject.events->len, 100);
	for (guint i = 0; i < subject.events->len; i++)
		g_ptr_array_unref(
			check_event(&subject, i, i % 50 == 0 ? TW_SCOPE_PACKET_HEADER : TW_SCOPE_COMMON_CONTEXT));
}

Test(spell, joined_filters_match_what_both_do)
{
	static const char *const filters[] = {
		"",
		"ok",
		"n == 0 || u > 0",
		"file not found",
		"a*b \"Q\"",
		"time >= @stall's end or n == 0",
		"(ok or has)",
		"time < 14:00:07",
		"'app'",
	};
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < G_N_ELEMENTS(filters) * G_N_ELEMENTS(filters); i++) {
		const char *first = filters[i / G_N_ELEMENTS(filters)];
		const char *second = filters[i % G_N_ELEMENTS(filters)];
		g_autofree char *both = tw_spell_both(first, second);
		g_autofree char *of_first = matching_events(&subject, first);
		g_autofree char *of_second = matching_events(&subject, second);
		g_autofree char *of_both = matching_events(&subject, both);
		for (int digit = '0'; digit <= '8'; digit++)
			cr_expect_eq(strchr(of_both, digit) != NULL, strchr(of_first, digit) && strchr(of_second, digit),
			             "%s", both);
	}
	g_autofree char *plain = tw_spell_both("worker-2", "(a || b) && c");
	cr_assert_str_eq(plain, "\"worker-2\" && (a || b) && c");
}
