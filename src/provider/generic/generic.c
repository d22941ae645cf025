/* Marking each event in its lane and under its type, and saying how that looks. */
#include "provider/generic/generic.h"

#include "base/value.h"
#include "provider/generic/spans.h"
#include "state/query.h"
#include "trace/log_level.h"
#include "trace/recorded.h"

#define VERSION "1"
#define TYPES_FOLDER "events"
#define TICKS_KEY "event"
#define LONG_NAME 24
#define SHORT_NAME 8

typedef struct {
	Ticks *ticks; /* Shared with its namesakes on the host. NULL until its first event. */
	TwAtom name;
	bool is_log_entry; /* A row for each level is all that a log needs. */
} Type;

typedef struct {
	TwProvider provider;
	TwStates *states;
	bool *is_left_out; /* By event type. */
	Type *types;
	GHashTable *ticks_by_folder;
	Lanes *lanes;
	LaneSpans *spans;
} Generic;

static bool *types_left_out(const TwTraceset *traceset)
{
	g_autofree bool *is_shown = tw_providers_shown_traces(traceset);
	bool *is_left_out = g_new(bool, tw_traceset_event_type_count(traceset));
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++)
		is_left_out[i] = is_shown[tw_traceset_event_type(traceset, i)->trace->index];
	return is_left_out;
}

static GPtrArray *find_pairs(const TwTraceset *traceset, const bool *is_left_out)
{
	GPtrArray *pairs = tw_pairs_suggested(traceset, is_left_out);
	for (guint i = pairs->len; i-- > 0;) {
		if (((const TwPair *)pairs->pdata[i])->is_tracers_own)
			g_ptr_array_remove_index(pairs, i);
	}
	return pairs;
}

static bool knows(const TwProviderType *type, const TwTraceset *traceset)
{
	g_autofree bool *is_left_out = types_left_out(traceset);
	const size_t count = tw_traceset_event_type_count(traceset);
	if (count == 0 || !memchr(is_left_out, false, count))
		return false;
	g_autoptr(GPtrArray) pairs = find_pairs(traceset, is_left_out);
	return (pairs->len > 0) == (type == &tw_generic_spans_provider);
}

/* Of several events at one time, the first is marked. */
static void tick(TwStates *states, Ticks *ticks, TwTime time, TwAtom name)
{
	if (time == ticks->last)
		return;
	ticks->last = time;
	tw_states_set(states, ticks->key, time, name);
	tw_states_set(states, ticks->key, tw_time_add(time, 1), TW_NO_ATOM);
}

static Ticks ticks_in(TwStates *states, const TwKey *folder)
{
	return (Ticks){ tw_states_add_key(states, folder, TICKS_KEY, TW_KEY_SUMMARISED), TW_TIME_MIN };
}

static void meet_type(Generic *self, const TwEventType *type)
{
	const TwValue name = tw_value_string(*type->name ? type->name : "unnamed");
	g_autofree char *id = g_strdelimit(g_strdup(name.bytes.data), "/", '-');
	const TwKey *all =
		tw_states_add_key(self->states, lanes_host(self->lanes, type->trace), TYPES_FOLDER, TW_KEY_PLAIN);
	const TwKey *folder = tw_states_add_key(self->states, all, id, TW_KEY_PLAIN);
	Ticks *ticks = g_hash_table_lookup(self->ticks_by_folder, folder);
	if (!ticks) {
		ticks = g_new(Ticks, 1);
		*ticks = ticks_in(self->states, folder);
		g_hash_table_insert(self->ticks_by_folder, (gpointer)folder, ticks);
	}
	self->types[type->index] = (Type){ ticks, tw_states_atom(self->states, &name), tw_is_log_entry(type) };
}

static void take(TwProvider *provider, const TwEvent *event, TwTime time)
{
	Generic *self = (Generic *)provider;
	const TwEventType *event_type = event->record->type;
	if (G_UNLIKELY(!event_type)) {
		if (tw_notice_hides_events(tw_event_notice(event)))
			lane_spans_lose(self->spans, tw_event_trace(event), time);
		return;
	}
	if (self->is_left_out[event_type->index])
		return;
	const Type *type = &self->types[event_type->index];
	if (G_UNLIKELY(!type->ticks))
		meet_type(self, event_type);
	tick(self->states, type->ticks, time, type->name);
	if (type->is_log_entry)
		return;
	Lane *lane = lanes_find(self->lanes, event, time);
	if (G_UNLIKELY(!lane->events.key))
		lane->events = ticks_in(self->states, lane->folder);
	tick(self->states, &lane->events, time, type->name);
	lane_spans_take(self->spans, event, lane, time);
}

