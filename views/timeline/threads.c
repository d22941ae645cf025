/* A thread's row is the key "hosts/HOST/threads/TID/status". */
#include "views/timeline/threads.h"

#include <inttypes.h>
#include <string.h>

#include "state/query.h"
#include "views/timeline/model.h"

static bool has_threads(const TwRowGroup *group)
{
	return strcmp(group->folder, "threads") == 0;
}

static const char *host_of(const TwKey *row)
{
	return tw_key_name(tw_key_host(row));
}

bool timeline_offer_thread(View *view, ThreadOffer *thread)
{
	Timeline *timeline = (Timeline *)view;
	const TwKey *row = timeline_row(timeline, timeline->current);
	if (!row || !has_threads(timeline_group(timeline)))
		return false;
	/* So that it is still the current one if the rows are sorted again. */
	timeline_choose(timeline, timeline->current);
	thread->host = host_of(row);
	return g_ascii_string_to_signed(tw_row_id(row), 10, 0, INT64_MAX, &thread->tid, NULL);
}

void timeline_reveal_thread(View *view, const ThreadOffer *thread)
{
	Timeline *timeline = (Timeline *)view;
	guint group = 0;
	while (group < timeline->groups->len && !has_threads(timeline->groups->pdata[group]))
		group++;
	if (group == timeline->groups->len)
		return;
	timeline_show_group(timeline, group);
	const TwRows *rows = timeline_rows(timeline);
	g_autofree char *id = g_strdup_printf("%" PRId64, thread->tid);
	for (size_t i = 0; i < tw_rows_count(rows); i++) {
		const TwKey *row = tw_rows_key(rows, i);
		if (strcmp(tw_row_id(row), id) == 0 && (!thread->host || strcmp(host_of(row), thread->host) == 0)) {
			timeline_reveal(timeline, row);
			return;
		}
	}
}
