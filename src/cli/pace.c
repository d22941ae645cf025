#include "cli/pace.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>

bool output_is_abandoned(TwOutput *output)
{
	struct pollfd watched = { .fd = output->descriptor };
	if (!output->failure && poll(&watched, 1, 0) > 0 && watched.revents & (POLLERR | POLLHUP))
		output->failure = EPIPE;
	return output->failure == EPIPE;
}

static bool is_unseen(const TwOutput *output)
{
	struct stat status;
	return output->audience == TW_AUDIENCE_PROGRAM && fstat(output->descriptor, &status) == 0 &&
	       !S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode);
}

Pace pace_begin(Invocation *invocation, const char *activity)
{
	return (Pace){
		.invocation = invocation,
		.activity = activity,
		.next = g_get_monotonic_time() + PROGRESS_AFTER,
		.is_unseen = invocation->options.is_silent || is_unseen(invocation->output),
	};
}

void pace_end(Pace *pace)
{
	report_end_progress(pace->invocation->report);
}

static bool report(Pace *pace, double fraction, bool may_show)
{
	Invocation *invocation = pace->invocation;
	pace->next = g_get_monotonic_time() + PROGRESS_EVERY;
	/* The next line may be far off, so show those that there are. */
	if (!tw_output_flush(invocation->output) || output_is_abandoned(invocation->output))
		return false;
	if (may_show)
		report_progress(invocation->report, pace->activity, CLAMP(fraction, 0, 1));
	return true;
}

bool pace_report(Pace *pace, double fraction)
{
	return report(pace, fraction, pace->is_unseen);
}

bool pace_report_lull(Pace *pace, double fraction)
{
	return report(pace, fraction, true);
}
