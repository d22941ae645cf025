/* Event types from the kernel's formats, and reading their fields. */
#include <event-parse.h>

#include "base/value.h"
#include "formats/ftrace/blocks.h"
#include "formats/ftrace/dat.h"

/* The library looks for the ends of strings without heeding that of the event. */
#define MESSAGE_SLACK 64

typedef enum {
	PLACE_FIXED,
	PLACE_REST,      /* From its offset to the end of the event. */
	PLACE_POINTED,   /* __data_loc: a word holds its length and its offset. */
	PLACE_RELATIVE,  /* __rel_loc: the same, with an offset from the end of that word. */
	PLACE_TASK_NAME, /* In the file's list of threads, under the id that is at its offset. */
	PLACE_MESSAGE,   /* What trace_printk would have printed. */
} Place;

typedef struct {
	TwFieldType type;
	Place place;
	uint32_t offset;
	uint32_t size;
} DatField;

typedef struct {
	TwAccessor accessor;
	const DatTrace *trace;
} DatAccessor;

static bool is_word_size(int64_t size)
{
	return size == 1 || size == 2 || size == 4 || size == 8;
}

static bool is_address(const struct tep_format_field *field)
{
	static const char *const names[] = { "ip", "parent_ip", "caller", "func", "call_site", NULL };
	return field->flags & TEP_FIELD_IS_POINTER || g_strv_contains(names, field->name);
}

static Place place_of(const struct tep_format_field *field)
{
	if (field->flags & TEP_FIELD_IS_DYNAMIC && field->size == 4)
		return field->flags & TEP_FIELD_IS_RELATIVE ? PLACE_RELATIVE : PLACE_POINTED;
	/* A stack is declared with eight callers, however many it has. */
	const bool is_stack =
		g_str_equal(field->event->name, "kernel_stack") && g_str_equal(field->name, "caller");
	return field->size == 0 || is_stack ? PLACE_REST : PLACE_FIXED;
}

static DatField describe_field(FtraceTrace *trace, const struct tep_format_field *field)
{
	DatField self = { .place = place_of(field),
		              .offset = (uint32_t)field->offset,
		              .size = (uint32_t)field->size };
	const bool is_signed = field->flags & TEP_FIELD_IS_SIGNED;
	const uint8_t base = is_address(field) ? 16 : 10;
	const bool is_many = field->flags & TEP_FIELD_IS_ARRAY || self.place != PLACE_FIXED;
	const char *name = ftrace_trace_keep(trace, field->name);
	if (!is_many && is_word_size(field->size)) {
		self.type = ftrace_integer_type(name, self.size * 8, is_signed, base);
	} else if (strstr(field->type, "char") && !strstr(field->type, "unsigned") && !strchr(field->type, '*')) {
		self.type = (TwFieldType){ .kind = TW_FIELD_STRING, .name = name };
	} else {
		const uint32_t size = is_many && is_word_size(field->elementsize) ? field->elementsize : 1;
		const TwFieldType element = ftrace_integer_type("", size * 8, is_signed, base);
		const TwFieldType *kept = ftrace_trace_keep_part(trace, &element, sizeof element);
		self.type = (TwFieldType){
			.kind = TW_FIELD_ARRAY,
			.name = name,
			.has_length = self.place == PLACE_FIXED,
			.length = self.place == PLACE_FIXED ? self.size / size : 0,
			.children = ftrace_trace_keep_part(trace, &kept, sizeof(TwFieldType *)),
			.child_count = 1,
		};
	}
	return self;
}

static void add_member(FtraceTrace *trace, GPtrArray *members, DatField field)
{
	g_ptr_array_add(members, ftrace_trace_keep_part(trace, &field, sizeof field));
}

/* Every event starts with its type and these, in every kernel that trace-cmd can record. */
#define COMMON_BYTES 8

