#include "formats/log/entry.h"

#include "formats/log/bytes.h"
#include "formats/log/json.h"

GMatchInfo *log_pattern_match(const LogDefinition *definition, TwBytes text)
{
	g_autoptr(GMatchInfo) match = NULL;
	if (!definition->pattern ||
	    !g_regex_match_full(definition->pattern, text.data, (gssize)text.length, 0, 0, &match, NULL))
		return NULL;
	return g_steal_pointer(&match);
}

bool log_pattern_group(const GMatchInfo *match, TwBytes text, int group, TwBytes *part)
{
	int begin = -1;
	int end = -1;
	if (!g_match_info_fetch_pos(match, group, &begin, &end) || begin < 0 || end < begin)
		return false;
	*part = log_span(text.data + begin, text.data + end);
	return true;
}

static guint layout_count(const LogSyntax *syntax)
{
	return syntax->is_on_trial ? syntax->definition->telling_layouts : syntax->definition->layouts->len;
}

static bool read_stamp(const LogSyntax *syntax, TwBytes *text, LogStamp *stamp)
{
	for (guint i = 0; text->length > 0 && i < layout_count(syntax); i++) {
		const char *layout = syntax->definition->layouts->pdata[i];
		if ((*layout == '%' || *layout == ' ' || *layout == text->data[0]) &&
		    log_stamp_read(layout, text, stamp))
			return true;
	}
	return false;
}

/* Text left over could be a zone or a PM, so the time would be wrong without it. */
static bool read_whole_stamp(const LogSyntax *syntax, TwBytes text, LogStamp *stamp)
{
	for (guint i = 0; i < layout_count(syntax); i++) {
		TwBytes rest = text;
		if (log_stamp_read(syntax->definition->layouts->pdata[i], &rest, stamp) &&
		    log_skip_blanks(rest.data, log_end(rest)) == log_end(rest))
			return true;
	}
	return false;
}

static bool read_json_time(const LogSyntax *syntax, TwBytes value, LogStamp *stamp)
{
	/* MongoDB wraps it: {"$date": ...}. */
	LogMember inner;
	if (log_json_enter(&value))
		return log_json_next(&value, &inner) && inner.key.data[0] == '$' &&
		       read_whole_stamp(syntax, log_json_unquoted(inner.value), stamp);
	if (read_whole_stamp(syntax, log_json_unquoted(value), stamp))
		return true;
	if (!memchr(value.data, '\\', value.length))
		return false;
	/* Some writers escape a zone's plus sign, or a date's slashes. */
	g_autoptr(GString) text = g_string_new(NULL);
	log_json_append_string(text, log_json_unquoted(value));
	return read_whole_stamp(syntax, tw_bytes_of_string(text), stamp);
}

/* Of several keys for the time or the level, the one that the definition lists first counts. */
static bool read_json_head(const LogSyntax *syntax, TwBytes line, LogHead *head)
{
	if (!log_json_enter(&line))
		return false;
	head->rest = line;
	LogLevel level = LOG_LEVEL_NONE;
	LogMember member;
	while ((head->time_rank > syntax->best_time_rank || head->level_rank > syntax->best_level_rank) &&
	       log_json_next(&line, &member)) {
		guint rank = 0;
		const LogRole role = log_definition_role(syntax->definition, member.key, &rank);
		LogStamp stamp;
		if (role == LOG_ROLE_TIME && rank < head->time_rank && read_json_time(syntax, member.value, &stamp)) {
			head->stamp = stamp;
			head->time_value = member.value.data;
			head->time_rank = rank;
		} else if (role == LOG_ROLE_LEVEL && rank < head->level_rank) {
			const LogLevel named = log_level_parse(log_json_unquoted(member.value));
			if (named == LOG_LEVEL_NONE)
				continue;
			level = named;
			head->level_value = member.value.data;
			head->level_rank = rank;
		}
	}
	head->stamp.level = level;
	return head->time_value != NULL;
}

static bool read_leading_time(const LogSyntax *syntax, TwBytes line, LogHead *head)
{
	if (!read_stamp(syntax, &line, &head->stamp))
		return false;
	const char *const end = log_end(line);
	const char *at = log_skip_blanks(line.data, end);
	if (at < end && log_is_among(*at, ":|,;"))
		at = log_skip_blanks(at + 1, end);
	head->rest = log_span(at, end);
	if (head->stamp.level == LOG_LEVEL_NONE && !syntax->definition->level_group)
		head->stamp.level = log_level_find(&head->rest, syntax->has_level_column);
	return true;
}

bool log_head_read(const LogSyntax *syntax, TwBytes line, LogHead *head)
{
	const LogDefinition *definition = syntax->definition;
	if (syntax->is_indented)
		line = log_span(log_skip_blanks(line.data, log_end(line)), log_end(line));
	head->rest = line;
	head->time_value = head->level_value = NULL;
	head->time_rank = head->level_rank = G_MAXUINT;
	if (definition->keys)
		return read_json_head(syntax, line, head);
	if (!definition->time_group && !read_leading_time(syntax, line, head))
		return false;
	if (!definition->time_group && !definition->level_group)
		return true;

	g_autoptr(GMatchInfo) match = log_pattern_match(definition, head->rest);
	TwBytes part;
	if (definition->time_group && !(match && log_pattern_group(match, line, definition->time_group, &part) &&
	                                read_whole_stamp(syntax, part, &head->stamp)))
		return false;
	if (match && definition->level_group &&
	    log_pattern_group(match, head->rest, definition->level_group, &part))
		head->stamp.level = log_level_parse(part);
	return true;
}

LogEntries log_entries_in(const LogText *text, const LogSyntax *syntax, uint64_t from, uint64_t to,
                          size_t read_size)
{
	return (LogEntries){
		.syntax = syntax,
		.lines = log_lines_at(text, from, to, read_size),
		.to = to,
		.scratch = g_string_new(NULL),
	};
}

bool log_entries_next(LogEntries *entries)
{
	TwBytes line;
	for (uint64_t offset;
	     (offset = entries->lines.next) < entries->to && log_lines_next(&entries->lines, &line);) {
		if (log_head_read(entries->syntax, log_line_plain(line, entries->scratch), &entries->head)) {
			entries->offset = offset;
			return true;
		}
	}
	return false;
}

void log_entries_clear(LogEntries *entries)
{
	log_lines_clear(&entries->lines);
	g_string_free(entries->scratch, TRUE);
}
