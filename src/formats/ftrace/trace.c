#include "formats/ftrace/trace.h"

#include "base/stamp.h"
#include "base/value.h"
#include "trace/stamp.h"

bool ftrace_trace_init(FtraceTrace *self, const TwTraceOps *ops, const TwSource *source, GError **error)
{
	tw_trace_init(&self->trace, ops, source->name, source->path);
	tw_trace_depend_on(&self->trace, source->path);
	self->file = tw_tail_open(&self->tail, source, error);
	if (self->tail.path)
		tw_trace_let_grow(&self->trace, TW_TAIL_PATIENCE);
	self->names = g_string_chunk_new(4096);
	self->env = g_array_new(FALSE, FALSE, sizeof(TwEnvEntry));
	self->types = g_ptr_array_new();
	self->parts = g_ptr_array_new_with_free_func(g_free);

	const TwFieldType cpu = ftrace_integer_type("cpu_id", 32, false, 10);
	g_autoptr(GPtrArray) members = g_ptr_array_new();
	g_ptr_array_add(members, ftrace_trace_keep_part(self, &cpu, sizeof cpu));
	self->packet = ftrace_trace_keep_struct(self, members);
	ftrace_trace_set_env(self, "domain", "kernel");
	ftrace_trace_set_env(self, "tracer_name", "ftrace");
	return self->file != NULL;
}

void ftrace_trace_clear(FtraceTrace *self)
{
	g_ptr_array_unref(self->parts);
	g_ptr_array_unref(self->types);
	g_array_unref(self->env);
	g_string_chunk_free(self->names);
	tw_tail_clear(&self->tail);
	tw_file_free(self->file);
}

void ftrace_trace_set_env(FtraceTrace *self, const char *name, const char *text)
{
	const TwEnvEntry entry = { name, tw_value_string(ftrace_trace_keep(self, text)) };
	g_array_append_val(self->env, entry);
	self->trace.env = &g_array_index(self->env, TwEnvEntry, 0);
	self->trace.env_count = self->env->len;
}

char *ftrace_cache_contents(const TwFormat *format, const char *path)
{
	g_autofree char *program = tw_program_stamp();
	return g_strdup_printf("%s %s %" G_GUINT64_FORMAT, format->name, program, tw_file_stamp(path));
}

const char *ftrace_trace_keep(FtraceTrace *self, const char *name)
{
	return g_string_chunk_insert_const(self->names, name);
}

gpointer ftrace_trace_keep_part(FtraceTrace *self, gconstpointer part, size_t size)
{
	gpointer copy = g_memdup2(part, size);
	g_ptr_array_add(self->parts, copy);
	return copy;
}

const TwFieldType *ftrace_trace_keep_struct(FtraceTrace *self, const GPtrArray *members)
{
	const TwFieldType type = {
		.kind = TW_FIELD_STRUCT,
		.name = "",
		.children = ftrace_trace_keep_part(self, members->pdata, members->len * sizeof(TwFieldType *)),
		.child_count = members->len,
	};
	return ftrace_trace_keep_part(self, &type, sizeof type);
}

void ftrace_trace_add_type(FtraceTrace *self, TwEventType *type, const char *name, const TwFieldType *context,
                           const TwFieldType *payload)
{
	*type = (TwEventType){
		.name = ftrace_trace_keep(self, name),
		.trace = &self->trace,
		.scopes = { [TW_SCOPE_PACKET_CONTEXT] = self->packet,
		            [TW_SCOPE_COMMON_CONTEXT] = context,
		            [TW_SCOPE_PAYLOAD] = payload },
		.log_level = TW_NO_LOG_LEVEL,
	};
	g_ptr_array_add(self->types, type);
	self->trace.event_types = (TwEventType *const *)self->types->pdata;
	self->trace.event_type_count = self->types->len;
}

TwFieldType ftrace_integer_type(const char *name, uint32_t bits, bool is_signed, uint8_t base)
{
	return (TwFieldType){
		.kind = TW_FIELD_INTEGER, .name = name, .bits = bits, .base = base, .is_signed = is_signed
	};
}

void ftrace_fields_add(TwFields *fields, const TwFieldType *type, TwValue value, size_t first, size_t length)
{
	*tw_fields_add(fields) = (TwField){ .type = type,
		                                .value = value,
		                                .span = 1,
		                                .bit_offset = (uint32_t)first * 8,
		                                .bit_length = (uint32_t)length * 8 };
}

void ftrace_fields_close(TwFields *fields, size_t index)
{
	TwField *parent = &fields->fields[index];
	parent->span = (uint32_t)(fields->count - index);
	uint32_t begin = UINT32_MAX;
	uint32_t end = 0;
	for (const TwField *child = NULL; (child = tw_field_next_child(parent, child));) {
		parent->child_count++;
		if (child->bit_length > 0) {
			begin = MIN(begin, child->bit_offset);
			end = MAX(end, child->bit_offset + child->bit_length);
		}
	}
	parent->bit_offset = MIN(begin, end);
	parent->bit_length = end - parent->bit_offset;
}

size_t ftrace_fields_open_scope(TwFields *fields, const TwEventType *type, TwScope scope)
{
	fields->roots[scope] = fields->count;
	ftrace_fields_add(fields, type->scopes[scope], (TwValue){ .kind = TW_VALUE_NONE }, 0, 0);
	return fields->roots[scope];
}

void ftrace_fields_add_packet(TwFields *fields, const TwChunk *chunk, const TwRecord *record, TwScope first)
{
	if (first > TW_SCOPE_PACKET_CONTEXT)
		return;
	const size_t root = ftrace_fields_open_scope(fields, record->type, TW_SCOPE_PACKET_CONTEXT);
	const uint32_t cpu = tw_record_cpu(chunk, record);
	ftrace_fields_add(fields, fields->fields[root].type->children[0], tw_value_unsigned(cpu), 0, 0);
	ftrace_fields_close(fields, root);
}
