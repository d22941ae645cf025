/* Building a tree from libyaml's events, within limits that no honest file comes near. */
#include "base/yaml_node.h"

#include <string.h>
#include <yaml.h>

#include "base/storage.h"

enum {
	DEEPEST = 64,
	/* What aliases may copy in all: bytes of text, with each node counted as NODE_COST. */
	ALIAS_BUDGET = 16 << 20,
	NODE_COST = 128,
};

typedef struct {
	yaml_parser_t parser;
	yaml_event_t event;
	char *path;
	const char *text;
	size_t length;
	GHashTable *anchors; /* Name to TwYaml, borrowed from the tree. */
	GPtrArray *keys;     /* Keeps alive the nodes that were read as keys, since they may have anchors. */
	size_t copied;
	GError **error;
} Reader;

void tw_yaml_free(TwYaml *root)
{
	if (!root)
		return;
	g_clear_pointer(&root->children, g_ptr_array_unref);
	g_ref_string_release(root->path);
	g_free(root->key);
	g_free(root->text);
	g_free(root);
}

static void free_node(gpointer node)
{
	tw_yaml_free(node);
}

static TwYaml *new_node(const Reader *reader, TwYamlKind kind)
{
	TwYaml *node = g_new0(TwYaml, 1);
	node->kind = kind;
	node->path = g_ref_string_acquire(reader->path);
	node->line = reader->event.start_mark.line + 1;
	if (kind != TW_YAML_SCALAR)
		node->children = g_ptr_array_new_with_free_func(free_node);
	return node;
}

static bool fail_at(const Reader *reader, size_t line, const char *message)
{
	const TwYaml place = { .path = reader->path, .line = line };
	return tw_yaml_fail(&place, reader->error, "%s", message);
}

static TwYaml *fail_here(const Reader *reader, const char *message)
{
	fail_at(reader, reader->event.start_mark.line + 1, message);
	return NULL;
}

static size_t line_of_offset(const Reader *reader, size_t offset)
{
	size_t line = 1;
	for (size_t i = 0; i < MIN(offset, reader->length); i++)
		line += reader->text[i] == '\n';
	return line;
}

/* Without its NULs, so that ASCII can be found in UTF-16 too. */
static char *copy_line(const Reader *reader, size_t line)
{
	GString *copy = g_string_new(NULL);
	for (size_t i = 0; i < reader->length && line > 0; i++) {
		const char byte = reader->text[i];
		if (line == 1 && byte != '\0')
			g_string_append_c(copy, byte);
		line -= byte == '\n';
	}
	return g_string_free(copy, FALSE);
}

/* What editors and pasting do to a file, which libyaml's own messages do not name; or NULL. */
static const char *usual_slip(const Reader *reader, size_t line)
{
	g_autofree char *text = copy_line(reader, line);
	g_autofree char *previous = copy_line(reader, line - 1);
	if (text[strspn(text, " ")] == '\t')
		return "this line is indented with a tab; YAML needs spaces";
	if (g_str_has_prefix(text, "```"))
		return "this line is a Markdown fence; remove it";
	if (strstr(text, "\u00a0") || strstr(previous, ":\u00a0"))
		return "this line or the one above has a no-break space; YAML needs plain spaces";
	return NULL;
}

static bool fail_on_syntax(const Reader *reader)
{
	const yaml_parser_t *parser = &reader->parser;
	g_autoptr(GString) message = g_string_new(parser->problem);
	if (parser->error == YAML_READER_ERROR) {
		g_string_append(message, "; the file must be text, saved as UTF-8");
		return fail_at(reader, line_of_offset(reader, parser->problem_offset), message->str);
	}
	const size_t line = parser->problem_mark.line + 1;
	const char *slip = usual_slip(reader, line);
	if (slip)
		return fail_at(reader, line, slip);
	if (parser->context)
		g_string_append_printf(message, " %s", parser->context);
	if (parser->context && parser->context_mark.line + 1 != line)
		g_string_append_printf(message, " that begins on line %zu", parser->context_mark.line + 1);
	g_autofree char *text = copy_line(reader, line);
	if (parser->error == YAML_SCANNER_ERROR || strpbrk(text, "{\"'"))
		g_string_append(message, "; text with punctuation may need quotes");
	return fail_at(reader, line, message->str);
}

static bool next_event(Reader *reader)
{
	yaml_event_delete(&reader->event);
	return yaml_parser_parse(&reader->parser, &reader->event) || fail_on_syntax(reader);
}

static TwYaml *read_scalar(const Reader *reader)
{
	const yaml_event_t *event = &reader->event;
	/* Else "! done" would be read as "done". */
	if (event->data.scalar.tag && event->data.scalar.tag[0] == '!')
		return fail_here(reader, "text that begins with '!' needs quotes");
	g_autofree char *text = g_memdup2(event->data.scalar.value, event->data.scalar.length + 1);
	gsize length = event->data.scalar.length;
	const bool is_binary = g_strcmp0((const char *)event->data.scalar.tag, "tag:yaml.org,2002:binary") == 0;
	if (is_binary && length > 1)
		g_base64_decode_inplace(text, &length);
	if (memchr(text, '\0', length))
		return fail_here(reader, "text cannot hold a NUL character");
	TwYaml *node = new_node(reader, TW_YAML_SCALAR);
	node->text = g_strndup(text, length);
	node->is_plain = event->data.scalar.plain_implicit;
	return node;
}

