#include "ctf/metadata/prefix.h"

#include <string.h>

#include "ctf/metadata/json/ctf2.h"

/* The offset after the first `closer` from `from`, or the text's length. */
static size_t pass_to(TwBytes text, size_t from, const char *closer)
{
	const char *found = memmem(text.data + from, text.length - from, closer, strlen(closer));
	return found ? (size_t)(found - text.data) + strlen(closer) : text.length;
}

static size_t pass_quoted(TwBytes text, size_t at)
{
	const char quote = text.data[at++];
	while (at < text.length && text.data[at] != quote)
		at += text.data[at] == '\\' ? 2 : 1;
	return MIN(at + 1, text.length);
}

/* The offset after the comment, string or single character at `at`. */
static size_t pass_token(TwBytes text, size_t at)
{
	const char *here = text.data + at;
	if (*here == '"' || *here == '\'')
		return pass_quoted(text, at);
	if (*here == '/' && at + 1 < text.length && (here[1] == '*' || here[1] == '/'))
		return pass_to(text, at + 2, here[1] == '*' ? "*/" : "\n");
	return at + 1;
}

size_t ctf_whole_declarations_length(TwBytes text)
{
	if (text.length == 0)
		return 0;
	const bool is_json = ctf2_recognise(text);
	size_t whole = 0;
	size_t depth = 0;
	for (size_t at = 0; at < text.length; at = pass_token(text, at)) {
		const char c = text.data[at];
		const bool closes = c == '}' || c == ']';
		if (c == '{' || c == '[')
			depth++;
		else if (closes && depth > 0)
			depth--;
		if (depth == 0 && (is_json ? closes : c == ';'))
			whole = at + 1;
	}
	return whole;
}
