/* A row is a key, its value, and as much of its range as fits: the length, then the two ends. */
#include "views/states/states.h"

#include "views/phrase.h"

enum {
	INDENT = 2,
	GAP = 2,
	LEAST_NAME_WIDTH = 12,
	LEAST_VALUE_WIDTH = 12,
	MOST_VALUE_WIDTH = 40,
	TIME_WIDTH = 18,
	LENGTH_WIDTH = 9,
	ENDS_WIDTH = 2 * TIME_WIDTH + GAP,
};

/* Where the columns start. Those that do not fit start at the right edge. */
typedef struct {
	int value;
	int length;
	int ends;
} StateColumns;

static int name_column(const KeyTree *tree, const TwKey *key)
{
	int x = 1;
	for (; key; key = key_tree_parent(tree, key))
		x += INDENT;
	return x;
}

static StateColumns lay_out(const StatesView *view, const Canvas *canvas, int rows)
{
	int names = LEAST_NAME_WIDTH;
	for (int y = 0; y < rows; y++) {
		const StateRow row = states_row(view, view->scroller.top + y);
		names = MAX(names, name_column(view->trees[row.layer], row.key) +
		                       canvas_measure(canvas, tw_key_name(row.key)));
	}
	StateColumns columns = { MIN(names + GAP, canvas->width / 2), canvas->width, canvas->width };
	const int spare = canvas->width - columns.value - LEAST_VALUE_WIDTH - LENGTH_WIDTH;
	if (spare < 0 || !browser_has_clock(view->base.browser))
		return columns;
	const int ends = spare >= GAP + ENDS_WIDTH ? GAP + ENDS_WIDTH : 0;
	columns.length = columns.value + MIN(LEAST_VALUE_WIDTH + spare - ends, MOST_VALUE_WIDTH);
	if (ends > 0)
		columns.ends = columns.length + LENGTH_WIDTH + GAP;
	return columns;
}

static void add_value(Phrase *phrase, const Holding *holding, int width)
{
	if (!holding->is_known)
		phrase_add(phrase, ROLE_FAINT, "building");
	else if (holding->interval.value.kind == TW_VALUE_NONE)
		phrase_add(phrase, ROLE_FAINT, "none");
	else
		phrase_add_reading(phrase, &(TwReading){ .value = holding->interval.value }, (size_t)width * 4);
}

/* So that a list of threads can be read without opening each. */
static void add_preview(Phrase *phrase, const StatesView *view, StateRow folder, int width)
{
	static const char *const telling[] = { "name", "status" };
	for (size_t i = 0; i < G_N_ELEMENTS(telling); i++) {
		const TwKey *key = tw_states_child(view->trees[folder.layer]->states, folder.key, telling[i]);
		Holding holding;
		if (!states_holding(view, (StateRow){ folder.layer, key }, &holding) || !holding.is_known ||
		    holding.interval.value.kind == TW_VALUE_NONE)
			continue;
		add_value(phrase, &holding, width);
		phrase_add(phrase, ROLE_TEXT, " ");
	}
}

static void draw_end(const Browser *browser, const Canvas *line, int x, TwTime time, const char *if_infinite)
{
	const TwZone zone = tw_workspace_zone(browser_workspace(browser));
	if (time == TW_TIME_MIN || time == TW_TIME_MAX)
		canvas_text(line, x, 0, ROLE_FAINT, if_infinite);
	else
		canvas_text(line, x, 0, ROLE_TIME, tw_format_time(time, TW_TIME_OF_DAY, zone).text);
}

