/* Event types from the shapes of lines, and reading their fields. */
#include "base/value.h"
#include "formats/ftrace/text.h"

enum {
	MOST_SHAPES_OF_A_NAME = 8,
	MOST_TYPES = 8192,
};

/* Lines of new names go under this one when there are too many. */
#define OVERFLOW_NAME "text"

typedef enum {
	COLUMN_TID,
	COLUMN_PID,
	COLUMN_TASK,
	COLUMN_FLAGS,
} Column;

typedef struct {
	TwFieldType type;
	Column column;
} ColumnField;

typedef struct {
	TwAccessor accessor;
	size_t member;
} TextAccessor;

static void free_type(gpointer data)
{
	TextType *type = data;
	if (type)
		text_shape_free(type->shape);
	g_free(type);
}

static void free_family(gpointer data)
{
	TextFamily *family = data;
	g_ptr_array_unref(family->shaped);
	free_type(family->plain);
	g_free(family);
}

GHashTable *text_families_new(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_family);
}

static TwFieldType describe_field(const TextField *field)
{
	if (field->form == TEXT_STRING)
		return (TwFieldType){ .kind = TW_FIELD_STRING, .name = field->name };
	const bool is_hex = field->form == TEXT_HEX || field->form == TEXT_ADDRESS;
	return ftrace_integer_type(field->name, 64, !is_hex, is_hex ? 16 : 10);
}

static TextType *add_type(TextTrace *self, const char *name, TextShape *shape)
{
	g_autoptr(GPtrArray) members = g_ptr_array_new();
	for (size_t i = 0; i < shape->count; i++) {
		const TwFieldType field = describe_field(&shape->fields[i]);
		g_ptr_array_add(members, ftrace_trace_keep_part(&self->base, &field, sizeof field));
	}
	TextType *type = g_new(TextType, 1);
	type->shape = shape;
	ftrace_trace_add_type(&self->base, &type->type, name, NULL,
	                      ftrace_trace_keep_struct(&self->base, members));
	return type;
}

static const TextType *find_shaped(const TextFamily *family, TwBytes body)
{
	for (guint i = 0; i < family->shaped->len; i++) {
		const TextType *type = g_ptr_array_index(family->shaped, i);
		if (text_shape_fits(type->shape, body))
			return type;
	}
	return NULL;
}

/* Stopping a copy of trace_pipe leaves half a line, which is like none before it. */
static bool is_cut_short(const TextTrace *self, const TextEntry *entry)
{
	if (!entry->is_unended || self->base.types->len == 0)
		return false;
	const TextFamily *family = g_hash_table_lookup(self->families, entry->name);
	const bool has_no_name = entry->body.data == entry->columns.rest.data;
	return family ? !family->plain && !find_shaped(family, entry->body) : has_no_name;
}

bool text_learn_type(TextTrace *self, const TextEntry *entry)
{
	if (is_cut_short(self, entry))
		return false;
	const bool is_full = self->base.types->len >= MOST_TYPES;
	const char *name = entry->name;
	TextFamily *family = g_hash_table_lookup(self->families, name);
	if (!family && is_full)
		family = g_hash_table_lookup(self->families, name = OVERFLOW_NAME);
	if (!family) {
		family = g_new(TextFamily, 1);
		*family = (TextFamily){ .shaped = g_ptr_array_new_with_free_func(free_type) };
		g_hash_table_insert(self->families, g_strdup(name), family);
	}
	if (find_shaped(family, entry->body))
		return false;
	const bool has_room = !is_full && family->shaped->len < MOST_SHAPES_OF_A_NAME;
	TextShape *shape = has_room ? text_shape_learn(name, entry->body) : NULL;
	if (shape)
		g_ptr_array_add(family->shaped, add_type(self, name, shape));
	else if (!family->plain)
		family->plain = add_type(self, name, text_shape_new_plain());
	else
		return false;
	return true;
}

bool text_knows_type(const TextTrace *self, const TextEntry *entry)
{
	const bool is_full = self->base.types->len >= MOST_TYPES;
	const TextFamily *family = g_hash_table_lookup(self->families, entry->name);
	if (!family && is_full)
		family = g_hash_table_lookup(self->families, OVERFLOW_NAME);
	if (is_cut_short(self, entry) || (family && find_shaped(family, entry->body)))
		return true;
	if (!family || !family->plain)
		return false;
	const bool has_room = !is_full && family->shaped->len < MOST_SHAPES_OF_A_NAME;
	TextShape *shape = has_room ? text_shape_learn(entry->name, entry->body) : NULL;
	if (!shape)
		return true;
	text_shape_free(shape);
	return false;
}

const TextType *text_find_type(const TextTrace *self, const TextEntry *entry)
{
	if (is_cut_short(self, entry))
		return NULL;
	const TextFamily *family = g_hash_table_lookup(self->families, entry->name);
	if (!family)
		family = g_hash_table_lookup(self->families, OVERFLOW_NAME);
	if (!family)
		return NULL;
	if (family->shaped->len == 1 && !family->plain)
		return g_ptr_array_index(family->shaped, 0);
	const TextType *type = find_shaped(family, entry->body);
	return type ? type : family->plain;
}

