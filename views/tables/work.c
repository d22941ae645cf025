/* Working a table's rows out on a worker, while the browser waits. */
#include "views/tables/table.h"

typedef struct {
	Wait wait;
	Table *table;
	TwWorker *worker; /* NULL until the job can begin. */
} Work;

static bool awaits_states(Work *work, Browser *browser)
{
	const Table *table = work->table;
	work->wait.activity = "Working out the states";
	work->wait.progress = tw_workspace_progress(browser_workspace(browser), TW_TASK_STATES);
	return work->wait.progress < 1 && table->type->needs_states && table->type->needs_states(table);
}

static bool begin(Work *work)
{
	Table *table = work->table;
	g_autoptr(GError) error = NULL;
	TwJob *job = table->type->begin(table, &error);
	if (!job) {
		table_release(&table->base);
		table_explain(table, g_strdup(error->message));
		table->explanation[0] = g_ascii_toupper(table->explanation[0]);
		return false;
	}
	work->wait.activity = table->type->activity;
	work->worker = tw_worker_start(job, browser_listener(table->base.browser));
	return true;
}

static bool poll_work(Wait *wait, Browser *browser)
{
	Work *work = (Work *)wait;
	Table *table = work->table;
	if (browser_focused_view(browser) != &table->base)
		return true;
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
	return true;
}

static void free_work(Wait *wait)
{
	Work *work = (Work *)wait;
	tw_worker_free(work->worker);
	if (work->table->status == TABLE_WORKING)
		table_release(&work->table->base);
	work->table->wait = NULL;
	g_free(work);
}

bool table_is_busy(View *view)
{
	return ((const Table *)view)->status == TABLE_WORKING;
}

void table_start(Table *table)
{
	Work *work = g_new(Work, 1);
	*work = (Work){
		.wait = { .activity = table->type->activity, .poll = poll_work, .free = free_work },
		.table = table,
	};
	table_release(&table->base);
	table_focus(table);
	table->status = TABLE_WORKING;
	table->wait = &work->wait;
	browser_wait(table->base.browser, &work->wait);
}
