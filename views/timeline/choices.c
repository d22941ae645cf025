#include "views/timeline/choices.h"

#include "ui/saved_list.h"
#include "views/timeline/address.h"
#include "views/timeline/user_graphs.h"

const char *const order_names[] = {
	[TW_ROWS_BY_RELEVANCE] = "relevance", [TW_ROWS_BY_WINDOW] = "window", [TW_ROWS_BY_ACTIVITY] = "activity",
	[TW_ROWS_BY_NAME] = "name",           [TW_ROWS_BY_ID] = "id",         NULL,
};

void choices_init(Choices *choices)
{
	*choices = (Choices){
		.pins = g_ptr_array_new_with_free_func(g_free),
		.hidden = g_hash_table_new(g_str_hash, g_str_equal),
		.folds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
	};
}

void choices_clear(Choices *choices)
{
	g_ptr_array_unref(choices->pins);
	g_hash_table_unref(choices->folds);
	g_hash_table_unref(choices->hidden);
	g_free(choices->text);
	g_free(choices->chosen);
}

Choices choices_copy(const Choices *choices)
{
	Choices copy = *choices;
	g_hash_table_ref(copy.hidden);
	copy.text = g_strdup(choices->text);
	copy.chosen = g_strdup(choices->chosen);
	copy.pins = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < choices->pins->len; i++)
		g_ptr_array_add(copy.pins, g_strdup(choices->pins->pdata[i]));
	copy.folds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GHashTableIter folds;
	gpointer address = NULL;
	for (g_hash_table_iter_init(&folds, choices->folds); g_hash_table_iter_next(&folds, &address, NULL);)
		g_hash_table_add(copy.folds, g_strdup(address));
	return copy;
}

static bool is_folded_by_default(const Choices *choices, const char *address)
{
	return choices->folds_all && !address_is_heading(address);
}

bool choices_are_folded(const Choices *choices, const char *address)
{
	return is_folded_by_default(choices, address) != g_hash_table_contains(choices->folds, address);
}

void choices_set_folded(Choices *choices, const char *address, bool is_folded)
{
	if (is_folded == is_folded_by_default(choices, address))
		g_hash_table_remove(choices->folds, address);
	else
		g_hash_table_add(choices->folds, g_strdup(address));
}

bool choices_fold_alike(const Choices *a, const Choices *b)
{
	GHashTableIter folds;
	gpointer address = NULL;
	for (g_hash_table_iter_init(&folds, a->folds); g_hash_table_iter_next(&folds, &address, NULL);) {
		if (!g_hash_table_contains(b->folds, address))
			return false;
	}
	return a->folds_all == b->folds_all && g_hash_table_size(a->folds) == g_hash_table_size(b->folds);
}

bool choices_follow_hidden_traces(Choices *choices, const Browser *browser, const GPtrArray *groups)
{
	if (choices->hidden_version == browser_hidden_traces_version(browser))
		return false;
	const TwTraceset *traceset = browser_traceset(browser);
	GHashTable *hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (guint i = 0; i < groups->len; i++) {
		g_autofree bool *is_source = tw_row_group_sources(groups->pdata[i], traceset);
		for (size_t k = 0; k < tw_traceset_trace_count(traceset); k++) {
			const TwTrace *trace = tw_traceset_trace(traceset, k);
			g_autofree char *address =
				address_of_group(groups->pdata[i], browser_trace_names(browser, trace)->host);
			if (browser_hides_trace(browser, trace) && !g_hash_table_contains(shown, address)) {
				g_hash_table_add(hidden, g_steal_pointer(&address));
			} else if (!browser_hides_trace(browser, trace) && is_source[k]) {
				g_hash_table_remove(hidden, address);
				g_hash_table_add(shown, g_steal_pointer(&address));
			}
		}
	}
	g_hash_table_unref(choices->hidden);
	choices->hidden = hidden;
	choices->hidden_version = browser_hidden_traces_version(browser);
	return true;
}

