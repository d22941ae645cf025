#include "export/ctf/shape.h"

#include <string.h>

#include "ctf/metadata/model.h"

#define IDENTIFIER_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

const char *const ctf_packet_member_names[] = {
	"timestamp_begin", "timestamp_end",    "content_size", "packet_size",
	"packet_seq_num",  "events_discarded", NULL,
};

static const char *const keywords[] = {
	"align",  "callsite", "char",     "clock",      "const",   "double",   "enum",           "env",
	"event",  "float",    "int",      "integer",    "long",    "short",    "floating_point", "signed",
	"stream", "string",   "struct",   "trace",      "typedef", "unsigned", "typealias",      "variant",
	"void",   "_Bool",    "_Complex", "_Imaginary", NULL,
};

typedef struct {
	const CtfScopeShape *scopes;
	TwScope scope;
	bool is_ctf;
} Shaping;

/* Readers drop one leading underscore, which is how a name can be a keyword or start with anything. */
static char *escape_name(const char *name)
{
	const bool is_plain = g_ascii_isalpha(name[0]) && !g_strv_contains(keywords, name);
	return g_strconcat(is_plain ? "" : "_", name, NULL);
}

static char *replace_symbols(const char *name)
{
	return g_strcanon(g_strdup(*name ? name : "unnamed"), IDENTIFIER_CHARACTERS, '_');
}

char *ctf_plain_identifier(const char *name)
{
	g_autofree char *word = replace_symbols(name);
	return g_strconcat(g_ascii_isdigit(word[0]) || g_strv_contains(keywords, word) ? "_" : "", word, NULL);
}

static bool is_identifier(const char *name)
{
	return *name && !name[strspn(name, IDENTIFIER_CHARACTERS)];
}

static char *new_name(const char *wanted, GHashTable *taken)
{
	g_autofree char *stem = replace_symbols(wanted);
	char *name = g_strdup(stem);
	for (guint number = 2; g_hash_table_contains(taken, name); number++) {
		g_free(name);
		name = g_strdup_printf("%s_%u", stem, number);
	}
	g_hash_table_add(taken, name);
	return escape_name(name);
}

static const CtfField *model_of(const CtfShape *shape)
{
	return (const CtfField *)shape->type;
}

static bool is_left_out(const Shaping *shaping, const CtfShape *parent, const TwFieldType *child)
{
	if (parent->kind == SHAPE_VARIANT)
		return shaping->is_ctf && ((const CtfField *)child)->selector_range_count == 0;
	return parent->kind == SHAPE_STRUCT && child->is_internal;
}

static void choose_kind(const Shaping *shaping, CtfShape *shape)
{
	static const CtfShapeKind kinds[] = {
		[TW_FIELD_INTEGER] = SHAPE_INTEGER, [TW_FIELD_BOOL] = SHAPE_INTEGER,
		[TW_FIELD_BITS] = SHAPE_INTEGER,    [TW_FIELD_FLOAT] = SHAPE_FLOAT,
		[TW_FIELD_STRING] = SHAPE_STRING,   [TW_FIELD_BLOB] = SHAPE_BLOB,
		[TW_FIELD_STRUCT] = SHAPE_STRUCT,   [TW_FIELD_ARRAY] = SHAPE_ARRAY,
		[TW_FIELD_VARIANT] = SHAPE_VARIANT, [TW_FIELD_OPTIONAL] = SHAPE_ARRAY,
	};
	const TwFieldType *type = shape->type;
	shape->kind = kinds[type->kind];
	shape->bits = type->bits ? type->bits : 64;
	if (type->kind == TW_FIELD_BOOL)
		shape->bits = 8;
	else if (shape->kind == SHAPE_FLOAT)
		shape->bits = type->bits == 32 && (!shaping->is_ctf || model_of(shape)->exponent_bits == 8) ? 32 : 64;
	else if (shape->kind == SHAPE_INTEGER && type->bits > 64)
		shape->kind = SHAPE_STRING;
}

