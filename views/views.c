/* Adding a view is one line here. Of those that share a slot, the first is shown at the start. */
#include "views/views.h"

#include "views/states/states.h"
#include "views/tables/tables.h"
#include "views/timeline/timeline.h"
#include "views/traces/traces.h"
#include "views/tracing/tracing.h"

extern const ViewType overview_view, events_view, fields_view, bookmarks_view, messages_view, help_view;

const ViewType *const all_views[] = {
	&overview_view,  &timeline_view, &events_view,   &fields_view, &states_view,
	&bookmarks_view, &traces_view,   &types_view,    &stats_view,  &slowest_view,
	&why_view,       &tracing_view,  &messages_view, &help_view,   NULL,
};
