/* The fields that a log's entries can have: a pattern's groups, or the keys seen in a sample of JSON lines.
 */
#pragma once

#include "formats/log/entry.h"
#include "formats/log/json.h"

/* Decoding gathers an entry's values in slots. The first are those of the roles. */
#define LOG_EXTRA_SLOT LOG_ROLE_NONE
#define LOG_MOST_SLOTS 512

typedef struct {
	TwFieldType type;
	char *name;
	TwBytes key; /* In JSON, as written; owned. */
	int group;   /* In a pattern; or 0. */
	guint slot;
	GPtrArray *members; /* Of LogField, in a structure; else NULL. */
} LogField;

typedef struct {
	LogField *context; /* Who wrote the entry, under the names that LTTng's contexts have. */
	LogField *payload;
	LogField *roles[LOG_ROLE_NONE]; /* NULL for those that the log lacks. */
	guint slot_count;
	guint changes; /* How often a field has been added or has changed its kind. */
} LogSchema;

void log_schema_init(LogSchema *schema, const LogText *text, const LogSyntax *syntax);
void log_schema_clear(LogSchema *schema);
/* Whether the text is so short that all its keys are fields. */
bool log_schema_is_exact(const LogText *text);
/* Takes in the lines of JSON from `from` on. True if they add a field, or change the kind of one. */
bool log_schema_learn(LogSchema *schema, const LogText *text, const LogSyntax *syntax, uint64_t from);

/* NULL if the structure has none for that key. */
LogField *log_field_member(const LogField *structure, TwBytes key);
/* Where the value for each role starts in a line of JSON, or NULL. */
typedef struct {
	const char *values[LOG_ROLE_NONE];
} LogRoles;

LogRoles log_roles_find(const LogDefinition *definition, const LogHead *head);
LogRole log_member_role(const LogRoles *roles, const LogMember *member);
/* The value if all of `text` is a number of that kind; otherwise none. */
TwValue log_number_parse(TwBytes text, TwFieldKind kind);
