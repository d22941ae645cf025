/* A field may have any type, whatever its name promises. */
#include "analysis/spans/fields.h"

#include "base/value.h"

TwAccessor *tw_span_bind(const TwEventType *type, const char *name, const char *other_name)
{
	TwAccessor *accessor = tw_accessor_new(type, TW_SCOPE_PAYLOAD, name);
	return accessor || !other_name ? accessor : tw_accessor_new(type, TW_SCOPE_PAYLOAD, other_name);
}

const char *tw_span_kernel_name(const TwEventType *type)
{
	const char *name = type->name;
	const bool has_subsystem =
		g_str_has_prefix(name, "sched:") || g_str_has_prefix(name, "irq:") || g_str_has_prefix(name, "ipi:");
	return has_subsystem ? strchr(name, ':') + 1 : name;
}

TwValue tw_span_read(TwAccessor *field, const TwEvent *event)
{
	return field ? tw_accessor_read(field, event) : (TwValue){ .kind = TW_VALUE_NONE };
}

int64_t tw_span_read_tid(TwAccessor *field, const TwEvent *event)
{
	const TwValue value = tw_span_read(field, event);
	return tw_value_is_integer(&value) && value.unsigned_int <= INT32_MAX ? value.signed_int : TW_NO_ID;
}

void tw_span_read_text(TwAccessor *field, const TwEvent *event, char *text, size_t size)
{
	const TwValue value = tw_span_read(field, event);
	tw_span_copy_text(value.kind == TW_VALUE_STRING ? value.bytes : (TwBytes){ 0 }, text, size);
}

void tw_span_copy_text(TwBytes bytes, char *text, size_t size)
{
	const size_t length = MIN(bytes.length, size - 1);
	if (length > 0)
		memcpy(text, bytes.data, length);
	text[length] = '\0';
}