void text_describe_context(TextTrace *self)
{
	const ColumnField fields[] = {
		{ ftrace_integer_type("tid", 32, true, 10), COLUMN_TID },
		{ ftrace_integer_type("pid", 32, true, 10), COLUMN_PID },
		{ { .kind = TW_FIELD_STRING, .name = "procname" }, COLUMN_TASK },
		{ ftrace_integer_type("common_flags", 8, false, 16), COLUMN_FLAGS },
	};
	g_autoptr(GPtrArray) members = g_ptr_array_new();
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
		if ((fields[i].column != COLUMN_PID || self->has_pid) &&
		    (fields[i].column != COLUMN_FLAGS || self->has_flags))
			g_ptr_array_add(members, ftrace_trace_keep_part(&self->base, &fields[i], sizeof fields[i]));
	const TwFieldType *context = ftrace_trace_keep_struct(&self->base, members);
	for (size_t i = 0; i < self->base.trace.event_type_count; i++)
		self->base.trace.event_types[i]->scopes[TW_SCOPE_COMMON_CONTEXT] = context;
}

static TextColumns columns_of(const TwChunk *chunk, const TwRecord *record)
{
	TextColumns columns;
	text_read_columns(
		(TwBytes){ (const char *)chunk->data + record->start / 8, (record->body - record->start) / 8 },
		&columns);
	return columns;
}

static TwValue column_value(const TextColumns *columns, const TwFieldType *field)
{
	switch (((const ColumnField *)field)->column) {
	case COLUMN_TID:
		return tw_value_signed(columns->tid);
	case COLUMN_PID:
		return tw_value_signed(columns->pid);
	case COLUMN_TASK:
		return tw_value_text(columns->task);
	default:
		return tw_value_unsigned(columns->flags);
	}
}

static void read_values(const TwChunk *chunk, const TwRecord *record, size_t count, TextValue *values)
{
	const TextShape *shape = ((const TextType *)record->type)->shape;
	const TwBytes body = ftrace_event_body(chunk, record);
	if (text_shape_read(shape, body, count, values))
		return;
	/* The file has changed since it was opened. */
	for (size_t i = 0; i < count; i++)
		values[i] =
			(TextValue){ shape->fields[i].form == TEXT_STRING ? tw_value_string("") : tw_value_signed(0),
			             { body.data, 0 } };
}

void text_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields)
{
	ftrace_fields_add_packet(fields, chunk, record, first);
	if (first <= TW_SCOPE_COMMON_CONTEXT) {
		const TwFieldType *context = record->type->scopes[TW_SCOPE_COMMON_CONTEXT];
		const TextColumns columns = columns_of(chunk, record);
		const size_t root = ftrace_fields_open_scope(fields, record->type, TW_SCOPE_COMMON_CONTEXT);
		for (size_t i = 0; i < context->child_count; i++)
			ftrace_fields_add(fields, context->children[i], column_value(&columns, context->children[i]), 0,
			                  0);
		ftrace_fields_close(fields, root);
	}
	const TwFieldType *payload = record->type->scopes[TW_SCOPE_PAYLOAD];
	const char *line = (const char *)chunk->data + record->start / 8;
	TextValue values[TEXT_MOST_FIELDS];
	read_values(chunk, record, payload->child_count, values);
	const size_t root = ftrace_fields_open_scope(fields, record->type, TW_SCOPE_PAYLOAD);
	for (size_t i = 0; i < payload->child_count; i++)
		ftrace_fields_add(fields, payload->children[i], values[i].value,
		                  (size_t)(values[i].source.data - line), values[i].source.length);
	ftrace_fields_close(fields, root);
}

static TwValue read_column(TwAccessor *accessor, const TwEvent *event)
{
	const TextColumns columns = columns_of(event->chunk, event->record);
	return column_value(&columns, accessor->type);
}

static TwValue read_field(TwAccessor *accessor, const TwEvent *event)
{
	const size_t member = ((const TextAccessor *)accessor)->member;
	TextValue values[TEXT_MOST_FIELDS];
	read_values(event->chunk, event->record, member + 1, values);
	return values[member].value;
}

static void free_accessor(TwAccessor *accessor)
{
	g_free(accessor);
}

TwAccessor *text_bind(const TwEventType *type, TwScope scope, size_t member)
{
	if (scope == TW_SCOPE_PACKET_CONTEXT)
		return NULL;
	TextAccessor *self = g_new(TextAccessor, 1);
	*self = (TextAccessor){
		{ type->scopes[scope]->children[member], scope == TW_SCOPE_PAYLOAD ? read_field : read_column,
		  free_accessor },
		member,
	};
	return &self->accessor;
}
