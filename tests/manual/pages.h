/*
 * The manual's pages and README.md, and the examples in them. An example is a fenced block. The line before
 * it may say how it is tested: "; example: KIND", or in Markdown "<!-- example: KIND -->".
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
	/*
	 * With no such line: commands, which must succeed. If they follow "$ ", the other lines are their output,
	 * in which "..." stands for any text.
	 */
	EXAMPLE_SHELL,
	EXAMPLE_LTTNG,     /* "lttng": commands that need the daemons. */
	EXAMPLE_ELSEWHERE, /* "elsewhere": only parsed: they need the kernel, a peer or an install. */
	EXAMPLE_FILE,      /* "file PATH": saved for a later example of the page, which must use it. */
	EXAMPLE_SCREEN,  /* "screen": what the demo shows once the bold words of the paragraph above are typed. */
	EXAMPLE_PROMPT,  /* "prompt": a line that the browser's prompt takes. */
	EXAMPLE_FILTERS, /* "filters": a filter to a line, each of which picks some of the demo's events. */
	EXAMPLE_SETTINGS, /* "settings PATH": a file of configuration, with a test in test-settings.c. */
	EXAMPLE_SOURCE,   /* "source": a program's code, which the library's own tests compile. */
} ExampleKind;

typedef struct {
	ExampleKind kind;
	bool is_endless; /* With "endless" at the end of that line: its last command is stopped once it prints. */
	char *path;      /* Or NULL. */
	char *place;     /* "FILE:LINE". */
	char *lead;      /* The paragraph above it. */
	char *text;
} Example;

typedef struct {
	char *name; /* "tracewalk-why.7" or "README.md". */
	char *path;
	char *prose;         /* Its source, without the examples. */
	GPtrArray *examples; /* Of Example. */
} Page;

/* Of Page. They are read once, and never freed. Fails the test if an example is of no known kind. */
const GPtrArray *all_pages(void);
/* NULL if there is none. */
const Page *page_named(const char *name);
bool page_is_manual(const Page *page);
/* The prose from that heading, such as "# TIMES", up to the next of its rank or above. NULL if it has none.
 */
char *page_section(const Page *page, const char *heading);

/* What is bold in scdoc text, in order, without escapes. */
GStrv bold_parts(const char *text);
/* The first group of each match. In `pattern`, ^ and $ hold at each line. */
GStrv all_matches(const char *pattern, const char *text);
