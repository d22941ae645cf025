/* Opening a trace: what the program declares of it. */
#include "base/text.h"
#include "base/value.h"
#include "formats/custom/custom.h"

struct TwTraceDraft {
	CustomTrace *trace;
	char *mistake; /* The first. */
};

static const TwFieldType field_types[] = {
	[TW_VALUE_BOOL] = { .kind = TW_FIELD_BOOL, .bits = 8 },
	[TW_VALUE_SIGNED] = { .kind = TW_FIELD_INTEGER, .bits = 64, .base = 10, .is_signed = true },
	[TW_VALUE_UNSIGNED] = { .kind = TW_FIELD_INTEGER, .bits = 64, .base = 10 },
	[TW_VALUE_FLOAT] = { .kind = TW_FIELD_FLOAT, .bits = 64 },
	[TW_VALUE_STRING] = { .kind = TW_FIELD_STRING },
	[TW_VALUE_BLOB] = { .kind = TW_FIELD_BLOB },
};

TwValueKind custom_field_kind(const TwFieldType *field)
{
	TwValueKind kind = TW_VALUE_BOOL;
	while (field_types[kind].kind != field->kind || field_types[kind].is_signed != field->is_signed)
		kind++;
	return kind;
}

G_GNUC_PRINTF(2, 3) static void note_mistake(TwTraceDraft *draft, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	if (!draft->mistake)
		draft->mistake = g_strdup_vprintf(format, arguments);
	va_end(arguments);
}

static const char *keep_name(TwTraceDraft *draft, const char *name, const char *what)
{
	if (!name || !*name)
		note_mistake(draft, "%s with no name", what);
	return g_string_chunk_insert_const(draft->trace->strings, name ? name : "");
}

void tw_trace_draft_set_data(TwTraceDraft *draft, void *trace_data, GDestroyNotify free_data)
{
	CustomTrace *self = draft->trace;
	if (self->free_data && self->data != trace_data)
		self->free_data(self->data);
	self->data = trace_data;
	self->free_data = free_data;
}

void tw_trace_draft_set_env(TwTraceDraft *draft, const char *name, const TwValue *value)
{
	CustomTrace *self = draft->trace;
	TwEnvEntry entry = { .name = keep_name(draft, name, "an environment entry") };
	if (value && value->kind == TW_VALUE_STRING && value->bytes.data) {
		entry.value = tw_value_string(
			g_string_chunk_insert_len(self->strings, value->bytes.data, (gssize)value->bytes.length));
	} else if (value && tw_value_is_integer(value)) {
		entry.value = *value;
	} else {
		note_mistake(draft, "the environment entry '%s' as neither a string nor an integer", entry.name);
		return;
	}
	guint index = 0;
	while (index < self->env->len &&
	       !g_str_equal(g_array_index(self->env, TwEnvEntry, index).name, entry.name))
		index++;
	g_array_set_size(self->env, MAX(self->env->len, index + 1));
	g_array_index(self->env, TwEnvEntry, index) = entry;
}

static void set_env_string(TwTraceDraft *draft, const char *name, const char *text)
{
	const TwValue value = tw_value_string(text ? text : "");
	tw_trace_draft_set_env(draft, name, &value);
}

void tw_trace_draft_set_host(TwTraceDraft *draft, const char *host)
{
	set_env_string(draft, "hostname", host);
}

void tw_trace_draft_set_tracer(TwTraceDraft *draft, const char *tracer)
{
	set_env_string(draft, "tracer_name", tracer);
}

void tw_trace_draft_set_clock(TwTraceDraft *draft, bool counts_from_epoch, TwDuration uncertainty)
{
	if (uncertainty < 0)
		note_mistake(draft, "a negative uncertainty");
	draft->trace->trace.counts_from_epoch = counts_from_epoch;
	draft->trace->trace.uncertainty = uncertainty;
}

uint32_t tw_trace_draft_add_stream(TwTraceDraft *draft, const char *name, uint64_t size)
{
	const TwTrace *trace = &draft->trace->trace;
	name = keep_name(draft, name, "a stream");
	for (guint i = 0; i < trace->streams->len; i++)
		if (g_str_equal(tw_trace_stream(trace, i)->name, name))
			note_mistake(draft, "the stream '%s' twice", name);
	if (size >= TW_POSITION_LIMIT)
		note_mistake(draft, "an impossible size for the stream '%s'", name);
	custom_add_stream(draft->trace, name, size);
	return trace->streams->len - 1;
}

static CustomScope new_scope(void)
{
	return (CustomScope){ { .kind = TW_FIELD_STRUCT, .name = "" }, g_ptr_array_new_with_free_func(g_free) };
}

uint32_t tw_trace_draft_add_event_type(TwTraceDraft *draft, const char *name)
{
	CustomType *type = g_new(CustomType, 1);
	*type = (CustomType){
		.type = { .name = keep_name(draft, name, "an event type"),
		          .trace = &draft->trace->trace,
		          .scopes[TW_SCOPE_PAYLOAD] = &type->payload.type,
		          .log_level = TW_NO_LOG_LEVEL },
		.payload = new_scope(),
	};
	g_ptr_array_add(draft->trace->types, type);
	return draft->trace->types->len - 1;
}