static CtfShape *shape_new(const Shaping *shaping, CtfShape *parent, const TwFieldType *type)
{
	CtfShape *shape = g_new(CtfShape, 1);
	*shape = (CtfShape){ .type = type, .parent = parent };
	shape->children = g_ptr_array_new_with_free_func((GDestroyNotify)ctf_shape_free);
	choose_kind(shaping, shape);
	for (size_t i = 0; i < type->child_count; i++)
		if (!is_left_out(shaping, shape, type->children[i]))
			g_ptr_array_add(shape->children, shape_new(shaping, shape, type->children[i]));
	/* A variant with no option cannot be declared. */
	if (shape->kind == SHAPE_VARIANT && shape->children->len == 0)
		shape->kind = SHAPE_STRUCT;
	return shape;
}

/* The member at or under `shape`, through structures only, that leaves its value in `slot`. */
static const CtfShape *find_slot(const CtfShape *shape, CtfSlot slot)
{
	if (model_of(shape)->slot == slot)
		return shape;
	for (guint i = 0; shape->kind == SHAPE_STRUCT && i < shape->children->len; i++) {
		const CtfShape *found = find_slot(ctf_shape_child(shape, i), slot);
		if (found)
			return found;
	}
	return NULL;
}

static char *path_from(const CtfShape *top, const char *prefix, const CtfShape *field)
{
	GString *path = g_string_new(field->name);
	for (field = field->parent; field != top; field = field->parent)
		g_string_prepend(g_string_prepend_c(path, '.'), field->name);
	return g_string_free(g_string_prepend(path, prefix), FALSE);
}

/* Whether something nearer to `shape` than `holder` has the name with which a path would start. */
static bool is_shadowed(const CtfShape *shape, const CtfShape *holder, const CtfShape *first_step)
{
	for (const CtfShape *outer = shape->parent; outer != holder; outer = outer->parent)
		if (tw_field_type_find(outer->type, first_step->type->name))
			return true;
	return false;
}

/* The field that held the length or tag of `shape`, and its path. NULL if TSDL has no way to name it. */
static const CtfShape *find_source(const Shaping *shaping, const CtfShape *shape, char **path)
{
	const CtfSlot slot = model_of(shape)->source_slot;
	for (const CtfShape *inner = shape; inner->parent; inner = inner->parent) {
		const CtfShape *holder = inner->parent;
		for (guint i = 0; holder->kind == SHAPE_STRUCT && ctf_shape_child(holder, i) != inner; i++) {
			const CtfShape *found = find_slot(ctf_shape_child(holder, i), slot);
			if (!found)
				continue;
			*path = path_from(holder, "", found);
			return is_shadowed(shape, holder, ctf_shape_child(holder, i)) ? NULL : found;
		}
	}
	for (TwScope scope = 0; scope < shaping->scope; scope++) {
		const CtfScopeShape *earlier = &shaping->scopes[scope];
		const CtfShape *found = earlier->root ? find_slot(earlier->root, slot) : NULL;
		if (found) {
			*path = path_from(earlier->root, earlier->prefix, found);
			return found;
		}
	}
	return NULL;
}

/* The label that selects the option and can stand as its name, as CTF 1.8 wants; or NULL. */
static const char *label_of(const CtfShape *option, const TwFieldType *tag)
{
	const CtfField *model = model_of(option);
	for (size_t i = 0; i < tag->label_count; i++) {
		const TwLabel *label = &tag->labels[i];
		const char *name = label->name;
		const bool names_it = g_str_equal(name, model->type.name) ||
		                      (name[0] == '_' && g_str_equal(name + 1, model->type.name));
		if (names_it && is_identifier(name) && !g_ascii_isdigit(name[0]) &&
		    !g_strv_contains(keywords, name) && label->range_count == model->selector_range_count &&
		    memcmp(label->ranges, model->selector_ranges, label->range_count * sizeof *label->ranges) == 0)
			return name;
	}
	return NULL;
}

