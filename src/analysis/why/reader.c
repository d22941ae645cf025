/* Gives event types their roles, by way of the Linux provider's rules, and steps through events. */
#include "analysis/why/reader.h"

#include "provider/provider.h"
#include "trace/recorded.h"

/* Keeps a search short in a trace that lacks what is sought. Interrupts hold far fewer events. */
#define MOST_STEPS 200000

typedef struct {
	Role role;
	Rule *rule; /* NULL if the states do not use the type. */
	TwAccessor *details[DETAIL_COUNT];
} Binding;

struct Reader {
	TwCursor *cursor;
	Binding *bindings; /* By the index of the event type. */
	size_t binding_count;
	bool *is_kernel_trace; /* Of this host, by the index of the trace. */
	RoleSet recorded;
	bool uses_ftrace;
	unsigned steps_left;
};

static Role role_by_name(const char *name)
{
	if (g_str_has_suffix(name, "block_rq_complete"))
		return ROLE_DISK;
	return strstr(name, "if_receive_skb") || strstr(name, "napi_gro_receive") ? ROLE_PACKET : ROLE_NONE;
}

static Role role_by_effect(Effect *effect)
{
	static const struct {
		Effect *effect;
		Role role;
	} roles[] = {
		{ on_switch, ROLE_SWITCH },
		{ on_waking, ROLE_WAKING },
		{ on_first_wakeup, ROLE_FIRST_WAKEUP },
		{ on_wakeup, ROLE_WAKEUP },
		{ on_fork, ROLE_FORK },
		{ on_syscall_entry, ROLE_SYSCALL },
		{ on_irq_entry, ROLE_IRQ },
		{ on_vector_entry, ROLE_VECTOR },
		{ on_softirq_entry, ROLE_SOFTIRQ },
		{ on_timer_entry, ROLE_TIMER },
		{ on_irq_exit, ROLE_RETURN },
		{ on_softirq_exit, ROLE_RETURN },
		{ on_timer_exit, ROLE_RETURN },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
		if (roles[i].effect == effect)
			return roles[i].role;
	}
	return ROLE_NONE;
}

static void bind_type(Binding *binding, Machine *machine, const TwEventType *type)
{
	binding->rule = rule_new_kernel(machine, type);
	binding->role = binding->rule ? role_by_effect(binding->rule->effect) : role_by_name(type->name);
	if (binding->role == ROLE_NONE || binding->role == ROLE_SYSCALL)
		return;
	const char *number = binding->role == ROLE_SOFTIRQ ? "vec" : "irq";
	const char *const names[DETAIL_COUNT] = {
		[DETAIL_NUMBER] = binding->role == ROLE_DISK ? "dev" : number,
		[DETAIL_NAME] = "name",
		[DETAIL_SECTOR] = "sector",
		[DETAIL_FLAGS] = "common_flags",
	};
	for (size_t i = 0; i < DETAIL_COUNT; i++)
		binding->details[i] = tw_accessor_new(type, TW_SCOPE_PAYLOAD, names[i]);
	if (!binding->details[DETAIL_FLAGS])
		binding->details[DETAIL_FLAGS] = tw_accessor_new(type, TW_SCOPE_COMMON_CONTEXT, names[DETAIL_FLAGS]);
}

static void bind_trace(Reader *reader, Machine *machine, const TwTrace *trace)
{
	reader->uses_ftrace |= g_strcmp0(tw_trace_env_string(trace, "tracer_name"), "ftrace") == 0;
	for (size_t i = 0; i < trace->event_type_count; i++) {
		const TwEventType *type = trace->event_types[i];
		/* These are most of the types, and it only matters whether there are any. */
		if ((reader->recorded & ROLE_BIT(ROLE_SYSCALL)) && strstr(type->name, "syscall_"))
			continue;
		Binding *binding = &reader->bindings[type->index];
		bind_type(binding, machine, type);
		if (binding->role != ROLE_WAKING || tw_event_type_seems_recorded(type))
			reader->recorded |= ROLE_BIT(binding->role);
		reader->is_kernel_trace[trace->index] |= binding->role != ROLE_NONE;
	}
}

Reader *reader_new(const TwTraceset *traceset, const char *host)
{
	Reader *reader = g_new0(Reader, 1);
	reader->cursor = tw_cursor_new(traceset);
	reader->binding_count = tw_traceset_event_type_count(traceset);
	reader->bindings = g_new0(Binding, reader->binding_count);
	reader->is_kernel_trace = g_new0(bool, tw_traceset_trace_count(traceset));
	/* Rules need a machine to be made. Only their fields are used here, never their effects. */
	g_autoptr(TwStates) scratch = tw_states_new();
	Machine *machine = machine_new(scratch, host);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		g_autofree char *name = tw_provider_host_name(trace);
		if (strcmp(name, host) == 0)
			bind_trace(reader, machine, trace);
	}
	machine_free(machine);
	return reader;
}

