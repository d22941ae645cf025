/* The view's life: it asks the tracer only while it is on the screen, and watches over a recording always. */
#include "views/tracing/tracing.h"

#include "traceset/stamp.h"

enum {
	ANSWER_POLL_MS = 15,
	REFRESH_MS = 700,
};

static GHashTable *new_table(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static View *create(Browser *browser)
{
	Tracing *tracing = g_new0(Tracing, 1);
	tracing->rows = tracing_rows_new();
	tracing->flipped = new_table();
	tracing->toggled = new_table();
	tracing->allowed = new_table();
	const TwRecording *recording = browser_recording(browser);
	if (recording)
		g_hash_table_add(tracing->allowed, g_strdup(tw_recording_session(recording)));
	return &tracing->base;
}

static void destroy(View *view)
{
	Tracing *tracing = (Tracing *)view;
	g_clear_handle_id(&tracing->timer, g_source_remove);
	g_clear_pointer(&tracing->steward, steward_free);
	g_array_unref(tracing->rows);
	g_clear_pointer(&tracing->survey, tracer_survey_free);
	g_clear_pointer(&tracing->unconfirmed, errand_free);
	g_hash_table_unref(tracing->flipped);
	g_hash_table_unref(tracing->toggled);
	g_hash_table_unref(tracing->allowed);
	g_free(tracing->sought);
	g_free(tracing);
}

/* A relay has many names, so a URL is judged by the traced host and the session alone. */
static bool leads_to(const char *path, const char *source)
{
	if (g_str_has_prefix(source, "net"))
		return g_str_has_prefix(path, "net") &&
		       g_strcmp0(strstr(path, "/host/"), strstr(source, "/host/")) == 0;
	g_autofree char *folder = g_canonicalize_filename(path, NULL);
	return tw_path_is_within(folder, source);
}

bool tracing_is_watched(const Tracing *tracing, const TwSession *session)
{
	g_autofree char *source = tw_session_source(session, 0);
	for (const char *const *path = browser_paths(tracing->base.browser); source && path && *path; path++)
		if (leads_to(*path, source))
			return true;
	return false;
}

static void reveal(Tracing *tracing, const char *session)
{
	g_free(tracing->sought);
	tracing->sought = g_strdup(session);
	g_hash_table_add(tracing->flipped, g_strdup(session));
	tracing_send(tracing, errand_new(ERRAND_LOOK, NULL));
}

/* The one that is being viewed, or else the only one. */
static void reveal_first_session(Tracing *tracing, const TwTracingList *sessions)
{
	for (size_t i = 0; sessions && i < tw_tracing_list_count(sessions); i++) {
		const TwSession *session = tw_tracing_list_session(sessions, i);
		if (tw_tracing_list_count(sessions) == 1 || tracing_is_watched(tracing, session)) {
			reveal(tracing, tw_session_name(session));
			return;
		}
	}
}

static void take_survey(Tracing *tracing, TracerSurvey *survey)
{
	if (!steward_is_busy(tracing->steward))
		g_hash_table_remove_all(tracing->toggled);
	if (tracing->rows->len == 0)
		reveal_first_session(tracing, survey->sessions);
	g_clear_pointer(&tracing->survey, tracer_survey_free);
	tracing->survey = survey;
	tracing_rows_build(tracing);
}

static void conclude(Tracing *tracing, Errand *errand)
{
	if (errand->error) {
		browser_say(tracing->base.browser, MESSAGE_ERROR, "%s", errand->error->message);
	} else if (errand->kind != ERRAND_LOOK) {
		g_autofree char *text = tracing_describe_done(tracing, errand);
		browser_say(tracing->base.browser, MESSAGE_INFO, "%s", text);
	}
	if (!errand->error && errand->kind == ERRAND_CREATE) {
		g_hash_table_add(tracing->allowed, g_strdup(errand->session));
		reveal(tracing, errand->session);
	} else if (!errand->error && errand->kind == ERRAND_DESTROY) {
		g_hash_table_remove(tracing->allowed, errand->session);
		g_hash_table_remove(tracing->flipped, errand->session);
	}
	if (errand->survey)
		take_survey(tracing, g_steal_pointer(&errand->survey));
}

static bool awaits_recording(const Tracing *tracing)
{
	return browser_recording(tracing->base.browser) && !tracing->has_told_end;
}

/* True if it had something to say. */
static bool watch_recording(Tracing *tracing)
{
	Browser *browser = tracing->base.browser;
	TwRecording *recording = browser_recording(browser);
	if (!awaits_recording(tracing) || !tw_recording_poll(recording, browser_traceset(browser)))
		return false;
	/* The browser's own word on the end would replace this one. */
	if (browser_is_live(browser) && browser_paths(browser)[1] == NULL &&
	    !tw_traceset_trouble(browser_traceset(browser)))
		return false;
	tracing->has_told_end = true;
	bool has_failed = false;
	g_autofree char *outcome = tw_recording_describe_command(recording, &has_failed);
	const bool is_empty = tw_recording_trace_count(recording) == 0;
	if (outcome)
		browser_say(browser, has_failed || is_empty ? MESSAGE_WARNING : MESSAGE_INFO, "%s; %s", outcome,
		            is_empty ? "no events: is it linked with lttng-ust?" : "the recording has ended");
	return true;
}

static bool is_busy(View *view)
{
	const Tracing *tracing = (Tracing *)view;
	return tracing->steward && steward_is_busy(tracing->steward);
}

static bool is_shown(const Tracing *tracing)
{
	return browser_shows(tracing->base.browser, &tracing->base);
}

static gboolean on_timer(gpointer data);

static void schedule(Tracing *tracing)
{
	if (tracing->timer == 0 && (is_busy(&tracing->base) || is_shown(tracing) || awaits_recording(tracing)))
		tracing->timer =
			g_timeout_add(is_busy(&tracing->base) ? ANSWER_POLL_MS : REFRESH_MS, on_timer, tracing);
}

static gboolean on_timer(gpointer data)
{
	Tracing *tracing = data;
	tracing->timer = 0;
	bool has_changed = watch_recording(tracing);
	if (!is_busy(&tracing->base) && is_shown(tracing))
		tracing_send(tracing, errand_new(ERRAND_LOOK, NULL));
	for (Errand *errand; tracing->steward && (errand = steward_collect(tracing->steward));
	     has_changed = true) {
		conclude(tracing, errand);
		errand_free(errand);
	}
	schedule(tracing);
	TwListener *listener = browser_listener(tracing->base.browser);
	if (has_changed && listener)
		listener->changed(listener);
	return G_SOURCE_REMOVE;
}

void tracing_send(Tracing *tracing, Errand *errand)
{
	if (!tracing->steward)
		tracing->steward = steward_new();
	if (!tracing->steward) {
		browser_say(tracing->base.browser, MESSAGE_ERROR, "cannot start a thread to ask the tracer");
		errand_free(errand);
		return;
	}
	errand->detailed = tracing_open_sessions(tracing);
	steward_send(tracing->steward, errand);
	g_clear_handle_id(&tracing->timer, g_source_remove);
	schedule(tracing);
}

static void update(View *view)
{
	Tracing *tracing = (Tracing *)view;
	if (is_shown(tracing) && !tracing->steward)
		tracing_send(tracing, errand_new(ERRAND_LOOK, NULL));
	scroller_fit(&tracing->scroller, (int)tracing->rows->len, tracing_page(tracing));
	schedule(tracing);
}

static void describe(View *view, G_GNUC_UNUSED GString *title, GString *aside)
{
	const Tracing *tracing = (Tracing *)view;
	scroller_describe(&tracing->scroller, (int)tracing->rows->len, tracing_page(tracing), aside);
}

static void move(View *view, Move how)
{
	Tracing *tracing = (Tracing *)view;
	const TracingRow *row = tracing_current(tracing);
	if (row && row->can_fold && how == (row->is_open ? MOVE_LEFT : MOVE_RIGHT)) {
		tracing_fold(tracing, row);
	} else if (row && how == MOVE_LEFT) {
		while (row->depth > 0 && tracing_current(tracing)->depth >= row->depth)
			tracing->scroller.current--;
	} else {
		scroller_move(&tracing->scroller, how, (int)tracing->rows->len, tracing_page(tracing));
	}
}

static bool open_row(View *view, GError **error)
{
	Tracing *tracing = (Tracing *)view;
	const TracingRow *row = tracing_current(tracing);
	if (!row || !row->can_fold)
		return tracing_toggle(tracing, error);
	tracing_fold(tracing, row);
	return true;
}

static void use_mouse(View *view, const Mouse *mouse)
{
	Tracing *tracing = (Tracing *)view;
	if (scroller_mouse(&tracing->scroller, mouse, (int)tracing->rows->len, tracing_page(tracing)) &&
	    mouse->action == MOUSE_DOUBLE_CLICK)
		open_row(view, NULL);
}

const ViewType tracing_view = {
	.name = "tracing",
	.title = "Tracing",
	.slot = SLOT_SIDE,
	.commands = tracing_commands,
	.hints = "toggle-tracepoint=on/"
			 "off,start-session=start,pause-session=pause,watch-session=watch,create-session=new,"
			 "filter-tracepoint=filter,destroy-session=destroy,enable-tracepoints=enable,snapshot-session="
			 "snapshot",
	.create = create,
	.free = destroy,
	.update = update,
	.draw = tracing_draw,
	.describe = describe,
	.move = move,
	.open = open_row,
	.mouse = use_mouse,
	.is_busy = is_busy,
	.advise = tracing_advise,
};
