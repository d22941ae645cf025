/* Supplying what a log's lines leave out, and recording it in the trace's environment. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/time_format.h"
#include "base/value.h"
#include "formats/log/log.h"
#include "trace/fields.h"

#define DAY (86400 * TW_SECOND)
#define YEAR (36525 * (DAY / 100))
#define FROM_FLAG "the command line"

static void record(LogTrace *log, const char *name, TwValue value)
{
	if (value.kind == TW_VALUE_STRING)
		value.bytes.data =
			g_string_chunk_insert_len(log->strings, value.bytes.data, (gssize)value.bytes.length);
	const TwEnvEntry entry = { name, value };
	g_array_append_val(log->env, entry);
	log->trace.env = (const TwEnvEntry *)log->env->data;
	log->trace.env_count = log->env->len;
}

/* The first event of the trace's first stream that has one. NULL if none has. */
static TwChunk *find_first_event(const TwTrace *trace, const TwRecord **event)
{
	for (guint i = 0; i < trace->streams->len; i++) {
		TwStream *stream = tw_trace_stream(trace, i);
		g_autoptr(TwChunk) chunk = stream->has_clock ? tw_stream_after(stream, NULL) : NULL;
		for (uint32_t r = 0; chunk && r < chunk->count; r++) {
			*event = &chunk->records[r];
			if ((*event)->type)
				return g_steal_pointer(&chunk);
		}
	}
	return NULL;
}

/* The first of `others` that knows its date, and when it begins. */
static const TwTrace *find_dated(const GPtrArray *others, TwTime *begin)
{
	/* Clocks that count from boot often claim the epoch. */
	static const TwTime year_1990 = 20 * YEAR;
	for (guint i = 0; i < others->len; i++) {
		const TwTrace *trace = others->pdata[i];
		const TwRecord *event = NULL;
		const bool is_dated = trace->counts_from_epoch && !tw_trace_env(trace, "assumed_year");
		g_autoptr(TwChunk) chunk = is_dated ? find_first_event(trace, &event) : NULL;
		if (chunk && event->key > year_1990) {
			*begin = event->key;
			return trace;
		}
	}
	return NULL;
}

static char *spell_offset(int seconds)
{
	return g_strdup_printf("%c%02d:%02d", seconds < 0 ? '-' : '+', abs(seconds) / 3600,
	                       abs(seconds) / 60 % 60);
}

/* The offset of the trace's machine: LTTng notes when it began, in local time. */
static bool find_stated_offset(const TwTrace *trace, int *offset)
{
	const TwValue *written = tw_trace_env(trace, "utc_offset_s");
	const char *created = tw_trace_env_string(trace, "trace_creation_datetime");
	TwBytes text = { created, created ? strlen(created) : 0 };
	LogStamp stamp = { .zone_kind = LOG_ZONE_MISSING };
	if (written && tw_value_is_integer(written) && written->signed_int > -86400 &&
	    written->signed_int < 86400)
		*offset = (int)written->signed_int;
	else if (created && log_stamp_read("%i", &text, &stamp) && stamp.zone_kind == LOG_ZONE_LOCAL)
		*offset = stamp.zone;
	else
		return false;
	return true;
}

typedef struct {
	GTimeZone *zone;
	char *name;
	const char *source;
} Zone;

static Zone choose_zone(const TwOpenOptions *options, const GPtrArray *others, TwTime around)
{
	if (options->log_zone)
		return (Zone){ g_time_zone_ref(options->log_zone), g_strdup(options->log_zone_name), FROM_FLAG };
	GTimeZone *local = g_time_zone_new_local();
	const int interval = g_time_zone_find_interval(local, G_TIME_TYPE_UNIVERSAL, around / TW_SECOND);
	for (guint i = 0; i < others->len; i++) {
		const TwTrace *trace = others->pdata[i];
		int offset = 0;
		if (!find_stated_offset(trace, &offset))
			continue;
		/* Where it agrees, the local zone is the better one: it knows about summer time. */
		if (offset == g_time_zone_get_offset(local, interval))
			return (Zone){ local, g_strdup(g_time_zone_get_identifier(local)), trace->name };
		g_time_zone_unref(local);
		return (Zone){ g_time_zone_new_offset(offset), spell_offset(offset), trace->name };
	}
	return (Zone){ local, g_strdup(g_time_zone_get_identifier(local)), "this machine" };
}

