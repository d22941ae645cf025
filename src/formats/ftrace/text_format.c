/* Opening ftrace's text, and making chunks of it. */
#include <errno.h>
#include <inttypes.h>

#include "formats/ftrace/formats.h"
#include "formats/ftrace/text.h"
#include "formats/sniff.h"
#include "tracewalk/error.h"

enum {
	HEAD_BYTES = 4096,
	/* A log may quote ftrace's lines, but not among its very first. */
	MOST_LINES_OF_PREAMBLE = 3,
};

static void add_notice(FtraceChunk *chunk, TwNotice *notice, uint64_t line, size_t start, uint32_t cpu)
{
	notice->line = line;
	ftrace_chunk_add_notice(chunk, notice, start);
	chunk->chunk.cpus[chunk->chunk.count - 1] = cpu;
}

static void add_damage(FtraceChunk *chunk, const char *cause, uint64_t line, size_t start, size_t length)
{
	const TwChunk *plain = &chunk->chunk;
	const bool follows_notice = plain->count > 0 && !plain->records[plain->count - 1].type;
	TwNotice *notice = follows_notice ? g_ptr_array_index(plain->notices, plain->notices->len - 1) : NULL;
	if (!notice || !g_str_equal(notice->cause, cause)) {
		notice = tw_notice_new(TW_NOTICE_DAMAGE, plain->stream->path, TW_NO_OFFSET, "%s", cause);
		add_notice(chunk, notice, line, start, TW_NO_CPU);
	}
	notice->count += length;
}

static void fill(const FtraceStream *stream, const FtraceBlock *block, FtraceChunk *chunk)
{
	const TextTrace *trace = (const TextTrace *)stream->stream.trace;
	const TextBlock *own = &g_array_index(trace->blocks, TextBlock, chunk->block);
	const TwTime ceiling = chunk->block + 1 < trace->blocks->len ? own[1].floor : TW_TIME_MAX;
	chunk->chunk.is_open_ended = trace->base.tail.path && chunk->block + 1 == trace->blocks->len;
	chunk->chunk.data = g_malloc(block->length);
	const char *data = (const char *)chunk->chunk.data;
	const size_t got = tw_file_read(trace->base.file, block->file_offset, chunk->chunk.data, block->length);
	const char *trouble = got == block->length ? NULL : errno ? g_strerror(errno) : "the file has shrunk";
	/* Opening again finds the lines in the copy that rotation made. */
	if (!tw_tail_is_intact(&trace->base.tail, trace->base.file))
		return;
	uint64_t line = own->line;
	TextEntry entry;
	for (TwBytes text = { data, got }; text_take_entry(&text, &entry); line += entry.lines) {
		const size_t start = (size_t)(entry.whole.data - data);
		const TextType *type = entry.kind == TEXT_EVENT ? text_find_type(trace, &entry) : NULL;
		if (type) {
			const TwTime time = entry.columns.time;
			ftrace_chunk_add_event(chunk, &type->type, time, CLAMP(time, own->floor, ceiling), start,
			                       (size_t)(entry.body.data - data), entry.body.length);
			chunk->chunk.cpus[chunk->chunk.count - 1] = entry.columns.cpu;
		} else if (entry.kind == TEXT_LOSS) {
			add_notice(chunk, ftrace_loss_notice(stream->stream.path, TW_NO_OFFSET, entry.lost), line, start,
			           entry.columns.cpu);
		} else if (entry.kind != TEXT_COMMENT) {
			const bool is_cut = entry.kind == TEXT_EVENT && entry.is_unended;
			add_damage(chunk, is_cut ? "the last line is cut short" : "not a line of ftrace's", line, start,
			           entry.whole.length);
		}
	}
	if (trouble)
		add_damage(chunk, trouble, line, got, block->length - got);
}

static void list_blocks(const TextTrace *self, FtraceStream *stream, guint first)
{
	stream->stream.size = self->end;
	g_array_set_size(stream->blocks, first);
	for (guint i = first; i < self->blocks->len; i++)
		g_array_append_val(stream->blocks, g_array_index(self->blocks, TextBlock, i).block);
}

