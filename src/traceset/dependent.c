#include "traceset/dependent.h"

#include "trace/type.h"
#include "traceset/successor.h"

/* Not in each traceset's dataset, which a renewal empties. */
static struct {
	GMutex lock;
	GQueue dependents; /* Oldest first. */
	uint64_t last_serial;
} all;

void tw_dependent_add(TwDependent *dependent, const TwDependentOps *ops, const TwTraceset *traceset)
{
	g_mutex_lock(&all.lock);
	*dependent = (TwDependent){ ops, traceset, ++all.last_serial, { .data = dependent } };
	g_queue_push_tail_link(&all.dependents, &dependent->link);
	g_mutex_unlock(&all.lock);
}

void tw_dependent_remove(TwDependent *dependent)
{
	if (dependent->serial == 0)
		return;
	g_mutex_lock(&all.lock);
	g_queue_unlink(&all.dependents, &dependent->link);
	dependent->serial = 0;
	g_mutex_unlock(&all.lock);
}

TwDependent *tw_dependent_after(const TwTraceset *traceset, const TwDependentOps *ops, uint64_t serial)
{
	TwDependent *found = NULL;
	g_mutex_lock(&all.lock);
	for (const GList *link = all.dependents.head; link && !found; link = link->next) {
		TwDependent *dependent = link->data;
		if (dependent->traceset == traceset && dependent->ops == ops && dependent->serial > serial)
			found = dependent;
	}
	g_mutex_unlock(&all.lock);
	return found;
}

/* Each call may change the list, so the next one is looked for afresh. */
static TwDependent *next_in_turn(const TwTraceset *traceset, bool is_callers, bool is_rising,
                                 uint64_t *serial)
{
	TwDependent *found = NULL;
	g_mutex_lock(&all.lock);
	const GList *link = is_rising ? all.dependents.head : all.dependents.tail;
	for (; link && !found; link = is_rising ? link->next : link->prev) {
		TwDependent *dependent = link->data;
		if (dependent->traceset == traceset && dependent->ops->is_callers == is_callers &&
		    (is_rising ? dependent->serial > *serial : dependent->serial < *serial)) {
			found = dependent;
			*serial = dependent->serial;
		}
	}
	g_mutex_unlock(&all.lock);
	return found;
}

static char *type_key(const TwTrace *trace, const TwEventType *type)
{
	return g_strdup_printf("%p %s", (const void *)trace, tw_event_type_name(type));
}

/* Types that share a name in one trace are paired in their order. */
static uint32_t *find_heirs(const TwTraceset *traceset, const TwTraceset *successor)
{
	g_autoptr(GHashTable) unclaimed =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
	for (size_t i = 0; i < tw_traceset_event_type_count(successor); i++) {
		const TwEventType *type = tw_traceset_event_type(successor, i);
		g_autofree char *key = type_key(type->trace, type);
		GQueue *namesakes = g_hash_table_lookup(unclaimed, key);
		if (!namesakes) {
			namesakes = g_queue_new();
			g_hash_table_insert(unclaimed, g_steal_pointer(&key), namesakes);
		}
		g_queue_push_tail(namesakes, (gpointer)type);
	}
	uint32_t *heirs = g_new(uint32_t, tw_traceset_event_type_count(traceset));
	const TwTrace *trace = NULL;
	const TwTrace *counterpart = NULL;
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		if (type->trace != trace) {
			trace = type->trace;
			counterpart = tw_traceset_counterpart(successor, trace);
		}
		g_autofree char *key = type_key(counterpart, type);
		GQueue *namesakes = g_hash_table_lookup(unclaimed, key);
		const TwEventType *heir = namesakes ? g_queue_pop_head(namesakes) : NULL;
		heirs[i] = heir ? heir->index : TW_NO_HEIR;
	}
	return heirs;
}

static void release_each(const TwTraceset *traceset, bool is_callers, const TwSuccession *succession)
{
	uint64_t serial = UINT64_MAX;
	for (TwDependent *dependent; (dependent = next_in_turn(traceset, is_callers, false, &serial));)
		if (dependent->ops->release)
			dependent->ops->release(dependent, succession);
}

static void rebind_each(const TwTraceset *traceset, bool is_callers, const TwSuccession *succession)
{
	g_mutex_lock(&all.lock);
	const uint64_t last_former = all.last_serial;
	g_mutex_unlock(&all.lock);
	uint64_t serial = 0;
	for (TwDependent *dependent;
	     (dependent = next_in_turn(traceset, is_callers, true, &serial)) && serial <= last_former;)
		if (dependent->ops->rebind)
			dependent->ops->rebind(dependent, succession);
}

TwSuccession *tw_dependents_release(const TwTraceset *traceset, const TwTraceset *successor)
{
	TwSuccession *succession = g_new(TwSuccession, 1);
	*succession = (TwSuccession){ tw_traceset_event_type_count(traceset), find_heirs(traceset, successor) };
	release_each(traceset, true, succession);
	release_each(traceset, false, succession);
	return succession;
}

void tw_dependents_rebind(const TwTraceset *traceset, TwSuccession *succession)
{
	rebind_each(traceset, false, succession);
	rebind_each(traceset, true, succession);
	g_free(succession->heirs);
	g_free(succession);
}