static int year_of(TwTime time)
{
	g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / TW_SECOND);
	return g_date_time_get_year(date);
}

static TwTime file_date(const LogTrace *log)
{
	struct stat status;
	const bool is_sane =
		stat(log->trace.path, &status) == 0 && status.st_mtime > 0 && status.st_mtime < INT64_MAX / TW_SECOND;
	return is_sane ? status.st_mtime * TW_SECOND : g_get_real_time() * 1000;
}

/* How many years earlier the log must be to lie nearest to a trace's `time`, or to end by the file's. */
static int years_too_late(TwRange times, TwTime time, bool is_file_date)
{
	int years = 0;
	if (is_file_date) {
		/* The zones may differ, and so may the clocks. */
		for (TwDuration late = tw_time_between(time, times.end); late > 2 * DAY; late -= YEAR)
			years++;
		return years;
	}
	const TwDuration late = tw_time_between(time, times.begin);
	const TwDuration early = tw_time_between(times.end, time);
	if (early > 0)
		return early <= YEAR + late ? 0 : -1;
	/* A log of over a year could hold the time in several; its end is the likelier. */
	years = (int)(-early / YEAR);
	const TwDuration still_late = late - years * YEAR;
	return years + (still_late > YEAR + early + years * YEAR);
}

static void survey_from(LogTrace *log, GTimeZone *zone, int year)
{
	log_survey(&log->survey, &log->text, &log->syntax, zone, year);
}

/* `dated` names what gave `around`, and is NULL for the file's date. */
static void settle_year(LogTrace *log, GTimeZone *zone, int year, TwTime around, const char *dated)
{
	if (log->survey.dated_time != TW_TIME_MAX) {
		dated = "its other entries";
		around = log->survey.dated_time;
		year = year_of(around);
		survey_from(log, zone, year);
	}
	const int years = years_too_late(log->survey.yearless_times, around, !dated);
	year -= years;
	if (years != 0)
		survey_from(log, zone, year);
	for (int tries = 0; !dated && log->survey.has_false_leap_day && tries < 3; tries++)
		survey_from(log, zone, --year);
	record(log, "assumed_year", tw_value_signed(year));
	record(log, "assumed_year_from", tw_value_string(dated ? dated : "the file's date"));
}

/* LTTng's kernel clock counts nanoseconds since boot, as the kernel's messages do. */
static const TwTrace *find_kernel(const GPtrArray *others)
{
	const TwTrace *found = NULL;
	for (guint i = 0; i < others->len; i++) {
		const TwTrace *trace = others->pdata[i];
		if (!trace->has_clock_zero ||
		    g_strcmp0(tw_trace_env_string(trace, "tracer_name"), "lttng-modules") != 0)
			continue;
		/* With the kernels of two boots, there is no telling whose messages these are. */
		if (found && g_strcmp0(found->clock_uuid, trace->clock_uuid) != 0)
			return NULL;
		found = found ? found : trace;
	}
	return found;
}

static void settle_boot(LogTrace *log, const GPtrArray *others)
{
	const TwTrace *kernel = find_kernel(others);
	if (!kernel)
		return;
	const TwTime boot = kernel->clock_zero;
	/* The trace is taken to be of the last boot, and the others end where the next begins. */
	const GArray *passages = log->survey.clock.passages;
	log->trace.assumed =
		tw_time_between(g_array_index(passages, LogPassage, passages->len - 1).key_shift, boot);
	for (guint i = 0; i < passages->len; i++) {
		LogPassage *passage = &g_array_index(passages, LogPassage, i);
		passage->time_shift = passage->key_shift = tw_time_add(passage->key_shift, log->trace.assumed);
	}
	log->trace.counts_from_epoch = kernel->counts_from_epoch;
	g_autofree char *when = g_strconcat(tw_format_time(boot, TW_TIME_DATE, TW_ZONE_UTC).text, "Z", NULL);
	record(log, "assumed_boot", tw_value_string(when));
	record(log, "assumed_boot_from", tw_value_string(kernel->name));
}

