/* Laying out an event: long values wrap, and long arrays fall into groups that unfold one at a time. */
#include "views/fields/builder.h"

#include "ui/text.h"
#include "views/log_entry.h"

enum {
	LONGEST_ALIGNED_NAME = 20,
	GROUP_SIZE = 100,
	MOST_ELEMENTS_OPEN = 8,
	LONGEST_VALUE_OPEN = 400, /* Bytes. */
	LONGEST_MESSAGE_OPEN = 64 * 1024,
	LONGEST_PREVIEW = 200,
};

static Tree *tree_new(void)
{
	Tree *tree = g_new(Tree, 1);
	*tree = (Tree){
		.rows = g_array_new(FALSE, FALSE, sizeof(TreeRow)),
		.phrases = g_ptr_array_new_with_free_func((GDestroyNotify)phrase_free),
		.strings = g_string_chunk_new(1024),
		.fields = tw_fields_new(),
	};
	return tree;
}

void tree_free(Tree *tree)
{
	if (!tree)
		return;
	g_array_unref(tree->rows);
	g_ptr_array_unref(tree->phrases);
	g_string_chunk_free(tree->strings);
	tw_fields_free(tree->fields);
	g_clear_pointer(&tree->event, tw_event_free);
	g_free(tree);
}

Phrase *tree_new_phrase(Tree *tree)
{
	Phrase *phrase = phrase_new_about(tree->event, tree->symbols);
	g_ptr_array_add(tree->phrases, phrase);
	return phrase;
}

/* Takes over `text`. */
static const char *keep(Tree *tree, char *text)
{
	const char *kept = g_string_chunk_insert(tree->strings, text);
	g_free(text);
	return kept;
}

static int width_of(const Builder *builder, const char *text)
{
	return text_width(tw_bytes_of(text), browser_charset(builder->browser));
}

static int name_column(int depth)
{
	return depth * TREE_INDENT + TREE_MARKER_WIDTH;
}

TreeRow tree_child_row(const Builder *builder, const TreeRow *parent, const char *name, int name_width)
{
	const int depth = parent->depth + 1;
	return (TreeRow){
		.depth = depth,
		.path = keep(builder->tree, g_strconcat(parent->path, "/", name, NULL)),
		.name = name,
		.name_role = depth == 0 ? ROLE_TITLE : ROLE_FIELD_NAME,
		.value_column = name_column(depth) + MAX(width_of(builder, name), name_width) + 1,
	};
}

bool tree_is_open(const Builder *builder, TreeRow *row, bool by_default)
{
	row->fold = GPOINTER_TO_INT(g_hash_table_lookup(builder->folds, row->path));
	if (row->fold == FOLD_NONE)
		row->fold = by_default ? FOLD_OPEN : FOLD_CLOSED;
	return row->fold == FOLD_OPEN;
}

void tree_add_row(const Builder *builder, TreeRow row, const Phrase *value)
{
	row.value = value;
	row.end = value ? value->text->len : 0;
	g_array_append_val(builder->tree->rows, row);
}

/* With all of `value`, on as many rows under that of `row` as it takes. */
static void add_below(const Builder *builder, TreeRow row, const Phrase *value)
{
	const TwBytes text = { value->text->str, value->text->len };
	row.depth++;
	row.fold = FOLD_NONE;
	row.name = "";
	row.type = NULL;
	row.value = value;
	row.value_column = MIN(name_column(row.depth) + 1, builder->width / 3);
	do {
		row.begin = row.end;
		if (row.begin < text.length)
			row.end += text_wrap_line(tw_bytes_after(text, row.begin), builder->width - row.value_column,
			                          browser_charset(builder->browser));
		g_array_append_val(builder->tree->rows, row);
	} while (row.end < text.length);
}

void tree_add_wrapped(const Builder *builder, TreeRow row, const Phrase *value)
{
	const TwCharset charset = browser_charset(builder->browser);
	const TwBytes text = { value->text->str, value->text->len };
	const int last_column = builder->width - text_width(text, charset);
	if (name_column(row.depth) + width_of(builder, row.name) + 1 <= last_column) {
		row.value_column = MIN(row.value_column, last_column);
		tree_add_row(builder, row, value);
		return;
	}
	tree_add_row(builder, row, NULL);
	add_below(builder, row, value);
}

