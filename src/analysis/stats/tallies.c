#include "analysis/stats/tallies.h"

#include <math.h>

#include "base/value.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static bool has_bytes(const TwValue *value)
{
	return value->kind == TW_VALUE_STRING || value->kind == TW_VALUE_BLOB || value->kind == TW_VALUE_WIDE;
}

static guint mix(uint64_t bits)
{
	return (guint)(bits * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static guint hash_key(gconstpointer data)
{
	const TwValue *key = &((const TwTally *)data)->row.key;
	if (key->kind == TW_VALUE_NONE || (key->kind == TW_VALUE_FLOAT && (isnan(key->real) || key->real == 0)))
		return 0;
	if (!has_bytes(key))
		return mix(key->unsigned_int);
	guint hash = 0;
	for (size_t i = 0; i < key->bytes.length; i++)
		hash = hash * 33 + (guchar)key->bytes.data[i];
	return hash;
}

static gboolean equal_keys(gconstpointer a, gconstpointer b)
{
	return tw_value_equal(&((const TwTally *)a)->row.key, &((const TwTally *)b)->row.key);
}

static guint hash_thread(gconstpointer data)
{
	const TwStatsRow *row = &((const TwTally *)data)->row;
	return mix((uint64_t)row->tid) + g_direct_hash(row->host);
}

static gboolean equal_threads(gconstpointer first, gconstpointer second)
{
	const TwTally *a = first;
	const TwTally *b = second;
	return a->row.tid == b->row.tid && a->row.host == b->row.host;
}

TwTallies *tw_tallies_new(TwStatsGrouping grouping)
{
	TwTallies *tallies = g_new(TwTallies, 1);
	*tallies = (TwTallies){
		.by_key = grouping == TW_STATS_BY_THREAD ? g_hash_table_new(hash_thread, equal_threads)
		                                         : g_hash_table_new(hash_key, equal_keys),
		.tallies = g_ptr_array_new_with_free_func(g_free),
		.bytes = g_string_chunk_new(4096),
	};
	return tallies;
}

void tw_tallies_free(TwTallies *tallies)
{
	g_hash_table_unref(tallies->by_key);
	g_ptr_array_unref(tallies->tallies);
	g_string_chunk_free(tallies->bytes);
	g_free(tallies);
}

static TwTally *find_or_add(TwTallies *tallies, const TwTally *wanted)
{
	TwTally *tally = g_hash_table_lookup(tallies->by_key, wanted);
	const size_t length = has_bytes(&wanted->row.key) ? wanted->row.key.bytes.length : 0;
	if (tally || tallies->tallies->len == TW_STATS_MOST_ROWS ||
	    length > TW_STATS_MOST_KEY_BYTES - tallies->key_bytes)
		return tally;
	tally = g_memdup2(wanted, sizeof *wanted);
	tally->named_at = TW_TIME_MIN;
	if (has_bytes(&wanted->row.key))
		tally->row.key.bytes.data = g_string_chunk_insert_len(
			tallies->bytes, length ? wanted->row.key.bytes.data : "", (gssize)length);
	tallies->key_bytes += length;
	g_ptr_array_add(tallies->tallies, tally);
	g_hash_table_add(tallies->by_key, tally);
	return tally;
}

TwTally *tw_tallies_of_key(TwTallies *tallies, const TwValue *key)
{
	return find_or_add(tallies, &(TwTally){ .row = { .key = *key, .tid = TW_NO_ID } });
}

TwTally *tw_tallies_of_thread(TwTallies *tallies, const char *host, int64_t tid)
{
	return find_or_add(tallies, &(TwTally){ .row = { .host = host, .tid = tid } });
}

TwTally *tw_tallies_find_thread(const TwTallies *tallies, const char *host, int64_t tid)
{
	return g_hash_table_lookup(tallies->by_key, &(TwTally){ .row = { .host = host, .tid = tid } });
}

void tw_tally_spell_as(TwTally *tally, const TwValue *key, const TwFieldType *type)
{
	if (!has_bytes(key))
		tally->row.key = *key;
	tally->row.key_type = type;
}

bool tw_tallies_add_counts(TwTallies *tallies, const TwTallies *other)
{
	for (guint i = 0; i < other->tallies->len; i++) {
		const TwStatsRow *part = &((const TwTally *)other->tallies->pdata[i])->row;
		TwTally *tally = find_or_add(
			tallies, &(TwTally){ .row = { .key = part->key, .host = part->host, .tid = part->tid } });
		if (!tally)
			return false;
		TwStatsRow *row = &tally->row;
		if (row->events == 0 || tw_place_compare(part->first, row->first) < 0) {
			row->first = part->first;
			tw_tally_spell_as(tally, &part->key, part->key_type);
		}
		if (row->events == 0 || tw_place_compare(part->last, row->last) > 0)
			row->last = part->last;
		row->events += part->events;
	}
	return true;
}

void tw_tallies_name_thread(TwTallies *tallies, TwTally *tally, TwBytes name)
{
	/* The idle threads are swapper/0, swapper/1 and so on. */
	const char *slash = tally->row.tid == 0 && name.length > 0 ? memchr(name.data, '/', name.length) : NULL;
	if (slash)
		name.length = (size_t)(slash - name.data);
	if (name.length == 0 ||
	    tw_value_equal(&tally->row.key, &(TwValue){ .kind = TW_VALUE_STRING, .bytes = name }))
		return;
	/* Names come again and again, so each is stored once. */
	g_autofree char *text = g_strndup(name.data, name.length);
	tally->row.key = tw_value_string(g_string_chunk_insert_const(tallies->bytes, text));
}

static int compare_bytes(TwBytes a, TwBytes b)
{
	const int order = memcmp(a.data, b.data, MIN(a.length, b.length));
	return order ? order : COMPARE(a.length, b.length);
}

static __int128 whole_number(const TwValue *value)
{
	return value->kind == TW_VALUE_SIGNED ? (__int128)value->signed_int : (__int128)value->unsigned_int;
}

static int compare_keys(const TwValue *a, const TwValue *b)
{
	if (a->kind != b->kind && !(tw_value_is_integer(a) && tw_value_is_integer(b)))
		return COMPARE(a->kind, b->kind);
	if (has_bytes(a))
		return compare_bytes(a->bytes, b->bytes);
	if (a->kind == TW_VALUE_FLOAT)
		return isnan(a->real) || isnan(b->real) ? COMPARE(!isnan(b->real), !isnan(a->real))
		                                        : COMPARE(a->real, b->real);
	return a->kind == TW_VALUE_NONE ? 0 : COMPARE(whole_number(a), whole_number(b));
}

static int compare_rows(gconstpointer first, gconstpointer second)
{
	const TwStatsRow *a = &(*(const TwTally *const *)first)->row;
	const TwStatsRow *b = &(*(const TwTally *const *)second)->row;
	if (a->cpu_time != b->cpu_time)
		return COMPARE(b->cpu_time, a->cpu_time);
	if (a->events != b->events)
		return COMPARE(b->events, a->events);
	const int order = compare_keys(&a->key, &b->key);
	if (order != 0)
		return order;
	return a->tid != b->tid ? COMPARE(a->tid, b->tid) : g_strcmp0(a->host, b->host);
}

void tw_tallies_sort(TwTallies *tallies)
{
	g_ptr_array_sort(tallies->tallies, compare_rows);
}