bool order_parse(const char *name, TwRowOrder *order)
{
	for (size_t i = 0; order_names[i]; i++) {
		if (g_strcmp0(name, order_names[i]) == 0) {
			*order = (TwRowOrder)i;
			return true;
		}
	}
	return false;
}

static void save_flag(TwPosition *position, const char *name, bool is_set)
{
	tw_position_set_setting(position, name, is_set ? "yes" : NULL);
}

/* A list can hold any bytes, as the names in a trace may. */
static void save_text(TwPosition *position, const char *name, char *text)
{
	g_autoptr(GPtrArray) list = g_ptr_array_new();
	if (text)
		g_ptr_array_add(list, text);
	position_set_list(position, name, list);
}

static char *saved_text(const TwPosition *position, const char *name)
{
	g_auto(GStrv) list = position_list(position, name);
	return g_strdup(list[0]);
}

static void add_fold(gpointer address, G_GNUC_UNUSED gpointer value, gpointer list)
{
	g_ptr_array_add(list, address);
}

void timeline_save(View *view, TwPosition *position)
{
	const Timeline *timeline = (Timeline *)view;
	const Choices *choices = &timeline->choices;
	g_autoptr(GPtrArray) graphs = g_ptr_array_new();
	for (guint i = 0; i < timeline->graphs->len; i++)
		g_ptr_array_add(graphs, ((UserGraph *)timeline->graphs->pdata[i])->text);
	g_autoptr(GPtrArray) folds = g_ptr_array_new();
	g_hash_table_foreach(choices->folds, add_fold, folds);
	g_autofree char *part = g_strdup_printf("%d", choices->chosen_part);

	position_set_list(position, "timeline.graphs", graphs);
	position_set_list(position, "timeline.pins", choices->pins);
	position_set_list(position, "timeline.folds", folds);
	save_flag(position, "timeline.fold-all", choices->folds_all);
	save_flag(position, "timeline.hide-idle", choices->hides_idle_rows);
	tw_position_set_setting(position, "timeline.order", order_names[choices->order]);
	save_text(position, "timeline.filter", choices->text);
	save_text(position, "timeline.current", choices->chosen);
	tw_position_set_setting(position, "timeline.current-line", part);
	save_flag(position, "timeline.current-is-pin", choices->is_pin_chosen);
}

void timeline_restore(View *view, const TwPosition *position)
{
	Timeline *timeline = (Timeline *)view;
	Choices *choices = &timeline->choices;
	timeline_release(timeline);
	choices_clear(choices);
	choices_init(choices);
	g_ptr_array_set_size(timeline->graphs, 0);

	g_auto(GStrv) graphs = position_list(position, "timeline.graphs");
	for (GStrv text = graphs; *text; text++)
		user_graphs_add(timeline, *text);
	g_auto(GStrv) pins = position_list(position, "timeline.pins");
	for (GStrv address = pins; *address; address++)
		g_ptr_array_add(choices->pins, g_strdup(*address));
	g_auto(GStrv) folds = position_list(position, "timeline.folds");
	for (GStrv address = folds; *address; address++)
		g_hash_table_add(choices->folds, g_strdup(*address));
	choices->folds_all = tw_position_setting(position, "timeline.fold-all") != NULL;
	choices->hides_idle_rows = tw_position_setting(position, "timeline.hide-idle") != NULL;
	order_parse(tw_position_setting(position, "timeline.order"), &choices->order);
	choices->text = saved_text(position, "timeline.filter");
	choices->chosen = saved_text(position, "timeline.current");
	const char *part = tw_position_setting(position, "timeline.current-line");
	choices->chosen_part = part ? (int)MIN(g_ascii_strtoull(part, NULL, 10), INT_MAX) : 0;
	choices->is_pin_chosen = tw_position_setting(position, "timeline.current-is-pin") != NULL;
}
