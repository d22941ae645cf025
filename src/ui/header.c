/* The first line: what is open, how large it is, where the cursor is, and how the background work is doing.
 */
#include "ui/internal.h"

#include <string.h>

#include "workspace/alignment_text.h"

enum {
	MOST_ITEMS = 24,
	GAP = 3,
	MOST_TRACES_NAMED = 4,
	LONGEST_NAME = 28,
	FILTER_PERCENT = 40, /* A long filter is cut to that much of the line. */
	SHORTEST_FILTER = 7,
	HINDRANCE_PERCENT = 45,
	MOST_EVENTS_COUNTED = 10000,
};

#define LONGEST_EXACT_OFFSET (3600 * TW_SECOND)

/* When the line is too short, the least needed items go first. */
typedef enum {
	NEED_LOW,
	NEED_MODEST,
	NEED_HIGH,
	NEED_VITAL,
	NEED_FOREMOST,
} Need;

typedef struct {
	char *text;
	Role role;
	Need need;
	bool at_right;
	int width; /* Once the items are trimmed. */
} Item;

typedef struct {
	Browser *browser;
	const Canvas *row;
	Item items[MOST_ITEMS];
	size_t count;
	bool at_right; /* For the items added from now on. */
} Header;

/* Takes over `text`. */
static void add(Header *header, Need need, Role role, char *text)
{
	Item *item = &header->items[header->count++];
	*item = (Item){ .role = role, .need = need, .at_right = header->at_right };
	item->text = text;
}

static void add_names(Header *header)
{
	const TwTraceset *traceset = browser_traceset(header->browser);
	const size_t count = tw_traceset_trace_count(traceset);
	const char *first = count > 0 ? tw_trace_name(tw_traceset_trace(traceset, 0)) : NULL;
	const GPtrArray *paths = header->browser->sources.paths;
	g_autofree char *root = first ? g_strndup(first, strcspn(first, "/"))
	                              : g_path_get_basename(paths->len > 0 ? paths->pdata[0] : "");
	GString *labels = g_string_new(NULL);
	for (size_t i = 0; i < count && count <= MOST_TRACES_NAMED; i++)
		g_string_append_printf(labels, "%s%s", i ? canvas_glyph(header->row, " · ", ", ") : "",
		                       browser_trace_label(header->browser, tw_traceset_trace(traceset, i)));
	if (count > MOST_TRACES_NAMED)
		g_string_printf(labels, "%zu traces", count);
	add(header, NEED_VITAL, ROLE_HEADER_NAME, g_steal_pointer(&root));
	if (count > 1)
		add(header, NEED_LOW, ROLE_TEXT, g_strdup(labels->str));
	g_string_free(labels, TRUE);
}

static void add_liveness(Header *header)
{
	Role role = ROLE_TEXT;
	char *mode = live_describe(header->browser, &role);
	char *hindrance = live_describe_hindrance(header->browser);
	char *keeping = live_describe_keeping(header->browser);
	if (mode)
		add(header, NEED_FOREMOST, role, mode);
	if (hindrance)
		add(header, NEED_FOREMOST, ROLE_ERROR, hindrance);
	if (keeping)
		add(header, NEED_VITAL, ROLE_TEXT, keeping);
}

static void add_counted(Header *header, Need need, Role role, uint64_t count, const char *noun,
                        const char *rest)
{
	add(header, need, role,
	    g_strdup_printf("%s %s%s%s", tw_format_count(count).text, noun, count == 1 ? "" : "s", rest));
}

static void add_totals(Header *header)
{
	Browser *browser = header->browser;
	const TwIndex *index = tw_workspace_index(browser->workspace);
	const TwTotals totals = tw_index_totals(index);
	TwRange range;
	if (browser_awaited(browser))
		return;
	if (!browser_has_clock(browser))
		add(header, NEED_HIGH, ROLE_TEXT, g_strdup("no clock"));
	else if (browser_range(browser, &range))
		add(header, NEED_MODEST, ROLE_TEXT,
		    g_strconcat(
				tw_traceset_is_ready(browser_traceset(browser)) ? "" : "over ",
				tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(browser)).text,
				NULL));
	if (browser_is_counted(browser))
		add_counted(header, NEED_MODEST, ROLE_TEXT, totals.events, "event", "");
	if (totals.lost_events > 0)
		add(header, NEED_HIGH, ROLE_LOSS,
		    g_strdup_printf("%s lost", tw_format_count(totals.lost_events).text));
	if (totals.lost_packets > 0)
		add_counted(header, NEED_HIGH, ROLE_LOSS, totals.lost_packets, "packet", " lost");
	if (totals.damaged_places > 0)
		add_counted(header, NEED_HIGH, ROLE_DAMAGE, totals.damaged_places, "damaged place", "");
}

