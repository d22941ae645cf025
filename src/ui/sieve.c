/* Counting a query's matches on a worker. */
#include "ui/sieve.h"

static void forget_count(Sieve *sieve)
{
	g_clear_pointer(&sieve->worker, tw_worker_free);
	g_clear_pointer(&sieve->matches, tw_matches_free);
	sieve->is_stopped = false;
}

void sieve_clear(Sieve *sieve)
{
	forget_count(sieve);
	sieve->former_total = 0;
	g_clear_pointer(&sieve->query, tw_query_unref);
}

void sieve_count(Sieve *sieve, Browser *browser)
{
	if (!sieve->query || sieve->matches || sieve->is_stopped || !tw_query_is_ready(sieve->query) ||
	    !tw_traceset_is_ready(browser_traceset(browser)))
		return;
	sieve->matches = tw_matches_new(sieve->query, (TwRange){ TW_TIME_MIN, TW_TIME_MAX });
	sieve->worker = tw_worker_start(tw_matches_job(sieve->matches), browser_listener(browser));
}

void sieve_stop(Sieve *sieve)
{
	if (sieve_is_counted(sieve))
		return;
	g_clear_pointer(&sieve->worker, tw_worker_free);
	sieve->is_stopped = true;
}

void sieve_resume(Sieve *sieve)
{
	if (sieve->is_stopped)
		forget_count(sieve);
}

uint64_t sieve_total(const Sieve *sieve)
{
	const uint64_t total = sieve->matches ? tw_matches_totals(sieve->matches).events : 0;
	return sieve_is_counted(sieve) ? total : MAX(total, sieve->former_total);
}

bool sieve_is_counting(const Sieve *sieve)
{
	return sieve->worker && tw_worker_is_busy(sieve->worker);
}

bool sieve_is_counted(const Sieve *sieve)
{
	return sieve->worker && tw_worker_keeps_up(sieve->worker);
}

char *sieve_describe_count(const Sieve *sieve)
{
	const bool is_counted = sieve_is_counted(sieve);
	const uint64_t count = sieve_total(sieve);
	if (is_counted)
		return g_strdup_printf("%s match%s", tw_format_count(count).text, count == 1 ? "" : "es");
	if (!sieve->worker)
		return g_strdup_printf("%s+ matches", tw_format_count(count).text);
	return g_strdup_printf("%s+ matches %d%%", tw_format_count(count).text,
	                       (int)(tw_worker_progress(sieve->worker) * 100));
}
