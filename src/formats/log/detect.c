/* Choosing a log's definition from its first lines. */
#include "base/text.h"
#include "formats/log/bytes.h"
#include "formats/log/log.h"

enum {
	/* How far a title, or a stack dump whose start was rotated away, may go before the first time. */
	FURTHEST_FIRST_ENTRY = 1 << 20,
	SAMPLE_BYTES = 16 * 1024,
	/* A file that is no log may be one huge line. */
	MOST_BYTES_READ = 4 << 20,
	LONGEST_LINE_PASSED = 64 << 20,
	QUOTED_BYTES = 60,
};

/* How well a definition suits the sample. */
typedef struct {
	LogSyntax syntax;
	uint64_t first_entry;
	unsigned entries;
	unsigned matches; /* Entries that the pattern, if any, matches too. */
} Fit;

/* It borrows from `text`. */
static LogText start_of(const LogText *text)
{
	LogText head = *text;
	head.end = MIN(text->end, text->begin + MOST_BYTES_READ);
	return head;
}

static bool find_role(const LogDefinition *definition, const GMatchInfo *match, TwBytes text, LogRole role,
                      TwBytes *part)
{
	for (guint i = 0; i < definition->groups->len; i++) {
		const LogGroup *group = &g_array_index(definition->groups, LogGroup, i);
		if (group->role == role)
			return log_pattern_group(match, text, group->number, part);
	}
	return false;
}

/* "Connection failed: timeout" has the shape of "host program: text", so a host needs a pid, or to recur. */
static bool matches_pattern(const LogDefinition *definition, const LogHead *head, GString *last_host)
{
	g_autoptr(GMatchInfo) match = log_pattern_match(definition, head->rest);
	TwBytes host;
	TwBytes pid;
	if (!match || !find_role(definition, match, head->rest, LOG_ROLE_HOST, &host))
		return match != NULL;
	const bool recurs = tw_bytes_equal(host, tw_bytes_of_string(last_host));
	g_string_append_len(g_string_truncate(last_host, 0), host.data, (gssize)host.length);
	return find_role(definition, match, head->rest, LOG_ROLE_PID, &pid) ||
	       (recurs && head->stamp.level == LOG_LEVEL_NONE);
}

static Fit try_definition(const LogText *text, LogSyntax syntax, uint64_t to)
{
	Fit fit = { .syntax = syntax };
	const LogDefinition *definition = syntax.definition;
	const bool is_pattern_untried = definition->pattern && !definition->time_group;
	unsigned levels = 0;
	syntax.has_level_column = syntax.is_on_trial = true;
	fit.syntax.best_time_rank = fit.syntax.best_level_rank = G_MAXUINT;
	g_autoptr(GString) last_host = g_string_new(NULL);
	g_autoptr(GString) scratch = g_string_new(NULL);
	const LogText start = start_of(text);
	g_auto(LogLines) lines = log_lines_at(&start, text->begin, to, SAMPLE_BYTES);
	TwBytes line;
	for (uint64_t offset; (offset = lines.next) < to && log_lines_next(&lines, &line);) {
		LogHead head;
		if (!log_head_read(&syntax, log_line_plain(line, scratch), &head))
			continue;
		if (fit.entries++ == 0)
			fit.first_entry = offset;
		fit.syntax.best_time_rank = MIN(fit.syntax.best_time_rank, head.time_rank);
		fit.syntax.best_level_rank = MIN(fit.syntax.best_level_rank, head.level_rank);
		levels += head.stamp.level != LOG_LEVEL_NONE;
		fit.matches += !is_pattern_untried || matches_pattern(definition, &head, last_host);
	}
	/* Later entries may have levels though these have none. */
	if (levels == 0)
		fit.syntax.best_level_rank = 0;
	fit.syntax.has_level_column = levels * 4 >= fit.entries * 3;
	return fit;
}

/* The first in order of priority that does at least half as well as any. */
static bool choose(const LogText *text, const GPtrArray *definitions, const char *forced, bool is_indented,
                   uint64_t to, Fit *chosen)
{
	g_autofree Fit *fits = g_new0(Fit, definitions->len);
	unsigned most_matches = 0;
	unsigned most_entries = 0;
	for (guint i = 0; i < definitions->len; i++) {
		const LogDefinition *definition = definitions->pdata[i];
		if (!forced || g_str_equal(forced, definition->name))
			fits[i] =
				try_definition(text, (LogSyntax){ .definition = definition, .is_indented = is_indented }, to);
		most_matches = MAX(most_matches, fits[i].matches);
		most_entries = MAX(most_entries, fits[i].entries);
	}
	for (guint i = 0; most_entries > 0 && i < definitions->len; i++) {
		*chosen = fits[i];
		if (chosen->matches * 2 >= most_matches && chosen->entries * 2 > most_entries)
			return true;
	}
	/* Missing a pattern costs some fields, but missing a time would cost the entry. */
	for (guint i = 0; most_entries > 0 && i < definitions->len; i++)
		if (fits[i].entries == most_entries)
			*chosen = fits[i];
	return most_entries > 0;
}

