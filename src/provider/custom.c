/* Adapts a program's callbacks to a TwProviderType. */
#include "provider/custom.h"

#include <string.h>

#include "base/text.h"
#include "state/states.h"

#define ADDED "custom-providers"

struct TwCustomProvider {
	TwProviderType type;
	char *name;
	TwProviderStartFunc start;
	TwProviderEventFunc event;
	TwProviderEventFunc notice;
	GDestroyNotify finish;
	void *data;
	GDestroyNotify free_data;
};

struct TwStateWriter {
	TwProvider base;
	TwCustomProvider *provider;
	void *run;
	TwStates *states;
	TwTime now;
	GHashTable *hosts;  /* The folder of each trace's keys. */
	GHashTable *values; /* The last TwAtom of each key, since the states show a change only later. */
};

static void take(TwProvider *base, const TwEvent *event, TwTime time)
{
	TwStateWriter *writer = (TwStateWriter *)base;
	const TwProviderEventFunc hear =
		tw_event_type(event) ? writer->provider->event : writer->provider->notice;
	writer->now = time;
	if (hear)
		hear(writer, event, writer->run);
}

static bool heeds(G_GNUC_UNUSED const TwProvider *base, G_GNUC_UNUSED const TwEventType *type)
{
	return true;
}

static void free_writer(TwProvider *base)
{
	TwStateWriter *writer = (TwStateWriter *)base;
	if (writer->provider->finish)
		writer->provider->finish(writer->run);
	tw_custom_provider_free(writer->provider);
	g_hash_table_unref(writer->hosts);
	g_hash_table_unref(writer->values);
	g_free(writer);
}

static TwProvider *start_run(const TwProviderType *type, TwStates *states, const TwTraceset *traceset)
{
	TwCustomProvider *provider = g_atomic_rc_box_acquire((gpointer)type);
	TwStateWriter *writer = g_new(TwStateWriter, 1);
	*writer = (TwStateWriter){
		.base = { .take = take, .heeds = heeds, .free = free_writer },
		.provider = provider,
		.states = states,
		.now = TW_TIME_MIN,
		.hosts = g_hash_table_new(NULL, NULL),
		.values = g_hash_table_new_full(NULL, NULL, NULL, g_free),
	};
	writer->run = provider->start ? provider->start(writer, traceset, provider->data) : provider->data;
	return &writer->base;
}

TwCustomProvider *tw_custom_provider_new(const char *name, TwProviderEventFunc event, void *data,
                                         GDestroyNotify free_data)
{
	static const TwRowGroup *const no_rows[] = { NULL };
	TwCustomProvider *provider = g_atomic_rc_box_new(TwCustomProvider);
	char *copy = g_strdup(name ? name : "");
	*provider = (TwCustomProvider){
		.type = { .name = copy, .start = start_run, .start_midway = start_run, .row_groups = no_rows },
		.name = copy,
		.event = event,
		.data = data,
		.free_data = free_data,
	};
	return provider;
}

static void clear_provider(gpointer data)
{
	TwCustomProvider *provider = data;
	if (provider->free_data)
		provider->free_data(provider->data);
	g_free(provider->name);
}

void tw_custom_provider_free(TwCustomProvider *provider)
{
	if (provider)
		g_atomic_rc_box_release_full(provider, clear_provider);
}

void tw_custom_provider_set_start(TwCustomProvider *provider, TwProviderStartFunc start,
                                  GDestroyNotify finish)
{
	provider->start = start;
	provider->finish = finish;
}

void tw_custom_provider_set_notice(TwCustomProvider *provider, TwProviderEventFunc notice)
{
	provider->notice = notice;
}

GPtrArray *tw_custom_providers_of(const TwTraceset *traceset)
{
	GPtrArray *providers = g_ptr_array_new_with_free_func((GDestroyNotify)tw_custom_provider_free);
	const GPtrArray *added = g_dataset_get_data(traceset, ADDED);
	for (guint i = 0; added && i < added->len; i++)
		g_ptr_array_add(providers, g_atomic_rc_box_acquire(added->pdata[i]));
	return providers;
}

