#include "formats/log/schema.h"

#include <errno.h>

#include "formats/log/bytes.h"

enum {
	WHOLE_BYTES = 2 << 20,
	SAMPLES = 16,
	SAMPLE_BYTES = 64 * 1024,
	DEEPEST_NESTING = 8,
	LONGEST_NUMBER = 63,
};

TwValue log_number_parse(TwBytes text, TwFieldKind kind)
{
	char copy[LONGEST_NUMBER + 1];
	TwValue value = { .kind = TW_VALUE_NONE };
	if (text.length == 0 || text.length > LONGEST_NUMBER)
		return value;
	memcpy(copy, text.data, text.length);
	copy[text.length] = '\0';
	char *end = copy;
	errno = 0;
	if (kind == TW_FIELD_FLOAT)
		value = (TwValue){ .kind = TW_VALUE_FLOAT, .real = g_ascii_strtod(copy, &end) };
	else
		value =
			(TwValue){ .kind = TW_VALUE_SIGNED,
			           .signed_int = g_ascii_strtoll(copy, &end, g_str_has_prefix(copy, "0x") ? 16 : 10) };
	/* Writers that have only floats spell an integer as 3.0. */
	if (kind == TW_FIELD_INTEGER && end > copy && *end == '.')
		end += 1 + strspn(end + 1, "0");
	return errno == 0 && end == copy + text.length ? value : (TwValue){ .kind = TW_VALUE_NONE };
}

static void free_field(LogField *field)
{
	if (field->members)
		g_ptr_array_unref(field->members);
	g_free(field->name);
	g_free((char *)field->key.data);
	g_free(field);
}

static void set_kind(LogField *field, TwFieldKind kind)
{
	const bool is_number = kind == TW_FIELD_INTEGER || kind == TW_FIELD_FLOAT;
	field->type = (TwFieldType){
		.kind = kind,
		.name = field->name,
		.bits = is_number               ? 64
		        : kind == TW_FIELD_BOOL ? 8
		                                : 0,
		.base = 10,
		.is_signed = kind == TW_FIELD_INTEGER,
	};
	g_clear_pointer(&field->members, g_ptr_array_unref);
	if (kind == TW_FIELD_STRUCT)
		field->members = g_ptr_array_new_with_free_func((GDestroyNotify)free_field);
}

/* `parent` is NULL for a scope. */
static LogField *add_field(LogField *parent, const char *name, TwFieldKind kind, guint slot)
{
	LogField *field = g_new0(LogField, 1);
	field->name = g_strdup(name);
	field->slot = slot;
	while (parent && tw_field_type_find(&parent->type, field->name)) {
		g_autofree char *taken = field->name;
		field->name = g_strconcat(taken, "_", NULL);
	}
	set_kind(field, kind);
	if (parent) {
		g_ptr_array_add(parent->members, field);
		parent->type.children = (TwFieldType **)parent->members->pdata;
		parent->type.child_count = parent->members->len;
	}
	return field;
}

static LogField *field_for_role(LogSchema *schema, LogRole role)
{
	static const char *const names[] = {
		[LOG_ROLE_LEVEL] = "level",   [LOG_ROLE_MESSAGE] = "message", [LOG_ROLE_HOST] = "host",
		[LOG_ROLE_COMM] = "procname", [LOG_ROLE_PID] = "pid",         [LOG_ROLE_TID] = "tid",
	};
	schema->changes += !schema->roles[role];
	if (!schema->roles[role])
		schema->roles[role] =
			add_field(role >= LOG_ROLE_HOST ? schema->context : schema->payload, names[role],
		              role >= LOG_ROLE_PID ? TW_FIELD_INTEGER : TW_FIELD_STRING, role);
	return schema->roles[role];
}

static void add_groups(LogSchema *schema, const LogDefinition *definition)
{
	for (guint i = 0; i < definition->groups->len; i++) {
		const LogGroup *group = &g_array_index(definition->groups, LogGroup, i);
		TwFieldKind kind = TW_FIELD_STRING;
		log_definition_kind(definition, group->name, &kind);
		if (group->role == LOG_ROLE_NONE)
			add_field(schema->payload, group->name, kind, schema->slot_count++)->group = group->number;
		else if (group->role != LOG_ROLE_TIME)
			field_for_role(schema, group->role)->group = group->number;
	}
	field_for_role(schema, LOG_ROLE_MESSAGE);
}

LogField *log_field_member(const LogField *structure, TwBytes key)
{
	for (guint i = 0; i < structure->members->len; i++) {
		LogField *member = structure->members->pdata[i];
		if (member->key.data && tw_bytes_equal(member->key, key))
			return member;
	}
	return NULL;
}

static bool suits_role(TwBytes value, LogRole role)
{
	if (role >= LOG_ROLE_PID)
		return log_number_parse(log_json_unquoted(value), TW_FIELD_INTEGER).kind != TW_VALUE_NONE;
	return role == LOG_ROLE_MESSAGE || value.data[0] != '{';
}

LogRoles log_roles_find(const LogDefinition *definition, const LogHead *head)
{
	LogRoles roles = { { [LOG_ROLE_TIME] = head->time_value, [LOG_ROLE_LEVEL] = head->level_value } };
	guint ranks[LOG_ROLE_NONE] = { 0 };
	TwBytes object = head->rest;
	for (LogMember member; log_json_next(&object, &member);) {
		guint rank = 0;
		const LogRole role = log_definition_role(definition, member.key, &rank);
		if (role > LOG_ROLE_LEVEL && role != LOG_ROLE_NONE && (!roles.values[role] || rank < ranks[role]) &&
		    suits_role(member.value, role)) {
			roles.values[role] = member.value.data;
			ranks[role] = rank;
		}
	}
	return roles;
}