char *log_quote_line(const LogText *text)
{
	const LogText start = start_of(text);
	g_auto(LogLines) lines = log_lines_at(&start, text->begin, text->end, SAMPLE_BYTES);
	g_autoptr(GString) scratch = g_string_new(NULL);
	g_autoptr(GRegex) time_of_day = g_regex_new("\\d:[0-5]\\d:[0-5]\\d", G_REGEX_RAW, 0, NULL);
	g_autofree char *quote = NULL;
	bool has_time = false;
	TwBytes line;
	for (unsigned number = 1;
	     !has_time && lines.next < text->begin + SAMPLE_BYTES && log_lines_next(&lines, &line); number++) {
		line = log_line_plain(line, scratch);
		if (memchr(line.data, '\0', line.length))
			return NULL;
		has_time = g_regex_match_full(time_of_day, line.data, (gssize)line.length, 0, 0, NULL, NULL);
		if (has_time || (!quote && line.length > 0)) {
			g_free(quote);
			quote = g_strdup_printf("line %u is '%.*s%s'", number, (int)MIN(line.length, QUOTED_BYTES),
			                        line.data, line.length > QUOTED_BYTES ? "..." : "");
		}
	}
	return quote ? tw_text_safe(quote) : NULL;
}

/* One long line, such as a dump, may be all that the first MiB holds. */
static bool choose_after_long_line(const LogText *text, const GPtrArray *definitions, const char *forced,
                                   Fit *chosen)
{
	const uint64_t from = text->begin + FURTHEST_FIRST_ENTRY;
	g_autofree char *some_text = from < text->end ? log_quote_line(text) : NULL;
	if (!some_text)
		return false;
	g_auto(LogLines) lines = log_lines_at(text, from, from + LONGEST_LINE_PASSED, SAMPLE_BYTES);
	LogText rest = *text;
	rest.begin = lines.next;
	return rest.begin < from + LONGEST_LINE_PASSED &&
	       choose(&rest, definitions, forced, false, rest.begin + SAMPLE_BYTES, chosen);
}

static bool explain_failure(const LogText *text, const char *forced, GError **error)
{
	g_autofree char *quote = error ? log_quote_line(text) : NULL;
	if (!quote)
		return tw_fail(error, TW_ERROR_INVALID, "this is no log: %s",
		               text->begin == text->end ? "the file is empty"
		                                        : "it does not begin with lines of text");
	if (forced)
		return tw_fail(error, TW_ERROR_INVALID, "no line has a time as the log format '%s' writes it; %s",
		               forced, quote);
	return tw_fail(error, TW_ERROR_INVALID,
	               "no line has a date and time in a known format; %s. tracewalk-logs(5) says how to add one",
	               quote);
}

bool log_detect(const LogText *text, const GPtrArray *definitions, const char *forced, LogSyntax *syntax,
                uint64_t *first_entry, GError **error)
{
	Fit fit;
	const uint64_t sample_end = text->begin + SAMPLE_BYTES;
	if (!choose(text, definitions, forced, false, sample_end, &fit) &&
	    !choose(text, definitions, forced, false, text->begin + FURTHEST_FIRST_ENTRY, &fit) &&
	    !choose(text, definitions, forced, true, sample_end, &fit) &&
	    !choose_after_long_line(text, definitions, forced, &fit))
		return explain_failure(text, forced, error);
	*syntax = fit.syntax;
	/* A line before it may have been too long to try, or have one of the format's other times. */
	g_auto(LogEntries) earlier = log_entries_in(text, syntax, text->begin, fit.first_entry, SAMPLE_BYTES);
	*first_entry = log_entries_next(&earlier) ? earlier.offset : fit.first_entry;
	return true;
}

bool log_syntax_holds(const LogTrace *log, uint64_t from)
{
	if (from >= log->text.begin + SAMPLE_BYTES)
		return true;
	const LogSyntax *old = &log->syntax;
	LogSyntax now = { 0 };
	uint64_t first_entry = 0;
	return log_detect(&log->text, log->definitions, log->is_forced ? old->definition->name : NULL, &now,
	                  &first_entry, NULL) &&
	       first_entry == log->first_entry && now.definition == old->definition &&
	       now.has_level_column == old->has_level_column && now.is_indented == old->is_indented &&
	       now.best_time_rank == old->best_time_rank && now.best_level_rank == old->best_level_rank;
}

static const LogDefinition *find_stray_from(const LogTrace *log, uint64_t from, uint64_t *offset)
{
	LogText text = log->text;
	text.end = MIN(text.end, from + MOST_BYTES_READ);
	const uint64_t to = from + SAMPLE_BYTES;
	g_auto(LogLines) lines = log_lines_at(&text, from, to, SAMPLE_BYTES);
	g_autoptr(GString) scratch = g_string_new(NULL);
	TwBytes line;
	while ((*offset = lines.next) < to && log_lines_next(&lines, &line)) {
		LogHead head;
		line = log_line_plain(line, scratch);
		if (log_head_read(&log->syntax, line, &head))
			continue;
		/* From the plainest format up, as its pattern is not looked at. */
		for (guint i = log->definitions->len; i-- > 0;) {
			const LogSyntax other = { .definition = log->definitions->pdata[i], .is_on_trial = true };
			if (log_head_read(&other, line, &head))
				return other.definition;
		}
	}
	return NULL;
}

const LogDefinition *log_find_stray(const LogTrace *log, uint64_t *offset)
{
	const LogDefinition *other = find_stray_from(log, log->text.begin, offset);
	if (other || log->text.end - log->text.begin <= SAMPLE_BYTES)
		return other;
	return find_stray_from(log, log->text.end - SAMPLE_BYTES, offset);
}