/* How far the first entry is from where it would be in UTC and in a fixed year. */
static void measure_assumptions(LogTrace *log)
{
	static const int fixed_year = 2000;
	LogStamp stamp = log->first_stamp;
	if (stamp.kind != LOG_STAMP_CALENDAR)
		return;
	LogDial dial = { .clock = &log->survey.clock };
	const LogPassage *first = log_dial_passage(&dial, log->first_entry);
	const TwTime assumed = log_dial_time(&dial, first, &stamp);
	stamp.year = stamp.year ? stamp.year : fixed_year;
	stamp.zone_kind = LOG_ZONE_UTC; /* A written offset stays. */
	log->trace.assumed = tw_time_between(log_dial_time(&dial, first, &stamp), assumed);
}

void log_settle_clock(LogTrace *log, const TwOpenOptions *options, const GPtrArray *others)
{
	TwTime around = file_date(log);
	const TwTrace *dated = find_dated(others, &around);
	const Zone zone = choose_zone(options, others, around);
	const int year = options->log_year ? options->log_year : year_of(around);
	survey_from(log, zone.zone, year);
	const LogSurvey *survey = &log->survey;
	if (survey->lacks_year && options->log_year) {
		record(log, "assumed_year", tw_value_signed(year));
		record(log, "assumed_year_from", tw_value_string(FROM_FLAG));
	} else if (survey->lacks_year) {
		settle_year(log, zone.zone, year, around, dated ? dated->name : NULL);
	}
	if (survey->lacks_zone) {
		record(log, "assumed_zone", tw_value_string(zone.name));
		record(log, "assumed_zone_from", tw_value_string(zone.source));
	} else if (survey->has_local_zone) {
		record(log, "utc_offset_s", tw_value_signed(survey->local_zone));
	}
	g_time_zone_unref(zone.zone);
	g_free(zone.name);
	log->trace.counts_from_epoch = !survey->is_since_boot;
	if (survey->is_since_boot)
		settle_boot(log, others);
	else
		measure_assumptions(log);
}

/* Whether they are the same up to the first dot, as syslog cuts names there. */
static bool is_same_host(const char *a, const char *b)
{
	const size_t length = strcspn(a, ".");
	return length == strcspn(b, ".") && g_ascii_strncasecmp(a, b, length) == 0 &&
	       (!a[length] || !b[length] || g_ascii_strcasecmp(a, b) == 0);
}

static char *read_host(const LogTrace *log)
{
	const TwRecord *event = NULL;
	g_autoptr(TwChunk) chunk =
		log->schema.roles[LOG_ROLE_HOST] ? find_first_event(&log->trace, &event) : NULL;
	g_autoptr(TwFields) fields = tw_fields_new();
	for (; chunk && event < chunk->records + chunk->count && event->type; event++) {
		tw_fields_clear(fields);
		log_decode(chunk, event, TW_SCOPE_COMMON_CONTEXT, fields);
		const TwValue *host =
			tw_field_value(tw_field_find(tw_fields_scope(fields, TW_SCOPE_COMMON_CONTEXT), "host"));
		if (host->kind == TW_VALUE_STRING && host->bytes.length > 0)
			return g_strndup(host->bytes.data, host->bytes.length);
	}
	return NULL;
}

void log_settle_host(LogTrace *log, const GPtrArray *others)
{
	g_autofree char *written = read_host(log);
	const TwTrace *source = NULL;
	for (guint i = 0; i < others->len; i++) {
		const TwTrace *trace = others->pdata[i];
		if (!*trace->host || (written && !is_same_host(written, trace->host)))
			continue;
		if (source && !written && !g_str_equal(source->host, trace->host))
			return;
		source = source ? source : trace;
	}
	if (!source && !written)
		return;
	log->trace.host = g_string_chunk_insert(log->strings, source ? source->host : written);
	record(log, written ? "hostname" : "assumed_host", tw_value_string(log->trace.host));
	if (!written)
		record(log, "assumed_host_from", tw_value_string(source->name));
}
