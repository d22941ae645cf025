#include "views/timeline/entries.h"

#include "views/timeline/address.h"
#include "views/timeline/user_graphs.h"

#define GRAPH_LINES 3

typedef struct {
	Timeline *timeline;
	const Choices *choices;
	const TwRows *rows;
	GString *family; /* The address of the one being added. */
	int current;     /* -1 until what was chosen is met. */
	int hidden_rows;

	/* Of the group being added. */
	const TwRowGroup *group;
	const TwKey *chosen;
	GHashTable *toggled_rows; /* The keys that `folds` names. */
} Maker;

size_t entries_group_end(const TwRows *rows, size_t first)
{
	size_t low = first + 1;
	for (size_t high = rows->rows->len; low < high;) {
		const size_t middle = low + (high - low) / 2;
		if (tw_rows_get(rows, middle)->group == tw_rows_get(rows, first)->group)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

size_t entries_family_end(const TwRows *rows, size_t first)
{
	size_t end = first + 1;
	while (end < rows->rows->len && tw_rows_get(rows, end)->joins_family)
		end++;
	return end;
}

/* The list may be from before a choice was undone. */
bool entries_show_row(const Timeline *timeline, const TwRow *row)
{
	return row->presence == TW_ROW_PRESENT ||
	       (row->presence == TW_ROW_IDLE && !timeline->choices.hides_idle_rows) ||
	       (row->presence == TW_ROW_UNMATCHED && !timeline->choices.text);
}

static bool is_folded_by_default(const Timeline *timeline, const char *address)
{
	return timeline->choices.folds_all && !address_is_group(address);
}

bool entries_are_folded(const Timeline *timeline, const char *address)
{
	return is_folded_by_default(timeline, address) != g_hash_table_contains(timeline->choices.folds, address);
}

void entries_set_folded(Timeline *timeline, const char *address, bool is_folded)
{
	if (is_folded == is_folded_by_default(timeline, address))
		g_hash_table_remove(timeline->choices.folds, address);
	else
		g_hash_table_add(timeline->choices.folds, g_strdup(address));
}

static int next_index(const Maker *maker)
{
	return (int)maker->timeline->entries->len;
}

/* `entry` is that of its first line, with `parts` as for a stack. */
static void add_lines(Maker *maker, ListEntry entry, bool is_folded, bool is_chosen)
{
	if (entry.group->kind == TW_ROWS_GRAPHS)
		entry.parts = GRAPH_LINES;
	if (entry.group->kind != TW_ROWS_STATES)
		entry.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
	if (is_folded)
		entry.parts = 1;
	if (is_chosen)
		maker->current = next_index(maker) + CLAMP(maker->choices->chosen_part, 0, entry.parts - 1);
	for (; entry.part < entry.parts; entry.part++)
		g_array_append_val(maker->timeline->entries, entry);
}

static void add_pin(Maker *maker, const TwRowGroup *group, const TwStates *states, const TwKey *key)
{
	const TwRange window = browser_window(maker->timeline->view.browser);
	g_autofree char *address = address_of_row(group, key);
	const ListEntry entry = {
		.group = group,
		.states = states,
		.key = key,
		.parts = group->kind == TW_ROWS_STACKS ? (uint16_t)tw_row_depths(states, key, window) : 1,
		.kind = LINE_ROW,
		.is_pin = true,
	};
	add_lines(maker, entry, group->kind != TW_ROWS_STATES && entries_are_folded(maker->timeline, address),
	          maker->choices->is_pin_chosen && g_strcmp0(address, maker->choices->chosen) == 0);
}

/* A row that provisional states lack keeps its place, as the history has it. */
static void add_pinned_row(Maker *maker, const char *address)
{
	const Timeline *timeline = maker->timeline;
	const TwStates *const sources[] = { maker->rows->request.states, timeline->roster.history };
	for (size_t source = 0; source < G_N_ELEMENTS(sources); source++) {
		for (guint i = 0; i < timeline->groups->len; i++) {
			const TwKey *key = address_find_row(address, timeline->groups->pdata[i], sources[source]);
			if (key) {
				add_pin(maker, timeline->groups->pdata[i], sources[source], key);
				return;
			}
		}
	}
}

/* The current row stays while it is only absent, so that panning does not lose it. */
static bool is_shown(const Maker *maker, size_t index)
{
	const TwRow *row = tw_rows_get(maker->rows, index);
	const bool is_current = maker->choices->chosen ? row->key == maker->chosen : index == 0;
	return entries_show_row(maker->timeline, row) || (is_current && row->presence == TW_ROW_ABSENT);
}

/* Of the rows from `first` up to `end`. If what was chosen is among them, it makes the next entry current. */
static size_t count_shown(Maker *maker, size_t first, size_t end, size_t *first_shown)
{
	size_t count = 0;
	for (size_t i = end; i-- > first;) {
		if (tw_rows_get(maker->rows, i)->key == maker->chosen && maker->current < 0)
			maker->current = next_index(maker);
		if (is_shown(maker, i)) {
			*first_shown = i;
			count++;
		}
	}
	return count;
}

static ListEntry entry_for(const Maker *maker, LineKind kind, size_t index, int indent)
{
	const TwRow *row = tw_rows_get(maker->rows, index);
	return (ListEntry){
		.group = maker->group,
		.states = maker->rows->request.states,
		.key = row->key,
		.row = (uint32_t)index,
		.parts = kind == LINE_ROW ? row->depths : 1,
		.kind = kind,
		.indent = (uint8_t)indent,
	};
}

static void add_rows(Maker *maker, size_t first, size_t end, int indent)
{
	for (size_t i = first; i < end; i++) {
		const TwKey *key = tw_rows_get(maker->rows, i)->key;
		const bool is_chosen = key == maker->chosen;
		if (is_shown(maker, i)) {
			const bool is_folded =
				maker->group->kind != TW_ROWS_STATES &&
				maker->choices->folds_all != g_hash_table_contains(maker->toggled_rows, key);
			add_lines(maker, entry_for(maker, LINE_ROW, i, indent), is_folded, is_chosen);
		} else if (is_chosen) {
			maker->current = next_index(maker);
		}
	}
}

/* While it is open, the row that leads a family serves as its heading, which saves a line. */
static void add_family(Maker *maker, size_t first, size_t end)
{
	size_t shown = first;
	if (end - first == 1 || count_shown(maker, first, end, &shown) <= 1) {
		add_rows(maker, first, end, 0);
		return;
	}
	const TwRow *row = tw_rows_get(maker->rows, shown);
	address_spell_family(maker->family, maker->group, row);
	if (g_strcmp0(maker->family->str, maker->choices->chosen) == 0)
		maker->current = next_index(maker);
	const bool is_folded = entries_are_folded(maker->timeline, maker->family->str);
	const bool is_led = !is_folded && row->leads_family && maker->group->kind == TW_ROWS_STATES;
	ListEntry heading = entry_for(maker, is_led ? LINE_ROW : LINE_FAMILY, shown, 0);
	heading.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
	heading.heads_family = true;
	g_array_append_val(maker->timeline->entries, heading);
	if (!is_folded)
		add_rows(maker, shown + is_led, end, 1);
}

static void begin_group(Maker *maker, const TwRowGroup *group)
{
	const TwStates *states = maker->rows->request.states;
	maker->group = group;
	maker->chosen = maker->current < 0 ? address_find_row(maker->choices->chosen, group, states) : NULL;
	g_hash_table_remove_all(maker->toggled_rows);
	GHashTableIter folds;
	gpointer address = NULL;
	for (g_hash_table_iter_init(&folds, maker->choices->folds);
	     g_hash_table_iter_next(&folds, &address, NULL);)
		g_hash_table_add(maker->toggled_rows, (gpointer)address_find_row(address, group, states));
}

static void add_group(Maker *maker, size_t first, size_t end)
{
	begin_group(maker, tw_rows_group(maker->rows, tw_rows_get(maker->rows, first)));
	g_autofree char *address = address_of_group(maker->group);
	const bool has_heading = end - first < maker->rows->rows->len;
	const bool is_folded = has_heading && entries_are_folded(maker->timeline, address);
	const int current = maker->current;
	size_t shown = first;
	const size_t count = count_shown(maker, first, end, &shown);
	maker->hidden_rows += (int)(end - first - count);
	if (count > 0 && !is_folded)
		maker->current = current;
	if (g_strcmp0(address, maker->choices->chosen) == 0)
		maker->current = next_index(maker);
	if (count > 0 && has_heading) {
		ListEntry heading = entry_for(maker, LINE_GROUP, shown, 0);
		heading.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
		g_array_append_val(maker->timeline->entries, heading);
	}
	for (size_t next = first; count > 0 && !is_folded && first < end; first = next) {
		next = entries_family_end(maker->rows, first);
		add_family(maker, first, next);
	}
}

static int first_row(const Timeline *timeline)
{
	int index = timeline->pin_count;
	for (const ListEntry *entry; (entry = timeline_entry(timeline, index)); index++) {
		if (entry->kind == LINE_ROW || entry->fold == LINE_FOLDED)
			break;
	}
	return index;
}

void entries_make(Timeline *timeline)
{
	g_autoptr(GString) family = g_string_new(NULL);
	g_autoptr(GHashTable) toggled_rows = g_hash_table_new(NULL, NULL);
	Maker maker = {
		.timeline = timeline,
		.choices = &timeline->choices,
		.rows = timeline->roster.rows,
		.family = family,
		.current = -1,
		.toggled_rows = toggled_rows,
	};
	g_array_set_size(timeline->entries, 0);
	for (guint i = 0; i < timeline->graphs->len; i++) {
		const UserGraph *graph = timeline->graphs->pdata[i];
		add_pin(&maker, &graph->group, graph->states, graph->key);
	}
	for (guint i = 0; maker.rows && i < timeline->choices.pins->len; i++)
		add_pinned_row(&maker, timeline->choices.pins->pdata[i]);
	timeline->pin_count = next_index(&maker);
	for (size_t first = 0, end = 0; maker.rows && first < maker.rows->rows->len; first = end) {
		end = entries_group_end(maker.rows, first);
		add_group(&maker, first, end);
	}
	timeline->current = maker.current >= 0 ? maker.current : first_row(timeline);
	if (roster_is_final(&timeline->roster) || timeline->groups->len == 0)
		timeline->most_entries = MAX(timeline->most_entries, next_index(&maker) + maker.hidden_rows);
}
