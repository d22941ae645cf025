/* Working a table's rows out on a worker: at first for the command that asked, then again as events come. */
#include "views/tables/table.h"

enum {
	SHORTEST_REST_US = 500 * G_TIME_SPAN_MILLISECOND,
	REST_FACTOR = 5, /* Refreshing may take one part of the time in this many. */
};

typedef struct {
	Wait wait;
	Table *table;
	TwWorker *worker; /* NULL until the job can begin. */
} Work;

static bool lacks_states(const Table *table)
{
	return tw_workspace_progress(browser_workspace(table->base.browser), TW_TASK_STATES) < 1 &&
	       table->type->needs_states && table->type->needs_states(table);
}

static void note_beginning(Table *table)
{
	table->refresh.version = browser_data_version(table->base.browser);
	table->refresh.began = g_get_monotonic_time();
}

static void note_end(Table *table)
{
	const int64_t now = g_get_monotonic_time();
	table->refresh.rests_until =
		now + MAX((REST_FACTOR - 1) * (now - table->refresh.began), SHORTEST_REST_US);
}

static bool awaits_states(Work *work, Browser *browser)
{
	work->wait.activity = "Working out the states";
	work->wait.progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	return lacks_states(work->table);
}

static bool begin(Work *work)
{
	Table *table = work->table;
	g_autoptr(GError) error = NULL;
	note_beginning(table);
	table->lease = browser_lease(table->base.browser);
	TwJob *job = table->type->begin(table, &error);
	if (!job) {
		table_empty(table);
		table_explain(table, g_strdup(error->message));
		table->explanation[0] = g_ascii_toupper(table->explanation[0]);
		return false;
	}
	work->wait.activity = table->type->activity;
	work->worker = tw_worker_start(job, browser_listener(table->base.browser));
	return true;
}

static void say_ready(const View *view)
{
	g_autofree char *key =
		browser_key_for(view->browser, browser_focused_view(view->browser), view->type->name);
	browser_say(view->browser, MESSAGE_INFO, "%s: ready; %s shows the table", view->type->title, key);
}

static bool poll_work(Wait *wait, Browser *browser)
{
	Work *work = (Work *)wait;
	Table *table = work->table;
	if (!work->worker && awaits_states(work, browser))
		return false;
	if (!work->worker && !begin(work))
		return true;
	wait->progress = tw_worker_progress(work->worker);
	if (!tw_worker_is_done(work->worker))
		return false;
	g_clear_pointer(&work->worker, tw_worker_free);
	table->status = TABLE_READY;
	table->type->finish(table);
	note_end(table);
	if (!browser_shows(browser, &table->base) && browser_focused_view(browser) != &table->base)
		say_ready(&table->base);
	return true;
}

static void free_work(Wait *wait)
{
	Work *work = (Work *)wait;
	tw_worker_free(work->worker);
	if (work->table->status == TABLE_WORKING)
		table_empty(work->table);
	g_free(work);
}

bool table_is_busy(View *view)
{
	const Table *table = (const Table *)view;
	return table->status == TABLE_WORKING ||
	       (table->refresh.worker && !tw_worker_is_done(table->refresh.worker));
}

void table_start(Table *table)
{
	Work *work = g_new(Work, 1);
	*work = (Work){
		.wait = { .activity = table->type->activity,
		          .outlasts_renewal = true,
		          .poll = poll_work,
		          .free = free_work },
		.table = table,
	};
	table_release(&table->base);
	table_focus(table);
	table->status = TABLE_WORKING;
	table->is_of_live_trace = browser_is_live(table->base.browser);
	browser_start_work(&table->base, &work->wait);
}

void table_stop_refreshing(Table *table)
{
	g_clear_pointer(&table->refresh.worker, tw_worker_free);
	if (table->type->abandon)
		table->type->abandon(table);
	g_clear_pointer(&table->refresh.lease, lease_release);
}

static void finish_refresh(Table *table)
{
	Outlook outlook = table_take_outlook(table);
	g_clear_pointer(&table->refresh.worker, tw_worker_free);
	table->type->finish(table);
	table_apply_outlook(table, &outlook);
	lease_release(table->lease);
	table->lease = g_steal_pointer(&table->refresh.lease);
	note_end(table);
}

/* If it fails, as when the types that it speaks of are gone, the former rows stay. */
static void start_refresh(Table *table)
{
	Browser *browser = table->base.browser;
	note_beginning(table);
	table->refresh.lease = browser_lease(browser);
	TwJob *job = table->type->begin(table, NULL);
	if (job)
		table->refresh.worker = tw_worker_start(job, browser_listener(browser));
	else
		table_stop_refreshing(table);
}

void table_refresh(Table *table)
{
	Browser *browser = table->base.browser;
	Refresh *refresh = &table->refresh;
	if (refresh->worker && tw_worker_is_done(refresh->worker))
		finish_refresh(table);
	if (!table->type->abandon || table->status != TABLE_READY || refresh->worker ||
	    refresh->version == browser_data_version(browser) || !browser_shows(browser, &table->base))
		return;
	if (browser_is_live(browser) && g_get_monotonic_time() < refresh->rests_until)
		browser_set_alarm(browser, refresh->rests_until);
	else if (!lacks_states(table))
		start_refresh(table);
}
