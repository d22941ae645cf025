/*
 * A trace format: the demo's log, with each request as an event that has typed fields. It counts the events
 * that a filter picks, among these and any other traces.
 *
 *     cc format.c $(pkg-config --cflags --libs tracewalk) -o format
 *     ./format 'name == "request" && status >= 400' data/demo/shop.log data/demo
 *
 * Each line is an entry, and its position is its offset:
 *
 *     2026-12-25T08:35:24.332463Z INFO  [worker-1] request 1 GET /cart 200 770
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tracewalk/tracewalk.h>

enum {
	TYPE_REQUEST,
	TYPE_MESSAGE
};
enum {
	WORD_TIME,
	WORD_LEVEL,
	WORD_SOURCE,
	WORD_VERB,
	WORD_ID,
	WORD_METHOD,
	WORD_PATH,
	WORD_STATUS,
	WORD_BYTES,
	WORDS
};

typedef struct {
	FILE *file;
	char *line;
	size_t capacity;
} Log;

static bool recognise(G_GNUC_UNUSED const char *path, const char *head, G_GNUC_UNUSED size_t length,
                      G_GNUC_UNUSED void *data)
{
	return strstr(head, " [shop] starting, ") != NULL;
}

static void close_log(void *trace_data)
{
	Log *log = trace_data;
	fclose(log->file);
	free(log->line);
	g_free(log);
}

static bool fail_with_errno(GError **error)
{
	g_set_error_literal(error, TW_ERROR, TW_ERROR_IO, g_strerror(errno));
	return false;
}

static bool open_log(TwTraceDraft *draft, const char *path, G_GNUC_UNUSED void *data, GError **error)
{
	FILE *file = fopen(path, "r");
	if (!file)
		return fail_with_errno(error);
	Log *log = g_new0(Log, 1);
	log->file = file;
	tw_trace_draft_set_data(draft, log, close_log);
	if (fseek(file, 0, SEEK_END) != 0)
		return fail_with_errno(error);
	tw_trace_draft_add_stream(draft, "lines", (uint64_t)ftell(file));
	tw_trace_draft_set_tracer(draft, "shop");
	tw_trace_draft_add_context(draft, "source", TW_VALUE_STRING);

	tw_trace_draft_add_event_type(draft, "request");
	tw_trace_draft_add_field(draft, TYPE_REQUEST, "method", TW_VALUE_STRING);
	tw_trace_draft_add_field(draft, TYPE_REQUEST, "path", TW_VALUE_STRING);
	tw_trace_draft_add_field(draft, TYPE_REQUEST, "status", TW_VALUE_UNSIGNED);
	tw_trace_draft_add_event_type(draft, "message");
	tw_trace_draft_add_field(draft, TYPE_MESSAGE, "text", TW_VALUE_STRING);
	return true;
}

static void parse_line(TwEntry *entry, const char *line)
{
	g_auto(GStrv) words = g_regex_split_simple("[][ ]+", line, 0, 0);
	const guint count = g_strv_length(words);
	g_autoptr(GDateTime) date =
		count > WORD_VERB ? g_date_time_new_from_iso8601(words[WORD_TIME], NULL) : NULL;
	if (!date) {
		tw_entry_set_damage(entry, "a line lacks its time, level or source");
		return;
	}
	const TwTime time =
		g_date_time_to_unix(date) * TW_SECOND + (TwTime)g_date_time_get_microsecond(date) * 1000;
	const bool is_request = count == WORDS && g_str_equal(words[WORD_VERB], "request");
	tw_entry_set_event(entry, is_request ? TYPE_REQUEST : TYPE_MESSAGE, time);
	tw_entry_add_string(entry, words[WORD_SOURCE], SIZE_MAX);
	if (is_request) {
		tw_entry_add_string(entry, words[WORD_METHOD], SIZE_MAX);
		tw_entry_add_string(entry, words[WORD_PATH], SIZE_MAX);
		tw_entry_add_unsigned(entry, g_ascii_strtoull(words[WORD_STATUS], NULL, 10));
	} else {
		g_autofree char *text = g_strjoinv(" ", words + WORD_VERB);
		tw_entry_add_string(entry, text, SIZE_MAX);
	}
}

static TwReadStatus read_line(TwEntry *entry, G_GNUC_UNUSED uint32_t stream, uint64_t *position,
                              void *trace_data, GError **error)
{
	Log *log = trace_data;
	clearerr(log->file);
	fseek(log->file, (long)*position, SEEK_SET);
	const ssize_t length = getline(&log->line, &log->capacity, log->file);
	if (ferror(log->file)) {
		fail_with_errno(error);
		return TW_READ_FAILED;
	}
	if (length <= 0)
		return TW_READ_END;
	if (log->line[length - 1] != '\n')
		return TW_READ_PARTIAL;
	log->line[length - 1] = '\0';
	parse_line(entry, log->line);
	*position += (uint64_t)length;
	return TW_READ_OK;
}

static bool count(const char *filter, const char *const *paths, GError **error)
{
	g_autoptr(TwCustomFormat) format =
		tw_custom_format_new("shop", "The demo shop's log", open_log, read_line, NULL);
	tw_custom_format_set_recognise(format, recognise);
	g_autoptr(TwTraceset) traceset =
		tw_custom_format_register(format, error) ? tw_traceset_open(paths, error) : NULL;
	g_autoptr(TwQuery) query = traceset ? tw_query_new(traceset, NULL, filter, error) : NULL;
	if (!query)
		return false;
	uint64_t events = 0;
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	while (tw_search_next(search, TW_NO_DEADLINE) == TW_SEARCH_FOUND)
		events++;
	printf("%" PRIu64 "\n", events);
	return true;
}

int main(int argc, char **argv)
{
	if (argc < 3) {
		fputs("usage: format FILTER TRACE...\n", stderr);
		return 2;
	}
	g_autoptr(GError) error = NULL;
	if (count(argv[1], (const char *const *)argv + 2, &error))
		return 0;
	fprintf(stderr, "format: %s\n", error->message);
	return 1;
}
