/* Which keys have rows, and keeping those in order. */
#include "views/states/tree.h"

#include "state/states.h"

typedef struct {
	const TwKey *folder;
	TwRange lifetime;
	bool is_absent;
} ThreadFolder;

KeyTree *key_tree_new(const TwStates *states, bool starts_open)
{
	KeyTree *tree = g_new(KeyTree, 1);
	*tree = (KeyTree){
		.states = states,
		.rows = g_ptr_array_new(),
		.folders = g_hash_table_new(NULL, NULL),
		.toggled = g_hash_table_new(NULL, NULL),
		.absent = g_hash_table_new(NULL, NULL),
		.starts_open = starts_open,
	};
	return tree;
}

void key_tree_free(KeyTree *tree)
{
	tw_key_search_free(tree->search);
	g_clear_pointer(&tree->threads, g_array_unref);
	g_hash_table_unref(tree->absent);
	g_hash_table_unref(tree->toggled);
	g_hash_table_unref(tree->folders);
	g_ptr_array_unref(tree->rows);
	g_free(tree);
}

static bool is_implied(const KeyTree *tree, const TwKey *key)
{
	const TwKey *top = tw_key_parent(key) ? tw_key_parent(key) : key;
	return tree->hides_host && !tw_key_parent(top) && g_str_equal(tw_key_name(top), TW_HOSTS_FOLDER);
}

const TwKey *key_tree_parent(const KeyTree *tree, const TwKey *key)
{
	const TwKey *parent = tw_key_parent(key);
	return parent && !is_implied(tree, parent) ? parent : NULL;
}

bool key_tree_is_folder(const KeyTree *tree, const TwKey *key)
{
	return g_hash_table_contains(tree->folders, key);
}

bool key_tree_is_open(const KeyTree *tree, const TwKey *folder)
{
	const bool at_first = tree->starts_open || (tree->search && tw_key_search_opens(tree->search, folder));
	return at_first != g_hash_table_contains(tree->toggled, folder);
}

/* A search shows all that it finds. */
static bool is_absent(const KeyTree *tree, const TwKey *key)
{
	while (key && !g_hash_table_contains(tree->absent, key))
		key = tw_key_parent(key);
	return key && !tree->search;
}

static bool has_row(const KeyTree *tree, const TwKey *key)
{
	for (const TwKey *folder = key_tree_parent(tree, key); folder; folder = key_tree_parent(tree, folder)) {
		if (!key_tree_is_open(tree, folder))
			return false;
	}
	return !is_implied(tree, key) && !is_absent(tree, key) &&
	       (!tree->search || tw_key_search_keeps(tree->search, key));
}

static bool is_within(const TwKey *key, const TwKey *folder)
{
	do
		key = tw_key_parent(key);
	while (key && key != folder);
	return key != NULL;
}

static int compare_rows(gconstpointer first, gconstpointer second)
{
	return tw_key_compare(*(const TwKey *const *)first, *(const TwKey *const *)second);
}