static void add_stream(TextTrace *self)
{
	static const TwStreamOps ops = {
		.after = ftrace_stream_after,
		.before = ftrace_stream_before,
		.near = ftrace_stream_near,
		.prepare = ftrace_stream_prepare,
		.decode = text_decode,
		.cycles = ftrace_stream_cycles,
		.free_chunk = ftrace_stream_free_chunk,
		.free = ftrace_stream_free,
	};
	FtraceStream *stream = g_new0(FtraceStream, 1);
	ftrace_stream_init(stream, &ops, &self->base.trace, g_strdup("text"), TW_NO_CPU);
	stream->fill = fill;
	list_blocks(self, stream, 0);
}

static TwGrowth grow(TwTrace *trace, bool is_final)
{
	TextTrace *self = (TextTrace *)trace;
	TwFileTail *tail = &self->base.tail;
	const TwGrowth change = tw_tail_look(tail, self->base.file);
	if (change == TW_GROWTH_OUTGROWN || (change == TW_GROWTH_NONE && !is_final))
		return change;
	const uint64_t end = is_final ? tail->size : tw_tail_lines_end(tail, self->base.file, self->end, '\n');
	if (end == self->end)
		return TW_GROWTH_NONE;
	if (!text_survey_more(self, end))
		return tw_tail_outgrow(tail);
	FtraceStream *stream = (FtraceStream *)tw_trace_stream(trace, 0);
	list_blocks(self, stream, stream->blocks->len - 1);
	stream->stream.growths++;
	return TW_GROWTH_LONGER;
}

static char *identity(const TwTrace *trace)
{
	const FtraceTrace *self = (const FtraceTrace *)trace;
	return tw_tail_identity(&self->tail, self->file);
}

static bool has_identity(const TwTrace *trace, const char *other)
{
	const FtraceTrace *self = (const FtraceTrace *)trace;
	return tw_tail_has_identity(&self->tail, self->file, other);
}

static void free_trace(TwTrace *trace)
{
	TextTrace *self = (TextTrace *)trace;
	g_hash_table_unref(self->families);
	g_array_unref(self->blocks);
	ftrace_trace_clear(&self->base);
	g_free(self);
}

static TwBytes read_head(TwFile *file, char *head)
{
	return (TwBytes){ head, tw_file_read(file, 0, (uint8_t *)head, HEAD_BYTES) };
}

static void read_header(TextTrace *self, GPtrArray *notices)
{
	char head[HEAD_BYTES];
	TextEntry entry;
	for (TwBytes text = read_head(self->base.file, head); text_take_entry(&text, &entry);) {
		TwBytes line = entry.whole;
		uint64_t kept = 0;
		uint64_t written = 0;
		if (text_take_literal(&line, "# tracer: ") && !tw_trace_env(&self->base.trace, "tracer")) {
			g_autofree char *tracer = g_strndup(line.data, line.length);
			ftrace_trace_set_env(&self->base, "tracer", tracer);
		} else if (text_take_literal(&line, "# entries-in-buffer/entries-written: ") &&
		           text_take_number(&line, 10, &kept) && text_take_literal(&line, "/") &&
		           text_take_number(&line, 10, &written) && written > kept) {
			g_ptr_array_add(notices,
			                tw_notice_new(TW_NOTICE_REMARK, self->base.trace.path, TW_NO_OFFSET,
			                              "the kernel's buffer had overwritten its oldest %" PRIu64 " events",
			                              written - kept));
		}
	}
}

static void describe_clock(TextTrace *self)
{
	/* No machine has been up since 2001. */
	const TwTime longest_uptime = INT64_C(1000000000) * TW_SECOND;
	TwTrace *trace = &self->base.trace;
	if (self->decimals == 0) {
		ftrace_trace_set_env(&self->base, "assumed_clock_rate", "one count to a nanosecond");
		return;
	}
	trace->counts_from_epoch =
		g_array_index(self->blocks, TextBlock, self->blocks->len - 1).floor > longest_uptime;
	for (unsigned decimals = self->decimals; decimals < 9; decimals++)
		trace->uncertainty = MAX(trace->uncertainty, 1) * 10;
}

