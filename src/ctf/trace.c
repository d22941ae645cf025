#include "ctf/trace.h"

#include "ctf/accessor.h"
#include "ctf/assemble.h"
#include "ctf/stray.h"
#include "trace/identity.h"
#include "trace/stamp.h"

#define IDENTITY_SEPARATOR "_"
enum {
	TELLING_ZEROS = 256,
	IDENTIFYING_FILES = 4,
	SMALLEST_IDENTIFYING_FILE = 8192,
};

typedef struct {
	TwTrace trace;
	CtfSchema *schema;
	char *metadata_path;
	GPtrArray *files; /* Of CtfPacketFile: those that it had when it was opened. */
	GPtrArray *event_types;
	/* Both are NULL unless it grows. */
	CtfWatch *watch;
	char *first_identity;
} CtfTrace;

const char *ctf_recording_id(const CtfMetadata *metadata)
{
	for (guint i = 0; i < metadata->env->len; i++) {
		const TwEnvEntry *entry = &g_array_index(metadata->env, TwEnvEntry, i);
		if (strcmp(entry->name, "tracer_name") == 0 && entry->value.kind == TW_VALUE_STRING &&
		    g_str_has_prefix(entry->value.bytes.data, "lttng"))
			return metadata->trace_uid;
	}
	return NULL;
}

static TwFile *file_at(const CtfTrace *self, guint index)
{
	return ((const CtfPacketFile *)g_ptr_array_index(self->files, index))->file;
}

/* Rotation overwrites a trace's files, so an id that is the recording's own serves better than its contents.
 */
static char *recording_identity(const CtfTrace *self)
{
	const char *id = ctf_recording_id(self->schema->metadata);
	if (!id)
		return NULL;
	g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
	return g_strdup_printf("uid-%.32s", hash);
}

static int compare_sizes_falling(gconstpointer a_element, gconstpointer b_element)
{
	const uint64_t a = tw_file_size(*(TwFile *const *)a_element);
	const uint64_t b = tw_file_size(*(TwFile *const *)b_element);
	return (a < b) - (a > b);
}

/* By several files, any of which is enough. Small ones are left out: an idle stream may be alike in every
 * run. */
static char *identity_by_files(const CtfTrace *self)
{
	g_autoptr(GPtrArray) files = g_ptr_array_new();
	for (guint i = 0; i < self->files->len; i++)
		g_ptr_array_add(files, file_at(self, i));
	g_ptr_array_sort(files, compare_sizes_falling);
	GString *joined = g_string_new(NULL);
	for (guint i = 0; i < MIN(files->len, IDENTIFYING_FILES); i++) {
		TwFile *file = g_ptr_array_index(files, i);
		if (i > 0 && tw_file_size(file) < SMALLEST_IDENTIFYING_FILE)
			break;
		g_autofree char *part = tw_file_identity(file);
		g_string_append_printf(joined, "%s%s", i ? IDENTITY_SEPARATOR : "", part);
	}
	return g_string_free(joined, FALSE);
}

static char *identity(const TwTrace *trace)
{
	const CtfTrace *self = (const CtfTrace *)trace;
	char *own = self->first_identity ? g_strdup(self->first_identity) : recording_identity(self);
	if (own)
		return own;
	if (self->files->len > 0)
		return identity_by_files(self);
	g_autoptr(TwFile) metadata = tw_file_open(self->metadata_path, NULL);
	return metadata ? tw_file_identity(metadata) : g_strdup("empty");
}

static bool has_identity(const TwTrace *trace, const char *wanted)
{
	const CtfTrace *self = (const CtfTrace *)trace;
	if (self->files->len == 0 || ctf_recording_id(self->schema->metadata)) {
		g_autofree char *own = identity(trace);
		return strcmp(own, wanted) == 0;
	}
	g_auto(GStrv) parts = g_strsplit(wanted, IDENTITY_SEPARATOR, IDENTIFYING_FILES);
	for (char **part = parts; *part; part++)
		for (guint i = 0; i < self->files->len; i++)
			if (tw_file_has_identity(file_at(self, i), *part))
				return true;
	return false;
}

static TwAccessor *bind(const TwEventType *type, TwScope scope, size_t member)
{
	return ctf_accessor_new(((const CtfTrace *)type->trace)->schema, (const CtfEventClass *)type, scope,
	                        member);
}

static TwGrowth grow(TwTrace *trace, bool is_final)
{
	return ctf_watch_grow(((CtfTrace *)trace)->watch, is_final);
}

static void free_trace(TwTrace *trace)
{
	CtfTrace *self = (CtfTrace *)trace;
	ctf_watch_free(self->watch);
	g_free(self->first_identity);
	g_ptr_array_unref(self->files);
	g_ptr_array_unref(self->event_types);
	ctf_schema_free(self->schema);
	g_free(self->metadata_path);
	g_free(self);
}

static const TwTraceOps trace_ops = {
	.bind = bind,
	.identity = identity,
	.has_identity = has_identity,
	.grow = grow,
	.free = free_trace,
};