static bool heeds(const TwProvider *provider, const TwEventType *type)
{
	return !((const Generic *)provider)->is_left_out[type->index];
}

static void free_generic(TwProvider *provider)
{
	Generic *self = (Generic *)provider;
	lane_spans_free(self->spans);
	lanes_free(self->lanes);
	g_hash_table_unref(self->ticks_by_folder);
	g_free(self->types);
	g_free(self->is_left_out);
	g_free(self);
}

static TwProvider *start(G_GNUC_UNUSED const TwProviderType *type, TwStates *states,
                         const TwTraceset *traceset)
{
	Generic *self = g_new(Generic, 1);
	*self = (Generic){
		.provider = { .take = take, .free = free_generic, .heeds = heeds },
		.states = states,
		.is_left_out = types_left_out(traceset),
		.types = g_new0(Type, tw_traceset_event_type_count(traceset)),
		.ticks_by_folder = g_hash_table_new_full(NULL, NULL, NULL, g_free),
		.lanes = lanes_new(states, traceset),
	};
	g_autoptr(GPtrArray) pairs = find_pairs(traceset, self->is_left_out);
	self->spans = lane_spans_new(states, traceset, self->lanes, pairs);
	return &self->provider;
}

static char *lane_name(G_GNUC_UNUSED const TwRowGroup *group, const TwStates *states, const TwKey *row,
                       TwTime time)
{
	const char *id = tw_key_name(row);
	const TwKey *key = tw_states_child(states, row, "name");
	const TwValue name = key ? tw_states_last_known(states, key, time) : (TwValue){ 0 };
	const bool is_thread = g_ascii_isdigit(*id);
	if (name.kind == TW_VALUE_STRING)
		return is_thread ? g_strdup_printf("%s %s", name.bytes.data, id) : g_strdup(name.bytes.data);
	if (g_str_has_prefix(id, "cpu") && g_ascii_isdigit(id[3]))
		return g_strconcat("CPU ", id + 3, NULL);
	return g_strconcat(is_thread ? "thread " : "", id, NULL);
}

/* The end of a long name says most. */
static char *type_name(G_GNUC_UNUSED const TwRowGroup *group, G_GNUC_UNUSED const TwStates *states,
                       const TwKey *row, G_GNUC_UNUSED TwTime time)
{
	const char *name = tw_key_name(row);
	const char *colon = strchr(name, ':');
	return g_strdup(colon && strlen(name) > LONG_NAME && strlen(colon) > SHORT_NAME ? colon + 1 : name);
}

static const TwRowGroup spans = {
	.title = "spans",
	.kind = TW_ROWS_STACKS,
	.folder = LANES_FOLDER,
	.state = STACK_FOLDER,
	.name = lane_name,
};

static const TwRowGroup activity = {
	.title = "activity",
	.folder = LANES_FOLDER,
	.state = TICKS_KEY,
	.counts_events = true,
	.name = lane_name,
};

static const TwRowGroup event_types = {
	.title = "event types",
	.folder = TYPES_FOLDER,
	.name = type_name,
	.state = TICKS_KEY,
	.counts_events = true,
};

const TwProviderType tw_generic_spans_provider = {
	.name = "generic-spans",
	.version = VERSION,
	.is_last_resort = true,
	.knows = knows,
	.start = start,
	.start_midway = start,
	.row_groups = (const TwRowGroup *const[]){ &spans, &activity, &event_types, NULL },
};

const TwProviderType tw_generic_activity_provider = {
	.name = "generic-activity",
	.version = VERSION,
	.is_last_resort = true,
	.knows = knows,
	.start = start,
	.start_midway = start,
	.row_groups = (const TwRowGroup *const[]){ &event_types, &activity, NULL },
};