static const TwFieldType *make_context(FtraceTrace *trace)
{
	const DatField fields[] = {
		{ ftrace_integer_type("tid", 32, true, 10), PLACE_FIXED, 4, 4 },
		{ { .kind = TW_FIELD_STRING, .name = "procname" }, PLACE_TASK_NAME, 4, 4 },
		{ ftrace_integer_type("common_flags", 8, false, 16), PLACE_FIXED, 2, 1 },
		{ ftrace_integer_type("common_preempt_count", 8, false, 10), PLACE_FIXED, 3, 1 },
	};
	g_autoptr(GPtrArray) members = g_ptr_array_new();
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
		add_member(trace, members, fields[i]);
	return ftrace_trace_keep_struct(trace, members);
}

static void add_type(DatTrace *self, struct tep_event *format, const TwFieldType *context)
{
	FtraceTrace *trace = &self->base;
	const bool is_printk = g_str_equal(format->name, "bprint") || g_str_equal(format->name, "bputs");
	g_autoptr(GPtrArray) members = g_ptr_array_new();
	DatType type = { .least_length = COMMON_BYTES };
	for (const struct tep_format_field *field = format->format.fields; field; field = field->next) {
		if (!field->name || !field->type || field->offset < 0 || field->size < 0)
			continue;
		const DatField member = describe_field(trace, field);
		type.least_length =
			MAX(type.least_length, member.offset + (member.place == PLACE_REST ? 0 : member.size));
		if (!is_printk || g_str_equal(field->name, "ip"))
			add_member(trace, members, member);
	}
	if (is_printk)
		add_member(trace, members,
		           (DatField){ { .kind = TW_FIELD_STRING, .name = "buf" }, PLACE_MESSAGE, 0, 0 });
	DatType *kept = ftrace_trace_keep_part(trace, &type, sizeof type);
	ftrace_trace_add_type(trace, &kept->type, format->name, context,
	                      ftrace_trace_keep_struct(trace, members));
	if ((guint)format->id >= self->types_by_id->len)
		g_ptr_array_set_size(self->types_by_id, format->id + 1);
	self->types_by_id->pdata[format->id] = kept;
}

void dat_add_types(DatTrace *self)
{
	const TwFieldType *context = make_context(&self->base);
	for (int i = 0; i < tep_get_events_count(self->formats); i++) {
		struct tep_event *format = tep_get_event(self->formats, i);
		if (format->name && format->id > 0 && format->id <= UINT16_MAX)
			add_type(self, format, context);
	}
	/* The first question sorts the names. After that, any thread may ask. */
	tep_data_comm_from_pid(self->formats, 1);
}

/* Empty if a word points outside the event. */
static TwBytes bytes_of(const DatTrace *trace, const DatField *field, TwBytes body)
{
	if (field->place == PLACE_REST)
		return (TwBytes){ body.data + field->offset, body.length - field->offset };
	if (field->place != PLACE_POINTED && field->place != PLACE_RELATIVE)
		return (TwBytes){ body.data + field->offset, field->size };
	const uint64_t word = dat_number(body.data + field->offset, field->size, trace->layout.is_big_endian);
	const size_t offset =
		(word & UINT16_MAX) + (field->place == PLACE_RELATIVE ? field->offset + field->size : 0);
	const size_t length = word >> 16;
	return offset + length <= body.length ? (TwBytes){ body.data + offset, length }
	                                      : (TwBytes){ body.data, 0 };
}

static TwValue integer_at(const DatTrace *trace, const TwFieldType *type, const char *bytes)
{
	const uint64_t number = dat_number(bytes, type->bits / 8, trace->layout.is_big_endian);
	const unsigned unused = 64 - type->bits;
	return type->is_signed ? tw_value_signed((int64_t)(number << unused) >> unused)
	                       : tw_value_unsigned(number);
}

static TwValue string_in(TwBytes bytes, bool is_line)
{
	bytes.length = strnlen(bytes.data, bytes.length);
	if (is_line && bytes.length > 0 && bytes.data[bytes.length - 1] == '\n')
		bytes.length--;
	return tw_value_text(bytes);
}

