/* The rows of the slowest view: the kinds of span, and the spans of one kind. */
#include "views/tables/slowest.h"

#include <inttypes.h>
#include <string.h>

enum {
	KIND_NAME,
	KIND_COUNT,
	KIND_TOTAL,
	KIND_MINIMUM,
	KIND_MEDIAN,
	KIND_P99,
	KIND_MAXIMUM,
	KIND_HISTOGRAM,
	KIND_DESCRIPTION,
};

enum {
	SPAN_DURATION,
	SPAN_LOSS,
	SPAN_NAME,
	SPAN_ID,
	SPAN_THREAD,
	SPAN_TID,
	SPAN_HOST,
	SPAN_ON_CPU,
	SPAN_WAITING,
	SPAN_BEGIN,
	SPAN_BAR,
};

enum {
	WIDEST_BAR = 10,
	LABEL_WIDTH = 10,
};

static const TwSpanKind *kind_at(const Table *table, size_t row)
{
	return tw_spans_kind(((const Slowest *)table)->spans, row);
}

static TwShortText spell(const Table *table, TwDuration duration)
{
	return tw_format_duration(duration, browser_charset(table->base.browser));
}

/* From the shortest span's bucket to the longest's. */
static Entry histogram_of(const TwSpanSummary *summary)
{
	int first = 0;
	int end = TW_SPAN_BUCKETS;
	while (summary->histogram[first] == 0)
		first++;
	while (summary->histogram[end - 1] == 0)
		end--;
	return (Entry){ .kind = ENTRY_HISTOGRAM,
		            .role = ROLE_DENSITY,
		            .number = end - first,
		            .buckets = summary->histogram + first,
		            .bucket_count = end - first };
}

static Entry quantile(const TwSpanSummary *summary, TwDuration value)
{
	Entry entry = entry_number(ENTRY_DURATION, ROLE_NUMBER, value);
	entry.is_approximate = summary->is_approximate;
	return entry;
}

static Entry kind_entry(const Table *table, size_t row, int column)
{
	const TwSpanKind *kind = kind_at(table, row);
	const TwSpanSummary *summary = tw_span_kind_summary(kind);
	if (column == KIND_NAME)
		return entry_text(ROLE_EVENT_NAME, tw_span_kind_name(kind));
	if (column == KIND_COUNT)
		return entry_number(ENTRY_COUNT, ROLE_TEXT, (int64_t)summary->count);
	if (column == KIND_DESCRIPTION)
		return entry_text(ROLE_FAINT, tw_span_kind_description(kind));
	if (summary->count == 0)
		return (Entry){ 0 };
	switch (column) {
	case KIND_TOTAL:
		return entry_number(ENTRY_DURATION, ROLE_TEXT, summary->total);
	case KIND_MINIMUM:
		return entry_number(ENTRY_DURATION, ROLE_NUMBER, summary->minimum);
	case KIND_MEDIAN:
		return quantile(summary, summary->median);
	case KIND_P99:
		return quantile(summary, summary->p99);
	case KIND_MAXIMUM:
		return entry_number(ENTRY_DURATION, ROLE_STRONG, summary->maximum);
	default:
		return histogram_of(summary);
	}
}

static void add_caveat(Phrase *details, Role role, uint64_t count, const char *what)
{
	g_autofree char *text = g_strdup_printf("; %s %s", tw_format_count(count).text, what);
	if (count > 0)
		phrase_add(details, role, text);
}

static void write_kind_details(const Table *table, size_t row, Phrase *details)
{
	const TwSpanSummary *summary = tw_span_kind_summary(kind_at(table, row));
	phrase_add(details, ROLE_TEXT, tw_span_kind_description(kind_at(table, row)));
	if (summary->is_approximate)
		phrase_add(details, ROLE_FAINT, "; ~ is within 1%");
	add_caveat(details, ROLE_LOSS, summary->across_loss, "across lost events");
	add_caveat(details, ROLE_FAINT, summary->unmatched_begins, "with no end");
	add_caveat(details, ROLE_FAINT, summary->unmatched_ends, "with no beginning");
}

