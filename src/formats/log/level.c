#include "formats/log/level.h"

#include "formats/log/bytes.h"

enum {
	WORDS_SEARCHED = 6,
	CTF_DEBUG = 14,
};

const char *log_level_event_name(LogLevel level)
{
	static const char *const names[LOG_LEVEL_COUNT] = {
		"log:emergency", "log:alert", "log:critical", "log:error", "log:warning",
		"log:notice",    "log:info",  "log:debug",    "log:trace", "log:entry",
	};
	return names[level];
}

TwLogLevel log_level_number(LogLevel level)
{
	return level == LOG_LEVEL_NONE ? TW_NO_LOG_LEVEL : level >= LOG_LEVEL_DEBUG ? CTF_DEBUG : level;
}

#define WORD(text, level)                                                                                    \
	{                                                                                                        \
		text, sizeof(text) - 1, LOG_LEVEL_##level                                                            \
	}

static LogLevel level_of_word(const char *word, size_t length)
{
	static const struct {
		const char *text;
		size_t length;
		LogLevel level;
	} words[] = {
		WORD("info", INFO),         WORD("debug", DEBUG),         WORD("warn", WARNING),
		WORD("warning", WARNING),   WORD("error", ERROR),         WORD("trace", TRACE),
		WORD("notice", NOTICE),     WORD("err", ERROR),           WORD("fatal", CRITICAL),
		WORD("critical", CRITICAL), WORD("crit", CRITICAL),       WORD("alert", ALERT),
		WORD("emerg", EMERGENCY),   WORD("emergency", EMERGENCY), WORD("panic", EMERGENCY),
		WORD("severe", ERROR),      WORD("information", INFO),    WORD("informational", INFO),
		WORD("inf", INFO),          WORD("dbg", DEBUG),           WORD("wrn", WARNING),
		WORD("ftl", CRITICAL),      WORD("trc", TRACE),           WORD("vrb", TRACE),
		WORD("verbose", TRACE),     WORD("fine", DEBUG),          WORD("finer", TRACE),
		WORD("finest", TRACE),      WORD("dpanic", CRITICAL),
	};
	for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
		size_t same = 0;
		while (words[i].length == length && same < length && (word[same] | 0x20) == words[i].text[same])
			same++;
		if (same == words[i].length)
			return words[i].level;
	}
	return LOG_LEVEL_NONE;
}

LogLevel log_level_parse(TwBytes text)
{
	static const char digits[] = "01234567";
	static const char initials[] = "FEWNIDTV";
	static const LogLevel by_initial[] = { LOG_LEVEL_CRITICAL, LOG_LEVEL_ERROR, LOG_LEVEL_WARNING,
		                                   LOG_LEVEL_NOTICE,   LOG_LEVEL_INFO,  LOG_LEVEL_DEBUG,
		                                   LOG_LEVEL_TRACE,    LOG_LEVEL_TRACE };
	static const LogLevel by_tens[] = { LOG_LEVEL_TRACE,   LOG_LEVEL_DEBUG, LOG_LEVEL_INFO,
		                                LOG_LEVEL_WARNING, LOG_LEVEL_ERROR, LOG_LEVEL_CRITICAL };
	/* Levels are often padded to one width. */
	text = log_span(log_skip_blanks(text.data, log_end(text)), log_end(text));
	while (text.length > 0 && log_is_blank(log_end(text)[-1]))
		text.length--;
	if (text.length == 1 && log_is_among(text.data[0], digits))
		return (LogLevel)(text.data[0] - '0');
	if (text.length == 1 && log_is_among(text.data[0], initials))
		return by_initial[strchr(initials, text.data[0]) - initials];
	if (text.length == 2 && text.data[1] == '0' && text.data[0] >= '1' && text.data[0] <= '6')
		return by_tens[text.data[0] - '1'];
	return level_of_word(text.data, text.length);
}

static bool is_separator(char character)
{
	return log_is_blank(character) || character == '|' || character == ',' || character == ';';
}

static const char *skip_separators(const char *at, const char *end)
{
	at = log_skip_blanks(at, end);
	while (at < end && (is_separator(*at) || (*at == '-' && log_skip_blanks(at + 1, end) > at + 1)))
		at = log_skip_blanks(at + 1, end);
	return at;
}

/* Reads "INFO", "[info ]", "<info>", "info:" or "level=info", and moves `*from` past it. */
static LogLevel read_level(const char **from, const char *end, bool may_be_bare)
{
	const char *at = *from;
	const bool is_enclosed = *at == '[' || *at == '<' || *at == '(' || *at == '"';
	bool is_marked = is_enclosed;
	if (is_enclosed)
		at = log_skip_blanks(at + 1, end);
	else if (*at == 'l')
		is_marked = log_skip_text(&at, end, "level=") || log_skip_text(&at, end, "lvl=");
	const char *word = at;
	bool is_capitals = true;
	for (; at < end && g_ascii_isalpha(*at); at++)
		is_capitals &= *at <= 'Z';
	const size_t length = (size_t)(at - word);
	if (is_enclosed) {
		at = log_skip_blanks(at, end);
		if (at == end || !log_is_among(*at++, "]>)\""))
			return LOG_LEVEL_NONE;
	}
	is_marked |= log_skip_text(&at, end, ":");
	if (length < 3 ||
	    !(is_marked || ((is_capitals || may_be_bare) && (at == end || skip_separators(at, end) > at))))
		return LOG_LEVEL_NONE;
	const LogLevel level = level_of_word(word, length);
	if (level != LOG_LEVEL_NONE)
		*from = at;
	return level;
}

/* Reads "daemon.err", which BusyBox and OpenWrt write. */
static LogLevel read_priority(TwBytes word)
{
	static const char *const facilities[] = { "kern",     "user",   "daemon", "auth",
		                                      "authpriv", "syslog", "cron",   "mail" };
	const char *dot = memchr(word.data, '.', MIN(word.length, sizeof "authpriv"));
	if (!dot)
		return LOG_LEVEL_NONE;
	const TwBytes facility = log_span(word.data, dot);
	bool is_known =
		facility.length == strlen("local0") && memcmp(facility.data, "local", strlen("local")) == 0;
	for (size_t i = 0; !is_known && i < G_N_ELEMENTS(facilities); i++)
		is_known = tw_bytes_equal(facility, tw_bytes_of(facilities[i]));
	return is_known ? level_of_word(dot + 1, (size_t)(log_end(word) - dot - 1)) : LOG_LEVEL_NONE;
}

LogLevel log_level_find(TwBytes *rest, bool has_column)
{
	const char *const end = log_end(*rest);
	const char *at = rest->data;
	/* Threads, loggers and hosts may come first, but two plain words are the message already. */
	for (int words = 0, plain = 0; words < WORDS_SEARCHED && plain < 2; words++) {
		at = skip_separators(at, end);
		if (at == end)
			break;
		const LogLevel level = read_level(&at, end, has_column && words == 0);
		if (level != LOG_LEVEL_NONE) {
			if (words == 0)
				*rest = log_span(skip_separators(at, end), end);
			return level;
		}
		const char *word = at;
		while (at < end && !is_separator(*at))
			at++;
		const LogLevel priority = words < 2 ? read_priority(log_span(word, at)) : LOG_LEVEL_NONE;
		if (priority != LOG_LEVEL_NONE)
			return priority;
		plain += g_ascii_isalpha(at[-1]) ? 1 : 0;
	}
	return LOG_LEVEL_NONE;
}
