#include "tests/extend/fixture.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static const char magic[sizeof(Record)] = "\1records";

atomic_uint records_read;
atomic_int traces_open;

typedef struct {
	int file;
	atomic_flag is_busy;
} Reader;

static bool recognise(G_GNUC_UNUSED const char *path, const char *head, size_t length,
                      G_GNUC_UNUSED void *data)
{
	return length >= sizeof magic && memcmp(head, magic, sizeof magic) == 0;
}

static void close_records(void *data)
{
	close(((Reader *)data)->file);
	g_free(data);
	traces_open--;
}

static bool open_records(TwTraceDraft *draft, const char *path, G_GNUC_UNUSED void *data,
                         G_GNUC_UNUSED GError **error)
{
	Reader *reader = g_new0(Reader, 1);
	reader->file = open(path, O_RDONLY | O_CLOEXEC);
	traces_open++;
	tw_trace_draft_set_data(draft, reader, close_records);
	tw_trace_draft_set_host(draft, "bench");
	tw_trace_draft_set_tracer(draft, "recorder");
	tw_trace_draft_set_clock(draft, true, 5);
	tw_trace_draft_set_env(draft, "revision", &(TwValue){ .kind = TW_VALUE_SIGNED, .signed_int = 3 });
	tw_trace_draft_add_stream(draft, "even", test_file_size(path));
	tw_trace_draft_add_stream(draft, "odd", test_file_size(path));
	tw_trace_draft_add_context(draft, "tid", TW_VALUE_SIGNED);
	tw_trace_draft_add_event_type(draft, "tick");
	tw_trace_draft_add_field(draft, TICK, "n", TW_VALUE_UNSIGNED);
	tw_trace_draft_add_field(draft, TICK, "text", TW_VALUE_STRING);
	tw_trace_draft_add_event_type(draft, "rich");
	tw_trace_draft_add_field(draft, RICH, "n", TW_VALUE_UNSIGNED);
	tw_trace_draft_add_field(draft, RICH, "flag", TW_VALUE_BOOL);
	tw_trace_draft_add_field(draft, RICH, "ratio", TW_VALUE_FLOAT);
	tw_trace_draft_add_field(draft, RICH, "bytes", TW_VALUE_BLOB);
	return true;
}

static void give_event(TwEntry *entry, const Record *record)
{
	const uint32_t type = record->kind == UNKNOWN_TYPE ? 77 : record->kind == RICH;
	if (record->kind != VALUES_ALONE)
		tw_entry_set_event(entry, type, record->kind == ENDLESS_TIME ? TW_TIME_MAX : record->time);
	if (record->kind == TWO_EVENTS)
		tw_entry_set_event(entry, type, record->time);
	tw_entry_set_cpu(entry, record->stream);
	tw_entry_add_signed(entry, 100 + record->n % 4);
	tw_entry_add_unsigned(entry, record->n);
	char text[16];
	snprintf(text, sizeof text, "#%u", record->n);
	if (record->kind == RICH) {
		tw_entry_add_bool(entry, true);
		tw_entry_add_float(entry, 0.25);
		tw_entry_add_blob(entry, "a\0b", 3);
	} else if (record->kind == WRONG_KIND) {
		tw_entry_add_float(entry, 1);
	} else if (record->kind != FEW_VALUES) {
		tw_entry_add_string(entry, record->kind == NULL_TEXT ? NULL : text, SIZE_MAX);
	}
}

static TwReadStatus give(TwEntry *entry, const Record *record, uint64_t *position, GError **error)
{
	switch (record->kind) {
	case LOSS:
		tw_entry_set_loss(entry, record->n);
		break;
	case DAMAGE:
		tw_entry_set_damage(entry, "bad sum");
		break;
	case STAND_STILL:
		*position -= sizeof *record;
		break;
	case LEAP:
		*position = UINT64_MAX;
		break;
	case FAIL:
		g_set_error_literal(error, TW_ERROR, TW_ERROR_INVALID, "lost the thread");
		return TW_READ_FAILED;
	case NONSENSE:
		return (TwReadStatus)99;
	default:
		give_event(entry, record);
	}
	return TW_READ_OK;
}

