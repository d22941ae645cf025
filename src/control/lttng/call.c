/* Making liblttng-ctl fit to be called from a library. */
#include <errno.h>
#include <unistd.h>

#include "control/lttng/private.h"

/* No header declares it, and not every release exports it. */
extern int lttng_opt_quiet __attribute__((weak));

static GMutex library_lock;

static sigset_t only_sigpipe(void)
{
	sigset_t set;
	sigemptyset(&set);
	sigaddset(&set, SIGPIPE);
	return set;
}

CtlCall ctl_call_begin(void)
{
	g_mutex_lock(&library_lock);
	CtlCall call = { 0 };
	const sigset_t blocked = only_sigpipe();
	pthread_sigmask(SIG_BLOCK, &blocked, &call.former_mask);
	sigset_t pending;
	sigpending(&pending);
	call.had_sigpipe = sigismember(&pending, SIGPIPE) == 1;
	if (&lttng_opt_quiet) {
		call.former_quiet = lttng_opt_quiet;
		lttng_opt_quiet = 1;
	}
	return call;
}

void ctl_call_end(CtlCall *call)
{
	if (&lttng_opt_quiet)
		lttng_opt_quiet = call->former_quiet;
	const sigset_t blocked = only_sigpipe();
	if (!call->had_sigpipe)
		TEMP_FAILURE_RETRY(sigtimedwait(&blocked, NULL, &(struct timespec){ 0 }));
	pthread_sigmask(SIG_SETMASK, &call->former_mask, NULL);
	g_mutex_unlock(&library_lock);
}

struct lttng_domain ctl_domain(TwDomain domain, TwBufferScope scope)
{
	if (domain == TW_DOMAIN_KERNEL)
		return (struct lttng_domain){ .type = LTTNG_DOMAIN_KERNEL, .buf_type = LTTNG_BUFFER_GLOBAL };
	return (struct lttng_domain){
		.type = LTTNG_DOMAIN_UST,
		.buf_type = scope == TW_BUFFERS_PER_PROCESS ? LTTNG_BUFFER_PER_PID : LTTNG_BUFFER_PER_UID,
	};
}

CtlHandle *ctl_handle(const char *session, TwDomain domain, TwBufferScope scope)
{
	struct lttng_domain described = ctl_domain(domain, scope);
	return lttng_create_handle(session, &described);
}

bool ctl_microseconds(TwDuration period, unsigned *microseconds, GError **error)
{
	if (period != 0 && (period < TW_SECOND / 1000 || period > 3600 * TW_SECOND))
		return tw_fail(error, TW_ERROR_USAGE, "a live or flush period must be from 1ms to 1h");
	*microseconds = (unsigned)(period / 1000);
	return true;
}
