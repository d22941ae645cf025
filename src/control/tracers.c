/* The tracers that can be opened by name. */
#include "base/text.h"
#include "control/lttng/ops.h"

TwTracer *tw_tracer_open(const char *name, GError **error)
{
	if (name && !g_str_equal(name, "lttng")) {
		tw_fail(error, TW_ERROR_NOT_FOUND, "no tracer is named '%s'; there is only 'lttng'", name);
		return NULL;
	}
#if TW_HAVE_LIBLTTNG_CTL
	return tw_tracer_new(&tw_lttng_ops, NULL);
#else
	tw_fail(error, TW_ERROR_UNSUPPORTED,
	        "this tracewalk was built without liblttng-ctl, so it cannot control tracing; install "
	        "lttng-tools and liblttng-ctl-dev (or lttng-tools-devel), and build it again");
	return NULL;
#endif
}