void reader_free(Reader *reader)
{
	if (!reader)
		return;
	for (size_t i = 0; i < reader->binding_count; i++) {
		rule_free(reader->bindings[i].rule);
		for (size_t detail = 0; detail < DETAIL_COUNT; detail++)
			tw_accessor_free(reader->bindings[i].details[detail]);
	}
	g_free(reader->bindings);
	g_free(reader->is_kernel_trace);
	tw_cursor_free(reader->cursor);
	g_free(reader);
}

RoleSet reader_recorded(const Reader *reader)
{
	return reader->recorded;
}

bool reader_uses_ftrace(const Reader *reader)
{
	return reader->uses_ftrace;
}

static bool is_loss(const Reader *reader, const TwEvent *event)
{
	return reader->is_kernel_trace[tw_event_trace(event)->index] &&
	       tw_notice_hides_events(tw_event_notice(event));
}

Sighting reader_sighting(const Reader *reader)
{
	const TwEvent *event = tw_cursor_event(reader->cursor);
	const TwEventType *type = tw_event_type(event);
	const uint32_t cpu = tw_event_cpu_number(event);
	if (!type) {
		const uint32_t losing = cpu != TW_NO_CPU ? cpu : event->chunk->stream->cpu;
		return (Sighting){ is_loss(reader, event) ? ROLE_LOSS : ROLE_NONE, tw_event_place(event),
			               losing > INT32_MAX ? NO_ID : (int32_t)losing, "" };
	}
	const Binding *binding = &reader->bindings[type->index];
	const uint32_t own = event_cpu(event);
	return (Sighting){ binding->role, tw_event_place(event), own > INT32_MAX ? 0 : (int32_t)own, type->name };
}

static const Binding *current_binding(const Reader *reader)
{
	const TwEventType *type = tw_event_type(tw_cursor_event(reader->cursor));
	return type ? &reader->bindings[type->index] : NULL;
}

static TwValue read_value(const Reader *reader, TwAccessor *accessor)
{
	return accessor ? tw_accessor_read(accessor, tw_cursor_event(reader->cursor))
	                : (TwValue){ .kind = TW_VALUE_NONE };
}

int32_t reader_id(const Reader *reader, FieldPart part)
{
	const Binding *binding = current_binding(reader);
	return id_of(read_value(reader, binding && binding->rule ? binding->rule->fields[part] : NULL));
}

TwValue reader_detail(const Reader *reader, Detail detail)
{
	const Binding *binding = current_binding(reader);
	return read_value(reader, binding ? binding->details[detail] : NULL);
}

static void seek(Reader *reader, TwTime time)
{
	tw_cursor_seek(reader->cursor, time);
	reader->steps_left = MOST_STEPS;
}

static bool next_at(Reader *reader, TwTime time)
{
	return --reader->steps_left > 0 && tw_cursor_next(reader->cursor) == TW_STEP_OK &&
	       tw_event_sort_time(tw_cursor_event(reader->cursor)) == time;
}

bool reader_find(Reader *reader, TwTime time, RoleSet roles, FieldPart part, int32_t tid)
{
	seek(reader, time);
	while (next_at(reader, time)) {
		if ((roles & ROLE_BIT(reader_sighting(reader).role)) && reader_id(reader, part) == tid)
			return true;
	}
	return false;
}

bool reader_find_on_cpu(Reader *reader, TwTime time, Role role, int32_t cpu)
{
	seek(reader, time);
	while (next_at(reader, time)) {
		const Sighting sighting = reader_sighting(reader);
		if (sighting.role == role && (sighting.cpu == cpu || sighting.cpu == NO_ID))
			return true;
	}
	return false;
}

TwPlace reader_go_to_time(Reader *reader, TwTime time)
{
	seek(reader, time);
	if (tw_cursor_next(reader->cursor) != TW_STEP_OK && tw_cursor_previous(reader->cursor) != TW_STEP_OK)
		return (TwPlace){ .time = time };
	return tw_event_place(tw_cursor_event(reader->cursor));
}

void reader_go_to(Reader *reader, TwPlace place)
{
	tw_cursor_seek_place(reader->cursor, place);
	tw_cursor_next(reader->cursor);
	reader->steps_left = MOST_STEPS;
}

bool reader_previous(Reader *reader)
{
	if (reader->steps_left == 0)
		return false;
	reader->steps_left--;
	return tw_cursor_previous(reader->cursor) == TW_STEP_OK;
}
