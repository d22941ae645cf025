/* Opening the sample trace, and running a filter over it. */
#include "tests/filter/fixture.h"

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

Subject open_sample(void)
{
	const char *folder = test_path(test_folder(), "run");
	sample_write(test_path(folder, "sample"));
	const Subject subject = subject_open(folder, 1);
	cr_assert_eq(subject.events->len, 9);
	return subject;
}

TwExpression *parse_or_fail(const Subject *subject, const char *text)
{
	g_autoptr(GError) error = NULL;
	TwExpression *expression = tw_expression_parse(text, &subject->vocabulary, NULL, &error);
	cr_assert(expression, "%s: %s", text, error ? error->message : "");
	return expression;
}

char *matching_events(const Subject *subject, const char *text)
{
	g_autoptr(TwExpression) expression = parse_or_fail(subject, text);
	g_autoptr(TwEvaluator) evaluator = sample_evaluator(expression);
	GString *digits = g_string_new(NULL);
	for (guint i = 0; i < subject->events->len; i++)
		if (tw_evaluator_matches(evaluator, g_ptr_array_index(subject->events, i)))
			g_string_append_printf(digits, "%u", i);
	return g_string_free(digits, FALSE);
}