/* In thousands, millions and so on if it is wider than `width`: "12k". */
static TwShortText spell_briefly(uint64_t count, int width)
{
	TwShortText brief = tw_format_count(count);
	for (const char *unit = "kMGT"; *unit && count >= 1000 && (int)strlen(brief.text) > width; unit++) {
		count = (count + 500) / 1000;
		g_snprintf(brief.text, sizeof brief.text, "%" PRIu64 "%c", count, *unit);
	}
	return brief;
}

/* Counts go above the bars where they fit, and under them the duration at which each begins. */
static void draw_kind_chart(const Table *table, size_t row, const Canvas *canvas)
{
	const TwSpanSummary *summary = tw_span_kind_summary(kind_at(table, row));
	if (summary->count == 0)
		return;
	const Entry histogram = histogram_of(summary);
	const int bar_width = MIN(canvas->width / histogram.bucket_count, WIDEST_BAR);
	if (bar_width <= 0)
		return;
	const Canvas bars = canvas_part(canvas, (Rect){ 0, 1, canvas->width, canvas->height - 2 });
	histogram_draw(&histogram, &bars, bar_width);
	for (int bar = 0, free_x = 0; bar < histogram.bucket_count; bar++) {
		const int x = bar * bar_width;
		const ptrdiff_t bucket = histogram.buckets - summary->histogram + bar;
		const TwShortText count = spell_briefly(histogram.buckets[bar], bar_width - 1);
		int top = 0;
		while (top < bars.height && strcmp(canvas_cell(&bars, x, top)->text, " ") == 0)
			top++;
		if (histogram.buckets[bar] > 0 && (int)strlen(count.text) < bar_width)
			canvas_text(canvas, x, top, ROLE_FAINT, count.text);
		if (x < free_x || x + LABEL_WIDTH - 1 > canvas->width)
			continue;
		canvas_text(canvas, x, canvas->height - 1, ROLE_RULER,
		            spell(table, bucket > 0 ? INT64_C(1) << (bucket - 1) : 0).text);
		free_x = x + LABEL_WIDTH;
	}
}

const Sheet kinds_sheet = {
	.columns = {
		[KIND_NAME] = { "kind", COLUMN_NAME, .least = 12 },
		[KIND_COUNT] = { "count", COLUMN_AMOUNT, .drop_rank = 1 },
		[KIND_TOTAL] = { "total", COLUMN_AMOUNT, .drop_rank = 4 },
		[KIND_MINIMUM] = { "minimum", COLUMN_AMOUNT, .drop_rank = 6, .is_extra = true },
		[KIND_MEDIAN] = { "median", COLUMN_AMOUNT, .drop_rank = 2 },
		[KIND_P99] = { "p99", COLUMN_AMOUNT, .drop_rank = 3 },
		[KIND_MAXIMUM] = { "maximum", COLUMN_AMOUNT, .drop_rank = 0 },
		[KIND_HISTOGRAM] = { "histogram", COLUMN_CHART, .drop_rank = 5, .least = 9, .most = 24 },
		[KIND_DESCRIPTION] = { "what is paired", COLUMN_TEXT, .drop_rank = 7, .is_extra = true },
	},
	.sorted_by = UNSORTED,
	.entry = kind_entry,
	.write_details = write_kind_details,
	.draw_chart = draw_kind_chart,
};

static Entry bar_of(const TwSpanKind *kind, const TwSpan *span)
{
	Entry bar = entry_share(span->has_on_cpu ? ENTRY_SPLIT_BAR : ENTRY_BAR, ROLE_DENSITY, span->duration,
	                        tw_span_kind_summary(kind)->maximum);
	bar.on_cpu = span->duration > 0 ? (double)span->on_cpu / (double)span->duration : 0;
	return bar;
}