static void describe(CtfTrace *self)
{
	TwTrace *trace = &self->trace;
	const CtfMetadata *metadata = self->schema->metadata;
	trace->format = metadata->major_version == 1 ? "ctf-1.8" : "ctf-2";
	trace->uuid = metadata->trace_uid;
	trace->env = (const TwEnvEntry *)metadata->env->data;
	trace->env_count = metadata->env->len;
	/* The second is perf's name for it. */
	const char *host = tw_trace_env_string(trace, "hostname");
	host = host ? host : tw_trace_env_string(trace, "host");
	trace->host = host ? host : "";

	for (guint i = 0; i < metadata->stream_classes->len; i++) {
		const CtfStreamClass *stream_class = g_ptr_array_index(metadata->stream_classes, i);
		for (guint e = 0; e < stream_class->event_classes->len; e++) {
			CtfEventClass *event_class = g_ptr_array_index(stream_class->event_classes, e);
			event_class->type.trace = trace;
			g_ptr_array_add(self->event_types, &event_class->type);
		}
		if (!stream_class->clock)
			continue;
		if (!trace->clock_uuid) {
			CtfTimebase timebase;
			ctf_timebase_init(&timebase, stream_class->clock);
			trace->clock_uuid = stream_class->clock->uuid;
			trace->has_clock_zero = true;
			trace->clock_zero = ctf_timebase_time(&timebase, 0);
		}
		trace->counts_from_epoch |= stream_class->clock->counts_from_epoch;
		trace->uncertainty = MAX(trace->uncertainty, ctf_clock_uncertainty(stream_class->clock));
	}
	trace->event_types = (TwEventType *const *)self->event_types->pdata;
	trace->event_type_count = self->event_types->len;
}

static void add_file(CtfTrace *self, const char *path, GPtrArray *notices)
{
	g_autoptr(GError) error = NULL;
	tw_trace_depend_on(&self->trace, path);
	TwFile *data = tw_file_open(path, &error);
	if (!data)
		g_ptr_array_add(notices, tw_notice_from_error(TW_NOTICE_DAMAGE, path, error));
	else if (tw_file_size(data) == 0)
		tw_file_free(data);
	else
		g_ptr_array_add(self->files, ctf_packet_file_new(self->schema, data, false, notices));
}

static void remark_on_checksums(const CtfTrace *self, GPtrArray *notices)
{
	for (guint i = 0; i < self->files->len; i++) {
		const CtfPacketFile *file = g_ptr_array_index(self->files, i);
		if (file->first->values[CTF_ROLE_CHECKSUM_SCHEME] == 0)
			continue;
		g_ptr_array_add(notices,
		                tw_notice_new(TW_NOTICE_REMARK, tw_file_path(file->file), TW_NO_OFFSET,
		                              "the trace's packets have checksums, which are left unverified"));
		return;
	}
}

/* Without timestamps nothing tells a RAM dump's unused end from events with id 0. */
static void remark_on_zero_tails(const CtfTrace *self, GPtrArray *notices)
{
	for (guint i = 0; i < self->files->len; i++) {
		const CtfPacketFile *file = g_ptr_array_index(self->files, i);
		const CtfStreamPlan *plan = file->first->plan;
		const uint64_t size = tw_file_size(file->file);
		if (plan->timestamp_bits == 0 && !ctf_packet_has_size(file->first) &&
		    ctf_stream_plan_event(plan, 0) && size >= TELLING_ZEROS &&
		    ctf_file_is_zero(file->file, size - TELLING_ZEROS, TELLING_ZEROS))
			g_ptr_array_add(
				notices,
				tw_notice_new(TW_NOTICE_REMARK, tw_file_path(file->file), TW_NO_OFFSET,
			                  "the file ends in zeros, which read as `%s` events and may be only filler",
			                  ctf_stream_plan_event(plan, 0)->event_class->type.name));
	}
}

TwTrace *ctf_trace_new(const TwSource *source, CtfMetadata *metadata, const char *metadata_path,
                       const GPtrArray *stream_paths, CtfWatch *watch, GPtrArray *notices)
{
	CtfTrace *self = g_new0(CtfTrace, 1);
	tw_trace_init(&self->trace, &trace_ops, source->name, source->path);
	tw_trace_depend_on(&self->trace, metadata_path);
	self->schema = ctf_schema_new(metadata, metadata_path);
	self->metadata_path = g_strdup(metadata_path);
	self->files = g_ptr_array_new_with_free_func((GDestroyNotify)ctf_packet_file_unref);
	self->event_types = g_ptr_array_new();
	describe(self);
	/* Metadata that has yet to declare an event lacks much else too. */
	for (guint i = 0; i < metadata->notices->len && (!watch || self->event_types->len > 0); i++)
		g_ptr_array_add(notices, tw_notice_copy(g_ptr_array_index(metadata->notices, i)));

	for (guint i = 0; i < stream_paths->len; i++)
		add_file(self, g_ptr_array_index(stream_paths, i), notices);
	self->watch = watch;
	if (watch)
		ctf_watch_open_files(watch, &self->trace, self->schema, self->files, notices);
	ctf_keep_only_streams(&self->trace, self->files, notices);
	remark_on_checksums(self, notices);
	remark_on_zero_tails(self, notices);
	ctf_assemble_streams(&self->trace, self->files, notices);
	if (watch) {
		ctf_watch_start(watch, self->files);
		tw_trace_forget_dependencies(&self->trace);
		self->first_identity = identity(&self->trace);
	}
	return &self->trace;
}
