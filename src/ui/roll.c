#include "ui/roll.h"

#include <string.h>

#include "provider/provider.h"
#include "trace/trace.h"
#include "traceset/successor.h"

static const TwTrace *const SHARED = NULL;

/* From each part of a name to the one trace that has it, or to SHARED. */
static GHashTable *find_owners(const TwTraceset *traceset)
{
	GHashTable *owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		g_auto(GStrv) parts = g_strsplit(tw_trace_name(trace), "/", -1);
		for (GStrv part = parts; *part; part++) {
			const bool is_shared =
				g_hash_table_contains(owners, *part) && g_hash_table_lookup(owners, *part) != trace;
			g_hash_table_insert(owners, g_strdup(*part), (gpointer)(is_shared ? SHARED : trace));
		}
	}
	return owners;
}

static char *find_label(GHashTable *owners, const TwTrace *trace)
{
	g_auto(GStrv) parts = g_strsplit(tw_trace_name(trace), "/", -1);
	GStrv part = parts;
	while (*part && g_hash_table_lookup(owners, *part) != trace)
		part++;
	return g_strdup(*part ? *part : tw_trace_name(trace));
}

/* The bytes that all hosts' names begin with, in whole words or numbers. Each name keeps some. */
static size_t shared_start(const Roll *roll)
{
	const char *first = roll->trace_count > 0 ? roll->names[0].host : "";
	size_t shared = strlen(first);
	for (size_t i = 0; i < roll->trace_count; i++) {
		const char *host = roll->names[i].host;
		size_t same = 0;
		while (same < shared && host[same] == first[same] && host[same + 1])
			same++;
		shared = same;
	}
	while (shared > 0 && !g_ascii_ispunct(first[shared - 1]) &&
	       !(g_ascii_isalpha(first[shared - 1]) && g_ascii_isdigit(first[shared])))
		shared--;
	return shared;
}

static char *spell_origin(const TraceNames *names, size_t host_count, bool is_hosts_only_trace)
{
	if (host_count == 1 || strstr(names->label, names->host) || strstr(names->host, names->label))
		return g_strdup(names->label);
	return is_hosts_only_trace ? g_strdup(names->host) : g_strconcat(names->host, " ", names->label, NULL);
}

Roll roll_of(const TwTraceset *traceset)
{
	g_autoptr(GHashTable) owners = find_owners(traceset);
	g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) shared_hosts = g_hash_table_new(g_str_hash, g_str_equal);
	Roll roll = { .trace_count = tw_traceset_trace_count(traceset) };
	roll.names = g_new0(TraceNames, roll.trace_count);
	for (size_t i = 0; i < roll.trace_count; i++) {
		const TwTrace *trace = tw_traceset_trace(traceset, i);
		roll.names[i].colour = (unsigned)i;
		roll.names[i].label = find_label(owners, trace);
		roll.names[i].host = tw_provider_host_name(trace);
		if (!g_hash_table_add(hosts, roll.names[i].host))
			g_hash_table_add(shared_hosts, roll.names[i].host);
	}
	roll.host_count = g_hash_table_size(hosts);
	const size_t shared = shared_start(&roll);
	for (size_t i = 0; i < roll.trace_count; i++) {
		TraceNames *names = &roll.names[i];
		names->origin =
			spell_origin(names, roll.host_count, !g_hash_table_contains(shared_hosts, names->host));
		names->short_host = g_strdup(names->host + shared);
	}
	return roll;
}

void roll_carry_colours(Roll *roll, const TwTraceset *traceset, const Roll *former, const TwTraceset *old)
{
	g_autofree bool *has_colour = g_new0(bool, roll->trace_count);
	g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
	for (size_t i = 0; i < former->trace_count; i++) {
		const TwTrace *trace = tw_traceset_counterpart(traceset, tw_traceset_trace(old, i));
		if (!trace)
			continue;
		roll->names[trace->index].colour = former->names[i].colour;
		has_colour[trace->index] = true;
		g_hash_table_add(taken, GUINT_TO_POINTER(former->names[i].colour));
	}
	unsigned next = 0;
	for (size_t i = 0; i < roll->trace_count; i++) {
		while (g_hash_table_contains(taken, GUINT_TO_POINTER(next)))
			next++;
		if (!has_colour[i])
			roll->names[i].colour = next++;
	}
}

void roll_clear(Roll *roll)
{
	for (size_t i = 0; i < roll->trace_count; i++) {
		g_free(roll->names[i].label);
		g_free(roll->names[i].host);
		g_free(roll->names[i].origin);
		g_free(roll->names[i].short_host);
	}
	g_free(roll->names);
}
