/* Reading range sets, mappings and flags. */
#include "ctf/metadata/json/ranges.h"

typedef struct {
	Ctf2Integer low;
	Ctf2Integer high;
} Range;

static Range read_range(const Ctf2Value *value)
{
	if (ctf2_length(value) != 2) {
		ctf2_fail(value, "a range must be [lower, upper]");
		return (Range){ 0 };
	}
	const Ctf2Value low = ctf2_element(value, 0);
	const Ctf2Value high = ctf2_element(value, 1);
	Range range = { .low = ctf2_integer(&low, INT64_MIN, UINT64_MAX, 0) };
	range.high = ctf2_integer(&high, INT64_MIN, UINT64_MAX, 0);
	if (range.low > range.high)
		ctf2_fail(value, "the lower bound is above the upper");
	return range;
}

static Ctf2Ranges read_ranges_within(const Ctf2Value *value, Range domain)
{
	const size_t length = ctf2_length(value);
	TwValueRange *kept = CTF_ARENA_NEW(value->builder->metadata->arena, TwValueRange, length);
	Ctf2Ranges result = { .ranges = kept };
	if (value->is_present && length == 0)
		ctf2_violation(value, "there must be at least one range");
	for (size_t i = 0; i < length; i++) {
		const Ctf2Value element = ctf2_element(value, i);
		const Range range = read_range(&element);
		const Range clipped = { MAX(range.low, domain.low), MIN(range.high, domain.high) };
		result.is_clipped |= clipped.low != range.low || clipped.high != range.high;
		if (clipped.low <= clipped.high)
			kept[result.count++] = (TwValueRange){ (uint64_t)clipped.low, (uint64_t)clipped.high };
	}
	return result;
}

static Range integer_domain(bool is_signed)
{
	return is_signed ? (Range){ INT64_MIN, INT64_MAX } : (Range){ 0, UINT64_MAX };
}

Ctf2RangeSet ctf2_read_range_set(const Ctf2Value *value)
{
	return (Ctf2RangeSet){
		.as_unsigned = read_ranges_within(value, integer_domain(false)),
		.as_signed = read_ranges_within(value, integer_domain(true)),
	};
}

void ctf2_read_labels(const Ctf2Value *value, TwFieldType *type)
{
	if (!ctf2_expect(value, json_type_object))
		return;
	const bool are_flags = type->kind == TW_FIELD_BITS;
	const size_t count = (size_t)json_object_object_length(value->json);
	if (count == 0) {
		if (are_flags)
			ctf2_violation(value, "there must be at least one flag");
		return;
	}
	const Range domain = are_flags ? (Range){ 0, type->bits - 1 } : integer_domain(type->is_signed);
	TwLabel *labels = CTF_ARENA_NEW(value->builder->metadata->arena, TwLabel, count);
	type->labels = labels;
	for (const struct lh_entry *label = ctf2_first_property(value->json); label; label = label->next) {
		const Ctf2Value set = ctf2_property(value, ctf2_key(label));
		const Ctf2Ranges ranges = read_ranges_within(&set, domain);
		if (ranges.is_clipped)
			ctf2_violation(&set, "a range goes beyond the %s that the field can have",
			               are_flags ? "bits" : "values");
		labels[type->label_count++] =
			(TwLabel){ ctf2_keep(value, ctf2_key(label)), ranges.ranges, ranges.count };
	}
}

typedef struct {
	Range range;
	size_t set;
} OwnedRange;

static int compare_lower_bounds(gconstpointer a, gconstpointer b)
{
	const Ctf2Integer first = ((const OwnedRange *)a)->range.low;
	const Ctf2Integer second = ((const OwnedRange *)b)->range.low;
	return (first > second) - (first < second);
}

static void collect_ranges(GArray *all, const Ctf2Ranges *ranges, bool is_signed, size_t set)
{
	for (size_t i = 0; i < ranges->count; i++) {
		const TwValueRange range = ranges->ranges[i];
		const OwnedRange owned = { is_signed ? (Range){ (int64_t)range.low, (int64_t)range.high }
			                                 : (Range){ range.low, range.high },
			                       set };
		g_array_append_val(all, owned);
	}
}

bool ctf2_range_sets_intersect(const Ctf2RangeSet *sets, size_t count)
{
	g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(OwnedRange));
	for (size_t i = 0; i < count; i++) {
		collect_ranges(all, &sets[i].as_unsigned, false, i);
		collect_ranges(all, &sets[i].as_signed, true, i);
	}
	g_array_sort(all, compare_lower_bounds);
	const OwnedRange *furthest = NULL;
	for (guint i = 0; i < all->len; i++) {
		const OwnedRange *next = &g_array_index(all, OwnedRange, i);
		if (furthest && next->set != furthest->set && next->range.low <= furthest->range.high)
			return true;
		if (!furthest || next->range.high > furthest->range.high)
			furthest = next;
	}
	return false;
}
