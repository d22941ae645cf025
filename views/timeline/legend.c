/* Collecting the legend's entries, and fitting them into a line. */
#include "views/timeline/legend.h"

#include "views/timeline/graph.h"

#define ENTRY_GAP 2
#define MOST_VALUES 8

typedef enum {
	NEED_NONE_SHOWN, /* A state that the current row is never in, in this window. */
	NEED_HINT,
	NEED_ELSEWHERE, /* It shows in another group. */
	NEED_SHOWN,
	NEED_WARNING,
} Need;

typedef struct {
	Look look; /* Its glyph may be several columns wide. */
	char *word;
	Need need;
	const char *title; /* Of its group, unless that is the current one. */
} Entry;

struct Legend {
	GArray *entries;
	GArray *others; /* Of Entry. They join the rest when it is drawn. */
};

typedef struct {
	int column; /* One that it dominates. */
	double share;
} Tally;

static void clear_entry(gpointer entry)
{
	g_free(((Entry *)entry)->word);
}

Legend *legend_new(void)
{
	Legend *legend = g_new(Legend, 1);
	legend->entries = g_array_new(false, false, sizeof(Entry));
	g_array_set_clear_func(legend->entries, clear_entry);
	legend->others = g_array_new(false, false, sizeof(Entry));
	g_array_set_clear_func(legend->others, clear_entry);
	return legend;
}

void legend_free(Legend *legend)
{
	if (!legend)
		return;
	g_array_unref(legend->entries);
	g_array_unref(legend->others);
	g_free(legend);
}

/* Takes over `word`. */
static void add(Legend *legend, Look look, char *word, Need need)
{
	Entry entry = { .look = look, .need = need };
	entry.word = word;
	g_array_append_val(legend->entries, entry);
}

static bool shows_style(const Track *track, const TwValueStyle *style)
{
	for (int x = track->first; x < track->end; x++) {
		const Blend *blend = &track->columns[x].blend;
		if (blend->active == style || blend->resting == style || blend->other == style)
			return true;
	}
	return false;
}

static int compare_tallies(gconstpointer first, gconstpointer second)
{
	const double a = ((const Tally *)first)->share;
	const double b = ((const Tally *)second)->share;
	return (a < b) - (a > b);
}

/* The values without a style that take up most of the row: their spans may be too narrow for labels. */
static void explain_values(Legend *legend, const Track *track, const Canvas *canvas)
{
	g_autoptr(GArray) tallies = g_array_new(false, true, sizeof(Tally));
	for (int x = track->first; x < track->end; x++) {
		const Blend *blend = &track->columns[x].blend;
		if (!blend->active || blend->active->word)
			continue;
		guint i = 0;
		while (i < tallies->len &&
		       !tw_value_equal(track->columns[g_array_index(tallies, Tally, i).column].blend.active_value,
		                       blend->active_value))
			i++;
		g_array_set_size(tallies, MAX(tallies->len, i + 1));
		g_array_index(tallies, Tally, i).column = x;
		g_array_index(tallies, Tally, i).share += blend->longest_share;
	}
	g_array_sort(tallies, compare_tallies);
	for (guint i = 0; i < MIN(tallies->len, MOST_VALUES); i++) {
		const int x = g_array_index(tallies, Tally, i).column;
		const Column *column = &track->columns[x];
		const TwInterval interval = { *column->blend.active_value, track->edges[x], track->edges[x + 1] };
		char *word = tw_row_group_word(track->line->group, track->line->states, column->key, &interval);
		if (word)
			add(legend, look_of_style(canvas, column->blend.active), word, NEED_SHOWN);
	}
}

static void explain_graph(Legend *legend, const Track *track, const Canvas *canvas)
{
	const GraphScale scale = graph_scale(track);
	if (scale.has_values) {
		g_autofree char *bottom = tw_row_group_amount(track->line->group, scale.bottom);
		g_autofree char *top = tw_row_group_amount(track->line->group, scale.top);
		add(legend, (Look){ .glyph = canvas_glyph(canvas, "▁▄█", "_o#"), .role = ROLE_GRAPH },
		    g_strdup_printf("%s to %s", bottom, top), NEED_SHOWN);
	}
	add(legend, graph_range_look(canvas), g_strdup("least to greatest in a column"), NEED_HINT);
}

static bool shows_addresses(const Legend *legend)
{
	for (guint i = 0; i < legend->entries->len; i++) {
		if (g_str_has_prefix(g_array_index(legend->entries, Entry, i).word, "0x"))
			return true;
	}
	return false;
}