static char *spell_alignment(const Browser *browser, const TwTrace *trace)
{
	const TwAlignment alignment = tw_traceset_alignment(browser_traceset(browser), trace);
	const char *label = browser_trace_label(browser, trace);
	if (alignment.offset == 0) {
		g_autofree char *ppm = tw_drift_spell(alignment.drift);
		return g_strdup_printf("drift %s %s ppm", label, ppm);
	}
	/* The decades between a boot and 1970, to the nanosecond, would crowd out the cursor's time. */
	const bool is_long = alignment.offset > LONGEST_EXACT_OFFSET || alignment.offset < -LONGEST_EXACT_OFFSET;
	return g_strdup_printf("offset %s %s", label,
	                       is_long ? tw_format_duration(alignment.offset, browser_charset(browser)).text
	                               : tw_format_duration_exact(alignment.offset).text);
}

static void add_offsets(Header *header)
{
	const TwTraceset *traceset = browser_traceset(header->browser);
	const TwTrace *shifted = NULL;
	size_t count = 0;
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwAlignment alignment = tw_traceset_alignment(traceset, tw_traceset_trace(traceset, i));
		if (alignment.offset != 0 || alignment.drift != 0) {
			shifted = tw_traceset_trace(traceset, i);
			count++;
		}
	}
	if (count == 1)
		add(header, NEED_HIGH, ROLE_WARNING, spell_alignment(header->browser, shifted));
	else if (count > 1)
		add_counted(header, NEED_HIGH, ROLE_WARNING, count, "offset", "");
}

static void add_narrowing(Header *header)
{
	const Browser *browser = header->browser;
	const size_t hidden = browser_hidden_type_count(browser);
	if (*browser_filter_text(browser))
		add(header, NEED_VITAL, ROLE_LABEL, g_strconcat("filter ", browser_filter_text(browser), NULL));
	if (hidden > 0)
		add_counted(header, NEED_VITAL, ROLE_WARNING, hidden, "type", " hidden");
	if (browser_hidden_trace_count(browser) > 0)
		add_counted(header, NEED_VITAL, ROLE_WARNING, browser_hidden_trace_count(browser), "trace",
		            " hidden");
	if (narrowing_sieve(browser)->query)
		add(header, NEED_VITAL, ROLE_TEXT, sieve_describe_count(narrowing_sieve(browser)));
}

static void add_progress(Header *header)
{
	static const char *const activities[TW_TASK_COUNT] = {
		[TW_TASK_PREPARE] = "reading", [TW_TASK_INDEX] = "counting", [TW_TASK_STATES] = "states"
	};
	g_autoptr(GString) text = g_string_new(NULL);
	for (TwTask task = TW_TASK_PREPARE; task < TW_TASK_COUNT; task++) {
		const double progress = tw_workspace_progress(header->browser->workspace, task);
		const bool is_needless =
			task == TW_TASK_PREPARE && tw_traceset_is_ready(browser_traceset(header->browser));
		if (progress < 1 && !is_needless)
			g_string_append_printf(text, "%s%s %d%%", text->len ? "  " : "", activities[task],
			                       (int)(progress * 100));
	}
	if (text->len > 0 && !browser_awaited(header->browser))
		add(header, NEED_VITAL, ROLE_MESSAGE, g_strdup(text->str));
}

/* Without a clock, the length of a range is its number of events. */
static char *spell_event_count(const Browser *browser, TwRange range)
{
	g_autoptr(TwCursor) cursor = tw_cursor_copy(browser_cursor(browser));
	uint64_t count = 0;
	tw_cursor_seek(cursor, range.begin);
	while (count <= MOST_EVENTS_COUNTED && tw_cursor_next(cursor) == TW_STEP_OK &&
	       tw_event_sort_time(tw_cursor_event(cursor)) <= range.end)
		count += !tw_event_notice(tw_cursor_event(cursor));
	return g_strdup_printf("%s%s event%s", count > MOST_EVENTS_COUNTED ? "over " : "",
	                       tw_format_count(MIN(count, MOST_EVENTS_COUNTED)).text, count == 1 ? "" : "s");
}