static void add_member(TwTraceDraft *draft, CustomScope *scope, const char *name, TwValueKind kind)
{
	name = keep_name(draft, name, "a field");
	if (tw_field_type_find(&scope->type, name))
		note_mistake(draft, "the field '%s' twice", name);
	if (kind < TW_VALUE_BOOL || kind > TW_VALUE_BLOB) {
		note_mistake(draft, "the field '%s' of a kind that no field can have", name);
		return;
	}
	TwFieldType *member = g_memdup2(&field_types[kind], sizeof *member);
	member->name = name;
	g_ptr_array_add(scope->members, member);
	scope->type.children = (TwFieldType **)scope->members->pdata;
	scope->type.child_count = scope->members->len;
}

void tw_trace_draft_add_field(TwTraceDraft *draft, uint32_t type, const char *name, TwValueKind kind)
{
	const GPtrArray *types = draft->trace->types;
	if (type < types->len)
		add_member(draft, &((CustomType *)types->pdata[type])->payload, name, kind);
	else
		note_mistake(draft, "a field of event type %u, which it has not added", type);
}

void tw_trace_draft_add_context(TwTraceDraft *draft, const char *name, TwValueKind kind)
{
	add_member(draft, &draft->trace->context, name, kind);
}

static char *identity(const TwTrace *trace)
{
	const CustomTrace *self = (const CustomTrace *)trace;
	return tw_tail_identity(&self->tail, self->file);
}

static bool has_identity(const TwTrace *trace, const char *other)
{
	const CustomTrace *self = (const CustomTrace *)trace;
	return tw_tail_has_identity(&self->tail, self->file, other);
}

static void free_type(CustomType *type)
{
	g_ptr_array_unref(type->payload.members);
	g_free(type);
}

static void free_trace(TwTrace *trace)
{
	CustomTrace *self = (CustomTrace *)trace;
	if (self->free_data)
		self->free_data(self->data);
	custom_entry_clear(&self->entry);
	g_mutex_clear(&self->lock);
	g_ptr_array_unref(self->context.members);
	g_ptr_array_unref(self->types);
	g_array_unref(self->env);
	g_string_chunk_free(self->strings);
	tw_tail_clear(&self->tail);
	tw_file_free(self->file);
	g_free(self);
}

/* It names no file that it depends on, so nothing is cached: what the program makes of a file may change. */
static CustomTrace *new_trace(const TwCustomFormat *format, const TwSource *source)
{
	static const TwTraceOps ops = {
		.identity = identity, .has_identity = has_identity, .grow = custom_grow, .free = free_trace
	};
	CustomTrace *self = g_new0(CustomTrace, 1);
	tw_trace_init(&self->trace, &ops, source->name, source->path);
	self->trace.format = format->name;
	self->trace.counts_from_epoch = true;
	self->format = format;
	self->strings = g_string_chunk_new(1024);
	self->env = g_array_new(FALSE, FALSE, sizeof(TwEnvEntry));
	self->types = g_ptr_array_new_with_free_func((GDestroyNotify)free_type);
	self->context = new_scope();
	g_mutex_init(&self->lock);
	custom_entry_init(&self->entry, self);
	if (source->is_growing)
		tw_trace_let_grow(&self->trace, TW_TAIL_PATIENCE);
	return self;
}

static void complete(CustomTrace *self)
{
	TwTrace *trace = &self->trace;
	trace->env = (const TwEnvEntry *)(void *)self->env->data;
	trace->env_count = self->env->len;
	trace->event_types = (TwEventType *const *)self->types->pdata;
	trace->event_type_count = self->types->len;
	const char *host = tw_trace_env_string(trace, "hostname");
	trace->host = host ? host : "";
	for (size_t i = 0; self->context.type.child_count > 0 && i < trace->event_type_count; i++)
		trace->event_types[i]->scopes[TW_SCOPE_COMMON_CONTEXT] = &self->context.type;
}

static bool describe(CustomTrace *self, GError **error)
{
	const TwCustomFormat *format = self->format;
	const char *path = self->trace.path;
	TwTraceDraft draft = { .trace = self };
	g_autoptr(GError) cause = NULL;
	const bool is_open = format->open(&draft, path, format->data, &cause);
	if (self->trace.streams->len == 0)
		note_mistake(&draft, "no stream");
	g_autofree char *mistake = draft.mistake;
	if (!is_open)
		return tw_fail(error,
		               cause && cause->domain == TW_ERROR ? (TwErrorCode)cause->code : TW_ERROR_INVALID,
		               "%s: it cannot be read as %s%s%s", path, format->name, cause ? ": " : "",
		               cause ? cause->message : "");
	return !mistake ||
	       tw_fail(error, TW_ERROR_INVALID, "%s: the format %s declares %s", path, format->name, mistake);
}

TwTrace *custom_trace_open(const TwCustomFormat *format, const TwSource *source, GError **error)
{
	CustomTrace *self = new_trace(format, source);
	g_autoptr(TwTrace) trace = &self->trace;
	self->file = tw_tail_open(&self->tail, source, error);
	if (!self->file || !describe(self, error))
		return NULL;
	complete(self);
	custom_cover_file(self);
	return g_steal_pointer(&trace);
}