static TwReadStatus read_record(TwEntry *entry, uint32_t stream, uint64_t *position, void *data,
                                GError **error)
{
	Reader *reader = data;
	Record record;
	const bool was_busy = atomic_flag_test_and_set(&reader->is_busy);
	const ssize_t length = pread(reader->file, &record, sizeof record, (off_t)*position);
	atomic_flag_clear(&reader->is_busy);
	if (was_busy)
		g_error("callbacks for one trace overlap");
	records_read++;
	if (length < (ssize_t)sizeof record)
		return length > 0 && stream == 0 ? TW_READ_PARTIAL : TW_READ_END;
	*position += sizeof record;
	return *position == sizeof magic || record.stream != stream ? TW_READ_OK
	                                                            : give(entry, &record, position, error);
}

static bool find_record(G_GNUC_UNUSED uint32_t stream, uint64_t *position, G_GNUC_UNUSED void *data)
{
	*position = (*position + sizeof(Record) - 1) / sizeof(Record) * sizeof(Record);
	return true;
}

void register_records(bool can_find)
{
	g_autoptr(TwCustomFormat) format =
		tw_custom_format_new("records", "Records of one size", open_records, read_record, NULL);
	tw_custom_format_set_recognise(format, recognise);
	tw_custom_format_set_find(format, can_find ? find_record : NULL);
	cr_assert(tw_custom_format_register(format, NULL));
}

void append_bytes(const char *path, const void *bytes, size_t size)
{
	FILE *file = fopen(path, "ae");
	cr_assert_eq(size ? fwrite(bytes, 1, size, file) : 0, size);
	fclose(file);
}

const char *write_records(const Record *records, size_t count)
{
	const char *path = test_path(test_folder(), "run.records");
	append_bytes(path, magic, sizeof magic);
	append_bytes(path, records, count * sizeof *records);
	return path;
}

Record *make_ticks(TwTime first, uint32_t count)
{
	Record *records = g_new(Record, count);
	for (uint32_t n = 0; n < count; n++)
		records[n] = (Record){ first + (TwTime)n * 10, n, TICK, n % 2 };
	return records;
}

const char *write_ticks(TwTime first, uint32_t count)
{
	g_autofree Record *records = make_ticks(first, count);
	return write_records(records, count);
}

static TwTraceset *open_with(const char *path, bool follows)
{
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_follow(options, follows);
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open_with((const char *const[]){ path, NULL }, options, &error);
	cr_assert_not_null(traceset, "%s", error ? error->message : "");
	return traceset;
}

TwTraceset *open_path(const char *path)
{
	return open_with(path, false);
}

TwTraceset *open_followed(const char *path)
{
	return open_with(path, true);
}

uint32_t n_of(const TwEvent *event)
{
	g_autoptr(TwFieldReader) reader = tw_field_reader_new(tw_event_type(event), "n", NULL);
	uint32_t n = UINT32_MAX;
	tw_field_reader_read_u32(reader, event, &n, NULL);
	return n;
}

static char *word_for(const TwEvent *event)
{
	const TwNotice *notice = tw_event_notice(event);
	return notice ? g_strdup_printf("[%s]", tw_notice_cause(notice)) : g_strdup_printf("%u", n_of(event));
}

char *story_of(const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		g_ptr_array_add(words, word_for(tw_cursor_event(cursor)));
	guint left = words->len;
	while (left > 0 && tw_cursor_previous(cursor) == TW_STEP_OK) {
		g_autofree char *word = word_for(tw_cursor_event(cursor));
		if (!g_str_equal(word, words->pdata[--left]))
			cr_assert_fail("entry %u is %s, but %s going back", left, (char *)words->pdata[left], word);
	}
	cr_assert(left == 0 && tw_cursor_previous(cursor) == TW_STEP_END);
	g_ptr_array_add(words, NULL);
	return g_strjoinv(" ", (char **)words->pdata);
}

uint64_t count_matches(const TwTraceset *traceset, const TwStates *states, const char *filter)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(TwQuery) query = tw_query_new(traceset, states, filter, &error);
	cr_assert_not_null(query, "%s", error ? error->message : "");
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	uint64_t count = 0;
	while (tw_search_next(search, TW_NO_DEADLINE) == TW_SEARCH_FOUND)
		count++;
	return count;
}