static void draw_range(const StatesView *view, const Holding *holding, StateColumns columns,
                       const Canvas *line)
{
	const Browser *browser = view->base.browser;
	const TwInterval *interval = &holding->interval;
	const int right = columns.length + LENGTH_WIDTH;
	if (holding->is_complete && interval->begin != TW_TIME_MIN && interval->end != TW_TIME_MAX) {
		const TwDuration length = tw_time_between(interval->begin, interval->end);
		canvas_text_right(line, right, 0, ROLE_NUMBER,
		                  tw_format_duration(length, browser_charset(browser)).text);
	} else if (holding->is_complete) {
		/* The part that the trace covers, which is what is selected or bookmarked. */
		const TwRange range = states_holding_range(view, holding);
		g_autofree char *length = g_strconcat(
			">", tw_format_duration(tw_time_between(range.begin, range.end), browser_charset(browser)).text,
			NULL);
		canvas_text_right(line, right, 0, ROLE_FAINT, length);
	}
	draw_end(browser, line, columns.ends, interval->begin, "from the start");
	draw_end(browser, line, columns.ends + TIME_WIDTH + GAP,
	         holding->is_complete ? interval->end : TW_TIME_MAX,
	         holding->is_complete ? "to the end" : "building");
}

static void draw_row(const StatesView *view, StateRow row, StateColumns columns, const Canvas *line)
{
	const KeyTree *tree = view->trees[row.layer];
	const bool is_folder = key_tree_is_folder(tree, row.key);
	const bool is_open = is_folder && key_tree_is_open(tree, row.key);
	const int x = name_column(tree, row.key);
	if (is_folder)
		canvas_text(line, x - INDENT, 0, ROLE_FAINT,
		            is_open ? canvas_glyph(line, "▾", "-") : canvas_glyph(line, "▸", "+"));
	canvas_text_elided(line, x, 0, MAX(columns.value - x - 1, 1),
	                   row.layer == LAYER_USER ? ROLE_BOOKMARK : ROLE_FIELD_NAME, tw_key_name(row.key));

	g_autoptr(Phrase) phrase = phrase_new();
	Holding holding;
	const bool has_range = states_holding(view, row, &holding);
	if (has_range)
		add_value(phrase, &holding, line->width);
	else if (!is_folder)
		phrase_add(phrase, ROLE_FAINT, "none");
	else if (!is_open)
		add_preview(phrase, view, row, line->width);
	const int right = has_range ? columns.length - 1 : line->width;
	const Canvas cell = canvas_part(line, (Rect){ columns.value, 0, MAX(right - columns.value, 0), 1 });
	if (phrase_draw(phrase, &cell, 0, 0) > cell.width)
		canvas_text(&cell, cell.width - 1, 0, ROLE_FAINT, canvas_glyph(line, "…", "~"));
	if (has_range && holding.is_known && columns.length < line->width)
		draw_range(view, &holding, columns, line);
}

static void draw_placeholder(const StatesView *view, const Canvas *canvas)
{
	g_autofree char *needs = tw_states_describe_needs();
	g_autofree char *text =
		g_strdup_printf("This trace has no states. %s :set-state KEY VALUE sets one.", needs);
	if (browser_awaited(view->base.browser))
		canvas_placeholder(canvas, browser_awaited(view->base.browser));
	else if (view->sought)
		canvas_placeholder(canvas, "No state matches any more.");
	else
		canvas_placeholder(canvas, states_built_until(view) == TW_TIME_MAX ? text : "Building states");
}

void states_draw(View *base, const Canvas *canvas)
{
	StatesView *view = (StatesView *)base;
	states_refresh(view);
	const int rows = MIN(canvas->height, states_row_count(view) - view->scroller.top);
	if (rows <= 0) {
		draw_placeholder(view, canvas);
		return;
	}
	const StateColumns columns = lay_out(view, canvas, rows);
	for (int y = 0; y < rows; y++) {
		const Canvas line = canvas_part(canvas, (Rect){ 0, y, canvas->width, 1 });
		draw_row(view, states_row(view, view->scroller.top + y), columns, &line);
	}
	const int y = view->scroller.current - view->scroller.top;
	canvas_text(canvas, 0, y, ROLE_CURSOR, ">");
	canvas_overlay(canvas, (Rect){ 0, y, canvas->width, 1 }, view_row_overlay(base));
}
