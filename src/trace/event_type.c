#include "trace/type.h"

const char *tw_event_type_name(const TwEventType *type)
{
	g_return_val_if_fail(type, NULL);
	return type->name;
}

const TwTrace *tw_event_type_trace(const TwEventType *type)
{
	g_return_val_if_fail(type, NULL);
	return type->trace;
}

size_t tw_event_type_index(const TwEventType *type)
{
	g_return_val_if_fail(type, 0);
	return type->index;
}

TwLogLevel tw_event_type_log_level(const TwEventType *type)
{
	g_return_val_if_fail(type, TW_NO_LOG_LEVEL);
	return type->log_level;
}

const char *tw_event_type_model_uri(const TwEventType *type)
{
	g_return_val_if_fail(type, NULL);
	return type->model_uri;
}

const char *tw_event_type_source_file(const TwEventType *type)
{
	g_return_val_if_fail(type, NULL);
	return type->source_file;
}

uint64_t tw_event_type_source_line(const TwEventType *type)
{
	g_return_val_if_fail(type, 0);
	return type->source_line;
}

const char *tw_event_type_source_function(const TwEventType *type)
{
	g_return_val_if_fail(type, NULL);
	return type->source_function;
}

const TwFieldType *tw_event_type_scope(const TwEventType *type, TwScope scope)
{
	g_return_val_if_fail(type && (unsigned)scope < TW_SCOPE_COUNT, NULL);
	return type->scopes[scope];
}

size_t tw_event_type_field_count(const TwEventType *type)
{
	const TwFieldType *payload = tw_event_type_scope(type, TW_SCOPE_PAYLOAD);
	return payload ? payload->child_count : 0;
}

const TwFieldType *tw_event_type_field(const TwEventType *type, size_t index)
{
	const TwFieldType *payload = tw_event_type_scope(type, TW_SCOPE_PAYLOAD);
	return payload ? tw_field_type_child(payload, index) : NULL;
}

const TwFieldType *tw_event_type_find_field(const TwEventType *type, const char *name, TwScope *scope)
{
	g_return_val_if_fail(type && name, NULL);
	for (TwScope at = TW_SCOPE_PAYLOAD; at >= TW_SCOPE_PACKET_CONTEXT; at--) {
		const TwFieldType *field = type->scopes[at] ? tw_field_type_find(type->scopes[at], name) : NULL;
		if (field && scope)
			*scope = at;
		if (field)
			return field;
	}
	return NULL;
}
