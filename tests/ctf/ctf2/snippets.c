#include "tests/ctf/ctf2/snippets.h"

char *snippet_text(const char *snippet)
{
	return g_strdelimit(g_strdelimit(g_strdup(snippet), "'", '"'), "^", '\x1E');
}

CtfMetadata *snippet_parse(const char *snippet)
{
	g_autofree char *text = snippet_text(snippet);
	return parse(text);
}

void expect_snippet(const char *snippet, const char *expected)
{
	g_autofree char *text = snippet_text(snippet);
	expect_outcome(text, expected);
}
