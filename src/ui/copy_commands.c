/* Commands that take something away: the command line for the view, the event, the time. */
#include "provider/provider.h"
#include "ui/internal.h"

#include "base/text.h"
#include "export/event_writer.h"
#include "trace/format.h"
#include "ui/fail.h"
#include "workspace/alignment_text.h"

enum {
	MOST_NOTICES_SKIPPED = 16
};

/* Takes over `text`. */
static void copy(Browser *browser, char *text)
{
	g_free(browser->copied);
	browser->copied = text;
}

static void add_word(GString *line, const char *word)
{
	g_autofree char *quoted = tw_shell_quote(word);
	g_string_append_printf(line, " %s", quoted);
}

static void add_flag(GString *line, const char *flag, const char *value)
{
	add_word(line, flag);
	add_word(line, value);
}

/* In seconds, a time means the same in every zone. */
void equivalent_add_time(Equivalent *line, const char *flag, TwTime time)
{
	g_strv_builder_add_many(line->flags, flag, tw_format_time(time, TW_TIME_SECONDS, TW_ZONE_UTC).text, NULL);
}

void equivalent_add_range(Equivalent *line, TwRange range)
{
	equivalent_add_time(line, "--begin", range.begin);
	equivalent_add_time(line, "--end", range.end);
}

void equivalent_add_filter(Equivalent *line, const char *filter)
{
	if (*filter)
		g_strv_builder_add_many(line->flags, "--filter", filter, NULL);
}

static void add_reading(GString *line, const TwOpenOptions *opening)
{
	if (opening->metadata_path)
		add_flag(line, "--metadata", opening->metadata_path);
	if (opening->input_format)
		add_flag(line, "--input-format", opening->input_format);
	if (opening->log_year)
		g_string_append_printf(line, " --log-year %d", opening->log_year);
	if (opening->log_zone_name)
		add_flag(line, "--log-zone", opening->log_zone_name);
}

static void add_opening(GString *line, const Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	for (const char *const *path = browser_paths(browser); *path; path++) {
		g_autofree char *unlike_flag = g_strconcat(**path == '-' && (*path)[1] ? "./" : "", *path, NULL);
		add_word(line, unlike_flag);
	}
	for (guint i = 0; i < browser->sources.left_out->len; i++)
		add_flag(line, "--without", browser->sources.left_out->pdata[i]);
	if (browser->options.opening)
		add_reading(line, browser->options.opening);
	for (const char *const *path = tw_symbols_files(traceset); *path; path++)
		add_flag(line, "--symbols", *path);
	for (const char *const *path = tw_providers_added(traceset); *path; path++)
		add_flag(line, "--provider", *path);
	g_auto(GStrv) alignments = tw_alignment_flags(traceset);
	for (GStrv word = alignments; *word; word++)
		add_word(line, *word);
	if (tw_workspace_zone(browser->workspace) == TW_ZONE_UTC)
		add_word(line, "--clock-gmt");
}

/* A selection is printed; without one, the browser is opened where it is now. */
static void describe_list(const Browser *browser, Equivalent *equivalent)
{
	TwRange selection;
	if (browser_selection(browser, &selection)) {
		equivalent->subcommand = "print";
		equivalent_add_filter(equivalent, browser_narrowing(browser));
		equivalent_add_range(equivalent, selection);
	} else {
		if (browser_is_live(browser) && browser->sources.follows)
			g_strv_builder_add(equivalent->flags, "--follow");
		if (!browser_is_following(browser))
			equivalent_add_time(equivalent, "--goto", browser_time(browser));
		equivalent_add_filter(equivalent, browser_narrowing(browser));
	}
}

static char *spell_command_line(const Browser *browser, View *view)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	Equivalent equivalent = { .flags = builder };
	if (view->type->equivalent)
		view->type->equivalent(view, &equivalent);
	if (!equivalent.subcommand)
		describe_list(browser, &equivalent);

	GString *line = g_string_new("tracewalk");
	g_auto(GStrv) flags = g_strv_builder_end(builder);
	if (equivalent.subcommand)
		add_word(line, equivalent.subcommand);
	add_opening(line, browser);
	if (!equivalent.subcommand && browser->options.no_logs)
		add_word(line, "--no-logs");
	for (GStrv flag = flags; *flag; flag++)
		add_word(line, *flag);
	return g_string_free(line, FALSE);
}

static bool run_command_line(const Call *call, G_GNUC_UNUSED GError **error)
{
	copy(call->browser, spell_command_line(call->browser, call->view));
	browser_say(call->browser, MESSAGE_INFO, "Copied this command line:");
	browser_say(call->browser, MESSAGE_INFO, "%s", call->browser->copied);
	return true;
}

static char *print_event(const Browser *browser, const TwEvent *event)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_TERMINAL);
	const TwTextStyle style = { .times.zone = tw_workspace_zone(browser->workspace), .with_delta = true };
	g_autoptr(TwEventWriter) writer = tw_text_writer_new(output, style);
	/* The line holds the time since the event before. */
	g_autoptr(GPtrArray) earlier = browser_neighbours(browser, -MOST_NOTICES_SKIPPED, NULL);
	guint nearest = 0;
	while (nearest < earlier->len && tw_event_notice(earlier->pdata[nearest]))
		nearest++;
	if (nearest < earlier->len)
		writer->write(writer, earlier->pdata[nearest]);
	tw_output_clear(output);
	writer->write(writer, event);
	return g_strchomp(tw_output_take(output));
}

static bool run_copy_event(const Call *call, GError **error)
{
	const TwEvent *event = browser_event(call->browser);
	if (!event)
		return fail(error, "there is no event to copy");
	const TwNotice *notice = tw_event_notice(event);
	g_autofree char *described = notice ? tw_notice_describe(notice) : NULL;
	copy(call->browser, notice ? tw_text_safe(described) : print_event(call->browser, event));
	browser_say(call->browser, MESSAGE_INFO, "Copied this %s", notice ? "notice" : "event");
	return true;
}

static bool run_copy_time(const Call *call, GError **error)
{
	Browser *browser = call->browser;
	if (!browser_has_clock(browser))
		return fail(error, "this trace has no clock, so there is no time to copy");
	copy(
		browser,
		g_strdup(
			tw_format_time(browser_time(browser), TW_TIME_DATE, tw_workspace_zone(browser->workspace)).text));
	browser_say(browser, MESSAGE_INFO, "Copied %s", browser->copied);
	return true;
}

const Command copy_commands[] = {
	{ "command-line", NULL, "Show and copy the command that gives this view", run_command_line, NULL },
	{ "copy-event", NULL, "Copy the event, as print gives it", run_copy_event, NULL },
	{ "copy-time", NULL, "Copy the cursor's time", run_copy_time, NULL },
	{ 0 },
};
