#include "analysis/spans/row_names.h"

#include <inttypes.h>

#include "provider/provider.h"
#include "state/query.h"
#include "state/states.h"

static const TwRowGroup *rows_naming(const GPtrArray *groups, const TwEventType *type)
{
	for (guint i = 0; i < groups->len; i++) {
		const TwRowGroup *group = groups->pdata[i];
		if (g_strcmp0(group->names_spans_of, type->name) == 0)
			return group;
	}
	return NULL;
}

bool tw_row_names_bind(const TwTraceset *traceset, const GPtrArray *kinds)
{
	g_autoptr(GPtrArray) groups = tw_row_groups_for(traceset);
	bool has_any = false;
	for (guint k = 0; k < kinds->len; k++) {
		const GPtrArray *edges = ((const TwSpanKind *)kinds->pdata[k])->edges;
		for (guint i = 0; i < edges->len; i++) {
			TwEdge *edge = edges->pdata[i];
			edge->naming_rows = edge->role == TW_EDGE_BEGIN ? rows_naming(groups, edge->type) : NULL;
			has_any |= edge->naming_rows != NULL;
		}
	}
	return has_any;
}

char *tw_row_names_find(const TwStates *states, const TwOpenSpan *span)
{
	const TwRowGroup *group = span->edge->naming_rows;
	if (!group || span->tid == TW_NO_ID)
		return NULL;
	g_autofree char *host = tw_provider_host_name(span->edge->type->trace);
	g_autofree char *tid = g_strdup_printf("%" PRId64, span->tid);
	const char *const path[] = { TW_HOSTS_FOLDER, host, group->folder, tid, group->state };
	const TwKey *key = NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(path); i++) {
		key = tw_states_child(states, key, path[i]);
		if (!key)
			return NULL;
	}
	return tw_row_group_detail(group, states, key, span->begin);
}
