#include "trace/accessor.h"

#include <string.h>

#include "trace/fields.h"
#include "trace/trace.h"

/* Serves where the format has no shortcut. */
typedef struct {
	TwAccessor accessor;
	TwScope scope;
	size_t member;
	TwFields *fields;
} DecodingAccessor;

static TwValue read_by_decoding(TwAccessor *accessor, const TwEvent *event)
{
	const DecodingAccessor *self = (DecodingAccessor *)accessor;
	tw_fields_decode(self->fields, event, self->scope);
	const TwField *root = tw_fields_scope(self->fields, self->scope);
	const TwField *field = root ? tw_field_next_child(root, NULL) : NULL;
	for (size_t i = 0; field && i < self->member; i++)
		field = tw_field_next_child(root, field);
	return field ? field->value : (TwValue){ .kind = TW_VALUE_NONE };
}

static void free_decoding(TwAccessor *accessor)
{
	tw_fields_free(((DecodingAccessor *)accessor)->fields);
	g_free(accessor);
}

TwAccessor *tw_accessor_new(const TwEventType *type, TwScope scope, const char *name)
{
	const TwFieldType *root = type->scopes[scope];
	size_t member = 0;
	while (root && member < root->child_count && strcmp(root->children[member]->name, name) != 0)
		member++;
	if (!root || member == root->child_count)
		return NULL;

	const TwTraceOps *ops = type->trace->ops;
	TwAccessor *fast = ops->bind ? ops->bind(type, scope, member) : NULL;
	if (fast)
		return fast;
	DecodingAccessor *self = g_new(DecodingAccessor, 1);
	*self = (DecodingAccessor){
		.accessor = { root->children[member], read_by_decoding, free_decoding },
		.scope = scope,
		.member = member,
		.fields = tw_fields_new(),
	};
	return &self->accessor;
}

void tw_accessor_free(TwAccessor *accessor)
{
	if (accessor)
		accessor->free(accessor);
}
