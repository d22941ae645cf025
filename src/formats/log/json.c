#include "formats/log/json.h"

#include "formats/log/bytes.h"

/* `at` is on the opening quote. These return NULL if there is no end. */
static const char *skip_string(const char *at, const char *end)
{
	while ((at = memchr(at + 1, '"', (size_t)(end - at - 1)))) {
		const char *escapes = at;
		while (escapes[-1] == '\\')
			escapes--;
		if ((at - escapes) % 2 == 0)
			return at + 1;
	}
	return NULL;
}

static const char *skip_nest(const char *at, const char *end)
{
	size_t depth = 0;
	while (at && at < end) {
		if (*at == '"') {
			at = skip_string(at, end);
			continue;
		}
		const char character = *at++;
		depth += character == '{' || character == '[';
		if ((character == '}' || character == ']') && --depth == 0)
			return at;
	}
	return NULL;
}

static const char *skip_value(const char *at, const char *end)
{
	if (*at == '"')
		return skip_string(at, end);
	if (*at == '{' || *at == '[')
		return skip_nest(at, end);
	const char *first = at;
	while (at < end && *at != ',' && *at != '}' && !log_is_blank(*at))
		at++;
	return at > first ? at : NULL;
}

bool log_json_enter(TwBytes *text)
{
	const char *at = text->data;
	/* A record separator leads each line of a JSON text sequence. */
	log_skip_text(&at, log_end(*text), "\x1e");
	if (!log_skip_text(&at, log_end(*text), "{"))
		return false;
	*text = log_span(at, log_end(*text));
	return true;
}

bool log_json_next(TwBytes *text, LogMember *member)
{
	const char *const end = log_end(*text);
	const char *key = text->data;
	while (key < end && (*key == ',' || log_is_blank(*key)))
		key++;
	*text = log_span(key, end);
	const char *at = key < end && *key == '"' ? skip_string(key, end) : NULL;
	if (!at)
		return false;
	member->key = log_span(key + 1, at - 1);
	at = log_skip_blanks(at, end);
	if (!log_skip_text(&at, end, ":"))
		return false;
	const char *value = log_skip_blanks(at, end);
	at = value < end ? skip_value(value, end) : NULL;
	if (!at)
		return false;
	member->value = log_span(value, at);
	*text = log_span(at, end);
	return true;
}

TwBytes log_json_unquoted(TwBytes value)
{
	return value.data[0] == '"' ? (TwBytes){ value.data + 1, value.length - 2 } : value;
}

static bool take_code_unit(const char **at, const char *end, gunichar *unit)
{
	const char *digits = *at;
	if (!log_skip_text(&digits, end, "\\u") || end - digits < 4)
		return false;
	*unit = 0;
	for (int i = 0; i < 4; i++) {
		if (!g_ascii_isxdigit(digits[i]))
			return false;
		*unit = *unit << 4 | (gunichar)g_ascii_xdigit_value(digits[i]);
	}
	*at = digits + 4;
	return true;
}

void log_json_append_string(GString *out, TwBytes unquoted)
{
	static const char letters[] = "nrtbf\"\\/";
	static const char meanings[] = "\n\r\t\b\f\"\\/";
	const char *const end = log_end(unquoted);
	for (const char *at = unquoted.data; at < end;) {
		gunichar unit = 0;
		if (take_code_unit(&at, end, &unit)) {
			const char *after = at;
			gunichar low = 0;
			if (unit >> 10 == 0xD800 >> 10 && take_code_unit(&after, end, &low) &&
			    low >> 10 == 0xDC00 >> 10) {
				unit = 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF));
				at = after;
			}
			g_string_append_unichar(out, unit);
		} else if (*at == '\\' && end - at > 1 && log_is_among(at[1], letters)) {
			g_string_append_c(out, meanings[strchr(letters, at[1]) - letters]);
			at += 2;
		} else {
			g_string_append_c(out, *at++);
		}
	}
}

bool log_json_append_bytes(GString *out, TwBytes value)
{
	const size_t before = out->len;
	const char *const end = log_end(value);
	/* The closing bracket stops each of these loops. */
	for (const char *at = value.data; value.data[0] == '[' && (*at == '[' || *at == ',');) {
		at = log_skip_blanks(at + 1, end);
		const char *digits = at;
		unsigned byte = 0;
		while (g_ascii_isdigit(*at) && byte <= UINT8_MAX)
			byte = byte * 10 + (unsigned)(*at++ - '0');
		if (at == digits || byte > UINT8_MAX)
			break;
		g_string_append_c(out, (char)byte);
		at = log_skip_blanks(at, end);
		if (*at == ']')
			return true;
	}
	g_string_truncate(out, before);
	return false;
}
