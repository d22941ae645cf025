/* The numbers are the traced machine's, so the C library of this one cannot name them. */
#include "provider/linux/numbers.h"

#include <inttypes.h>

#include "provider/linux/prev_state.h"

enum {
	FIRST_INTERNAL_ERROR = 512,
	FIRST_REAL_TIME_SIGNAL = 32,
	LAST_SIGNAL = 64,
};

static const char *const errors[] = {
	NULL,
	"EPERM",
	"ENOENT",
	"ESRCH",
	"EINTR",
	"EIO",
	"ENXIO",
	"E2BIG",
	"ENOEXEC",
	"EBADF",
	"ECHILD",
	"EAGAIN",
	"ENOMEM",
	"EACCES",
	"EFAULT",
	"ENOTBLK",
	"EBUSY",
	"EEXIST",
	"EXDEV",
	"ENODEV",
	"ENOTDIR",
	"EISDIR",
	"EINVAL",
	"ENFILE",
	"EMFILE",
	"ENOTTY",
	"ETXTBSY",
	"EFBIG",
	"ENOSPC",
	"ESPIPE",
	"EROFS",
	"EMLINK",
	"EPIPE",
	"EDOM",
	"ERANGE",
	"EDEADLK",
	"ENAMETOOLONG",
	"ENOLCK",
	"ENOSYS",
	"ENOTEMPTY",
	"ELOOP",
	NULL,
	"ENOMSG",
	"EIDRM",
	"ECHRNG",
	"EL2NSYNC",
	"EL3HLT",
	"EL3RST",
	"ELNRNG",
	"EUNATCH",
	"ENOCSI",
	"EL2HLT",
	"EBADE",
	"EBADR",
	"EXFULL",
	"ENOANO",
	"EBADRQC",
	"EBADSLT",
	NULL,
	"EBFONT",
	"ENOSTR",
	"ENODATA",
	"ETIME",
	"ENOSR",
	"ENONET",
	"ENOPKG",
	"EREMOTE",
	"ENOLINK",
	"EADV",
	"ESRMNT",
	"ECOMM",
	"EPROTO",
	"EMULTIHOP",
	"EDOTDOT",
	"EBADMSG",
	"EOVERFLOW",
	"ENOTUNIQ",
	"EBADFD",
	"EREMCHG",
	"ELIBACC",
	"ELIBBAD",
	"ELIBSCN",
	"ELIBMAX",
	"ELIBEXEC",
	"EILSEQ",
	"ERESTART",
	"ESTRPIPE",
	"EUSERS",
	"ENOTSOCK",
	"EDESTADDRREQ",
	"EMSGSIZE",
	"EPROTOTYPE",
	"ENOPROTOOPT",
	"EPROTONOSUPPORT",
	"ESOCKTNOSUPPORT",
	"EOPNOTSUPP",
	"EPFNOSUPPORT",
	"EAFNOSUPPORT",
	"EADDRINUSE",
	"EADDRNOTAVAIL",
	"ENETDOWN",
	"ENETUNREACH",
	"ENETRESET",
	"ECONNABORTED",
	"ECONNRESET",
	"ENOBUFS",
	"EISCONN",
	"ENOTCONN",
	"ESHUTDOWN",
	"ETOOMANYREFS",
	"ETIMEDOUT",
	"ECONNREFUSED",
	"EHOSTDOWN",
	"EHOSTUNREACH",
	"EALREADY",
	"EINPROGRESS",
	"ESTALE",
	"EUCLEAN",
	"ENOTNAM",
	"ENAVAIL",
	"EISNAM",
	"EREMOTEIO",
	"EDQUOT",
	"ENOMEDIUM",
	"EMEDIUMTYPE",
	"ECANCELED",
	"ENOKEY",
	"EKEYEXPIRED",
	"EKEYREVOKED",
	"EKEYREJECTED",
	"EOWNERDEAD",
	"ENOTRECOVERABLE",
	"ERFKILL",
	"EHWPOISON",
};
/* Programs never see these, but tracers do. */
static const char *const internal_errors[] = {
	"ERESTARTSYS",  "ERESTARTNOINTR", "ERESTARTNOHAND", "ENOIOCTLCMD", "ERESTART_RESTARTBLOCK",
	"EPROBE_DEFER", "EOPENSTALE",     "ENOPARAM",       NULL,          "EBADHANDLE",
	"ENOTSYNC",     "EBADCOOKIE",     "ENOTSUPP",       "ETOOSMALL",   "ESERVERFAULT",
	"EBADTYPE",     "EJUKEBOX",       "EIOCBQUEUED",
};

const char *tw_linux_error_name(uint64_t number)
{
	if (number < G_N_ELEMENTS(errors))
		return errors[number];
	return number - FIRST_INTERNAL_ERROR < G_N_ELEMENTS(internal_errors)
	           ? internal_errors[number - FIRST_INTERNAL_ERROR]
	           : NULL;
}

const char *tw_linux_softirq_name(uint64_t number)
{
	static const char *const names[] = { "HI",       "TIMER",   "NET_TX", "NET_RX",  "BLOCK",
		                                 "IRQ_POLL", "TASKLET", "SCHED",  "HRTIMER", "RCU" };
	return number < G_N_ELEMENTS(names) ? names[number] : NULL;
}

char *tw_linux_signal_name(uint64_t number)
{
	static const char *const names[FIRST_REAL_TIME_SIGNAL] = {
		NULL,   "HUP",  "INT",  "QUIT", "ILL",    "TRAP",   "ABRT",  "BUS",  "FPE",  "KILL", "USR1",
		"SEGV", "USR2", "PIPE", "ALRM", "TERM",   "STKFLT", "CHLD",  "CONT", "STOP", "TSTP", "TTIN",
		"TTOU", "URG",  "XCPU", "XFSZ", "VTALRM", "PROF",   "WINCH", "IO",   "PWR",  "SYS",
	};
	if (number == 0 || number > LAST_SIGNAL)
		return NULL;
	if (number < FIRST_REAL_TIME_SIGNAL)
		return g_strconcat("SIG", names[number], NULL);
	/* As strace has them. C libraries start SIGRTMIN at different numbers. */
	return g_strdup_printf("SIGRT_%" PRIu64, number - FIRST_REAL_TIME_SIGNAL);
}

const char *tw_linux_task_state_name(const TwTrace *trace, uint64_t state)
{
	const PrevStates meanings = prev_states_of_trace(trace);
	const Status status = prev_state_status(meanings, state, false);
	if (status == STATUS_RUNNABLE)
		return state == 0 ? "runnable" : "preempted";
	if (status == STATUS_GONE)
		return state == 32 && meanings.dead == (16 | 32) ? "zombie" : "dead";
	if (state == meanings.parked)
		return "parked";
	switch (state) {
	case 1:
		return "sleeping";
	case 2:
		return "uninterruptible";
	case 2 | 128:
	case 2 | 256:
		return "killable";
	case 4:
	case 4 | 128:
	case 4 | 256:
		return "stopped";
	case 8:
	case 8 | 128:
	case 8 | 256:
		return "traced";
	case 2 | 1024:
		return "idle";
	/* Before Linux 4.14 these meant other things, and a trace that gives no version may be from then. */
	case 64:
		return meanings.parked ? "parked" : NULL;
	case 128:
		return meanings.parked && !(meanings.dead & 64) ? "idle" : NULL;
	default:
		return NULL;
	}
}