static const Phrase *spell(const Builder *builder, const TwField *field, size_t limit)
{
	Phrase *phrase = tree_new_phrase(builder->tree);
	phrase_add_value(phrase, field, limit);
	return phrase;
}

static void add_field(const Builder *builder, TreeRow row, const TwField *field);

/* A log's message keeps its lines. */
static void add_message(const Builder *builder, TreeRow row, const TwField *message)
{
	TwBytes text = tw_field_value(message)->bytes;
	row.field = message;
	const bool open = tree_is_open(builder, &row, text.length <= LONGEST_MESSAGE_OPEN);
	tree_add_row(builder, row, open ? NULL : spell(builder, message, LONGEST_PREVIEW));
	while (open && text.length > 0) {
		Phrase *line = tree_new_phrase(builder->tree);
		log_entry_add_line(line, &text, SIZE_MAX);
		add_below(builder, row, line);
	}
}

static void add_members(const Builder *builder, const TreeRow *parent, const TwField *field)
{
	int name_width = 0;
	for (const TwField *child = tw_field_next_child(field, NULL); child;
	     child = tw_field_next_child(field, child)) {
		const int width = width_of(builder, tw_field_type_name(tw_field_type(child)));
		name_width = width <= LONGEST_ALIGNED_NAME ? MAX(name_width, width) : name_width;
	}
	const Tree *tree = builder->tree;
	const TwField *message = field == tw_fields_scope(tree->fields, TW_SCOPE_PAYLOAD)
	                             ? log_entry_message(tree->event, tree->fields)
	                             : NULL;
	if (message)
		add_message(builder, tree_child_row(builder, parent, "message", name_width), message);
	for (const TwField *child = tw_field_next_child(field, NULL); child;
	     child = tw_field_next_child(field, child)) {
		if (child != message && (!message || log_entry_has(child)))
			add_field(builder,
			          tree_child_row(builder, parent, tw_field_type_name(tw_field_type(child)), name_width),
			          child);
	}
}

/* Some elements of an array. */
typedef struct {
	const TwField *array;
	const TwField *first;
	size_t first_index;
	size_t count;
} Run;

static void add_elements(const Builder *builder, const TreeRow *parent, Run run)
{
	size_t group = 1;
	while (run.count > group * GROUP_SIZE)
		group *= GROUP_SIZE;
	const size_t end = run.first_index + run.count;
	const int name_width = g_snprintf(NULL, 0, "[%zu]", end - 1);
	const TwField *element = run.first;
	for (size_t index = run.first_index; index < end; index += group) {
		const size_t count = MIN(group, end - index);
		char *name = group == 1 ? g_strdup_printf("[%zu]", index)
		                        : g_strdup_printf("[%zu..%zu]", index, index + count - 1);
		TreeRow row = tree_child_row(builder, parent, keep(builder->tree, name), name_width);
		if (group == 1) {
			add_field(builder, row, element);
		} else {
			const bool open = tree_is_open(builder, &row, false);
			tree_add_row(builder, row, NULL);
			if (open)
				add_elements(builder, &row, (Run){ run.array, element, index, count });
		}
		for (size_t i = 0; i < count; i++)
			element = tw_field_next_child(run.array, element);
	}
}

static void add_array(const Builder *builder, TreeRow row, const TwField *array)
{
	Run run = { .array = array, .first = tw_field_next_child(array, NULL) };
	for (const TwField *element = run.first; element; element = tw_field_next_child(array, element))
		run.count++;
	const bool open = tree_is_open(builder, &row, run.count <= MOST_ELEMENTS_OPEN);
	Phrase *summary = tree_new_phrase(builder->tree);
	g_autofree char *count =
		g_strdup_printf("%s item%s ", tw_format_count(run.count).text, run.count == 1 ? "" : "s");
	phrase_add(summary, ROLE_FAINT, count);
	if (!open)
		phrase_add_value(summary, array, LONGEST_PREVIEW);
	tree_add_row(builder, row, summary);
	if (open)
		add_elements(builder, &row, run);
}

