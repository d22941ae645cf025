#include "provider/linux/syscall_names.h"

#include <inttypes.h>
#include <stdio.h>

#include "provider/linux/syscall_tables.h"
#include "trace/trace.h"

/* From here on, all architectures number their calls alike. */
#define FIRST_SHARED 424
#define REMEMBERED 512

static const char shared_calls[] =
	"pidfd_send_signal io_uring_setup io_uring_enter io_uring_register open_tree move_mount fsopen fsconfig "
	"fsmount fspick pidfd_open clone3 close_range openat2 pidfd_getfd faccessat2 process_madvise "
	"epoll_pwait2 mount_setattr quotactl_fd landlock_create_ruleset landlock_add_rule "
	"landlock_restrict_self memfd_secret process_mrelease futex_waitv set_mempolicy_home_node cachestat "
	"fchmodat2 map_shadow_stack futex_wake futex_wait futex_requeue statmount listmount lsm_get_self_attr "
	"lsm_set_self_attr lsm_list_modules mseal setxattrat getxattrat listxattrat removexattrat open_tree_attr";

/* The first that matches applies. A distribution's kernel release often ends in the architecture. */
static const struct {
	const char *pattern;
	const char *calls;
	const char *compat_calls;
} architectures[] = {
	{ "*x86_64*", x86_64_calls, i386_calls },
	{ "*amd64*", x86_64_calls, i386_calls },
	{ "*aarch64*", generic_calls, arm_calls },
	{ "*arm64*", generic_calls, arm_calls },
	{ "*riscv64*", generic_calls, NULL },
	{ "*loong*", generic_calls, NULL },
	{ "i?86", i386_calls, NULL },
	{ "*armv*", arm_calls, NULL },
};

struct SyscallNames {
	Machine *machine;
	GStrv own; /* NULL if the architecture is not known. */
	GStrv shared;
	TwAtom remembered[REMEMBERED];
};

static const char *calls_of(const TwTrace *trace, bool is_compat)
{
	const char *clue = tw_trace_env_string(trace, "machine");
	if (!clue)
		clue = tw_trace_env_string(trace, "kernel_release");
	for (size_t i = 0; clue && i < G_N_ELEMENTS(architectures); i++) {
		if (g_pattern_match_simple(architectures[i].pattern, clue))
			return is_compat ? architectures[i].compat_calls : architectures[i].calls;
	}
	return NULL;
}

SyscallNames *syscall_names_new(Machine *machine, const TwTrace *trace, bool is_compat)
{
	const char *calls = calls_of(trace, is_compat);
	SyscallNames *names = g_new0(SyscallNames, 1);
	names->machine = machine;
	names->own = calls ? g_strsplit(calls, " ", -1) : NULL;
	names->shared = g_strsplit(shared_calls, " ", -1);
	return names;
}

void syscall_names_free(SyscallNames *names)
{
	if (!names)
		return;
	g_strfreev(names->own);
	g_strfreev(names->shared);
	g_free(names);
}

static TwAtom look_up(const SyscallNames *names, int32_t number)
{
	GStrv table = number < FIRST_SHARED ? names->own : names->shared;
	const guint index = (guint)(number < FIRST_SHARED ? number : number - FIRST_SHARED);
	if (names->own && index < g_strv_length(table) && strcmp(table[index], "-") != 0)
		return machine_word(names->machine, table[index]);
	char text[16];
	snprintf(text, sizeof text, "%" PRId32, number);
	return machine_word(names->machine, text);
}

TwAtom syscall_names_get(SyscallNames *names, int32_t number)
{
	if (number < 0 || number >= REMEMBERED)
		return look_up(names, number);
	if (names->remembered[number].kind == TW_VALUE_NONE)
		names->remembered[number] = look_up(names, number);
	return names->remembered[number];
}
