/* A libFuzzer harness for the filter language: an input is parsed, evaluated, completed and quoted. */
#include <glib/gstdio.h>

#include "filter/complete.h"
#include "filter/spell.h"
#include "tests/filter/subject.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Subject subject;
static char *folder;

static void remove_sample(void)
{
	for (int i = 0; i < 2; i++) {
		g_autofree char *path = g_build_filename(folder, i == 0 ? "metadata" : "stream", NULL);
		g_unlink(path);
	}
	g_rmdir(folder);
}

static void check_safe(const char *text)
{
	g_autofree char *safe = tw_text_safe(text);
	g_assert_cmpstr(safe, ==, text);
}

/* A bit for each event that matches. */
static unsigned evaluate(const TwExpression *expression)
{
	g_autoptr(TwEvaluator) evaluator = sample_evaluator(expression);
	unsigned matches = 0;
	for (guint i = 0; i < subject.events->len; i++) {
		const TwEvent *event = g_ptr_array_index(subject.events, i);
		const bool holds = tw_evaluator_matches(evaluator, event);
		g_assert(tw_evaluator_verdict(evaluator, tw_event_type(event)) !=
		         (holds ? TW_VERDICT_NEVER : TW_VERDICT_ALWAYS));
		matches |= (unsigned)holds << i;
	}
	return matches;
}

static void check_condition(const char *text)
{
	g_autoptr(GError) error = NULL;
	TwTextPart fault;
	g_autoptr(TwExpression) expression = tw_expression_parse(text, &subject.vocabulary, &fault, &error);
	if (!expression) {
		g_assert(fault.offset + fault.length <= strlen(text));
		check_safe(error->message);
		g_free(tw_expression_point_at(text, fault));
		return;
	}
	g_autofree char *both = tw_spell_both(text, "vtid == 200");
	g_autoptr(TwExpression) joined = tw_expression_parse(both, &subject.vocabulary, NULL, &error);
	if (!joined && !strstr(error->message, "nested"))
		g_error("%s: %s", both, error->message);
	const unsigned even_events = 0x155;
	g_assert(!joined || evaluate(joined) == (evaluate(expression) & even_events));
}

static void check_quoting(TwBytes bytes)
{
	const TwValue value = { .kind = TW_VALUE_STRING, .bytes = bytes };
	g_autofree char *literal = tw_spell_value(&value, NULL);
	check_safe(literal);
	g_autoptr(TwExpression) expression = tw_expression_parse_value(literal, &subject.vocabulary, NULL, NULL);
	g_autoptr(TwEvaluator) evaluator = sample_evaluator(expression);
	const TwReading reading = tw_evaluator_read(evaluator, g_ptr_array_index(subject.events, 0));
	g_assert(tw_value_equal(&reading.value, &value));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!folder) {
		folder = g_dir_make_tmp("tracewalk-fuzz-XXXXXX", NULL);
		sample_write(folder);
		atexit(remove_sample);
		subject = subject_open(folder, 1);
	}
	g_autofree char *text = g_strndup((const char *)data, size);
	check_condition(text);
	check_quoting((TwBytes){ (const char *)data, size });
	g_autoptr(TwExpression) value = tw_expression_parse_value(text, &subject.vocabulary, NULL, NULL);
	if (value)
		evaluate(value);
	size_t start = 0;
	g_auto(GStrv) words = tw_expression_complete(text, size, &subject.vocabulary, &start);
	g_assert(start <= strlen(text));
	if (words[0])
		check_safe(words[0]);
	return 0;
}
