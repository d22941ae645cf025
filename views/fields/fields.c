/* The cursor's event as a tree that folds, or as its bytes. Folds and the current row carry over between
 * events. */
#include <string.h>

#include "views/fields/values.h"
#include "views/scroller.h"

typedef struct {
	View base;
	GHashTable *folds;
	bool shows_bytes;
	Scroller scroller;

	/* Made only when it is needed, so a burst of steps decodes one event. */
	Tree *tree;
	char *path; /* Of the row that was current when there were last any. */
	bool is_stale;
	TwPlace place;
	int width;
} Fields;

static View *create(G_GNUC_UNUSED Browser *browser)
{
	Fields *fields = g_new0(Fields, 1);
	fields->folds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return &fields->base;
}

static void destroy(View *view)
{
	Fields *fields = (Fields *)view;
	tree_free(fields->tree);
	g_free(fields->path);
	g_hash_table_unref(fields->folds);
	g_free(fields);
}

static int row_count(const Fields *fields)
{
	return fields->tree ? (int)fields->tree->rows->len : 0;
}

static const TreeRow *row_at(const Fields *fields, int index)
{
	if (!fields->tree || index < 0 || index >= row_count(fields))
		return NULL;
	return &g_array_index(fields->tree->rows, TreeRow, index);
}

static const TreeRow *current_row(const Fields *fields)
{
	return row_at(fields, fields->scroller.current);
}

static void release(View *view)
{
	Fields *fields = (Fields *)view;
	if (current_row(fields)) {
		g_free(fields->path);
		fields->path = g_strdup(fields->scroller.current > 0 ? current_row(fields)->path : "");
	}
	g_clear_pointer(&fields->tree, tree_free);
}

static void rebuild(Fields *fields, const TwEvent *event)
{
	const View *view = &fields->base;
	release(&fields->base);
	const char *path = fields->path ? fields->path : "";
	if (fields->shows_bytes && event && !tw_event_notice(event))
		fields->tree = tree_of_bytes(event, view->width);
	else
		fields->tree = tree_of_fields(view->browser, event, view->width, fields->folds);
	int index = row_count(fields) - 1;
	while (index > 0 && (!*row_at(fields, index)->name || strcmp(row_at(fields, index)->path, path) != 0))
		index--;
	fields->scroller.current = index;
}

static Fields *refreshed(View *view)
{
	Fields *fields = (Fields *)view;
	const TwEvent *event = browser_event(view->browser);
	const TwPlace place = event ? tw_event_place(event) : (TwPlace){ 0 };
	if (!fields->tree || fields->is_stale || fields->tree->may_improve || fields->width != view->width ||
	    tw_place_compare(place, fields->place) != 0)
		rebuild(fields, event);
	fields->is_stale = false;
	fields->place = place;
	fields->width = view->width;
	scroller_fit(&fields->scroller, row_count(fields), view->height);
	return fields;
}

static void draw_row(const TreeRow *row, const Canvas *canvas, int y)
{
	const int x = row->depth * TREE_INDENT;
	if (row->fold != FOLD_NONE)
		canvas_text(canvas, x, y, ROLE_FAINT,
		            row->fold == FOLD_OPEN ? canvas_glyph(canvas, "▾", "-") : canvas_glyph(canvas, "▸", "+"));
	int end = canvas_text(canvas, x + TREE_MARKER_WIDTH, y, row->name_role, row->name);
	if (row->value)
		end = phrase_draw_part(row->value, row->begin, row->end, canvas, row->value_column, y);
	if (end > canvas->width && *row->name)
		canvas_text(canvas, canvas->width - 1, y, ROLE_FAINT, canvas_glyph(canvas, "…", "~"));
	else if (row->type && end + 1 + canvas_measure(canvas, row->type) <= canvas->width)
		canvas_text_right(canvas, canvas->width, y, ROLE_TYPE, row->type);
}

static void draw(View *view, const Canvas *canvas)
{
	const Fields *fields = refreshed(view);
	if (row_count(fields) == 0) {
		canvas_placeholder(canvas,
		                   browser_event(view->browser) ? "This event takes no bytes." : "No event to show.");
		return;
	}
	for (int y = 0; y < canvas->height && row_at(fields, fields->scroller.top + y); y++)
		draw_row(row_at(fields, fields->scroller.top + y), canvas, y);
	if (view->focused)
		canvas_overlay(canvas, (Rect){ 0, fields->scroller.current - fields->scroller.top, canvas->width, 1 },
		               ROLE_CURRENT_ROW);
}

