#include "views/timeline/outline.h"

#include "state/query.h"
#include "views/timeline/address.h"
#include "views/timeline/choices.h"

typedef struct {
	Outline *outline;
	const Choices *choices;
	const TwRows *rows;
	GString *family; /* The address of the one being added. */
	int current;     /* -1 until what was chosen is met. */
	uint32_t number;

	/* Of the group being added. */
	const TwRowGroup *group;
	const TwKey *chosen;
	GHashTable *toggled_rows; /* The keys that `folds` names. */
} Maker;

size_t rows_group_begin(const TwRows *rows, size_t row)
{
	size_t first = 0;
	while (rows_group_end(rows, first) <= row)
		first = rows_group_end(rows, first);
	return first;
}

static bool is_under(LineKind heading, const TwRow *head, const TwRow *row)
{
	return tw_key_host(row->key) == tw_key_host(head->key) &&
	       (heading == LINE_HOST || row->group == head->group);
}

/* The index after the last row of the host or the group of the one at `row`. */
static size_t heading_end(const TwRows *rows, LineKind heading, size_t row)
{
	size_t low = row + 1;
	for (size_t high = rows->rows->len; low < high;) {
		const size_t middle = low + (high - low) / 2;
		if (is_under(heading, tw_rows_get(rows, row), tw_rows_get(rows, middle)))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

size_t rows_group_end(const TwRows *rows, size_t row)
{
	return heading_end(rows, LINE_GROUP, row);
}

bool rows_have_several_hosts(const TwRows *rows)
{
	const size_t count = rows->rows->len;
	return count > 1 && !is_under(LINE_HOST, tw_rows_get(rows, 0), tw_rows_get(rows, count - 1));
}

static size_t family_end(const TwRows *rows, size_t first)
{
	size_t end = first + 1;
	while (end < rows->rows->len && tw_rows_get(rows, end)->joins_family)
		end++;
	return end;
}

/* The list may be from before a choice was undone. */
static bool is_wanted(const Choices *choices, const TwRow *row)
{
	return row->presence == TW_ROW_PRESENT || (row->presence == TW_ROW_IDLE && !choices->hides_idle_rows) ||
	       (row->presence == TW_ROW_UNMATCHED && !choices->text);
}

static bool is_on_pin(const Choices *choices)
{
	return choices->is_pin_chosen && choices->chosen &&
	       g_ptr_array_find_with_equal_func(choices->pins, choices->chosen, g_str_equal, NULL);
}

static int next_index(const Maker *maker)
{
	return (int)maker->outline->entries->len;
}

static void append(Maker *maker, OutlineEntry entry)
{
	maker->number += entry.part == 0 && (entry.kind == LINE_ROW || entry.fold == LINE_FOLDED);
	entry.number = maker->number;
	g_array_append_val(maker->outline->entries, entry);
}

/* `entry` is that of its first line, with `parts` as for a stack. */
static void add_lines(Maker *maker, OutlineEntry entry, bool is_folded, bool is_chosen)
{
	if (maker->group->kind == TW_ROWS_GRAPHS)
		entry.parts = GRAPH_LINES;
	if (maker->group->kind != TW_ROWS_STATES)
		entry.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
	if (is_folded)
		entry.parts = 1;
	if (is_chosen)
		maker->current = next_index(maker) + CLAMP(maker->choices->chosen_part, 0, entry.parts - 1);
	for (; entry.part < entry.parts; entry.part++)
		append(maker, entry);
}

/* The current row stays while it is only absent, so that panning does not lose it. */
static bool is_shown(const Maker *maker, size_t index)
{
	const TwRow *row = tw_rows_get(maker->rows, index);
	const bool is_current = maker->choices->chosen ? row->key == maker->chosen : index == 0;
	return is_wanted(maker->choices, row) || (is_current && row->presence == TW_ROW_ABSENT);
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

static OutlineEntry entry_for(const Maker *maker, LineKind kind, size_t index, int indent)
{
	const TwRow *row = tw_rows_get(maker->rows, index);
	return (OutlineEntry){
		.row = (uint32_t)index,
		.parts = kind == LINE_ROW ? row->depths : 1,
		.kind = (uint8_t)kind,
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
	const bool is_folded = choices_are_folded(maker->choices, maker->family->str);
	const bool is_led = !is_folded && row->leads_family && maker->group->kind == TW_ROWS_STATES;
	OutlineEntry heading = entry_for(maker, is_led ? LINE_ROW : LINE_FAMILY, shown, 0);
	heading.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
	heading.heads_family = true;
	append(maker, heading);
	if (!is_folded)
		add_rows(maker, shown + is_led, end, 1);
}

static void begin_group(Maker *maker, const TwRowGroup *group)
{
	const TwStates *states = maker->rows->request.states;
	maker->group = group;
	maker->chosen = maker->current < 0 && !is_on_pin(maker->choices)
	                    ? address_find_row(maker->choices->chosen, group, states)
	                    : NULL;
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
	g_autofree char *address =
		address_of_group(maker->group, tw_row_host(tw_rows_get(maker->rows, first)->key));
	const bool has_heading = end - first < maker->rows->rows->len;
	const bool is_folded = has_heading && choices_are_folded(maker->choices, address);
	const int current = maker->current;
	size_t shown = first;
	const size_t count = count_shown(maker, first, end, &shown);
	maker->outline->hidden_rows += (int)(end - first - count);
	if (count > 0 && !is_folded)
		maker->current = current;
	if (g_strcmp0(address, maker->choices->chosen) == 0)
		maker->current = next_index(maker);
	if (count > 0 && has_heading) {
		OutlineEntry heading = entry_for(maker, LINE_GROUP, shown, 0);
		heading.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
		append(maker, heading);
	}
	for (size_t next = first; count > 0 && !is_folded && first < end; first = next) {
		next = family_end(maker->rows, first);
		add_family(maker, first, next);
	}
}

/* A folded host's groups are laid out and taken back, which finds its first row and whether it is current. */
static void add_host(Maker *maker, size_t first, size_t end)
{
	Outline *outline = maker->outline;
	const char *host = tw_row_host(tw_rows_get(maker->rows, first)->key);
	const int top = next_index(maker);
	const uint32_t number = maker->number;
	for (size_t next = first; first < end; first = next) {
		next = rows_group_end(maker->rows, first);
		g_autofree char *group =
			address_of_group(tw_rows_group(maker->rows, tw_rows_get(maker->rows, first)), host);
		if (g_hash_table_contains(maker->choices->hidden, group)) {
			outline->hidden_rows += (int)(next - first);
			continue;
		}
		for (uint32_t i = (uint32_t)first; i < next; i++) {
			if (is_wanted(maker->choices, tw_rows_get(maker->rows, i)))
				g_array_append_val(outline->shown, i);
		}
		add_group(maker, first, next);
	}
	if (!rows_have_several_hosts(maker->rows) || next_index(maker) == top)
		return;
	g_autofree char *address = address_of_host(host);
	const bool is_folded = choices_are_folded(maker->choices, address);
	OutlineEntry heading = entry_for(maker, LINE_HOST, outline_entry(outline, top)->row, 0);
	heading.fold = is_folded ? LINE_FOLDED : LINE_OPEN;
	heading.number = number + is_folded;
	if (is_folded) {
		g_array_set_size(outline->entries, (guint)top);
		maker->number = heading.number;
	}
	g_array_insert_val(outline->entries, (guint)top, heading);
	if (maker->current >= top)
		maker->current = is_folded ? top : maker->current + 1;
	if (g_strcmp0(address, maker->choices->chosen) == 0)
		maker->current = top;
}

Outline *outline_new(const TwRows *rows, const Choices *choices)
{
	Outline *outline = g_new(Outline, 1);
	*outline = (Outline){
		.rows = rows,
		.choices = choices_copy(choices),
		.entries = g_array_new(false, false, sizeof(OutlineEntry)),
		.shown = g_array_new(false, false, sizeof(uint32_t)),
		.current = -1,
	};
	return outline;
}

void outline_fill(Outline *outline)
{
	g_autoptr(GString) family = g_string_new(NULL);
	g_autoptr(GHashTable) toggled_rows = g_hash_table_new(NULL, NULL);
	const TwRows *rows = outline->rows;
	Maker maker = {
		.outline = outline,
		.choices = &outline->choices,
		.rows = rows,
		.family = family,
		.current = -1,
		.toggled_rows = toggled_rows,
	};
	for (size_t first = 0, end = 0; first < rows->rows->len; first = end) {
		end = heading_end(rows, LINE_HOST, first);
		add_host(&maker, first, end);
	}
	outline->current = maker.current;
}

void outline_free(Outline *outline)
{
	if (!outline)
		return;
	choices_clear(&outline->choices);
	g_array_unref(outline->entries);
	g_array_unref(outline->shown);
	g_free(outline);
}

bool outline_suits(const Outline *outline, const Choices *choices)
{
	const Choices *own = &outline->choices;
	return own->hidden == choices->hidden && own->hides_idle_rows == choices->hides_idle_rows &&
	       !own->text == !choices->text && g_strcmp0(own->chosen, choices->chosen) == 0 &&
	       own->chosen_part == choices->chosen_part && is_on_pin(own) == is_on_pin(choices) &&
	       choices_fold_alike(own, choices);
}

const OutlineEntry *outline_entry(const Outline *outline, int index)
{
	return outline && index >= 0 && index < (int)outline->entries->len
	           ? &g_array_index(outline->entries, OutlineEntry, index)
	           : NULL;
}

/* How many of `sorted`, whose items each begin with the index of a row, come before `row`. */
static size_t count_before(GArray *sorted, size_t row)
{
	G_STATIC_ASSERT(offsetof(OutlineEntry, row) == 0);
	const size_t item_size = g_array_get_element_size(sorted);
	size_t low = 0;
	for (size_t high = sorted->len; low < high;) {
		const size_t middle = low + (high - low) / 2;
		if (*(const uint32_t *)(sorted->data + middle * item_size) < row)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

int outline_find(const Outline *outline, size_t row)
{
	return (int)count_before(outline->entries, row);
}

/* The first may be absent, and listed only for being current. */
size_t outline_count_under(const Outline *outline, LineKind heading, size_t first)
{
	return 1 + count_before(outline->shown, heading_end(outline->rows, heading, first)) -
	       count_before(outline->shown, first + 1);
}

int outline_members(const Outline *outline, LineKind heading, size_t first, const TwKey **members)
{
	const TwRow *head = tw_rows_get(outline->rows, first);
	int count = 0;
	members[count++] = head->key;
	for (size_t i = count_before(outline->shown, first + 1); i < outline->shown->len && count < LINE_MEMBERS;
	     i++) {
		const TwRow *row = tw_rows_get(outline->rows, g_array_index(outline->shown, uint32_t, i));
		if (!is_under(LINE_GROUP, head, row) || (heading == LINE_FAMILY && row->family != head->family))
			break;
		members[count++] = row->key;
	}
	return count;
}