void legend_explain(Legend *legend, const Track *track, const Canvas *canvas, const char *symbols_advice)
{
	const Line *line = track->line;
	g_array_set_size(legend->entries, 0);
	if (line_is_graph(line))
		explain_graph(legend, track, canvas);
	if (line->group->kind == TW_ROWS_GRAPHS)
		return;
	for (const TwValueStyle *style = line->group->styles; style && style->value; style++) {
		const bool is_shown = shows_style(track, style);
		/* A stack's legend is for the names of its calls. */
		if (style->word && (is_shown || line->group->kind != TW_ROWS_STACKS))
			add(legend, look_of_style(canvas, style), g_strdup(style->word),
			    is_shown ? NEED_SHOWN : NEED_NONE_SHOWN);
	}
	explain_values(legend, track, canvas);
	if (symbols_advice && line->group->kind == TW_ROWS_STACKS && shows_addresses(legend))
		add(legend, (Look){ .glyph = "!", .role = ROLE_WARNING }, g_strdup(symbols_advice), NEED_WARNING);
	if (line->group->counts_events) {
		add(legend, (Look){ .glyph = canvas_glyph(canvas, "▂▄▇", "_oO"), .role = ROLE_FAINT },
		    g_strdup("1, 16, 1,024 events"), NEED_HINT);
		return;
	}
	add(legend, (Look){ .glyph = canvas_glyph(canvas, "━▆", "o%"), .role = ROLE_FAINT }, g_strdup("mixed"),
	    NEED_HINT);
}

/* With no `look`, any of that title will do. */
static Entry *find_entry(const GArray *entries, const char *word, const Look *look, const char *title)
{
	for (guint i = 0; i < entries->len; i++) {
		Entry *entry = &g_array_index(entries, Entry, i);
		if (g_str_equal(entry->word, word) &&
		    (look ? entry->look.role == look->role && entry->look.glyph == look->glyph
		          : entry->title == title))
			return entry;
	}
	return NULL;
}

void legend_explain_other(Legend *legend, const Track *track, const Canvas *canvas)
{
	const char *title = track->line->group->title;
	const TwValueStyle *last = NULL;
	for (int x = track->first; x < track->end; x++) {
		const Blend *blend = &track->columns[x].blend;
		const TwValueStyle *style = blend->active ? blend->active : blend->resting;
		if (!style || style == last)
			continue;
		last = style;
		const Look look = look_of_style(canvas, style);
		const char *word = style->word ? style->word : "a colour to a name";
		if (find_entry(legend->others, word, style->word ? &look : NULL, title))
			continue;
		const Entry entry = { look, g_strdup(word), NEED_ELSEWHERE, title };
		g_array_append_val(legend->others, entry);
	}
}

static void join_others(Legend *legend)
{
	for (guint i = 0; i < legend->others->len; i++) {
		Entry other = g_array_index(legend->others, Entry, i);
		Entry *same = find_entry(legend->entries, other.word, &other.look, NULL);
		if (same) {
			same->need = MAX(same->need, NEED_ELSEWHERE);
			continue;
		}
		other.word = g_strdup(other.word);
		g_array_append_val(legend->entries, other);
	}
}

/* NULL unless the entry is the first of another group's. */
static const char *title_before(const Legend *legend, guint index)
{
	const Entry *entry = &g_array_index(legend->entries, Entry, index);
	return index == 0 || entry[-1].title != entry->title ? entry->title : NULL;
}

void legend_explain_wakeups(Legend *legend, const Canvas *canvas)
{
	add(legend, (Look){ .glyph = canvas_glyph(canvas, "●▸", "@>"), .role = ROLE_WAKEUP }, g_strdup("wakes"),
	    NEED_HINT);
}

void legend_explain_provisional(Legend *legend)
{
	add(legend, (Look){ .glyph = "~", .role = ROLE_WARNING }, g_strdup("provisional"), NEED_WARNING);
}

static int width_of(const Legend *legend, const Canvas *canvas)
{
	int width = -ENTRY_GAP;
	for (guint i = 0; i < legend->entries->len; i++) {
		const Entry *entry = &g_array_index(legend->entries, Entry, i);
		if (title_before(legend, i))
			width += canvas_measure(canvas, entry->title) + 2;
		width +=
			canvas_measure(canvas, entry->look.glyph) + 1 + canvas_measure(canvas, entry->word) + ENTRY_GAP;
	}
	return width;
}

static void drop_least_needed(Legend *legend)
{
	guint least = 0;
	for (guint i = 1; i < legend->entries->len; i++) {
		if (g_array_index(legend->entries, Entry, i).need <=
		    g_array_index(legend->entries, Entry, least).need)
			least = i;
	}
	g_array_remove_index(legend->entries, least);
}

void legend_draw(Legend *legend, const Canvas *canvas, int x, int y)
{
	join_others(legend);
	while (legend->entries->len > 1 && width_of(legend, canvas) >= canvas->width)
		drop_least_needed(legend);
	x = MAX(1, MIN(x, canvas->width - width_of(legend, canvas) - 1));
	for (guint i = 0; i < legend->entries->len; i++) {
		const Entry *entry = &g_array_index(legend->entries, Entry, i);
		if (title_before(legend, i))
			x = canvas_printf(canvas, x, y, ROLE_TEXT, "%s: ", entry->title);
		x = canvas_text(canvas, x, y, entry->look.role, entry->look.glyph) + 1;
		x = canvas_text(canvas, x, y, entry->need == NEED_WARNING ? ROLE_WARNING : ROLE_FAINT, entry->word);
		x += ENTRY_GAP;
	}
}