/* NULL if that would break a limit. */
static TwYaml *copy_node(Reader *reader, const TwYaml *original, unsigned depth)
{
	reader->copied += NODE_COST + (original->text ? strlen(original->text) : 0);
	if (reader->copied > ALIAS_BUDGET || depth > DEEPEST)
		return fail_here(reader, "aliases make this file too large");
	g_autoptr(TwYaml) copy = new_node(reader, original->kind);
	copy->text = g_strdup(original->text);
	copy->is_plain = original->is_plain;
	for (size_t i = 0; i < tw_yaml_count(original); i++) {
		const TwYaml *child = tw_yaml_child(original, i);
		reader->copied += child->key ? strlen(child->key) : 0;
		TwYaml *child_copy = copy_node(reader, child, depth + 1);
		if (!child_copy)
			return NULL;
		child_copy->key = g_strdup(child->key);
		g_ptr_array_add(copy->children, child_copy);
	}
	return g_steal_pointer(&copy);
}

static TwYaml *read_alias(Reader *reader, unsigned depth)
{
	const TwYaml *original = g_hash_table_lookup(reader->anchors, reader->event.data.alias.anchor);
	if (!original)
		return fail_here(reader, "this alias names no earlier anchor; text that starts with * needs quotes");
	return copy_node(reader, original, depth);
}

static TwYaml *read_node(Reader *reader, unsigned depth);

static TwYaml *read_list(Reader *reader, unsigned depth)
{
	g_autoptr(TwYaml) list = new_node(reader, TW_YAML_LIST);
	while (next_event(reader)) {
		if (reader->event.type == YAML_SEQUENCE_END_EVENT)
			return g_steal_pointer(&list);
		TwYaml *item = read_node(reader, depth + 1);
		if (!item)
			break;
		g_ptr_array_add(list->children, item);
	}
	return NULL;
}

/* `seen` maps each key so far to its value. */
static bool read_entry(Reader *reader, TwYaml *map, GHashTable *seen, unsigned depth)
{
	TwYaml *key = read_node(reader, depth);
	if (!key)
		return false;
	g_ptr_array_add(reader->keys, key);
	if (key->kind != TW_YAML_SCALAR)
		return tw_yaml_fail(key, reader->error, "a key must be text; put it in quotes");
	const TwYaml *earlier = g_hash_table_lookup(seen, key->text);
	if (earlier)
		return tw_yaml_fail(key, reader->error, "'%s' is given twice, first on line %zu; remove one",
		                    key->text, earlier->line);

	TwYaml *value = next_event(reader) ? read_node(reader, depth) : NULL;
	if (!value)
		return false;
	value->key = g_strdup(key->text);
	value->line = key->line;
	g_ptr_array_add(map->children, value);
	g_hash_table_insert(seen, value->key, value);
	return true;
}

static TwYaml *read_map(Reader *reader, unsigned depth)
{
	g_autoptr(TwYaml) map = new_node(reader, TW_YAML_MAP);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	while (next_event(reader)) {
		if (reader->event.type == YAML_MAPPING_END_EVENT)
			return g_steal_pointer(&map);
		if (!read_entry(reader, map, seen, depth + 1))
			break;
	}
	return NULL;
}

/* Reads the node that the current event begins. */
static TwYaml *read_node(Reader *reader, unsigned depth)
{
	if (depth > DEEPEST)
		return fail_here(reader, "lists and maps are nested too deeply");
	const yaml_event_t *event = &reader->event;
	g_autofree char *anchor = NULL;
	TwYaml *node = NULL;
	switch (event->type) {
	case YAML_SCALAR_EVENT:
		anchor = g_strdup((const char *)event->data.scalar.anchor);
		node = read_scalar(reader);
		break;
	case YAML_SEQUENCE_START_EVENT:
		anchor = g_strdup((const char *)event->data.sequence_start.anchor);
		node = read_list(reader, depth);
		break;
	case YAML_MAPPING_START_EVENT:
		anchor = g_strdup((const char *)event->data.mapping_start.anchor);
		node = read_map(reader, depth);
		break;
	default:
		return read_alias(reader, depth);
	}
	/* Only a finished node can be aliased, so the tree has no cycles. */
	if (node && anchor)
		g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), node);
	return node;
}

static TwYaml *read_stream(Reader *reader)
{
	g_autoptr(TwYaml) root = NULL;
	while (next_event(reader)) {
		const yaml_event_type_t type = reader->event.type;
		if (type == YAML_STREAM_END_EVENT && root)
			return g_steal_pointer(&root);
		if (type == YAML_STREAM_END_EVENT) {
			TwYaml *empty = new_node(reader, TW_YAML_SCALAR);
			empty->line = 1;
			empty->text = g_strdup("");
			empty->is_plain = true;
			return empty;
		}
		if (type != YAML_DOCUMENT_START_EVENT)
			continue;
		g_hash_table_remove_all(reader->anchors);
		g_autoptr(TwYaml) document = next_event(reader) ? read_node(reader, 0) : NULL;
		if (!document)
			break;
		if (tw_yaml_is_null(document))
			continue;
		if (root) {
			fail_at(reader, document->line, "a second document begins here; remove the '---' line above");
			break;
		}
		root = g_steal_pointer(&document);
	}
	return NULL;
}

TwYaml *tw_yaml_parse(const char *path, const char *text, size_t length, GError **error)
{
	g_autoptr(GRefString) shared_path = g_ref_string_new(path);
	g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(free_node);
	Reader reader = {
		.path = shared_path,
		.text = text,
		.length = length,
		.anchors = anchors,
		.keys = keys,
		.error = error,
	};
	yaml_parser_initialize(&reader.parser);
	yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
	TwYaml *root = read_stream(&reader);
	yaml_event_delete(&reader.event);
	yaml_parser_delete(&reader.parser);
	return root;
}

TwYaml *tw_yaml_load(const char *path, GError **error)
{
	g_autoptr(GString) text = tw_storage_read(path, error);
	return text ? tw_yaml_parse(path, text->str, text->len, error) : NULL;
}
