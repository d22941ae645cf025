/* --sync, and the warnings about clocks. */
#include "base/text.h"
#include "cli/subcommand.h"
#include "tracewalk/error.h"

bool invocation_sync(Invocation *invocation, GError **error)
{
	if (!invocation->options.sync)
		return true;
	invocation->sync = tw_workspace_sync(invocation->workspace);
	invocation_run_job(invocation, tw_sync_job(invocation->sync), "Aligning clocks");
	const TwAlignment *alignments = tw_sync_alignments(invocation->sync);
	if (!alignments)
		return tw_fail(error, TW_ERROR_CANCELLED, "--sync: interrupted");
	if (!tw_workspace_align(invocation->workspace, alignments, error)) {
		g_prefix_error(error, "--sync: ");
		return false;
	}
	return true;
}

void invocation_report_doubts(const Invocation *invocation)
{
	if (!invocation->options.may_align)
		return;
	if (invocation->sync)
		for (const char *const *warning = tw_sync_warnings(invocation->sync); *warning; warning++)
			report_say(invocation->report, "warning: --sync: %s", *warning);
	g_autoptr(GPtrArray) doubts = tw_traceset_list_clock_doubts(invocation->traceset);
	for (guint i = 0; i < doubts->len; i++) {
		const TwClockDoubt *doubt = g_ptr_array_index(doubts, i);
		report_say(invocation->report, "warning: %s; to %s, add %s", doubt->words,
		           doubt->kind == TW_DOUBT_BOOT ? "give them one offset" : "align their starts",
		           doubt->flags);
	}
}
