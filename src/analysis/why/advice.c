/* The events that play each role, as LTTng is asked for them. */
#include "analysis/why/advice.h"

#define ENABLE "lttng enable-event --kernel"

static const struct {
	Role role;
	const char *noun;
	const char *events; /* NULL for system calls, which take an option of their own. */
	const char *ftrace_events;
} needs[] = {
	{ ROLE_SWITCH, "scheduler", "sched_*", "sched" },
	{ ROLE_WAKING, "sched_waking", "sched_waking", "sched_waking" },
	{ ROLE_IRQ, "irq", "irq_handler_*", "'irq_handler_*'" },
	{ ROLE_SOFTIRQ, "softirq", "irq_softirq_*", "'softirq_*'" },
	{ ROLE_TIMER, "timer", "timer_hrtimer_*", "'hrtimer_*'" },
	{ ROLE_VECTOR, "interrupt vector", "x86_irq_vectors_*", "irq_vectors" },
	{ ROLE_DISK, "block", "block_rq_*", "'block_rq_*'" },
	{ ROLE_SYSCALL, "system call", NULL, "syscalls" },
};

char *advice_for(RoleSet lacking, bool uses_ftrace)
{
	if (!lacking)
		return NULL;
	GString *text = g_string_new("record ");
	g_autoptr(GString) events = g_string_new(NULL);
	RoleSet left = lacking;
	for (size_t i = 0; i < G_N_ELEMENTS(needs); i++) {
		if (!(left & ROLE_BIT(needs[i].role)))
			continue;
		const bool is_first = left == lacking;
		left &= ~ROLE_BIT(needs[i].role);
		if (!is_first)
			g_string_append(text, left ? ", " : " and ");
		g_string_append(text, needs[i].noun);
		if (uses_ftrace)
			g_string_append_printf(events, " -e %s", needs[i].ftrace_events);
		else if (needs[i].events)
			g_string_append_printf(events, "%s%s", events->len > 0 ? "," : "", needs[i].events);
	}
	g_string_append(text, " events: ");
	if (uses_ftrace) {
		g_string_append_printf(text, "trace-cmd record%s", events->str);
		return g_string_free(text, false);
	}
	if (events->len > 0)
		g_string_append_printf(text, ENABLE " '%s'", events->str);
	if (lacking & ROLE_BIT(ROLE_SYSCALL))
		g_string_append_printf(text, "%s" ENABLE " --syscall --all", events->len > 0 ? "; " : "");
	return g_string_free(text, false);
}
