/* Spelling and drawing the values in a table. */
#include "views/tables/entry.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "ui/text.h"

enum {
	EIGHTHS = 8,
	HEADROOM = 2, /* Eighths between a histogram and that of the row above. */
};

Entry entry_text(Role role, const char *text)
{
	return (Entry){ .kind = text && *text ? ENTRY_TEXT : ENTRY_BLANK, .role = role, .text = text };
}

Entry entry_number(EntryKind kind, Role role, int64_t number)
{
	return (Entry){ .kind = kind, .role = role, .number = number };
}

Entry entry_share(EntryKind kind, Role role, int64_t part, int64_t whole)
{
	const double share = whole > 0 ? (double)part / (double)whole : 0;
	return (Entry){ .kind = kind, .role = role, .number = part, .share = CLAMP(share, 0, 1) };
}

/* Text that starts with a number goes by its value, so that 9 comes before 10. */
static int compare_texts(const char *a, const char *b)
{
	const bool a_is_number = g_ascii_isdigit(a[a[0] == '-']);
	const bool b_is_number = g_ascii_isdigit(b[b[0] == '-']);
	if (a_is_number != b_is_number)
		return a_is_number ? -1 : 1;
	const double first = a_is_number ? g_ascii_strtod(a, NULL) : 0;
	const double second = b_is_number ? g_ascii_strtod(b, NULL) : 0;
	if (first != second)
		return first < second ? -1 : 1;
	return strcmp(a, b);
}

int entry_compare(const Entry *a, const Entry *b)
{
	if (a->number != b->number)
		return a->number < b->number ? -1 : 1;
	return a->text && b->text ? compare_texts(a->text, b->text) : 0;
}

static char *spell_percent(double share)
{
	const double percent = share * 100;
	return percent > 0 && percent < 0.05 ? g_strdup("<0.1%") : g_strdup_printf("%.1f%%", percent);
}

/* NULL for what is drawn rather than written. */
static char *spell(const Entry *entry, const Browser *browser)
{
	switch (entry->kind) {
	case ENTRY_TEXT:
		return g_strdup(entry->text);
	case ENTRY_NUMBER:
		return g_strdup_printf("%" PRId64, entry->number);
	case ENTRY_COUNT:
		return g_strdup(tw_format_count((uint64_t)entry->number).text);
	case ENTRY_DURATION:
		return g_strconcat(entry->is_approximate ? "~" : "",
		                   tw_format_duration(entry->number, browser_charset(browser)).text, NULL);
	case ENTRY_TIME:
		return g_strdup(
			tw_format_time(entry->number, TW_TIME_OF_DAY, tw_workspace_zone(browser_workspace(browser)))
				.text);
	case ENTRY_PERCENT:
		return spell_percent(entry->share);
	default:
		return NULL;
	}
}

int entry_width(const Entry *entry, const Browser *browser)
{
	g_autofree char *text = spell(entry, browser);
	if (!text)
		return entry->kind != ENTRY_BLANK;
	return MAX(text_width(tw_bytes_of(text), browser_charset(browser)), 1);
}

/* Lines rather than blocks, which would run together with those of the next row. */
static void draw_bar(const Entry *entry, const Canvas *cell)
{
	const int halves = (int)ceil(entry->share * cell->width * 2);
	canvas_fill(cell, (Rect){ 0, 0, halves / 2, 1 }, entry->role, canvas_glyph(cell, "━", "="));
	if (halves % 2 == 1)
		canvas_text(cell, halves / 2, 0, entry->role, canvas_glyph(cell, "╸", "-"));
}

static void draw_split_bar(const Entry *entry, const Canvas *cell)
{
	const int length = (int)ceil(entry->share * cell->width);
	canvas_fill(cell, (Rect){ 0, 0, length, 1 }, ROLE_BLOCKED, canvas_glyph(cell, "─", "-"));
	canvas_fill(cell, (Rect){ 0, 0, (int)lround(entry->on_cpu * length), 1 }, ROLE_USER,
	            canvas_glyph(cell, "━", "#"));
}

/* The spans in one of `bars` bars, which may stand for several buckets. */
static uint64_t bar_count(const Entry *entry, int bar, int bars)
{
	uint64_t count = 0;
	for (int i = bar * entry->bucket_count / bars; i < (bar + 1) * entry->bucket_count / bars; i++)
		count += entry->buckets[i];
	return count;
}

void histogram_draw(const Entry *entry, const Canvas *canvas, int bar_width)
{
	static const char *const plain[EIGHTHS] = { "_", ".", ".", ":", ":", "#", "#", "#" };
	const int bars = MIN(entry->bucket_count, canvas->width / bar_width);
	uint64_t most = 0;
	for (int bar = 0; bar < bars; bar++)
		most = MAX(most, bar_count(entry, bar, bars));
	for (int bar = 0; bar < bars && most > 0; bar++) {
		const double share = log1p((double)bar_count(entry, bar, bars)) / log1p((double)most);
		int height = (int)ceil(share * (canvas->height * EIGHTHS - HEADROOM));
		for (int y = canvas->height - 1; height > 0; y--, height -= EIGHTHS) {
			const int level = MIN(height, EIGHTHS) - 1;
			canvas_fill(canvas, (Rect){ bar * bar_width, y, bar_width - (bar_width > 2), 1 }, entry->role,
			            canvas_glyph(canvas, tw_block_of_height(level + 1), plain[level]));
		}
	}
}

void entry_draw(const Entry *entry, const Browser *browser, const Canvas *cell, Fit fit)
{
	g_autofree char *text = spell(entry, browser);
	if (entry->kind == ENTRY_BAR)
		draw_bar(entry, cell);
	else if (entry->kind == ENTRY_SPLIT_BAR)
		draw_split_bar(entry, cell);
	else if (entry->kind == ENTRY_HISTOGRAM)
		histogram_draw(entry, cell, 1);
	else if (text && fit == FIT_RIGHT && canvas_measure(cell, text) <= cell->width)
		canvas_text_right(cell, cell->width, 0, entry->role, text);
	else if (text && fit == FIT_ELIDED)
		canvas_text_elided(cell, 0, 0, cell->width, entry->role, text);
	else if (text)
		canvas_text_within(cell, 0, 0, cell->width, entry->role, text);
}
