/* What a group says of its rows, and what is said for it where it has no callback. */
#include "provider/row_group.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/quantity.h"
#include "base/value.h"
#include "state/query.h"
#include "state/value_text.h"

#define SERIES(n)                                                                                            \
	{                                                                                                        \
		.role = "series-" #n, .texture = TW_TEXTURE_SOLID, .is_activity = true                               \
	}
#define LONGEST_BLOB 16

static const TwValueStyle unlisted_styles[] = {
	SERIES(1), SERIES(2), SERIES(3), SERIES(4), SERIES(5), SERIES(6), SERIES(7), SERIES(8),
};

static bool is_called(const TwKey *key, const char *name)
{
	return key && strcmp(tw_key_name(key), name) == 0;
}

bool tw_row_group_has(const TwRowGroup *group, const TwKey *key)
{
	if (group->kind == TW_ROWS_STACKS && !g_ascii_isdigit(*tw_key_name(key)))
		return false;
	const TwKey *state = group->kind == TW_ROWS_STACKS ? tw_key_parent(key) : key;
	return is_called(state, group->state) && tw_key_parent(state) &&
	       is_called(tw_key_parent(tw_key_parent(state)), group->folder) && tw_key_host(key);
}

const TwKey *tw_row_group_folder(const TwRowGroup *group, const TwKey *key)
{
	return tw_key_parent(group->kind == TW_ROWS_STACKS ? tw_key_parent(key) : key);
}

int tw_row_group_depth(const TwRowGroup *group, const TwKey *key)
{
	return group->kind == TW_ROWS_STACKS ? (int)g_ascii_strtoll(tw_key_name(key), NULL, 10) : 0;
}

static char *spell_blob(TwBytes blob)
{
	GString *text = g_string_new(NULL);
	for (size_t i = 0; i < MIN(blob.length, LONGEST_BLOB); i++)
		g_string_append_printf(text, "%02x", (unsigned char)blob.data[i]);
	return g_string_free(g_string_append(text, blob.length > LONGEST_BLOB ? "..." : ""), false);
}

static char *spell(const TwValue *value)
{
	switch (value->kind) {
	case TW_VALUE_NONE:
		return NULL;
	case TW_VALUE_FLOAT:
		return g_strdup_printf("%g", value->real);
	case TW_VALUE_BLOB:
	case TW_VALUE_WIDE:
		return spell_blob(value->bytes);
	default:
		return tw_value_spell(value);
	}
}

char *tw_row_group_name(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time)
{
	const TwKey *folder = tw_row_group_folder(group, key);
	if (group->name)
		return group->name(group, states, folder, time);
	const TwKey *name = tw_states_child(states, folder, "name");
	const TwValue value =
		name ? tw_states_last_known(states, name, time) : (TwValue){ .kind = TW_VALUE_NONE };
	return value.kind == TW_VALUE_NONE ? g_strdup(tw_key_name(folder)) : spell(&value);
}

char *tw_row_group_word(const TwRowGroup *group, const TwStates *states, const TwKey *key,
                        const TwInterval *interval)
{
	const TwValue *value = &interval->value;
	const TwValueStyle *style = tw_row_group_style(group, value);
	if (!style || style->word)
		return style ? g_strdup(style->word) : NULL;
	if (group->describe_value)
		return group->describe_value(group, states, tw_row_group_folder(group, key), interval);
	if (group->kind == TW_ROWS_GRAPHS && value->kind == TW_VALUE_FLOAT)
		return tw_row_group_amount(group, value->real);
	if (group->kind == TW_ROWS_GRAPHS && tw_value_is_integer(value))
		return tw_row_group_amount(group, value->kind == TW_VALUE_SIGNED ? (double)value->signed_int
		                                                                 : (double)value->unsigned_int);
	return spell(value);
}

void tw_row_details_begin(TwRowDetails *details, const TwRowGroup *group, const TwStates *states,
                          const TwKey *key, TwTime until)
{
	const TwKey *folder = tw_row_group_folder(group, key);
	const char *const names[] = { group->detail, group->second_detail };
	details->group = group;
	details->folder = folder;
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		tw_key_scan_begin(&details->scans[i], states,
		                  names[i] ? tw_states_child(states, folder, names[i]) : NULL, until);
}