LogRole log_member_role(const LogRoles *roles, const LogMember *member)
{
	LogRole role = LOG_ROLE_TIME;
	while (role < LOG_ROLE_NONE && roles->values[role] != member->value.data)
		role++;
	return role;
}

/* An array, like anything else that has no kind of its own here, is kept as its text. */
static TwFieldKind kind_of(TwBytes value, int depth)
{
	const char first = value.data[0];
	if (first == '{' && depth < DEEPEST_NESTING)
		return TW_FIELD_STRUCT;
	if (first == 't' || first == 'f')
		return TW_FIELD_BOOL;
	if (first != '-' && !g_ascii_isdigit(first))
		return TW_FIELD_STRING;
	for (size_t i = 1; i < value.length; i++)
		if (!g_ascii_isdigit(value.data[i]))
			return TW_FIELD_FLOAT;
	/* A float would round an id that is too large for an integer. */
	return log_number_parse(value, TW_FIELD_INTEGER).kind == TW_VALUE_NONE ? TW_FIELD_STRING
	                                                                       : TW_FIELD_INTEGER;
}

/* A name that a filter can spell. */
static char *name_for(TwBytes key)
{
	char *name = g_strdup_printf("%s%.*s", key.length == 0 || g_ascii_isdigit(key.data[0]) ? "_" : "",
	                             (int)MIN(key.length, 256), key.data);
	return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static void learn_member(LogSchema *schema, const LogDefinition *definition, LogField *parent,
                         const LogMember *member, int depth)
{
	if (tw_bytes_equal(member->value, tw_bytes_of("null")))
		return;
	TwFieldKind kind = kind_of(member->value, depth);
	LogField *field = log_field_member(parent, member->key);
	if (!field && schema->slot_count == LOG_MOST_SLOTS)
		return;
	if (!field) {
		g_autofree char *name = name_for(member->key);
		field = add_field(parent, name, kind, schema->slot_count++);
		schema->changes++;
		field->key = (TwBytes){ g_memdup2(member->key.data, member->key.length + 1), member->key.length };
	}
	if (kind != field->type.kind) {
		const bool are_numbers =
			(kind == TW_FIELD_INTEGER || kind == TW_FIELD_FLOAT) && field->type.bits == 64;
		kind = are_numbers ? TW_FIELD_FLOAT : TW_FIELD_STRING;
	}
	log_definition_kind(definition, field->name, &kind);
	schema->changes += kind != field->type.kind;
	if (kind != field->type.kind)
		set_kind(field, kind);
	TwBytes object = member->value;
	LogMember inner;
	if (field->members && log_json_enter(&object))
		while (log_json_next(&object, &inner))
			learn_member(schema, definition, field, &inner, depth + 1);
}

static void learn_range(LogSchema *schema, const LogText *text, const LogSyntax *syntax, uint64_t from,
                        uint64_t to)
{
	g_auto(LogEntries) entries = log_entries_in(text, syntax, from, to, SAMPLE_BYTES);
	while (log_entries_next(&entries)) {
		TwBytes object = entries.head.rest;
		const LogRoles roles = log_roles_find(syntax->definition, &entries.head);
		for (LogMember member; log_json_next(&object, &member);) {
			const LogRole role = log_member_role(&roles, &member);
			if (role == LOG_ROLE_NONE)
				learn_member(schema, syntax->definition, schema->payload, &member, 0);
			else if (role > LOG_ROLE_LEVEL)
				field_for_role(schema, role);
		}
	}
}

bool log_schema_is_exact(const LogText *text)
{
	return text->end - text->begin <= WHOLE_BYTES;
}

bool log_schema_learn(LogSchema *schema, const LogText *text, const LogSyntax *syntax, uint64_t from)
{
	const guint changes = schema->changes;
	learn_range(schema, text, syntax, from, text->end);
	return schema->changes != changes;
}

static void add_keys(LogSchema *schema, const LogText *text, const LogSyntax *syntax)
{
	field_for_role(schema, LOG_ROLE_MESSAGE);
	const uint64_t size = text->end - text->begin;
	if (size <= WHOLE_BYTES)
		learn_range(schema, text, syntax, text->begin, text->end);
	for (uint64_t i = 0; size > WHOLE_BYTES && i < SAMPLES; i++) {
		const uint64_t from = text->begin + (size - SAMPLE_BYTES) / (SAMPLES - 1) * i;
		learn_range(schema, text, syntax, from, from + SAMPLE_BYTES);
	}
	add_field(schema->payload, "extra", TW_FIELD_STRING, LOG_EXTRA_SLOT);
}

void log_schema_init(LogSchema *schema, const LogText *text, const LogSyntax *syntax)
{
	*schema = (LogSchema){
		.context = add_field(NULL, "", TW_FIELD_STRUCT, 0),
		.payload = add_field(NULL, "", TW_FIELD_STRUCT, 0),
		.slot_count = LOG_EXTRA_SLOT + 1,
	};
	if (syntax->definition->keys)
		add_keys(schema, text, syntax);
	else
		add_groups(schema, syntax->definition);
}

void log_schema_clear(LogSchema *schema)
{
	g_clear_pointer(&schema->context, free_field);
	g_clear_pointer(&schema->payload, free_field);
}
