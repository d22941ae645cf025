/* The format's entry points: recognising logs, and making a trace of each. */
#include "base/digits.h"
#include "base/quantity.h"
#include "formats/log/format.h"
#include "formats/log/log.h"
#include "formats/sniff.h"
#include "trace/stamp.h"

enum {
	MOST_STEPS_TOLD = 3,
	USUAL_LINE_BYTES = 1024,
};

static char *identity(const TwTrace *trace)
{
	const LogTrace *log = (const LogTrace *)trace;
	return tw_tail_identity(&log->tail, log->text.file);
}

static bool has_identity(const TwTrace *trace, const char *stored)
{
	const LogTrace *log = (const LogTrace *)trace;
	return tw_tail_has_identity(&log->tail, log->text.file, stored);
}

static void free_log(TwTrace *trace)
{
	LogTrace *log = (LogTrace *)trace;
	log_growth_clear(&log->growth);
	tw_tail_clear(&log->tail);
	log_schema_clear(&log->schema);
	log_survey_clear(&log->survey);
	log_text_clear(&log->text);
	g_ptr_array_unref(log->definitions);
	g_array_unref(log->env);
	g_string_chunk_free(log->strings);
	g_free(log);
}

static void add_types(LogTrace *log)
{
	log_schema_init(&log->schema, &log->text, &log->syntax);
	const TwFieldType *context = &log->schema.context->type;
	for (LogLevel level = 0; level < LOG_LEVEL_COUNT; level++) {
		log->types[level] = (TwEventType){
			.name = log_level_event_name(level),
			.trace = &log->trace,
			.scopes = { [TW_SCOPE_COMMON_CONTEXT] = context->child_count > 0 ? context : NULL,
			            [TW_SCOPE_PAYLOAD] = &log->schema.payload->type },
			.log_level = log_level_number(level),
		};
		log->type_list[level] = &log->types[level];
	}
	log->trace.event_types = log->type_list;
	log->trace.event_type_count = LOG_LEVEL_COUNT;
}

static const char *forced_definition(const TwOpenOptions *options)
{
	return g_strcmp0(options->input_format, log_format.name) == 0 ? NULL : options->input_format;
}

static bool find_syntax(LogTrace *log, const TwOpenOptions *options, GError **error)
{
	if (log->tail.path)
		log_trim_half_line(log);
	const bool may_come = log->tail.path && log->text.end - log->text.begin < TW_TELLING_TEXT_BYTES;
	log->is_forced = forced_definition(options) != NULL;
	return log_detect(&log->text, log->definitions, forced_definition(options), &log->syntax,
	                  &log->first_entry, may_come ? NULL : error);
}

/* If the file has been emptied since its format was found, one that needs no assumptions. */
static LogStamp read_first_stamp(const LogTrace *log)
{
	g_auto(LogEntries) entries =
		log_entries_in(&log->text, &log->syntax, log->first_entry, log->first_entry + 1, USUAL_LINE_BYTES);
	return log_entries_next(&entries) ? entries.head.stamp : (LogStamp){ .kind = LOG_STAMP_EPOCH };
}

/* Does all that needs no other trace. NULL without an error if the first entry is yet to be written. */
static LogTrace *begin_log(const TwSource *source, GPtrArray *definitions, const TwOpenOptions *options,
                           GError **error)
{
	/* Finding one field takes the same match as finding them all, so there is no `bind`. */
	static const TwTraceOps ops = {
		.identity = identity,
		.has_identity = has_identity,
		.grow = log_grow,
		.free = free_log,
	};
	LogTrace *log = g_new0(LogTrace, 1);
	g_autoptr(TwTrace) trace = &log->trace;
	tw_trace_init(trace, &ops, source->name, source->path);
	log->definitions = g_ptr_array_ref(definitions);
	log->env = g_array_new(FALSE, FALSE, sizeof(TwEnvEntry));
	log->strings = g_string_chunk_new(256);
	tw_trace_depend_on(trace, source->path);
	if (!log_text_init(&log->text, tw_tail_open(&log->tail, source, error), error) ||
	    !find_syntax(log, options, error)) {
		if (log->text.file)
			g_prefix_error(error, "%s: ", source->path);
		return NULL;
	}
	tw_trace_depend_on(trace, log->syntax.definition->path);
	trace->format = log->syntax.definition->name;
	log->first_stamp = read_first_stamp(log);
	add_types(log);
	return (LogTrace *)g_steal_pointer(&trace);
}

static void tell_of_disorder(const LogTrace *log, GPtrArray *notices)
{
	const LogSurvey *survey = &log->survey;
	const char *path = log->trace.path;
	if (survey->is_newest_first) {
		g_ptr_array_add(notices, tw_notice_new(TW_NOTICE_REMARK, path, TW_NO_OFFSET,
		                                       "the newest entries come first, so they cannot be found by "
		                                       "time or merged; turn the file over with `tac`"));
		return;
	}
	for (guint i = 0; i < MIN(survey->steps->len, MOST_STEPS_TOLD); i++) {
		const LogStep *step = &g_array_index(survey->steps, LogStep, i);
		const bool may_be_summer = survey->lacks_zone && step->size <= 3600 * TW_SECOND;
		g_ptr_array_add(
			notices, tw_notice_new(TW_NOTICE_REMARK, path, step->offset,
		                           "the time steps back by %s, and what follows is merged in by its times%s",
		                           tw_format_duration(step->size, TW_CHARSET_ASCII).text,
		                           may_be_summer ? "; if summer time ended here, give --log-zone" : ""));
	}
	if (survey->has_too_many_steps)
		g_ptr_array_add(notices,
		                tw_notice_new(TW_NOTICE_REMARK, path,
		                              g_array_index(survey->steps, LogStep, survey->steps->len - 1).offset,
		                              "the time steps back so often that from here on entries keep the "
		                              "file's order; `sort` the file to find them by time"));
}

