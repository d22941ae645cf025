/* Numbers compare with numbers and text with text; an enumeration with either. */
#include "filter/compare.h"

#include <float.h>
#include <math.h>

#include "trace/fields.h"

const char *tw_reading_next_label(const TwReading *reading, size_t *state)
{
	if (!reading->type || !expr_is_integral(&reading->value))
		return NULL;
	return tw_field_next_label(&(TwField){ .type = reading->type, .value = reading->value }, state);
}

static bool is_text(const ExprSide *side)
{
	return side->reading.value.kind == TW_VALUE_STRING || side->reading.value.kind == TW_VALUE_BLOB;
}

static bool has_labels(const ExprSide *side)
{
	return side->reading.type && side->reading.type->label_count > 0 &&
	       expr_is_integral(&side->reading.value);
}

static TwBytes text_of(const ExprSide *side)
{
	const TwValue *value = &side->reading.value;
	return value->kind == TW_VALUE_BLOB ? expr_blob_text(value->bytes, side->scratch) : value->bytes;
}

static ExprOrder order_texts(TwBytes a, TwBytes b)
{
	const size_t common = MIN(a.length, b.length);
	const int difference = common > 0 ? memcmp(a.data, b.data, common) : 0;
	if (difference == 0 && a.length == b.length)
		return EXPR_SAME;
	return difference < 0 || (difference == 0 && a.length < b.length) ? EXPR_BELOW : EXPR_ABOVE;
}

static bool fits(TwBytes text, const ExprSide *candidate)
{
	const ExprNode *node = candidate->node;
	if (node->regex)
		return expr_regex_matches(node->regex, text);
	if (expr_is_string(node))
		return expr_wildcard_matches(node->value.bytes, node->stars, text);
	return order_texts(text, text_of(candidate)) == EXPR_SAME;
}

static bool label_fits(const ExprSide *labelled, const ExprSide *candidate)
{
	size_t state = 0;
	for (const char *label; (label = tw_reading_next_label(&labelled->reading, &state));)
		if (fits(tw_bytes_of(label), candidate))
			return true;
	return false;
}

bool expr_components_fit(TwBytes name, const ExprSide *candidate)
{
	for (size_t begin = 0; begin <= name.length; begin++) {
		if (begin > 0 && name.data[begin - 1] != '/')
			continue;
		for (size_t end = begin; end <= name.length; end++)
			if ((end == name.length || name.data[end] == '/') &&
			    fits((TwBytes){ name.data + begin, end - begin }, candidate))
				return true;
	}
	return false;
}

static ExprOrder order_numbers(const ExprSide *subject, const ExprSide *candidate)
{
	const TwFieldType *type = subject->reading.type;
	TwValue other = candidate->reading.value;
	/* No float of 32 bits is 0.1, but whoever writes that means the nearest. */
	if (other.kind == TW_VALUE_FLOAT && candidate->node->kind == EXPR_LITERAL && type &&
	    type->kind == TW_FIELD_FLOAT && type->bits == 32 && fabs(other.real) <= FLT_MAX)
		other.real = (float)other.real;
	return expr_number_order(&subject->reading.value, &other);
}

static ExprOrder same_if(bool is_same)
{
	return is_same ? EXPR_SAME : EXPR_DIFFERENT;
}

ExprOrder expr_compare(ExprRelation relation, const ExprSide *subject, const ExprSide *candidate)
{
	if (expr_is_number(&subject->reading.value) && expr_is_number(&candidate->reading.value))
		return order_numbers(subject, candidate);
	const bool are_texts = is_text(subject) && is_text(candidate);
	if (!expr_relation_is_equality(relation) && !expr_relation_is_regex(relation))
		return are_texts ? order_texts(text_of(subject), text_of(candidate)) : EXPR_INCOMPARABLE;
	if (are_texts && expr_is_builtin(subject->node, TW_BUILTIN_TRACE) && expr_relation_is_equality(relation))
		return same_if(expr_components_fit(text_of(subject), candidate));
	if (are_texts)
		return same_if(fits(text_of(subject), candidate));
	if (has_labels(subject) && is_text(candidate))
		return same_if(label_fits(subject, candidate));
	if (is_text(subject) && has_labels(candidate))
		return same_if(label_fits(candidate, subject));
	return EXPR_INCOMPARABLE;
}

bool expr_relation_holds(ExprRelation relation, ExprOrder order)
{
	switch (relation) {
	case EXPR_EQUAL:
	case EXPR_MATCHES:
		return order == EXPR_SAME;
	case EXPR_UNEQUAL:
	case EXPR_MISMATCHES:
		return order != EXPR_SAME && order != EXPR_INCOMPARABLE;
	case EXPR_LESS:
		return order == EXPR_BELOW;
	case EXPR_AT_MOST:
		return order == EXPR_BELOW || order == EXPR_SAME;
	case EXPR_GREATER:
		return order == EXPR_ABOVE;
	case EXPR_AT_LEAST:
		return order == EXPR_ABOVE || order == EXPR_SAME;
	}
	return false;
}

bool expr_is_true(const TwReading *reading)
{
	const TwValue zero = tw_value_unsigned(0);
	if (reading->compound)
		return tw_field_next_child(reading->compound, NULL);
	if (expr_is_number(&reading->value))
		return expr_number_order(&reading->value, &zero) != EXPR_SAME;
	return reading->value.kind != TW_VALUE_NONE && reading->value.bytes.length > 0;
}