static const char *explain_no_events(const TextTrace *self)
{
	const char *tracer = tw_trace_env_string(&self->base.trace, "tracer");
	if (g_strcmp0(tracer, "function_graph") == 0)
		return "function_graph's text cannot be read; record function_graph with trace-cmd, and open the "
			   "trace.dat";
	char head[HEAD_BYTES];
	TextEntry entry;
	bool is_bare_header = tracer != NULL;
	for (TwBytes text = read_head(self->base.file, head); is_bare_header && text_take_entry(&text, &entry);)
		is_bare_header = entry.kind == TEXT_COMMENT;
	return is_bare_header
	           ? "ftrace's buffer was empty; enable some events, and see that tracing_on is 1"
	           : "no line is an event of ftrace's, such as `sh-384 [003] 47.638028: sched_switch: ...`";
}

/* NULL without an error if the first event is yet to be written. */
static TwTrace *open_source(const TwSource *source, TwProgress *progress, GPtrArray *notices, GError **error)
{
	static const TwTraceOps ops = {
		.bind = text_bind,
		.identity = identity,
		.has_identity = has_identity,
		.grow = grow,
		.free = free_trace,
	};
	TextTrace *self = g_new0(TextTrace, 1);
	g_autoptr(TwTrace) trace = &self->base.trace;
	self->families = text_families_new();
	self->blocks = g_array_new(FALSE, FALSE, sizeof(TextBlock));
	if (!ftrace_trace_init(&self->base, &ops, source, error))
		return NULL;
	trace->format = "ftrace-text";
	const TwFileTail *tail = &self->base.tail;
	self->end =
		tail->path ? tw_tail_lines_end(tail, self->base.file, 0, '\n') : tw_file_size(self->base.file);
	if (!text_survey(self, progress, error))
		return NULL;
	read_header(self, notices);
	if (trace->event_type_count == 0) {
		if (!tail->path || self->end >= TW_TELLING_TEXT_BYTES)
			g_set_error(error, TW_ERROR, TW_ERROR_INVALID, "%s: %s", source->path, explain_no_events(self));
		return NULL;
	}
	text_describe_context(self);
	describe_clock(self);
	add_stream(self);
	return g_steal_pointer(&trace);
}

static void open_sources(const GPtrArray *sources, const TwOpenOptions *options, TwOpened *opened)
{
	for (guint i = 0; i < sources->len; i++) {
		const TwSource *source = g_ptr_array_index(sources, i);
		GError *error = NULL;
		TwTrace *trace = open_source(source, options->progress, opened->notices, &error);
		if (trace)
			g_ptr_array_add(opened->traces, trace);
		else if (error)
			tw_opened_fail(opened, source->path, error);
	}
}

static char *locate(const char *path, G_GNUC_UNUSED const TwOpenOptions *options)
{
	g_autoptr(TwFile) file = tw_file_try_regular(path);
	if (!file)
		return NULL;
	char head[HEAD_BYTES];
	unsigned strays = 0;
	TextEntry entry;
	for (TwBytes text = read_head(file, head);
	     strays <= MOST_LINES_OF_PREAMBLE && text_take_entry(&text, &entry);) {
		/* In a log, a date and more may come before something like "worker-1 [12] 200:". */
		const bool is_event = entry.kind == TEXT_EVENT && entry.columns.task.length <= TEXT_LONGEST_TASK;
		if (is_event || text_take_literal(&entry.whole, "# tracer: "))
			return g_strdup(path);
		/* trace-cmd may list the CPUs that have no events. */
		strays += (entry.kind == TEXT_STRAY || entry.kind == TEXT_EVENT) &&
		          !text_take_literal(&entry.whole, "CPU ");
	}
	return NULL;
}

const TwFormat ftrace_text_format = {
	.name = "ftrace-text",
	.summary = "ftrace's trace and trace_pipe, trace-cmd report, and systrace",
	/* A report often lies beside the trace.dat that it tells of again. */
	.only_when_named = true,
	.locate = locate,
	.open = open_sources,
};
