/* Opening a trace.dat. */
#include <inttypes.h>
#include <trace-cmd.h>

#include "formats/ftrace/blocks.h"
#include "formats/ftrace/dat.h"
#include "tracewalk/error.h"

/* All recordings of one machine start alike, so a trace is known by its first event. Bookmarks hold this. */
static char *identity(const TwTrace *trace)
{
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
	TwStream *stream = trace->streams->len ? tw_trace_stream(trace, 0) : NULL;
	g_autoptr(TwChunk) chunk = stream ? tw_stream_after(stream, NULL) : NULL;
	for (uint32_t i = 0; chunk && i < chunk->count; i++) {
		if (!chunk->records[i].type)
			continue;
		const TwBytes body = ftrace_event_body(chunk, &chunk->records[i]);
		const int64_t time = GINT64_TO_LE(chunk->times[i]);
		g_checksum_update(hash, (const guchar *)&time, sizeof time);
		g_checksum_update(hash, (const guchar *)body.data, (gssize)body.length);
		break;
	}
	return g_strdup_printf("ftrace-%.32s", g_checksum_get_string(hash));
}

static bool has_identity(const TwTrace *trace, const char *other)
{
	g_autofree char *own = identity(trace);
	return g_str_equal(own, other);
}

static void free_trace(TwTrace *trace)
{
	DatTrace *self = (DatTrace *)trace;
	g_mutex_lock(&dat_library_lock);
	g_clear_pointer(&self->input, tracecmd_close);
	g_mutex_unlock(&dat_library_lock);
	g_ptr_array_unref(self->types_by_id);
	dat_layout_clear(&self->layout);
	ftrace_trace_clear(&self->base);
	g_free(self);
}

static const char *name_address(const TwTrace *trace, uint64_t address, uint64_t *start)
{
	const DatTrace *self = (const DatTrace *)trace;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&dat_library_lock);
	*start = tep_find_function_address(self->formats, address);
	/* What lies between the kernel and its modules is not part of the symbol before it. */
	const uint64_t largest_symbol = 1 << 16;
	return *start && address - *start < largest_symbol ? tep_find_function(self->formats, address) : NULL;
}

static bool read_formats(DatTrace *self, GError **error)
{
	self->input = dat_library_open(self->base.file);
	self->formats = self->input ? tracecmd_get_tep(self->input) : NULL;
	self->long_size = self->formats ? (size_t)tep_get_header_page_size(self->formats) : 0;
	if (self->long_size != 4 && self->long_size != 8) {
		g_set_error(error, TW_ERROR, TW_ERROR_INVALID,
		            "libtracecmd cannot read the descriptions of its events: they are damaged, or compressed "
		            "in a way that the library was built without");
		return false;
	}
	dat_add_types(self);
	return true;
}

static void describe_machine(DatTrace *self)
{
	static const char *const names[] = { "sysname", "hostname", "kernel_release", "machine" };
	g_auto(GStrv) words = g_strsplit(self->layout.uname ? self->layout.uname : "", " ", G_N_ELEMENTS(names));
	for (size_t i = 0; words[i]; i++)
		ftrace_trace_set_env(&self->base, names[i], words[i]);
	const char *host = tw_trace_env_string(&self->base.trace, "hostname");
	self->base.trace.host = host ? host : "";
	if (self->layout.recorder_version)
		ftrace_trace_set_env(&self->base, "trace_cmd_version", self->layout.recorder_version);
}

static void describe_clock(DatTrace *self)
{
	static const char *const counters[] = { "counter", "uptime", "x86-tsc", "ppc-tb", NULL };
	const DatLayout *layout = &self->layout;
	self->base.trace.counts_from_epoch = layout->has_date || g_strcmp0(layout->clock, "tai") == 0;
	/* trace-cmd measures the date to a microsecond. */
	self->base.trace.uncertainty = layout->has_date ? 1000 : 0;
	if (!layout->clock)
		return;
	ftrace_trace_set_env(&self->base, "trace_clock", layout->clock);
	if (g_strv_contains(counters, layout->clock) && !layout->multiplier)
		ftrace_trace_set_env(&self->base, "assumed_clock_rate", "one count to a nanosecond");
}

static void add_streams(DatTrace *self, GPtrArray *notices)
{
	const uint64_t size = tw_file_size(self->base.file);
	for (guint i = 0; i < self->layout.extents->len; i++) {
		const DatExtent *extent = &g_array_index(self->layout.extents, DatExtent, i);
		if (extent->offset < size) {
			dat_add_stream(self, extent);
			continue;
		}
		TwNotice *notice =
			tw_notice_new(TW_NOTICE_DAMAGE, self->base.trace.path, size,
		                  "the file is cut short before the events of cpu %" PRIu32, extent->cpu);
		notice->count = extent->size;
		g_ptr_array_add(notices, notice);
	}
}

/* Its header says where each CPU's data ends, so more data means another header. */
static TwGrowth grow(TwTrace *trace, G_GNUC_UNUSED bool is_final)
{
	FtraceTrace *self = (FtraceTrace *)trace;
	const bool is_same =
		tw_tail_look(&self->tail, self->file) == TW_GROWTH_NONE && !tw_tail_is_touched(&self->tail);
	return is_same ? TW_GROWTH_NONE : tw_tail_outgrow(&self->tail);
}

TwTrace *dat_trace_open(const TwSource *source, GPtrArray *notices, GError **error)
{
	static const TwTraceOps ops = {
		.bind = dat_bind,
		.identity = identity,
		.has_identity = has_identity,
		.find_symbol = name_address,
		.grow = grow,
		.free = free_trace,
	};
	DatTrace *self = g_new0(DatTrace, 1);
	g_autoptr(TwTrace) trace = &self->base.trace;
	self->types_by_id = g_ptr_array_new();
	if (!ftrace_trace_init(&self->base, &ops, source, error))
		return NULL;
	if (!dat_layout_read(&self->layout, self->base.file, error) || !read_formats(self, error)) {
		g_prefix_error(error, "%s: ", source->path);
		return NULL;
	}
	trace->format = "ftrace";
	trace->declares_unrecorded = true;
	describe_machine(self);
	describe_clock(self);
	add_streams(self, notices);
	return g_steal_pointer(&trace);
}
