/* The sketch cuts each power of two into 64 bins, so a bin's middle is within 1/128 of all that it holds. */
#include "analysis/spans/durations.h"

enum {
	PRECISION = 6,
	BINS_PER_OCTAVE = 1 << PRECISION,
	BIN_COUNT = (64 - PRECISION) * BINS_PER_OCTAVE,
};

static unsigned bit_length(TwDuration duration)
{
	return duration ? 64 - __builtin_clzll(duration) : 0;
}

static size_t bin_of(TwDuration duration)
{
	const unsigned shift = MAX(bit_length(duration), PRECISION + 1) - (PRECISION + 1);
	return (size_t)shift * BINS_PER_OCTAVE + (duration >> shift);
}

static TwDuration middle_of(size_t bin)
{
	const size_t shift = MAX(bin / BINS_PER_OCTAVE, 1) - 1;
	const TwDuration low = (TwDuration)(bin - shift * BINS_PER_OCTAVE) << shift;
	return low + (INT64_C(1) << shift) / 2;
}

static void begin_sketch(TwDurations *durations)
{
	durations->sketch = g_new0(uint64_t, BIN_COUNT);
	for (guint i = 0; i < durations->exact->len; i++)
		durations->sketch[bin_of(g_array_index(durations->exact, TwDuration, i))]++;
	g_clear_pointer(&durations->exact, g_array_unref);
}

void tw_durations_add(TwDurations *durations, TwDuration duration, TwSpanSummary *summary)
{
	if (summary->count == 0) {
		durations->exact = g_array_new(false, false, sizeof(TwDuration));
		summary->minimum = duration;
	}
	if (summary->count++ == TW_SPANS_EXACT_COUNT)
		begin_sketch(durations);
	if (durations->sketch)
		durations->sketch[bin_of(duration)]++;
	else
		g_array_append_val(durations->exact, duration);
	summary->total += MIN(duration, INT64_MAX - summary->total);
	summary->minimum = MIN(summary->minimum, duration);
	summary->maximum = MAX(summary->maximum, duration);
	summary->histogram[bit_length(duration)]++;
}

/* The duration with `rank` shorter ones before it. */
static TwDuration at_rank(const TwDurations *durations, uint64_t rank, const TwSpanSummary *summary)
{
	if (!durations->sketch)
		return g_array_index(durations->exact, TwDuration, rank);
	size_t bin = 0;
	while (rank >= durations->sketch[bin])
		rank -= durations->sketch[bin++];
	const TwDuration middle = middle_of(bin);
	return CLAMP(middle, summary->minimum, summary->maximum);
}

static int shortest_first(gconstpointer first, gconstpointer second)
{
	const TwDuration a = *(const TwDuration *)first;
	const TwDuration b = *(const TwDuration *)second;
	return (a > b) - (a < b);
}

void tw_durations_summarise(TwDurations *durations, TwSpanSummary *summary)
{
	if (summary->count == 0)
		return;
	summary->is_approximate = durations->sketch != NULL;
	if (!summary->is_approximate)
		g_array_sort(durations->exact, shortest_first);
	const TwDuration low = at_rank(durations, (summary->count - 1) / 2, summary);
	summary->median = low + (at_rank(durations, summary->count / 2, summary) - low) / 2;
	summary->p99 = at_rank(durations, summary->count - summary->count / 100 - 1, summary);
}

void tw_durations_clear(TwDurations *durations)
{
	g_clear_pointer(&durations->exact, g_array_unref);
	g_clear_pointer(&durations->sketch, g_free);
}