static void add_selection(Header *header)
{
	const Browser *browser = header->browser;
	TwRange range;
	if (!browser_selection(browser, &range))
		return;
	g_autofree char *length =
		browser_has_clock(browser)
			? g_strdup(
				  tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(browser)).text)
			: spell_event_count(browser, range);
	const TwTrace *const *ends = browser->navigation.selection_traces;
	const bool joins_traces = ends[0] && ends[1] && ends[0] != ends[1];
	g_autofree char *doubt =
		joins_traces ? browser_spell_uncertainty(browser, tw_traceset_uncertainty_between(
															  browser_traceset(browser), ends[0], ends[1]))
					 : NULL;
	add(header, NEED_VITAL, ROLE_KEY,
	    g_strconcat(browser->navigation.is_selecting ? "selecting " : "selected ", length, doubt ? " " : NULL,
	                doubt, NULL));
}

static void add_position(Header *header)
{
	const Browser *browser = header->browser;
	const TwZone zone = tw_workspace_zone(browser->workspace);
	if (!tw_cursor_event(browser_cursor(browser)))
		return;
	add_selection(header);
	if (browser->moment.trace)
		add(header, NEED_VITAL, ROLE_KEY,
		    g_strconcat("moment in ", browser_trace_label(browser, browser->moment.trace), NULL));
	if (!browser_has_clock(browser))
		return;
	const bool has_room_for_date = header->row->width >= 120;
	add(header, NEED_HIGH, ROLE_STRONG,
	    g_strconcat(
			tw_format_time(browser_time(browser), has_room_for_date ? TW_TIME_DATE : TW_TIME_OF_DAY, zone)
				.text,
			has_room_for_date && zone == TW_ZONE_UTC ? " UTC" : "", NULL));
}

static int item_width(const Header *header, const Item *item)
{
	const int width = canvas_measure(header->row, item->text);
	if (item->role == ROLE_ERROR)
		return MIN(width, header->row->width * HINDRANCE_PERCENT / 100);
	if (item->role == ROLE_LABEL)
		return MIN(width, header->row->width * FILTER_PERCENT / 100);
	return item->role == ROLE_HEADER_NAME ? MIN(width, LONGEST_NAME) : width;
}

/* Keeps the items that fit, the most needed first. */
static void trim(Header *header)
{
	int room = header->row->width - 2 + GAP;
	for (int need = NEED_FOREMOST; need >= NEED_LOW; need--) {
		for (Item *item = header->items; item < header->items + header->count; item++) {
			if ((int)item->need != need)
				continue;
			item->width = item_width(header, item);
			/* That there is a filter matters more than all of its text. */
			if (item->role == ROLE_LABEL)
				item->width = MIN(item->width, MAX(room - GAP, SHORTEST_FILTER));
			if (item->width + GAP <= room)
				room -= item->width + GAP;
			else
				g_clear_pointer(&item->text, g_free);
		}
	}
}

void header_draw(Browser *browser, const Canvas *row)
{
	Header header = { .browser = browser, .row = row };
	add_names(&header);
	add_liveness(&header);
	add_totals(&header);
	add_offsets(&header);
	add_narrowing(&header);
	header.at_right = true;
	add_progress(&header);
	add_position(&header);
	trim(&header);

	int left = 1;
	int right = row->width - 1;
	for (const Item *item = header.items; item < header.items + header.count; item++) {
		if (item->text && !item->at_right)
			left = canvas_text_within(row, left, 0, item->width, item->role, item->text) + GAP;
	}
	for (size_t i = header.count; i-- > 0;) {
		if (header.items[i].text && header.items[i].at_right)
			right = canvas_text_right(row, right, 0, header.items[i].role, header.items[i].text) - GAP;
		g_free(header.items[i].text);
	}
	canvas_overlay(row, (Rect){ 0, 0, row->width, 1 }, ROLE_HEADER);
}