/* The number of the first `count` rows that do not come after `key`. */
static guint rows_up_to(const KeyTree *tree, guint count, const TwKey *key)
{
	guint low = 0;
	while (low < count) {
		const guint middle = low + (count - low) / 2;
		if (tw_key_compare(tree->rows->pdata[middle], key) <= 0)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

static void insert_rows(KeyTree *tree, GPtrArray *added)
{
	g_ptr_array_sort(added, compare_rows);
	guint unmoved = tree->rows->len;
	g_ptr_array_set_size(tree->rows, (int)(unmoved + added->len));
	gpointer *rows = tree->rows->pdata;
	for (guint left = added->len; left > 0; left--) {
		const guint place = rows_up_to(tree, unmoved, added->pdata[left - 1]);
		memmove(rows + place + left, rows + place, (unmoved - place) * sizeof *rows);
		rows[place + left - 1] = added->pdata[left - 1];
		unmoved = place;
	}
}

static void start_again(KeyTree *tree)
{
	g_ptr_array_set_size(tree->rows, 0);
	tree->keys_seen = 0;
}

void key_tree_update(KeyTree *tree)
{
	const size_t count = tw_states_key_count(tree->states);
	const bool hides_host = tw_states_host_count(tree->states) <= 1;
	if (hides_host != tree->hides_host)
		start_again(tree);
	tree->hides_host = hides_host;
	g_autoptr(GPtrArray) added = g_ptr_array_new();
	for (; tree->keys_seen < count; tree->keys_seen++) {
		const TwKey *key = tw_states_key(tree->states, tree->keys_seen);
		if (tw_key_parent(key))
			g_hash_table_add(tree->folders, (gpointer)tw_key_parent(key));
		if (has_row(tree, key))
			g_ptr_array_add(added, (gpointer)key);
	}
	insert_rows(tree, added);
}

static GArray *list_threads(const KeyTree *tree)
{
	GArray *threads = g_array_new(false, false, sizeof(ThreadFolder));
	for (size_t i = 0; i < tree->keys_seen; i++) {
		const TwKey *key = tw_states_key(tree->states, i);
		const TwKey *folder = tw_key_parent(key);
		if (!g_str_equal(tw_key_name(key), "status") || !folder || !tw_key_parent(folder) ||
		    !g_str_equal(tw_key_name(tw_key_parent(folder)), "threads"))
			continue;
		const ThreadFolder thread = { folder, tw_states_lifetime(tree->states, key), false };
		g_array_append_val(threads, thread);
	}
	return threads;
}

static void remove_absent_rows(KeyTree *tree)
{
	guint count = 0;
	for (guint i = 0; i < tree->rows->len; i++) {
		if (!is_absent(tree, tree->rows->pdata[i]))
			tree->rows->pdata[count++] = tree->rows->pdata[i];
	}
	g_ptr_array_set_size(tree->rows, (int)count);
}

void key_tree_hide_absent(KeyTree *tree, TwTime time, const TwKey *kept)
{
	if (!tree->threads)
		tree->threads = list_threads(tree);
	while (kept && tw_key_parent(kept) && !g_str_equal(tw_key_name(tw_key_parent(kept)), "threads"))
		kept = tw_key_parent(kept);
	g_autoptr(GPtrArray) returned = g_ptr_array_new();
	bool has_losses = false;
	bool has_open_return = false;
	for (guint i = 0; i < tree->threads->len; i++) {
		ThreadFolder *thread = &g_array_index(tree->threads, ThreadFolder, i);
		const bool is_away =
			thread->folder != kept && (time < thread->lifetime.begin || time > thread->lifetime.end);
		if (is_away == thread->is_absent)
			continue;
		thread->is_absent = is_away;
		has_losses |= is_away;
		if (is_away)
			g_hash_table_add(tree->absent, (gpointer)thread->folder);
		else
			g_hash_table_remove(tree->absent, thread->folder);
		if (!tree->search && has_row(tree, thread->folder)) {
			g_ptr_array_add(returned, (gpointer)thread->folder);
			has_open_return |= key_tree_is_open(tree, thread->folder);
		}
	}
	if (has_open_return) {
		start_again(tree);
		key_tree_update(tree);
		return;
	}
	if (has_losses)
		remove_absent_rows(tree);
	insert_rows(tree, returned);
}

void key_tree_narrow(KeyTree *tree, TwKeySearch *search)
{
	tw_key_search_free(tree->search);
	tree->search = search;
	g_hash_table_remove_all(tree->toggled);
	start_again(tree);
	key_tree_update(tree);
}

int key_tree_row_of(const KeyTree *tree, const TwKey *key)
{
	return MAX((int)rows_up_to(tree, tree->rows->len, key) - 1, 0);
}

static void remove_contents(KeyTree *tree, const TwKey *folder)
{
	const guint first = rows_up_to(tree, tree->rows->len, folder);
	guint last = first;
	while (last < tree->rows->len && is_within(tree->rows->pdata[last], folder))
		last++;
	if (last > first)
		g_ptr_array_remove_range(tree->rows, first, last - first);
}

static void add_contents(KeyTree *tree, const TwKey *folder)
{
	g_autoptr(GPtrArray) added = g_ptr_array_new();
	for (size_t i = 0; i < tree->keys_seen; i++) {
		const TwKey *key = tw_states_key(tree->states, i);
		if (is_within(key, folder) && has_row(tree, key))
			g_ptr_array_add(added, (gpointer)key);
	}
	insert_rows(tree, added);
}

void key_tree_set_open(KeyTree *tree, const TwKey *folder, bool is_open)
{
	if (key_tree_is_open(tree, folder) == is_open)
		return;
	if (!g_hash_table_remove(tree->toggled, folder))
		g_hash_table_add(tree->toggled, (gpointer)folder);
	if (is_open)
		add_contents(tree, folder);
	else
		remove_contents(tree, folder);
}

void key_tree_reveal(KeyTree *tree, const TwKey *key)
{
	key_tree_update(tree);
	if (tree->search && !tw_key_search_keeps(tree->search, key))
		key_tree_narrow(tree, NULL);
	for (const TwKey *folder = key_tree_parent(tree, key); folder; folder = key_tree_parent(tree, folder))
		key_tree_set_open(tree, folder, true);
}
