/* tracewalk export: a cut of the traceset that other tools open. */
#include "export/export.h"

#include "cli/signals.h"
#include "cli/subcommand.h"

static struct {
	char *format;
	char *output;
	gboolean replace;
} flags;

static void warn(const TwEvent *entry, void *report)
{
	report_entry(report, entry);
}

static bool read_flags(TwExportRequest *request, GError **error)
{
	if (!flags.format || !flags.output)
		return fail_usage(
			error, "export needs %s, as in --format ctf --output cut, or --format chrome --output cut.json",
			flags.format ? "--output" : "--format");
	request->format = g_str_equal(flags.format, "chrome") ? TW_EXPORT_CHROME : TW_EXPORT_CTF;
	request->path = flags.output;
	request->may_replace = flags.replace;
	return request->format == TW_EXPORT_CHROME || g_str_equal(flags.format, "ctf") ||
	       fail_usage(
			   error,
			   "--format: export writes ctf or chrome, not '%s'; 'tracewalk print' writes text, json and csv",
			   flags.format);
}

static void report_outcome(const Invocation *invocation, const TwExport *export)
{
	if (tw_export_events(export) == 0)
		report_say(invocation->report, "warning: no event was selected, so the export has none");
	const char *thinned = tw_export_thinned_switch(export);
	if (thinned)
		report_say(invocation->report,
		           "warning: the filter keeps some %s events and drops others, so events' threads, states "
		           "and 'why' will be wrong in the cut; add || name == \"%s\" to it, and for 'why' || name "
		           "== \"*sched_wak*\" too",
		           thinned, thinned);
	if (tw_export_delayed_events(export) > 0)
		report_say(invocation->report,
		           "warning: time steps back more often than CTF can follow, so %s events have a later time "
		           "than their own",
		           tw_format_count(tw_export_delayed_events(export)).text);
}

static bool write_export(Invocation *invocation, const TwExportRequest *request, GError **error)
{
	g_autoptr(TwExport) export = tw_export_new_as(invocation->query, request, error);
	if (!export)
		return false;
	tw_export_on_notice(export, warn, invocation->report);
	if (request->format == TW_EXPORT_CHROME || tw_query_needs_states(invocation->query))
		invocation_build_states(invocation);
	invocation_run_job(invocation, tw_export_job(export), "Exporting");
	if (signals_interrupt_work() || !tw_export_commit(export, error))
		return false;
	report_outcome(invocation, export);
	return true;
}

static bool run(Invocation *invocation, GError **error)
{
	TwExportRequest request = { 0 };
	if (!read_flags(&request, error))
		return false;
	invocation->changes_files = !g_str_equal(flags.output, "-");
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_strv_builder_addv(builder, (const char **)invocation->options.paths);
	if (invocation->options.metadata)
		g_strv_builder_add(builder, invocation->options.metadata);
	g_auto(GStrv) inputs = g_strv_builder_end(builder);
	request.inputs = (const char *const *)inputs;
	/* What is followed may not come again. */
	if (invocation->options.follow && !tw_export_check_path(&request, error))
		return false;
	if (!invocation_open_query(invocation, error))
		return false;
	/* The export would do this too, but in one step, when signals have to wait for it. */
	invocation_find_end(invocation);
	request.range = invocation->range;

	/* What was half-written must go before a signal has its way. */
	if (invocation->changes_files)
		signals_set_policy(SIGNALS_DEFER_ALL);
	const bool is_written = write_export(invocation, &request, error);
	signals_set_policy(SIGNALS_END_AT_ONCE);
	return is_written;
}

static const GOptionEntry own_options[] = {
	TEXT_OPTION("format", &flags.format, "ctf, or chrome for Perfetto", "FORMAT"),
	TEXT_OPTION("output", &flags.output, "A new folder (ctf), or a new file or - (chrome)", "PATH"),
	FLAG_OPTION("replace", &flags.replace, "Replace a file or an earlier export at PATH"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand export_subcommand = {
	.name = "export",
	.required = "--format ctf|chrome --output PATH",
	.summary = "Write a cut that other tools open",
	.shared_options = OPTIONS_RANGE | OPTIONS_FILTER | OPTIONS_OFFSET | OPTIONS_ZONE | OPTIONS_LIVE,
	.own_options = own_options,
	.run = run,
};
