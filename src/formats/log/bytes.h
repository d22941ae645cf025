/* Stepping through text that has an end but no NUL. */
#pragma once

#include "base/bytes.h"

static inline TwBytes log_span(const char *begin, const char *end)
{
	return (TwBytes){ begin, (size_t)(end - begin) };
}

static inline const char *log_end(TwBytes text)
{
	return text.data + text.length;
}

static inline bool log_is_blank(char character)
{
	return character == ' ' || character == '\t';
}

static inline bool log_is_among(char character, const char *set)
{
	while (*set && *set != character)
		set++;
	return *set != '\0';
}

/* Also no-break spaces, which a log pasted from a web page has. */
static inline const char *log_skip_blanks(const char *at, const char *end)
{
	for (;;) {
		if (at < end && log_is_blank(*at))
			at++;
		else if (end - at > 1 && at[0] == '\xC2' && at[1] == '\xA0')
			at += 2;
		else
			return at;
	}
}

/* Moves `*at` past `text`, if that is there. */
static inline bool log_skip_text(const char **at, const char *end, const char *text)
{
	const size_t length = strlen(text);
	if ((size_t)(end - *at) < length || memcmp(*at, text, length) != 0)
		return false;
	*at += length;
	return true;
}
