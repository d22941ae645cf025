/* The life of a builder, and its messages. */
#include "ctf/metadata/builder.h"

#include <string.h>

#include "trace/notice.h"

static guint hash_id(gconstpointer key)
{
	return ctf_hash_number(*(const uint64_t *)key);
}

static guint hash_event_class(gconstpointer key)
{
	const CtfEventClass *event_class = key;
	return ctf_hash_number(event_class->id) ^ g_direct_hash(event_class->stream_class);
}

static gboolean event_classes_collide(gconstpointer a, gconstpointer b)
{
	const CtfEventClass *first = a;
	const CtfEventClass *second = b;
	return first->id == second->id && first->stream_class == second->stream_class;
}

void ctf_builder_init(CtfBuilder *builder, const char *path)
{
	CtfMetadata *metadata = g_new0(CtfMetadata, 1);
	metadata->env = g_array_new(FALSE, FALSE, sizeof(TwEnvEntry));
	metadata->stream_classes = g_ptr_array_new();
	metadata->notices = tw_notice_array_new();
	metadata->arena = ctf_arena_new();
	*builder = (CtfBuilder){
		.metadata = metadata,
		.path = path,
		.streams_by_id = g_hash_table_new(hash_id, g_int64_equal),
		.events_by_id = g_hash_table_new(hash_event_class, event_classes_collide),
	};
	ctf_names_init(&builder->names);
}

CtfMetadata *ctf_builder_end(CtfBuilder *builder, GError **error)
{
	ctf_names_clear(&builder->names);
	g_hash_table_unref(builder->streams_by_id);
	g_hash_table_unref(builder->events_by_id);
	if (!ctf_failed(builder))
		return builder->metadata;

	const CtfMetadataFault *fault = &builder->fault;
	if (fault->line > 0)
		g_set_error(error, TW_ERROR, (int)fault->code, "%s:%u: %s", builder->path, fault->line, fault->cause);
	else
		g_set_error(error, TW_ERROR, (int)fault->code, "%s: %s", builder->path, fault->cause);
	ctf_forget_fault(builder);
	ctf_metadata_free(builder->metadata);
	return NULL;
}

/* A cause quotes the metadata, and must still be one line of text. */
G_GNUC_PRINTF(1, 0) static char *format_cause(const char *format, va_list arguments)
{
	g_autofree char *cause = g_strdup_vprintf(format, arguments);
	for (char *at = cause; *at; at++)
		if (g_ascii_iscntrl(*at))
			*at = '?';
	return g_utf8_make_valid(cause, -1);
}

G_GNUC_PRINTF(4, 0)
static void set_fault(CtfBuilder *builder, TwErrorCode code, CtfLine line, const char *format,
                      va_list arguments)
{
	if (!ctf_failed(builder))
		builder->fault =
			(CtfMetadataFault){ .cause = format_cause(format, arguments), .code = code, .line = line };
}

void ctf_fail(CtfBuilder *builder, CtfLine line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	set_fault(builder, TW_ERROR_INVALID, line, format, arguments);
	va_end(arguments);
}

void ctf_refuse(CtfBuilder *builder, CtfLine line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	set_fault(builder, TW_ERROR_UNSUPPORTED, line, format, arguments);
	va_end(arguments);
}

/* A declaration that is expanded many times would repeat its notices. */
static bool is_noted(const CtfBuilder *builder, CtfLine line, const char *cause)
{
	const GPtrArray *notices = builder->metadata->notices;
	for (guint i = 0; i < notices->len; i++) {
		const TwNotice *notice = g_ptr_array_index(notices, i);
		if (notice->line == line && strcmp(notice->cause, cause) == 0)
			return true;
	}
	return false;
}

G_GNUC_PRINTF(4, 0)
static void add_notice(CtfBuilder *builder, TwNoticeKind kind, CtfLine line, const char *format,
                       va_list arguments)
{
	size_t *count = kind == TW_NOTICE_VIOLATION ? &builder->violations : &builder->remarks;
	/* What is noticed after a fault is only its echo. */
	if (ctf_failed(builder) || *count >= CTF_MAX_NOTICES)
		return;
	g_autofree char *cause = format_cause(format, arguments);
	if (is_noted(builder, line, cause))
		return;
	TwNotice *notice = tw_notice_new(kind, builder->path, TW_NO_OFFSET, "%s", cause);
	notice->line = line;
	g_ptr_array_add(builder->metadata->notices, notice);
	++*count;
}

void ctf_violation(CtfBuilder *builder, CtfLine line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	add_notice(builder, TW_NOTICE_VIOLATION, line, format, arguments);
	va_end(arguments);
}

void ctf_remark(CtfBuilder *builder, CtfLine line, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	add_notice(builder, TW_NOTICE_REMARK, line, format, arguments);
	va_end(arguments);
}

void ctf_forget_fault(CtfBuilder *builder)
{
	g_free(g_steal_pointer(&builder->fault.cause));
}

void ctf_tolerate_fault(CtfBuilder *builder, const char *consequence)
{
	g_autofree char *cause = g_steal_pointer(&builder->fault.cause);
	ctf_violation(builder, builder->fault.line, "%s; %s", cause, consequence);
}