static Entry span_entry(const Table *table, size_t row, int column)
{
	const TwSpanKind *kind = ((const Slowest *)table)->kind;
	const TwSpan *span = tw_span_kind_span(kind, row);
	const Entry blank = { 0 };
	switch (column) {
	case SPAN_DURATION:
		return entry_number(ENTRY_DURATION, ROLE_STRONG, span->duration);
	case SPAN_LOSS:
		return span->across_loss ? entry_text(ROLE_LOSS, "!") : blank;
	case SPAN_NAME:
		return strcmp(span->name, tw_span_kind_name(kind)) != 0 ? entry_text(ROLE_EVENT_NAME, span->name)
		                                                        : blank;
	case SPAN_ID:
		return entry_text(ROLE_NUMBER, span->id);
	case SPAN_THREAD:
		return entry_text(ROLE_STRING, span->comm);
	case SPAN_TID:
		return span->tid != TW_NO_ID ? entry_number(ENTRY_NUMBER, ROLE_FAINT, span->tid) : blank;
	case SPAN_HOST:
		return browser_has_several_hosts(table->base.browser) ? entry_text(ROLE_LABEL, span->host) : blank;
	case SPAN_ON_CPU:
		return span->has_on_cpu ? entry_number(ENTRY_DURATION, ROLE_USER, span->on_cpu) : blank;
	case SPAN_WAITING:
		return span->has_on_cpu ? entry_number(ENTRY_DURATION, ROLE_TEXT, span->duration - span->on_cpu)
		                        : blank;
	case SPAN_BEGIN:
		return entry_number(ENTRY_TIME, ROLE_TIME, span->begin);
	default:
		return bar_of(kind, span);
	}
}

static void write_spans_heading(const Table *table, Phrase *heading)
{
	const TwSpanSummary *summary = tw_span_kind_summary(((const Slowest *)table)->kind);
	const char *about = summary->is_approximate ? "~" : "";
	g_autoptr(GString) text = g_string_new(NULL);
	if ((uint64_t)table_length(table) < summary->count)
		g_string_printf(text, "Longest %s of ", tw_format_count((uint64_t)table_length(table)).text);
	g_string_append_printf(text, "%s span%s: median %s%s, p99 %s%s, total %s",
	                       tw_format_count(summary->count).text, summary->count == 1 ? "" : "s", about,
	                       spell(table, summary->median).text, about, spell(table, summary->p99).text,
	                       spell(table, summary->total).text);
	phrase_add(heading, ROLE_TEXT, text->str);
	add_caveat(heading, ROLE_LOSS, summary->across_loss, "across losses");
}

const Sheet spans_sheet = {
	.columns = {
		[SPAN_DURATION] = { "duration", COLUMN_AMOUNT, .drop_rank = 0 },
		[SPAN_LOSS] = { "lost", COLUMN_TEXT, .drop_rank = 0 },
		[SPAN_NAME] = { "name", COLUMN_NAME, .least = 16 },
		[SPAN_ID] = { "id", COLUMN_ID, .drop_rank = 1, .least = 18 },
		[SPAN_THREAD] = { "thread", COLUMN_TEXT, .drop_rank = 2, .least = 15 },
		[SPAN_TID] = { "tid", COLUMN_ID, .drop_rank = 3 },
		[SPAN_HOST] = { "host", COLUMN_NAME, .drop_rank = 2, .least = 10 },
		[SPAN_ON_CPU] = { "on-CPU", COLUMN_AMOUNT, .drop_rank = 4 },
		[SPAN_WAITING] = { "waiting", COLUMN_AMOUNT, .drop_rank = 5 },
		[SPAN_BEGIN] = { "begin", COLUMN_TEXT, .drop_rank = 7, .is_extra = true },
		[SPAN_BAR] = { "", COLUMN_CHART, .drop_rank = 6, .least = 6, .most = 120 },
	},
	.sorted_by = SPAN_DURATION,
	.entry = span_entry,
	.write_heading = write_spans_heading,
};
