#include "provider/rules/cells.h"

#include "base/value.h"

static guint hash_cell(gconstpointer data)
{
	const RuleCell *cell = data;
	guint hash = g_direct_hash(cell->parent);
	for (size_t i = 0; i < cell->name.length; i++)
		hash = hash * 33 + (guchar)cell->name.data[i];
	return hash;
}

static gboolean equal_cells(gconstpointer first, gconstpointer second)
{
	const RuleCell *a = first;
	const RuleCell *b = second;
	return a->parent == b->parent && tw_bytes_equal(a->name, b->name);
}

static void free_cell(gpointer data)
{
	RuleCell *cell = data;
	if (cell->stack)
		g_ptr_array_unref(cell->stack->frames);
	g_free(cell->stack);
	g_free(cell);
}

void cells_init(RuleCells *cells, const TwDefinition *definition, TwStates *states)
{
	const TwValue unknown = tw_value_string("unknown");
	*cells = (RuleCells){
		.definition = definition,
		.states = states,
		.unknown = tw_states_atom(states, &unknown),
		.all = g_hash_table_new_full(hash_cell, equal_cells, free_cell, NULL),
		.exposed = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
	};
}

void cells_clear(RuleCells *cells)
{
	g_hash_table_unref(cells->exposed);
	g_hash_table_unref(cells->all);
}

RuleCell *cells_find(const RuleCells *cells, const RuleCell *parent, TwBytes name)
{
	const RuleCell wanted = { .parent = (RuleCell *)parent, .name = name };
	return g_hash_table_lookup(cells->all, &wanted);
}

static bool is_kept(const RuleCells *cells, const RuleCell *cell)
{
	const GPtrArray *globs = cells->definition->kept;
	if (globs->len == 0 || cell->parent->is_kept)
		return cell->parent->is_kept;
	g_autoptr(GString) path = g_string_new(cell->name.data);
	for (const RuleCell *folder = cell->parent; folder->parent; folder = folder->parent)
		g_string_prepend(g_string_prepend_c(path, '/'), folder->name.data);
	for (guint i = 0; i < globs->len; i++) {
		if (g_pattern_match_simple(globs->pdata[i], path->str))
			return true;
	}
	return false;
}

RuleCell *cells_make(RuleCells *cells, RuleCell *parent, TwBytes name)
{
	RuleCell *cell = cells_find(cells, parent, name);
	if (G_LIKELY(cell))
		return cell;
	cell = g_malloc0(sizeof(RuleCell) + name.length + 1);
	cell->parent = parent;
	cell->name = (TwBytes){ memcpy(cell + 1, name.data, name.length), name.length };
	g_hash_table_add(cells->all, cell);
	if (!parent) {
		g_hash_table_insert(cells->exposed, cell, g_ptr_array_new());
		return cell;
	}
	cell->next_sibling = parent->first_child;
	parent->first_child = cell;
	cell->is_note = parent->is_note;
	cell->is_kept = is_kept(cells, cell);
	return cell;
}

static bool is_state_of(const TwRowGroup *group, const RuleCell *cell)
{
	const RuleCell *folder = cell->parent ? cell->parent->parent : NULL;
	return folder && g_str_equal(cell->name.data, group->state) &&
	       g_str_equal(folder->name.data, group->folder);
}

static TwKeyUse use_of(const RuleCells *cells, const RuleCell *cell)
{
	for (const TwRowGroup *const *group = cells->definition->type.row_groups; *group; group++) {
		if (is_state_of(*group, (*group)->kind == TW_ROWS_STACKS ? cell->parent : cell))
			return TW_KEY_SUMMARISED;
	}
	return TW_KEY_PLAIN;
}

static const TwKey *make_key(const RuleCells *cells, RuleCell *cell)
{
	if (!cell->parent)
		return tw_states_add_host(cells->states, cell->name.data);
	if (!cell->key)
		cell->key = tw_states_add_key(cells->states, make_key(cells, cell->parent), cell->name.data,
		                              use_of(cells, cell));
	return cell->key;
}

static void write_value(const RuleCells *cells, RuleCell *cell, TwAtom value)
{
	cell->is_written = true;
	if (tw_atom_equal(cell->value, value))
		return;
	cell->value = value;
	if (cell->is_note)
		return;
	if (G_UNLIKELY(!cell->key))
		make_key(cells, cell);
	tw_states_set(cells->states, cell->key, cells->now, value);
}

/* A loss then costs only as much as has changed since the last, however many keys there are. */
static void expose(const RuleCells *cells, RuleCell *cell)
{
	if (G_LIKELY(cell->is_exposed || cell->is_kept))
		return;
	cell->is_exposed = true;
	const RuleCell *host = cell;
	while (host->parent)
		host = host->parent;
	g_ptr_array_add(g_hash_table_lookup(cells->exposed, host), cell);
}