static TwValue value_of(const DatTrace *trace, const DatField *field, TwBytes bytes)
{
	if (field->type.kind == TW_FIELD_INTEGER)
		return integer_at(trace, &field->type, bytes.data);
	if (field->place != PLACE_TASK_NAME)
		return string_in(bytes, field->place == PLACE_REST);
	const char *name = tep_data_comm_from_pid(
		trace->formats, (int)dat_number(bytes.data, field->size, trace->layout.is_big_endian));
	return tw_value_string(g_str_equal(name, "<...>") ? "" : name);
}

static TwValue message_of(const DatTrace *trace, TwBytes body, TwFields *fields)
{
	g_autofree char *copy = g_malloc0(body.length + MESSAGE_SLACK);
	memcpy(copy, body.data, body.length);
	struct tep_record record = { .data = copy, .size = (int)body.length };
	struct trace_seq printed;
	trace_seq_init(&printed);
	g_mutex_lock(&dat_library_lock);
	tep_print_event(trace->formats, &printed, &record, "%s", TEP_PRINT_INFO);
	g_mutex_unlock(&dat_library_lock);
	trace_seq_terminate(&printed);
	/* It starts with the caller, which is a field already. */
	const char *colon = strstr(printed.buffer, ": ");
	const TwBytes message = tw_fields_keep(fields, tw_bytes_of(colon ? colon + 2 : printed.buffer));
	trace_seq_destroy(&printed);
	return string_in(message, true);
}

static void decode_field(const TwChunk *chunk, const TwRecord *record, const DatField *field,
                         TwFields *fields)
{
	const DatTrace *trace = (const DatTrace *)record->type->trace;
	const TwBytes body = ftrace_event_body(chunk, record);
	const TwBytes bytes = field->place == PLACE_MESSAGE ? body : bytes_of(trace, field, body);
	const size_t first = (size_t)(bytes.data - (const char *)chunk->data) - record->start / 8;
	if (field->type.kind != TW_FIELD_ARRAY) {
		const TwValue value =
			field->place == PLACE_MESSAGE ? message_of(trace, body, fields) : value_of(trace, field, bytes);
		ftrace_fields_add(fields, &field->type, value, first, bytes.length);
		return;
	}
	const size_t array = fields->count;
	ftrace_fields_add(fields, &field->type, (TwValue){ .kind = TW_VALUE_NONE }, first, bytes.length);
	const TwFieldType *element = field->type.children[0];
	const size_t size = element->bits / 8;
	for (size_t at = 0; at + size <= bytes.length; at += size)
		ftrace_fields_add(fields, element, integer_at(trace, element, bytes.data + at), first + at, size);
	ftrace_fields_close(fields, array);
}

void dat_decode(const TwChunk *chunk, const TwRecord *record, TwScope first, TwFields *fields)
{
	ftrace_fields_add_packet(fields, chunk, record, first);
	for (TwScope scope = MAX(first, TW_SCOPE_COMMON_CONTEXT); scope < TW_SCOPE_COUNT; scope++) {
		const TwFieldType *type = record->type->scopes[scope];
		if (!type)
			continue;
		const size_t root = ftrace_fields_open_scope(fields, record->type, scope);
		for (size_t i = 0; i < type->child_count; i++)
			decode_field(chunk, record, (const DatField *)type->children[i], fields);
		ftrace_fields_close(fields, root);
	}
}

static TwValue read_field(TwAccessor *accessor, const TwEvent *event)
{
	const DatTrace *trace = ((const DatAccessor *)accessor)->trace;
	const DatField *field = (const DatField *)accessor->type;
	return value_of(trace, field, bytes_of(trace, field, ftrace_event_body(event->chunk, event->record)));
}

static void free_accessor(TwAccessor *accessor)
{
	g_free(accessor);
}

TwAccessor *dat_bind(const TwEventType *type, TwScope scope, size_t member)
{
	const TwFieldType *field = type->scopes[scope]->children[member];
	if (scope == TW_SCOPE_PACKET_CONTEXT || field->kind == TW_FIELD_ARRAY ||
	    ((const DatField *)field)->place == PLACE_MESSAGE)
		return NULL;
	DatAccessor *self = g_new(DatAccessor, 1);
	*self = (DatAccessor){ { field, read_field, free_accessor }, (const DatTrace *)type->trace };
	return &self->accessor;
}
