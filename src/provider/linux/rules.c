/* The names of events and fields in every generation of LTTng, in perf and in ftrace. */
#include "provider/linux/rules.h"

#include "trace/recorded.h"

typedef struct {
	const char *names; /* Patterns, separated by spaces. In one of a system call, `*` is the call's name. */
	Effect *effect;
	/* Payload fields: names separated by spaces, of which the first present counts. */
	const char *fields[FIELD_PART_COUNT];
} Recipe;

/* ftrace names x86's vectors with no subsystem. */
#define BARE_VECTORS(end) "local_timer" end " reschedule" end " irq_work" end CALL_VECTORS(end)
#define CALL_VECTORS(end) " call_function" end " call_function_single" end
#define TASK [FIELD_TID] = "tid pid", [FIELD_NAME] = "comm"

/* The first that matches applies. */
static const Recipe recipes[] = {
	{ "sched_switch",
	  on_switch,
	  { [FIELD_TID] = "next_tid next_pid",
	    [FIELD_NAME] = "next_comm",
	    [FIELD_OTHER_TID] = "prev_tid prev_pid",
	    [FIELD_OTHER_NAME] = "prev_comm",
	    [FIELD_STATE] = "prev_state" } },
	/* When a wake-up starts, its CPU is not settled yet. */
	{ "sched_waking", on_waking, { TASK } },
	{ "sched_wakeup", on_wakeup, { TASK, [FIELD_CPU] = "target_cpu" } },
	{ "sched_wakeup_new", on_first_wakeup, { TASK, [FIELD_CPU] = "target_cpu" } },
	{ "sched_migrate_task", on_migrate, { TASK, [FIELD_CPU] = "dest_cpu" } },
	{ "sched_process_fork",
	  on_fork,
	  { [FIELD_TID] = "child_tid",
	    [FIELD_NAME] = "child_comm",
	    [FIELD_PID] = "child_pid",
	    [FIELD_OTHER_TID] = "parent_tid",
	    [FIELD_PARENT_PID] = "parent_pid" } },
	{ "sched_process_fork",
	  on_fork,
	  { [FIELD_TID] = "child_pid", [FIELD_NAME] = "child_comm", [FIELD_OTHER_TID] = "parent_pid" } },
	{ "sched_process_exec",
	  on_exec,
	  { [FIELD_TID] = "tid pid", [FIELD_NAME] = "filename", [FIELD_OTHER_TID] = "old_tid old_pid" } },
	{ "task_rename", on_rename, { [FIELD_TID] = "tid pid", [FIELD_NAME] = "newcomm" } },
	{ "sched_process_exit", on_thread_exit, { TASK } },
	{ "sched_process_free", on_thread_free, { TASK } },
	{ "lttng_statedump_process_state",
	  on_state_dump,
	  { [FIELD_TID] = "tid",
	    [FIELD_NAME] = "name",
	    [FIELD_PID] = "pid",
	    [FIELD_CPU] = "cpu",
	    [FIELD_STATE] = "status",
	    [FIELD_PARENT_PID] = "ppid",
	    [FIELD_IS_KERNEL] = "type" } },
	{ "perf_fork",
	  on_perf_fork,
	  { [FIELD_TID] = "tid", [FIELD_PID] = "pid", [FIELD_PARENT_PID] = "ppid", [FIELD_TIME] = "time" } },
	{ "perf_comm", on_perf_comm, { TASK, [FIELD_PID] = "pid" } },
	{ "power_cpu_frequency cpu_frequency",
	  on_frequency,
	  { [FIELD_STATE] = "state", [FIELD_CPU] = "cpu_id" } },
	{ "irq_handler_entry", on_irq_entry, { [FIELD_NUMBER] = "irq", [FIELD_NAME] = "name" } },
	{ "x86_irq_vectors_*_entry irq_vectors:*_entry ipi_entry " BARE_VECTORS("_entry"),
	  on_vector_entry,
	  { 0 } },
	{ "irq_handler_exit x86_irq_vectors_*_exit irq_vectors:*_exit ipi_exit " BARE_VECTORS("_exit"),
	  on_irq_exit,
	  { 0 } },
	{ "irq_softirq_raise softirq_raise", on_softirq_raise, { [FIELD_NUMBER] = "vec" } },
	{ "irq_softirq_entry softirq_entry", on_softirq_entry, { [FIELD_NUMBER] = "vec" } },
	{ "irq_softirq_exit softirq_exit", on_softirq_exit, { 0 } },
	{ "timer_hrtimer_expire_entry hrtimer_expire_entry", on_timer_entry, { 0 } },
	{ "timer_hrtimer_expire_exit hrtimer_expire_exit", on_timer_exit, { 0 } },
	{ "raw_syscalls:sys_enter sys_enter syscall_entry_unknown compat_syscall_entry_unknown sys_unknown "
	  "compat_sys_unknown",
	  on_syscall_entry,
	  { [FIELD_NUMBER] = "id" } },
	/* In early LTTng, sys_exit and sys_exit_group are entries, and return nothing. */
	{ "sys_exit sys_exit_*", on_syscall_exit, { [FIELD_NUMBER] = "ret" } },
	{ "syscall_exit_* compat_syscall_exit_* exit_syscall raw_syscalls:sys_exit syscalls:sys_exit_*",
	  on_syscall_exit,
	  { 0 } },
	{ "syscall_entry_* compat_syscall_entry_* syscalls:sys_enter_* sys_enter_* sys_* compat_sys_*",
	  on_syscall_entry,
	  { 0 } },
};

