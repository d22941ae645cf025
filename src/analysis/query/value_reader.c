/* A value expression, bound to a traceset. */
#include "analysis/query/binding.h"
#include "analysis/query/shadowed.h"
#include "base/text.h"

struct TwValueReader {
	TwQuerySetting setting;
	TwExpression *expression;
	bool is_fork; /* It borrows the expression. */
	TwBinding *binding;
};

TwValueReader *tw_value_reader_new(const TwQuerySetting *setting, const char *text, TwOwnersEffort effort,
                                   TwTextPart *fault, GError **error)
{
	const TwVocabulary vocabulary = tw_query_vocabulary(setting);
	TwExpression *expression = tw_expression_parse_value(text, &vocabulary, fault, error);
	if (!expression)
		return NULL;
	g_autofree char *advice = tw_shadowed_field_advice(expression, setting->traceset);
	if (advice) {
		if (fault)
			*fault = (TwTextPart){ 0, strlen(text) };
		tw_expression_free(expression);
		tw_fail(error, TW_ERROR_USAGE, "%s", advice);
		return NULL;
	}
	TwValueReader *reader = g_new0(TwValueReader, 1);
	reader->setting = *setting;
	reader->setting.times = NULL;
	reader->expression = expression;
	reader->binding = tw_binding_new(&reader->setting, expression, effort);
	return reader;
}

TwValueReader *tw_value_reader_fork(const TwValueReader *reader)
{
	TwValueReader *twin = g_memdup2(reader, sizeof *reader);
	twin->is_fork = true;
	twin->binding = tw_binding_new(&twin->setting, twin->expression, reader->binding->effort);
	return twin;
}

void tw_value_reader_free(TwValueReader *reader)
{
	if (!reader)
		return;
	tw_binding_free(reader->binding);
	if (!reader->is_fork)
		tw_expression_free(reader->expression);
	g_free(reader);
}

bool tw_value_reader_needs_states(const TwValueReader *reader)
{
	return tw_expression_needs_states(reader->expression, &reader->setting);
}

bool tw_value_reader_applies(TwValueReader *reader, const TwEventType *type)
{
	return tw_evaluator_applies(reader->binding->evaluator, type);
}

TwReading tw_value_reader_read(TwValueReader *reader, const TwEvent *event)
{
	return tw_evaluator_read(reader->binding->evaluator, event);
}
