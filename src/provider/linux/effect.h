/* What the effects of events share. Where an event contradicts what was known, the event wins. */
#pragma once

#include "base/value.h"
#include "provider/linux/rules.h"
#include "provider/linux/thread.h"

static inline TwValue read_field(const Rule *rule, const TwEvent *event, FieldPart part)
{
	TwAccessor *accessor = rule->fields[part];
	return accessor ? tw_accessor_read(accessor, event) : (TwValue){ .kind = TW_VALUE_NONE };
}

/* NO_ID unless the field is a number that an id can be. */
static inline int32_t read_id(const Rule *rule, const TwEvent *event, FieldPart part)
{
	const TwValue value = read_field(rule, event, part);
	return tw_value_is_integer(&value) && value.unsigned_int <= INT32_MAX ? (int32_t)value.unsigned_int
	                                                                      : NO_ID;
}

/* The thread that the event is about, with its name brought up to date. NULL for an idle thread. */
static inline Thread *read_thread(const Rule *rule, const TwEvent *event)
{
	Thread *thread = machine_thread(rule->machine, read_id(rule, event, FIELD_TID));
	if (thread)
		thread_set_name(rule->machine, thread, read_field(rule, event, FIELD_NAME));
	return thread;
}

/* For the traces whose events say which thread was running. */
static inline void confirm_owner(const Rule *rule, Cpu *cpu, const TwEvent *event)
{
	if (rule->fields[FIELD_OWNER_TID])
		cpu_confirm(rule->machine, cpu, read_id(rule, event, FIELD_OWNER_TID));
	if (rule->fields[FIELD_OWNER_PID] && cpu->thread && cpu->thread->pid == NO_ID)
		thread_set_pid(rule->machine, cpu->thread, read_id(rule, event, FIELD_OWNER_PID));
}