static void replace_namesake(GPtrArray *types, TwCustomProvider *provider)
{
	for (guint i = types->len; i-- > 0;) {
		if (g_str_equal(((const TwProviderType *)types->pdata[i])->name, provider->name))
			g_ptr_array_remove_index(types, i);
	}
	g_ptr_array_add(types, provider);
}

void tw_custom_providers_list(const TwTraceset *traceset, GPtrArray *types)
{
	const GPtrArray *added = g_dataset_get_data(traceset, ADDED);
	for (guint i = 0; added && i < added->len; i++)
		replace_namesake(types, added->pdata[i]);
}

bool tw_traceset_add_custom_provider(TwTraceset *traceset, TwCustomProvider *provider, GError **error)
{
	if (!*provider->name)
		return tw_fail(error, TW_ERROR_USAGE, "a provider needs a name");
	if (!provider->event)
		return tw_fail(error, TW_ERROR_USAGE, "the provider '%s' needs an event callback", provider->name);
	GPtrArray *added = tw_custom_providers_of(traceset);
	replace_namesake(added, g_atomic_rc_box_acquire(provider));
	g_dataset_set_data_full(traceset, ADDED, added, (GDestroyNotify)g_ptr_array_unref);
	return true;
}

static bool is_key_path(const char *path)
{
	return path && *path && *path != '/' && !g_str_has_suffix(path, "/") && !strstr(path, "//") &&
	       !strpbrk(path, "*?[\\");
}

static const TwKey *host_folder(TwStateWriter *writer, const TwTrace *trace)
{
	const TwKey *folder = g_hash_table_lookup(writer->hosts, trace);
	if (!folder) {
		g_autofree char *host = tw_provider_host_name(trace);
		folder = tw_states_add_host(writer->states, host);
		g_hash_table_insert(writer->hosts, (gpointer)trace, (gpointer)folder);
	}
	return folder;
}

const TwKey *tw_state_writer_key(TwStateWriter *writer, const TwTrace *trace, const char *path)
{
	if (!trace || !is_key_path(path))
		return NULL;
	const TwKey *key = host_folder(writer, trace);
	g_autofree char *parts = g_strdup(path);
	for (char *rest = parts; rest;)
		key = tw_states_add_key(writer->states, key, strsep(&rest, "/"), TW_KEY_PLAIN);
	if (!g_hash_table_contains(writer->values, key))
		g_hash_table_insert(writer->values, (gpointer)key, g_memdup2(&TW_NO_ATOM, sizeof(TwAtom)));
	return key;
}

/* Equal values must be equal bit for bit. False if it makes no sense. */
static bool normalise(TwValue *value)
{
	switch (value->kind) {
	case TW_VALUE_NONE:
		*value = (TwValue){ .kind = TW_VALUE_NONE };
		return true;
	case TW_VALUE_BOOL:
		value->unsigned_int = value->unsigned_int != 0;
		return true;
	case TW_VALUE_SIGNED:
	case TW_VALUE_UNSIGNED:
	case TW_VALUE_FLOAT:
		return true;
	case TW_VALUE_STRING:
	case TW_VALUE_BLOB:
		if (value->bytes.length == 0)
			value->bytes.data = "";
		return value->bytes.data != NULL;
	case TW_VALUE_WIDE:
		return value->bytes.data && value->bytes.length > 0;
	}
	return false;
}

bool tw_state_writer_set(TwStateWriter *writer, const TwKey *key, const TwValue *value)
{
	TwAtom *current = g_hash_table_lookup(writer->values, key);
	TwValue copy = value ? *value : (TwValue){ .kind = TW_VALUE_NONE };
	if (!current || !normalise(&copy))
		return false;
	*current = tw_states_atom(writer->states, &copy);
	tw_states_set(writer->states, (TwKey *)key, writer->now, *current);
	return true;
}

TwValue tw_state_writer_get(const TwStateWriter *writer, const TwKey *key)
{
	const TwAtom *current = g_hash_table_lookup(writer->values, key);
	return tw_states_atom_value(writer->states, current ? *current : TW_NO_ATOM);
}