static void tell_of_strays(const LogTrace *log, GPtrArray *notices)
{
	uint64_t offset = 0;
	const LogDefinition *other = log_find_stray(log, &offset);
	if (other)
		g_ptr_array_add(
			notices,
			tw_notice_new(
				TW_NOTICE_REMARK, log->trace.path, offset,
				"this line has its time as the format '%s' does, but the log is read as '%s', so such lines "
				"are part of "
				"other entries' messages; open the file again with --input-format %s to have them as entries",
				other->name, log->trace.format, other->name));
}

static void finish_log(LogTrace *log, const TwOpenOptions *options, GPtrArray *others, GPtrArray *notices)
{
	log_settle_clock(log, options, others);
	log->trace.uncertainty = (TwDuration)tw_powers_of_ten[9 - log->survey.places];
	const GArray *steps = log->survey.steps;
	uint64_t begin = log->text.begin;
	for (guint i = 0; i <= steps->len; i++) {
		const uint64_t end = i < steps->len ? g_array_index(steps, LogStep, i).offset : log->text.end;
		if (end > begin)
			g_ptr_array_add(log->trace.streams, log_stream_new(log, begin, end));
		begin = end;
	}
	log_settle_host(log, others);
	tell_of_disorder(log, notices);
	tell_of_strays(log, notices);
	g_ptr_array_add(others, log);
}

/* 0 for a log whose first time is complete, up to 2 for one with neither year nor zone. */
static int count_gaps(const LogTrace *log)
{
	const LogStamp *stamp = &log->first_stamp;
	if (stamp->kind != LOG_STAMP_CALENDAR)
		return 0;
	return (stamp->year == 0) + (stamp->zone_kind == LOG_ZONE_MISSING);
}

static void open_logs(const GPtrArray *sources, const TwOpenOptions *options, TwOpened *opened)
{
	g_autoptr(GError) mistake = NULL;
	g_autoptr(GPtrArray) definitions = log_definitions_load(&mistake);
	g_autoptr(GPtrArray) others = g_ptr_array_new();
	g_ptr_array_extend(others, opened->traces, NULL, NULL);
	const guint first = opened->traces->len;
	for (guint i = 0; i < sources->len; i++) {
		const TwSource *source = sources->pdata[i];
		GError *error = mistake ? g_error_copy(mistake) : NULL;
		LogTrace *log = definitions ? begin_log(source, definitions, options, &error) : NULL;
		if (log)
			g_ptr_array_add(opened->traces, log);
		else if (error)
			tw_opened_fail(opened, source->path, error);
	}
	/* Those that know their dates go first, so that the rest can learn from them. */
	for (int gaps = 0; gaps <= 2; gaps++) {
		for (guint i = first; i < opened->traces->len; i++) {
			LogTrace *log = opened->traces->pdata[i];
			if (!log->survey.steps && (gaps == 2 || count_gaps(log) == gaps))
				finish_log(log, options, others, opened->notices);
		}
	}
	for (guint i = first; i < opened->traces->len; i++)
		if (((const LogTrace *)opened->traces->pdata[i])->tail.path)
			log_let_grow(opened->traces->pdata[i]);
}

static char *locate(const char *path, const TwOpenOptions *options)
{
	g_auto(LogText) text = { 0 };
	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !log_text_open(&text, path, NULL))
		return NULL;
	g_autoptr(GPtrArray) definitions = log_definitions_load(NULL);
	LogSyntax syntax;
	uint64_t first_entry = 0;
	if (definitions)
		return log_detect(&text, definitions, forced_definition(options), &syntax, &first_entry, NULL)
		           ? g_strdup(path)
		           : NULL;
	/* Any text may be meant for the definition that has a mistake, which opening reports. */
	g_autofree char *example = log_quote_line(&text);
	return example ? g_strdup(path) : NULL;
}

char *log_quote_file(const char *path)
{
	g_auto(LogText) text = { 0 };
	return log_text_open(&text, path, NULL) ? log_quote_line(&text) : NULL;
}

static bool list_variants(GPtrArray *infos, GError **error)
{
	g_autoptr(GPtrArray) definitions = log_definitions_load(error);
	for (guint i = 0; definitions && i < definitions->len; i++) {
		const LogDefinition *definition = definitions->pdata[i];
		tw_format_info_add(infos, definition->name, definition->summary, definition->path);
	}
	return definitions != NULL;
}

const TwFormat log_format = {
	.name = "log",
	.summary = "A text log, in whichever of these formats suits it",
	.only_when_named = true,
	.locate = locate,
	.list_variants = list_variants,
	.open = open_logs,
};