/* perf puts these before names that are otherwise LTTng's. */
static const char *const subsystems[] = { "sched:", "irq:", "timer:", "task:", "ipi:", "power:" };

static const char *without_subsystem(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(subsystems); i++) {
		if (g_str_has_prefix(name, subsystems[i]))
			return name + strlen(subsystems[i]);
	}
	return name;
}

/* If one of the patterns matches, returns the name from where its `*` is; else NULL. This runs for every
 * recipe and type before the first screen, where GLib's patterns take too long to compile. */
static const char *match_name(const char *patterns, const char *name)
{
	const size_t length = strlen(name);
	for (const char *pattern = patterns; *pattern; pattern += *pattern == ' ') {
		const size_t head = strcspn(pattern, "* ");
		const bool has_star = pattern[head] == '*';
		const char *suffix = pattern + head + has_star;
		const size_t tail = strcspn(suffix, " ");
		if ((has_star ? length >= head + tail : length == head) && memcmp(name, pattern, head) == 0 &&
		    memcmp(name + length - tail, suffix, tail) == 0)
			return name + head;
		pattern = suffix + tail;
	}
	return NULL;
}

static TwAccessor *bind_payload(const TwEventType *type, const char *names)
{
	g_auto(GStrv) each = g_strsplit(names ? names : "", " ", -1);
	TwAccessor *accessor = NULL;
	for (char **name = each; *name && !accessor; name++)
		accessor = tw_accessor_new(type, TW_SCOPE_PAYLOAD, *name);
	return accessor;
}

static TwAccessor *bind_owner(const TwEventType *type, const char *context_name, const char *perf_name)
{
	TwAccessor *accessor = tw_accessor_new(type, TW_SCOPE_COMMON_CONTEXT, context_name);
	return accessor ? accessor : tw_accessor_new(type, TW_SCOPE_PAYLOAD, perf_name);
}

/* These tell apart the events that tracers give one name. */
static bool has_required_fields(const Recipe *recipe, const TwEventType *type)
{
	const bool is_syscall = recipe->effect == on_syscall_entry || recipe->effect == on_syscall_exit;
	const char *names = recipe->fields[is_syscall ? FIELD_NUMBER : FIELD_TID];
	g_autoptr(TwAccessor) field = bind_payload(type, names);
	return field || !names;
}

static const Recipe *find_recipe(const TwEventType *type)
{
	for (const Recipe *recipe = recipes; recipe < recipes + G_N_ELEMENTS(recipes); recipe++) {
		if (!match_name(recipe->names, without_subsystem(type->name)))
			continue;
		if (has_required_fields(recipe, type))
			return recipe;
	}
	return NULL;
}

bool rule_names_running_thread(const TwEventType *type)
{
	/* Most types are neither, and this is asked before the first screen. */
	if (!strstr(type->name, "sched_switch") && !strstr(type->name, "sys"))
		return false;
	const Recipe *recipe = find_recipe(type);
	if (!recipe || recipe->effect != on_syscall_entry)
		return recipe && recipe->effect == on_switch;
	g_autoptr(TwAccessor) owner = bind_owner(type, "tid", "perf_tid");
	return owner != NULL;
}

Rule *rule_new_kernel(Machine *machine, const TwEventType *type)
{
	const Recipe *recipe = find_recipe(type);
	if (!recipe)
		return NULL;
	Rule *rule = g_new(Rule, 1);
	*rule = (Rule){ .effect = recipe->effect, .machine = machine };
	for (size_t part = 0; part < FIELD_PART_COUNT; part++)
		rule->fields[part] = bind_payload(type, recipe->fields[part]);
	rule->fields[FIELD_OWNER_TID] = bind_owner(type, "tid", "perf_tid");
	rule->fields[FIELD_OWNER_PID] = bind_owner(type, "pid", "perf_pid");
	rule->fields[FIELD_FLAGS] = bind_owner(type, "common_flags", "common_flags");
	const char *subject = match_name(recipe->names, without_subsystem(type->name));
	const char *vector = *subject ? subject : without_subsystem(type->name);
	if (rule->effect == on_switch)
		rule->prev_states = prev_states_of_trace(type->trace);
	else if (rule->effect == on_vector_entry)
		rule->vector_word = g_strndup(vector, strlen(vector) - strlen("_entry"));
	else if (rule->effect == on_syscall_entry && rule->fields[FIELD_NUMBER])
		rule->syscall_names =
			syscall_names_new(machine, type->trace, g_str_has_prefix(type->name, "compat_"));
	else if (rule->effect == on_syscall_entry)
		rule->syscall = machine_word(machine, subject);
	machine->records_syscalls |= rule->effect == on_syscall_entry;
	machine->records_waking |= rule->effect == on_waking && tw_event_type_seems_recorded(type);
	machine->records_forks |= rule->effect == on_fork;
	return rule;
}

Rule *rule_new_user_space(Machine *machine, const TwEventType *type)
{
	Rule *rule = g_new(Rule, 1);
	*rule = (Rule){ .effect = on_user_space_event, .machine = machine };
	rule->fields[FIELD_TID] = tw_accessor_new(type, TW_SCOPE_COMMON_CONTEXT, "vtid");
	rule->fields[FIELD_PID] = tw_accessor_new(type, TW_SCOPE_COMMON_CONTEXT, "vpid");
	return rule;
}

void rule_free(Rule *rule)
{
	if (!rule)
		return;
	for (size_t part = 0; part < FIELD_PART_COUNT; part++)
		tw_accessor_free(rule->fields[part]);
	syscall_names_free(rule->syscall_names);
	g_free(rule->vector_word);
	g_free(rule);
}
