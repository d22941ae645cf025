/* A browser's life, and what it tells views about itself. */
#include "ui/internal.h"

#include "trace/format.h"

static void report_notices(Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	for (size_t i = 0; i < tw_traceset_notice_count(traceset); i++) {
		const TwNotice *notice = tw_traceset_notice(traceset, i);
		g_autofree char *text = tw_notice_describe(notice);
		browser_say(browser, MESSAGE_WARNING, "%s%s",
		            tw_notice_kind(notice) == TW_NOTICE_DAMAGE ? "Could not read " : "", text);
	}
}

static void relay_progress(TwListener *listener)
{
	Browser *browser = (Browser *)listener;
	if (browser->driver)
		browser->driver->changed(browser->driver);
}

static bool start_narrowing(Browser *browser, const TwPosition *position, GError **error)
{
	if (!browser->options.filter) {
		narrowing_restore(browser, position);
	} else if (!browser_set_filter(browser, browser->options.filter, error)) {
		g_prefix_error(error, "--filter: ");
		return false;
	}
	return true;
}

Browser *browser_new(TwWorkspace *workspace, const Settings *settings, const BrowserOptions *options,
                     GError **error)
{
	Browser *browser = g_new0(Browser, 1);
	browser->listener.changed = relay_progress;
	browser->options = *options;
	browser->narrowing = narrowing_new();
	browser->workspace = workspace;
	browser->settings = settings;
	browser->lease = lease_new();
	browser->sources =
		sources_new(options->paths, options->opening ? (const char *const *)options->opening->left_out : NULL,
	                options->opening && options->opening->follows);
	browser->roll = roll_of(browser_traceset(browser));
	browser->prompt = prompt_new(browser);
	messages_start(&browser->messages);
	g_autoptr(TwPosition) position = resume_restore(browser);
	report_notices(browser);
	for (const char *const *warning = options->clock_warnings; warning && *warning; warning++)
		browser_say(browser, MESSAGE_WARNING, "--sync: %s", *warning);
	navigation_start(browser);
	panes_start(browser);
	live_start(browser);
	/* The saved zoom and selection are of another time than that which is followed. */
	if (browser_is_following(browser))
		position->has_window = position->has_selection = false;
	const char *go_to = browser->live.pending_goto ? NULL : options->go_to;
	if (!start_narrowing(browser, position, error) ||
	    !resume_position(browser, g_steal_pointer(&position), go_to, error)) {
		browser_free(browser);
		return NULL;
	}
	clocks_report_doubts(browser, options->clock_warnings != NULL);
	list_await_event(browser);
	return browser;
}

void browser_release(Browser *browser)
{
	list_release(browser);
	search_release(&browser->search);
	narrowing_release(browser->narrowing);
	g_clear_pointer(&browser->owners, tw_owners_free);
}

void browser_free(Browser *browser)
{
	if (!browser)
		return;
	dispatch_clear(browser);
	panes_clear(&browser->panes);
	browser_release(browser);
	search_clear(&browser->search);
	narrowing_free(browser->narrowing);
	g_free(browser->following.filter);
	g_free(browser->following.displaced);
	g_free(browser->copied);
	navigation_clear(&browser->navigation);
	messages_clear(&browser->messages);
	prompt_free(browser->prompt);
	live_clear(&browser->live);
	lease_release(browser->lease);
	sources_clear(&browser->sources);
	roll_clear(&browser->roll);
	g_free(browser);
}

const char *const *browser_paths(const Browser *browser)
{
	return (const char *const *)browser->sources.paths->pdata;
}

TwRecording *browser_recording(const Browser *browser)
{
	return browser->options.recording;
}

TwWorkspace *browser_workspace(const Browser *browser)
{
	return browser->workspace;
}

const TwTraceset *browser_traceset(const Browser *browser)
{
	return tw_workspace_traceset(browser->workspace);
}

int browser_widest_type_name(Browser *browser, const Canvas *canvas)
{
	const TwTraceset *traceset = browser_traceset(browser);
	for (; browser->measured_types < tw_traceset_event_type_count(traceset); browser->measured_types++) {
		const char *name = tw_event_type_name(tw_traceset_event_type(traceset, browser->measured_types));
		const int width = canvas_measure(canvas, name);
		browser->widest_type_name = MAX(browser->widest_type_name, width);
	}
	return browser->widest_type_name;
}

TwCharset browser_charset(const Browser *browser)
{
	return browser->settings->charset;
}

bool browser_has_clock(const Browser *browser)
{
	const TwTraceset *traceset = browser_traceset(browser);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		if (tw_trace_has_clock(tw_traceset_trace(traceset, i)))
			return true;
	}
	return false;
}

bool browser_range(const Browser *browser, TwRange *range)
{
	return tw_traceset_ready_range(browser_traceset(browser), range);
}

bool browser_is_counted(const Browser *browser)
{
	return tw_index_is_complete(tw_workspace_index(browser->workspace)) ||
	       (browser_is_live(browser) && tw_workspace_progress(browser->workspace, TW_TASK_INDEX) >= 1);
}

const Catalogue *browser_catalogue(const Browser *browser)
{
	return browser->settings->catalogue;
}

const Keymap *browser_keymap(const Browser *browser)
{
	return browser->settings->keymap;
}

char *browser_key_for(const Browser *browser, const View *view, const char *command)
{
	const Binding *binding = keymap_find_command(browser->settings->keymap, view->type, command);
	if (!binding)
		return g_strconcat(":", command, NULL);
	GString *name = g_string_new(NULL);
	chord_append_name(name, binding->chord);
	return g_string_free(name, FALSE);
}

void browser_prompt(Browser *browser, const char *line)
{
	prompt_open(browser->prompt, line);
}

TwListener *browser_listener(Browser *browser)
{
	return &browser->listener;
}

void browser_set_listener(Browser *browser, TwListener *listener)
{
	browser->driver = listener;
}

bool browser_has_work(const Browser *browser)
{
	const Wait *wait = browser->dispatch.wait;
	return (wait && wait->is_working) || list_has_work(browser) || browser->lacks_owners;
}

bool browser_is_busy(const Browser *browser)
{
	for (guint i = 0; i < browser->panes.views->len; i++) {
		View *view = browser->panes.views->pdata[i];
		if (view->type->is_busy && view->type->is_busy(view))
			return true;
	}
	return tw_workspace_is_busy(browser->workspace) || sieve_is_counting(narrowing_sieve(browser)) ||
	       sieve_is_counting(&browser->search.sieve);
}

char *browser_take_copied(Browser *browser)
{
	return g_steal_pointer(&browser->copied);
}

Request browser_take_request(Browser *browser)
{
	const Request request = browser->request;
	if (request != REQUEST_QUIT)
		browser->request = REQUEST_NONE;
	return request;
}
