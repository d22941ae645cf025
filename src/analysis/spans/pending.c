/* The table's keys live in the spans, so it is told whenever a stack's top changes. */
#include "analysis/spans/pending.h"

#define MOST_SPARE 256

static guint hash_key(gconstpointer data)
{
	const TwStackKey *key = data;
	return (guint)(key->value * UINT64_C(0x9e3779b97f4a7c15) >> 32) + key->host * 8 + key->kind;
}

static gboolean keys_equal(gconstpointer first, gconstpointer second)
{
	const TwStackKey *a = first;
	const TwStackKey *b = second;
	return a->value == b->value && a->kind == b->kind && a->host == b->host;
}

void tw_pending_clear(TwPending *pending)
{
	while (pending->by_age.head)
		g_free(g_queue_pop_head_link(&pending->by_age));
	while (pending->spare) {
		TwOpenSpan *span = pending->spare;
		pending->spare = span->below;
		g_free(span);
	}
	g_clear_pointer(&pending->tops, g_hash_table_unref);
	pending->spare_count = 0;
}

static TwOpenSpan *take_spare(TwPending *pending)
{
	TwOpenSpan *span = pending->spare;
	if (!span)
		return g_new0(TwOpenSpan, 1);
	pending->spare = span->below;
	pending->spare_count--;
	return span;
}

TwOpenSpan *tw_pending_push(TwPending *pending, TwStackKey key)
{
	if (!pending->tops)
		pending->tops = g_hash_table_new(hash_key, keys_equal);
	TwOpenSpan *span = take_spare(pending);
	span->key = key;
	span->above = NULL;
	span->below = tw_pending_top(pending, key);
	if (span->below)
		span->below->above = span;
	g_hash_table_replace(pending->tops, &span->key, span);
	g_queue_push_tail_link(&pending->by_age, &span->age);
	return span;
}

void tw_pending_remove(TwPending *pending, TwOpenSpan *span)
{
	if (span->below)
		span->below->above = span->above;
	if (span->above)
		span->above->below = span->below;
	else if (span->below)
		g_hash_table_replace(pending->tops, &span->below->key, span->below);
	else
		g_hash_table_remove(pending->tops, &span->key);
	g_queue_unlink(&pending->by_age, &span->age);
	if (pending->spare_count == MOST_SPARE) {
		g_free(span);
		return;
	}
	span->below = pending->spare;
	pending->spare = span;
	pending->spare_count++;
}

TwOpenSpan *tw_pending_top(const TwPending *pending, TwStackKey key)
{
	return pending->by_age.head ? g_hash_table_lookup(pending->tops, &key) : NULL;
}

TwOpenSpan *tw_pending_oldest(const TwPending *pending)
{
	return (TwOpenSpan *)pending->by_age.head;
}