static void describe(View *view, GString *title, GString *aside)
{
	const Fields *fields = refreshed(view);
	if (fields->shows_bytes)
		g_string_append(title, ": bytes");
	/* The row itself may have no room for its type. */
	if (view->focused && current_row(fields) && current_row(fields)->type)
		g_string_append_printf(aside, "%s%s", current_row(fields)->type,
		                       row_count(fields) > view->height ? ", " : "");
	scroller_describe(&fields->scroller, row_count(fields), view->height, aside);
}

static void set_fold(Fields *fields, Fold fold)
{
	g_hash_table_insert(fields->folds, g_strdup(current_row(fields)->path), GINT_TO_POINTER(fold));
	fields->is_stale = true;
}

static void go_to_parent(Fields *fields)
{
	const int depth = current_row(fields)->depth;
	while (depth > 0 && current_row(fields)->depth >= depth)
		fields->scroller.current--;
}

static void move(View *view, Move how)
{
	Fields *fields = refreshed(view);
	const TreeRow *row = current_row(fields);
	if (!row)
		return;
	if (how == MOVE_RIGHT && row->fold == FOLD_CLOSED)
		set_fold(fields, FOLD_OPEN);
	else if (how == MOVE_LEFT && row->fold == FOLD_OPEN)
		set_fold(fields, FOLD_CLOSED);
	else if (how == MOVE_LEFT)
		go_to_parent(fields);
	else
		scroller_move(&fields->scroller, how == MOVE_RIGHT && row->fold == FOLD_OPEN ? MOVE_DOWN : how,
		              row_count(fields), view->height);
}

static bool toggle_fold(View *view, G_GNUC_UNUSED GError **error)
{
	Fields *fields = refreshed(view);
	const TreeRow *row = current_row(fields);
	if (row && row->fold != FOLD_NONE)
		set_fold(fields, row->fold == FOLD_OPEN ? FOLD_CLOSED : FOLD_OPEN);
	return true;
}

static void use_mouse(View *view, const Mouse *mouse)
{
	Fields *fields = refreshed(view);
	if (scroller_mouse(&fields->scroller, mouse, row_count(fields), view->height) &&
	    mouse->action == MOUSE_PRESS)
		toggle_fold(view, NULL);
}

static bool toggle_raw(const Call *call, G_GNUC_UNUSED GError **error)
{
	Fields *fields = (Fields *)call->view;
	fields->shows_bytes = !fields->shows_bytes;
	fields->is_stale = true;
	browser_show(call->browser, call->view);
	return true;
}

static bool use_value(const Call *call, ValueUse use, GError **error)
{
	const Fields *fields = refreshed(call->view);
	return value_use(call->browser, fields->tree, current_row(fields), use, error);
}

static bool keep_value(const Call *call, GError **error)
{
	return use_value(call, VALUE_KEEP, error);
}

static bool exclude_value(const Call *call, GError **error)
{
	return use_value(call, VALUE_EXCLUDE, error);
}

static bool find_value(const Call *call, GError **error)
{
	return use_value(call, VALUE_FIND, error);
}

static bool make_column(const Call *call, GError **error)
{
	return use_value(call, VALUE_COLUMN, error);
}

static bool make_graph(const Call *call, GError **error)
{
	return use_value(call, VALUE_GRAPH, error);
}

static const Command commands[] = {
	{ "keep-value", NULL, "Narrow the list to events with this value", keep_value, NULL },
	{ "exclude-value", NULL, "Take events with this value out of the list", exclude_value, NULL },
	{ "seek-value", NULL, "Go to the next event with this value", find_value, NULL },
	{ "value-column", NULL, "Add a column for this field, or remove it", make_column, NULL },
	{ "value-graph", NULL, "Add a graph of this field to the timeline, or remove it", make_graph, NULL },
	{ "toggle-raw", NULL, "Show the event's bytes, or its fields again", toggle_raw, NULL },
	{ 0 },
};

const ViewType fields_view = {
	.name = "fields",
	.title = "Fields",
	.slot = SLOT_SIDE,
	.commands = commands,
	.hints = "keep-value=only,exclude-value=not,seek-value=next,value-column=column,"
			 "value-graph=graph,open=fold,toggle-raw=bytes,next-event/previous-event=event",
	.create = create,
	.free = destroy,
	.draw = draw,
	.release = release,
	.describe = describe,
	.move = move,
	.open = toggle_fold,
	.mouse = use_mouse,
};
