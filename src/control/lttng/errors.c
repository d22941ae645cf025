/* LTTng's error codes, as what to do about them. */
#include <errno.h>
#include <unistd.h>

#include "control/lttng/private.h"

#define ROOT_DAEMON_SOCKET "/var/run/lttng/client-lttng-sessiond"

static const struct {
	enum lttng_error_code result;
	TwErrorCode code;
	const char *advice;
} causes[] = {
	{ LTTNG_ERR_NEED_ROOT_SESSIOND, TW_ERROR_IO,
	  "kernel tracing needs root's session daemon; start it with 'sudo lttng-sessiond --daemonize', then run "
	  "as root or join the 'tracing' group" },
	{ LTTNG_ERR_EPERM, TW_ERROR_IO, "permission is denied; run as the session's owner, or as root" },
	{ LTTNG_ERR_KERN_NA, TW_ERROR_UNSUPPORTED,
	  "there is no kernel tracer; install LTTng's modules for this kernel (lttng-modules-dkms), and restart "
	  "lttng-sessiond without --no-kernel" },
	{ LTTNG_ERR_KERN_VERSION, TW_ERROR_UNSUPPORTED,
	  "the kernel's LTTng modules do not suit the daemon; install lttng-modules of the same release as "
	  "lttng-tools" },
	{ LTTNG_ERR_KERN_EVENT_ENOSYS, TW_ERROR_UNSUPPORTED,
	  "this kernel lacks that kind of tracepoint; it must be built with CONFIG_KPROBES, CONFIG_KRETPROBES "
	  "and CONFIG_UPROBES" },
	{ LTTNG_ERR_KERN_CONTEXT_UNAVAILABLE, TW_ERROR_UNSUPPORTED,
	  "this kernel does not offer it; choose another probe" },
	{ LTTNG_ERR_KERN_ENABLE_FAIL, TW_ERROR_IO,
	  "the kernel refused; check the name or symbol, and see dmesg" },
	{ LTTNG_ERR_NO_UST, TW_ERROR_UNSUPPORTED,
	  "the daemon was built without LTTng-UST; install an lttng-tools that has it" },
	{ LTTNG_ERR_SESS_NOT_FOUND, TW_ERROR_NOT_FOUND, "the session has gone" },
	{ LTTNG_ERR_EXIST_SESS, TW_ERROR_USAGE, "the name is taken; choose another, or destroy that session" },
	{ LTTNG_ERR_SESSION_INVALID_CHAR, TW_ERROR_USAGE, "LTTng does not allow that name; choose another" },
	{ LTTNG_ERR_INVALID_CHANNEL_NAME, TW_ERROR_USAGE,
	  "a channel's name cannot begin with a dot or contain a slash" },
	{ LTTNG_ERR_TRACE_ALREADY_STARTED, TW_ERROR_USAGE,
	  "it is too late, since channels and probes are fixed when a session first starts; create a new session "
	  "with it" },
	{ LTTNG_ERR_NO_CHANNEL, TW_ERROR_USAGE, "it has nothing to record; enable a tracepoint first" },
	{ LTTNG_ERR_START_SESSION_ONCE, TW_ERROR_USAGE, "it has never recorded; start it first" },
	{ LTTNG_ERR_SNAPSHOT_NODATA, TW_ERROR_NOT_FOUND,
	  "nothing has been recorded yet; run a traced program first" },
	{ LTTNG_ERR_RELAYD_CONNECT_FAIL, TW_ERROR_IO,
	  "its relay does not answer; start lttng-relayd there, and check the host and ports" },
	{ LTTNG_ERR_RELAYD_VERSION_FAIL, TW_ERROR_IO,
	  "what answers is not a relay that suits the daemon; check the ports, and the release of lttng-relayd" },
	{ LTTNG_ERR_CREATE_DIR_FAIL, TW_ERROR_IO,
	  "its folder cannot be made; check the permissions and the free space" },
	{ LTTNG_ERR_SAVE_IO_FAIL, TW_ERROR_IO,
	  "they pass through a temporary file; set TMPDIR to a folder with free space that the daemon can "
	  "reach" },
	{ LTTNG_ERR_FILTER_INVAL, TW_ERROR_USAGE, "the filter is not valid; see lttng-event-rule(7)" },
	{ LTTNG_ERR_PROBE_LOCATION_INVAL, TW_ERROR_USAGE,
	  "there is no such place; check the function or probe with 'nm' or 'readelf --notes'" },
	{ LTTNG_ERR_ELF_PARSING, TW_ERROR_NOT_FOUND,
	  "the file is not ELF, or lacks that function or probe; check with 'nm' or 'readelf --notes'" },
	{ LTTNG_ERR_SDT_PROBE_SEMAPHORE, TW_ERROR_UNSUPPORTED,
	  "LTTng cannot use an SDT probe that has a semaphore; put a uprobe on its function" },
};

static const char *advice_for_no_daemon(void)
{
	g_autofree char *daemon = g_find_program_in_path("lttng-sessiond");
	if (!daemon)
		return "LTTng is not installed; install lttng-tools, then run 'lttng-sessiond --daemonize'";
	if (access(ROOT_DAEMON_SOCKET, W_OK) != 0 && errno == EACCES)
		return "root's LTTng session daemon is closed to you; run as root or join the 'tracing' group, or, "
			   "to trace only programs, start your own with 'lttng-sessiond --daemonize'";
	return "no LTTng session daemon is running; start one with 'lttng-sessiond --daemonize', or use "
		   "'tracewalk record'";
}

bool ctl_succeeded(int result, GError **error, const char *format, ...)
{
	if (result >= 0)
		return true;
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *action = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	for (size_t i = 0; i < G_N_ELEMENTS(causes); i++)
		if ((int)causes[i].result == -result)
			return tw_fail(error, causes[i].code, "cannot %s: %s", action, causes[i].advice);
	if (lttng_session_daemon_alive() != 1)
		return tw_fail(error, TW_ERROR_IO, "cannot %s: %s", action, advice_for_no_daemon());
	return tw_fail(error, TW_ERROR_IO,
	               "cannot %s: LTTng says \"%s\"; see the output of lttng-sessiond, which must be of the "
	               "same release as liblttng-ctl%s",
	               action, lttng_strerror(result),
	               /* The daemon now and then gives this for a relay that has just died. */
	               result == -LTTNG_ERR_FATAL ? "; or, if its relay has gone, start lttng-relayd" : "");
}

TwTracerStatus ctl_check(G_GNUC_UNUSED TwTracerData *self, TwDomain domain, GError **error)
{
	CTL_CALL;
	if (lttng_session_daemon_alive() != 1) {
		tw_fail(error, TW_ERROR_IO, "%s", advice_for_no_daemon());
		return TW_TRACER_NO_DAEMON;
	}
	g_autofree struct lttng_session *sessions = NULL;
	g_autofree CtlEvent *events = NULL;
	g_autoptr(CtlHandle) handle = ctl_handle(NULL, domain, TW_BUFFERS_DEFAULT);
	const bool is_kernel = domain == TW_DOMAIN_KERNEL;
	const int result = is_kernel ? lttng_list_tracepoints(handle, &events) : lttng_list_sessions(&sessions);
	if (ctl_succeeded(result, error, "trace %s", is_kernel ? "the kernel" : "programs"))
		return TW_TRACER_READY;
	return result == -LTTNG_ERR_NEED_ROOT_SESSIOND || result == -LTTNG_ERR_EPERM ? TW_TRACER_NO_PERMISSION
	                                                                             : TW_TRACER_UNAVAILABLE;
}
