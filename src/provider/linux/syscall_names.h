/* The names of system calls that a trace gives only by number. */
#pragma once

#include "provider/linux/machine.h"
#include "tracewalk/trace.h"

typedef struct SyscallNames SyscallNames;

/* By the trace's architecture; with `is_compat`, by the 32-bit one that this also runs. */
SyscallNames *syscall_names_new(Machine *machine, const TwTrace *trace, bool is_compat);
void syscall_names_free(SyscallNames *names);
/* Where the architecture or the call is not known, the number stands in for the name. */
TwAtom syscall_names_get(SyscallNames *names, int32_t number);