static bool name_options_after(CtfShape *variant, const TwFieldType *tag)
{
	for (guint i = 0; i < variant->children->len; i++)
		if (!label_of(ctf_shape_child(variant, i), tag))
			return false;
	for (guint i = 0; i < variant->children->len; i++) {
		CtfShape *option = g_ptr_array_index(variant->children, i);
		option->name = g_strdup(label_of(option, tag));
	}
	return true;
}

static bool link_to_own_source(const Shaping *shaping, CtfShape *shape)
{
	g_autofree char *path = NULL;
	const bool has_source = shaping->is_ctf && shape->type->kind != TW_FIELD_OPTIONAL;
	const CtfShape *source = has_source ? find_source(shaping, shape, &path) : NULL;
	if (!source || source->type->kind != TW_FIELD_INTEGER)
		return false;
	/* Babeltrace 2.0 takes a single name for a tag, though a path for a length. */
	if (shape->kind == SHAPE_VARIANT ? strchr(path, '.') || !name_options_after(shape, source->type)
	                                 : source->type->is_signed)
		return false;
	shape->source = g_steal_pointer(&path);
	return true;
}

/* `siblings` has the names in use beside the shape. */
static void link_to_source(const Shaping *shaping, CtfShape *shape, GHashTable *siblings)
{
	const bool is_sequence =
		(shape->kind == SHAPE_ARRAY || shape->kind == SHAPE_BLOB) && !shape->type->has_length;
	if ((!is_sequence && shape->kind != SHAPE_VARIANT) || link_to_own_source(shaping, shape))
		return;
	shape->adds_source = true;
	const char *role = is_sequence ? "length" : "tag";
	g_autofree char *wanted = g_strdup_printf("_%s_%s", shape->type->name, role);
	shape->source = ctf_shape_is_wrapped(shape) ? g_strconcat("__", role, NULL) : new_name(wanted, siblings);
}

/* Names that are fit as they stand go first, so that no repaired name takes their place. */
static void name_children(CtfShape *shape, GHashTable *taken)
{
	for (int repairs = 0; repairs <= 1; repairs++) {
		for (guint i = 0; i < shape->children->len; i++) {
			CtfShape *child = g_ptr_array_index(shape->children, i);
			if (!child->name && (repairs || is_identifier(child->type->name)))
				child->name = new_name(child->type->name, taken);
		}
	}
}

static void resolve_children(const Shaping *shaping, CtfShape *shape)
{
	if (shape->children->len == 0)
		return;
	g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	if (!shape->parent && shaping->scope == TW_SCOPE_PACKET_CONTEXT)
		for (const char *const *name = ctf_packet_member_names; *name; name++)
			g_hash_table_add(taken, g_strdup(*name));
	if (shape->kind != SHAPE_ARRAY)
		name_children(shape, taken);
	for (guint i = 0; i < shape->children->len; i++) {
		CtfShape *child = g_ptr_array_index(shape->children, i);
		link_to_source(shaping, child, taken);
		resolve_children(shaping, child);
	}
}

void ctf_shape_scope(CtfScopeShape *scopes, TwScope scope, const TwFieldType *type, bool is_ctf)
{
	static const char *const prefixes[TW_SCOPE_COUNT] = {
		[TW_SCOPE_PACKET_CONTEXT] = "stream.packet.context.",
		[TW_SCOPE_COMMON_CONTEXT] = "stream.event.context.",
		[TW_SCOPE_SPECIFIC_CONTEXT] = "event.context.",
		[TW_SCOPE_PAYLOAD] = "event.fields.",
	};
	const Shaping shaping = { scopes, scope, is_ctf };
	CtfShape *root = type ? shape_new(&shaping, NULL, type) : NULL;
	/* Readers show a scope that was declared empty, but not one that has only bookkeeping. */
	if (root && root->children->len == 0 && type->child_count > 0)
		g_clear_pointer(&root, ctf_shape_free);
	if (root)
		resolve_children(&shaping, root);
	scopes[scope] = (CtfScopeShape){ root, prefixes[scope] };
}

void ctf_shape_free(CtfShape *shape)
{
	if (!shape)
		return;
	g_ptr_array_unref(shape->children);
	g_free(shape->name);
	g_free(shape->source);
	g_free(shape);
}