TwAtom cell_value(const RuleCell *cell)
{
	const CellStack *stack = cell->stack;
	if (!stack || (stack->depth == 0 && !stack->is_lost))
		return cell->value;
	const RuleCell *top = stack->frames->pdata[CLAMP(stack->depth, 1, CELLS_DEEPEST_STACK) - 1];
	return top->value;
}

void cell_set(RuleCells *cells, RuleCell *cell, TwAtom value)
{
	write_value(cells, cell, value);
	expose(cells, cell);
}

void cell_clear(RuleCells *cells, RuleCell *cell)
{
	write_value(cells, cell, TW_NO_ATOM);
	if (cell->stack)
		*cell->stack = (CellStack){ .frames = cell->stack->frames };
	for (RuleCell *child = cell->first_child; child; child = child->next_sibling) {
		if (child->is_written || child->first_child)
			cell_clear(cells, child);
	}
}

void cell_push(RuleCells *cells, RuleCell *cell, TwAtom value)
{
	if (G_UNLIKELY(!cell->stack)) {
		cell->stack = g_new0(CellStack, 1);
		cell->stack->frames = g_ptr_array_new();
		cell->is_written = true;
	}
	CellStack *stack = cell->stack;
	stack->is_lost = false;
	expose(cells, cell);
	const uint64_t level = stack->depth++;
	if (level >= CELLS_DEEPEST_STACK)
		return;
	if (G_UNLIKELY(level == stack->frames->len)) {
		g_autofree char *name = g_strdup_printf("%u", stack->frames->len);
		g_ptr_array_add(stack->frames, cells_make(cells, cell, tw_bytes_of(name)));
	}
	write_value(cells, stack->frames->pdata[level], value);
}

static void cut_stack(const RuleCells *cells, CellStack *stack, uint64_t depth)
{
	while (stack->depth > depth) {
		if (--stack->depth < CELLS_DEEPEST_STACK)
			write_value(cells, stack->frames->pdata[stack->depth], TW_NO_ATOM);
	}
}

static bool frame_holds(const RuleCells *cells, const CellStack *stack, uint64_t level, const TwValue *value)
{
	/* What was pushed this deep is forgotten. */
	if (level >= CELLS_DEEPEST_STACK)
		return true;
	const TwValue held =
		tw_states_atom_value(cells->states, ((const RuleCell *)stack->frames->pdata[level])->value);
	return tw_value_equal(&held, value);
}

void cell_pop(RuleCells *cells, RuleCell *cell, const TwValue *value)
{
	CellStack *stack = cell->stack;
	if (!stack)
		return;
	if (stack->is_lost)
		write_value(cells, stack->frames->pdata[0], TW_NO_ATOM);
	stack->is_lost = false;
	for (uint64_t level = stack->depth; level-- > 0;) {
		if (!value || frame_holds(cells, stack, level, value)) {
			cut_stack(cells, stack, level);
			return;
		}
	}
}

static void make_unknown(const RuleCells *cells, RuleCell *cell)
{
	if (cell->value.kind != TW_VALUE_NONE)
		write_value(cells, cell, cells->unknown);
	if (cell->stack && cell->stack->depth > 0) {
		cut_stack(cells, cell->stack, 0);
		cell->stack->is_lost = true;
		write_value(cells, cell->stack->frames->pdata[0], cells->unknown);
	}
}

void cell_doubt(RuleCells *cells, RuleCell *cell, bool includes_children)
{
	make_unknown(cells, cell);
	/* That it has no value is no longer known either. */
	if (cell->value.kind == TW_VALUE_NONE && !cell->stack)
		cell->is_written = false;
	for (RuleCell *child = cell->first_child; includes_children && child; child = child->next_sibling)
		cell_doubt(cells, child, true);
}

void cells_lose_track(RuleCells *cells, const RuleCell *host)
{
	GPtrArray *exposed = g_hash_table_lookup(cells->exposed, host);
	for (guint i = 0; i < exposed->len; i++) {
		RuleCell *cell = exposed->pdata[i];
		cell->is_exposed = false;
		make_unknown(cells, cell);
	}
	g_ptr_array_set_size(exposed, 0);
}

static void clear_unless_kept(RuleCells *cells, RuleCell *cell)
{
	if (cell->is_kept)
		return;
	if (cell->stack) {
		cell_clear(cells, cell);
		return;
	}
	if (cell->is_written)
		write_value(cells, cell, TW_NO_ATOM);
	for (RuleCell *child = cell->first_child; child; child = child->next_sibling)
		clear_unless_kept(cells, child);
}

void cells_end_recording(RuleCells *cells, const RuleCell *host)
{
	for (RuleCell *child = host->first_child; child; child = child->next_sibling)
		clear_unless_kept(cells, child);
}