static void add_field(const Builder *builder, TreeRow row, const TwField *field)
{
	const TwValue *value = tw_field_value(field);
	const bool is_long = (value->kind == TW_VALUE_STRING || value->kind == TW_VALUE_BLOB) &&
	                     value->bytes.length > LONGEST_VALUE_OPEN;
	const bool has_children = value->kind == TW_VALUE_NONE && tw_field_next_child(field, NULL);
	row.field = field;
	row.type = keep(builder->tree, tw_field_type_describe(tw_field_type(field)));
	if (has_children && tw_field_type_kind(tw_field_type(field)) == TW_FIELD_ARRAY) {
		add_array(builder, row, field);
	} else if ((has_children || is_long) && !tree_is_open(builder, &row, has_children)) {
		tree_add_row(builder, row, spell(builder, field, LONGEST_PREVIEW));
	} else if (has_children) {
		tree_add_row(builder, row, NULL);
		add_members(builder, &row, field);
	} else {
		tree_add_wrapped(builder, row, spell(builder, field, SIZE_MAX));
	}
}

const TreeRow tree_root = { .depth = -1, .path = "" };

static void add_scopes(const Builder *builder, const TwEvent *event)
{
	static const char *const names[TW_SCOPE_COUNT] = {
		[TW_SCOPE_PAYLOAD] = "payload",        [TW_SCOPE_SPECIFIC_CONTEXT] = "event context",
		[TW_SCOPE_COMMON_CONTEXT] = "context", [TW_SCOPE_EVENT_HEADER] = "header",
		[TW_SCOPE_PACKET_CONTEXT] = "packet",  [TW_SCOPE_PACKET_HEADER] = "packet header",
	};
	TwFields *fields = builder->tree->fields;
	tw_fields_decode(fields, event, TW_SCOPE_PACKET_HEADER);
	for (int scope = TW_SCOPE_PAYLOAD; scope >= TW_SCOPE_PACKET_HEADER; scope--) {
		const TwField *field = tw_fields_scope(fields, (TwScope)scope);
		if (!field || !tw_field_next_child(field, NULL))
			continue;
		TreeRow row = tree_child_row(builder, &tree_root, names[scope], 0);
		const bool open = tree_is_open(builder, &row, scope >= TW_SCOPE_COMMON_CONTEXT);
		tree_add_row(builder, row, NULL);
		if (open)
			add_members(builder, &row, field);
	}
}

Tree *tree_of_fields(Browser *browser, const TwEvent *event, int width, GHashTable *folds)
{
	const Builder builder = { tree_new(), browser, width, folds };
	if (!event)
		return builder.tree;
	builder.tree->event = tw_event_copy(event);
	builder.tree->symbols = tw_workspace_symbols(browser_workspace(browser));
	if (!tw_event_notice(event))
		add_scopes(&builder, builder.tree->event);
	tree_add_facts(&builder, event);
	return builder.tree;
}

static void spell_bytes(Phrase *phrase, TwBytes bytes, size_t per_row)
{
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; i < per_row; i++) {
		if (i < bytes.length)
			g_string_append_printf(text, "%02x ", (uint8_t)bytes.data[i]);
		else
			g_string_append(text, "   ");
	}
	phrase_add(phrase, ROLE_NUMBER, text->str);
	g_string_truncate(text, 0);
	for (size_t i = 0; i < MIN(bytes.length, per_row); i++)
		g_string_append_c(text, g_ascii_isprint(bytes.data[i]) ? bytes.data[i] : '.');
	phrase_add(phrase, ROLE_STRING, text->str);
}

Tree *tree_of_bytes(const TwEvent *event, int width)
{
	Tree *tree = tree_new();
	const TwBytes bytes = tw_event_raw(event);
	const int digits = MAX(g_snprintf(NULL, 0, "%zx", bytes.length), 4);
	const int column = name_column(0) + digits + 1;
	size_t per_row = 32;
	while (per_row > 1 && column + (int)per_row * 4 > width)
		per_row /= 2;
	for (size_t offset = 0; offset < bytes.length; offset += per_row) {
		Phrase *phrase = tree_new_phrase(tree);
		spell_bytes(phrase, tw_bytes_after(bytes, offset), per_row);
		const char *name = keep(tree, g_strdup_printf("%0*zx", digits, offset));
		const TreeRow row = { .path = name,
			                  .name = name,
			                  .name_role = ROLE_FAINT,
			                  .value_column = column,
			                  .value = phrase,
			                  .end = phrase->text->len };
		g_array_append_val(tree->rows, row);
	}
	return tree;
}