TwInterval tw_row_details_at(TwRowDetails *details, TwTime time)
{
	const TwInterval first = tw_key_scan_at(&details->scans[0], time);
	if (first.value.kind != TW_VALUE_NONE)
		return first;
	const TwInterval second = tw_key_scan_at(&details->scans[1], time);
	return (TwInterval){ second.value, MAX(first.begin, second.begin), MIN(first.end, second.end) };
}

char *tw_row_details_describe(const TwRowDetails *details, const TwInterval *interval)
{
	const TwRowGroup *group = details->group;
	if (interval->value.kind == TW_VALUE_NONE)
		return NULL;
	return group->describe_detail
	           ? group->describe_detail(group, details->scans[0].states, details->folder, interval)
	           : spell(&interval->value);
}

char *tw_row_group_detail(const TwRowGroup *group, const TwStates *states, const TwKey *key, TwTime time)
{
	TwRowDetails details;
	tw_row_details_begin(&details, group, states, key, time);
	const TwInterval interval = tw_row_details_at(&details, time);
	return tw_row_details_describe(&details, &interval);
}

/* FNV-1a, folded: the low bits of addresses and of similar names must not all be alike. */
static unsigned hash(TwBytes bytes)
{
	uint32_t sum = 2166136261U;
	for (size_t i = 0; i < bytes.length; i++)
		sum = (sum ^ (unsigned char)bytes.data[i]) * 16777619U;
	return sum ^ sum >> 11 ^ sum >> 22;
}

const TwValueStyle *tw_row_group_style(const TwRowGroup *group, const TwValue *value)
{
	if (value->kind == TW_VALUE_NONE)
		return NULL;
	char digits[24];
	TwBytes text = value->bytes;
	if (value->kind == TW_VALUE_SIGNED)
		text = (TwBytes){ digits, (size_t)snprintf(digits, sizeof digits, "%" PRId64, value->signed_int) };
	else if (value->kind == TW_VALUE_UNSIGNED || value->kind == TW_VALUE_BOOL)
		text = (TwBytes){ digits, (size_t)snprintf(digits, sizeof digits, "%" PRIu64, value->unsigned_int) };
	else if (value->kind == TW_VALUE_FLOAT)
		text = (TwBytes){ digits, (size_t)snprintf(digits, sizeof digits, "%g", value->real) };
	for (const TwValueStyle *style = group->styles; style && style->value; style++) {
		if (tw_bytes_equal(tw_bytes_of(style->value), text))
			return style;
	}
	return &unlisted_styles[hash(text) % G_N_ELEMENTS(unlisted_styles)];
}

const TwValueStyle *tw_row_group_style_at(const TwRowGroup *group, const TwKey *key, const TwValue *value)
{
	const TwValueStyle *style = tw_row_group_style(group, value);
	if (!style || style->value || group->kind != TW_ROWS_STACKS)
		return style;
	return &unlisted_styles[(style - unlisted_styles) / 2 * 2 + tw_row_group_depth(group, key) % 2];
}

static char *spell_frequency(double hertz)
{
	static const char *const units[] = { "Hz", "kHz", "MHz", "GHz" };
	size_t i = 0;
	for (; i + 1 < G_N_ELEMENTS(units) && fabs(hertz) >= 1000; i++)
		hertz /= 1000;
	return g_strdup_printf("%.4g %s", hertz, units[i]);
}

char *tw_row_group_amount(const TwRowGroup *group, double amount)
{
	const char *unit = group->unit ? group->unit : "";
	const bool is_whole = fabs(amount) < 1e15 && amount == (double)(int64_t)amount;
	if (strcmp(unit, "Hz") == 0 || strcmp(unit, "kHz") == 0)
		return spell_frequency(*unit == 'k' ? amount * 1000 : amount);
	if (is_whole && strcmp(unit, "ns") == 0)
		return g_strdup(tw_format_duration((TwDuration)amount, tw_locale_charset()).text);
	if (is_whole && amount >= 0 && strcmp(unit, "bytes") == 0)
		return g_strdup(tw_format_size((uint64_t)amount).text);
	/* Longer numbers would crowd out the name beside a scale. */
	if (is_whole && fabs(amount) < 1e10)
		return g_strconcat(amount < 0 ? "-" : "", tw_format_count((uint64_t)fabs(amount)).text,
		                   *unit ? " " : "", unit, NULL);
	return g_strdup_printf("%.5g%s%s", amount, *unit ? " " : "", unit);
}
