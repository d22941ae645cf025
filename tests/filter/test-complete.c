/* What is offered at a cursor. */
#include "filter/complete.h"
#include "tests/filter/fixture.h"

typedef struct {
	const char *text; /* Backquotes mark where the replaced part begins, and the cursor. */
	const char *words;
} Case;

static void check(const Case *cases, size_t count)
{
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < count; i++) {
		g_auto(GStrv) parts = g_strsplit(cases[i].text, "`", 3);
		g_autofree char *text = g_strjoinv("", parts);
		size_t start = 0;
		g_auto(GStrv) words =
			tw_expression_complete(text, strlen(parts[0]) + strlen(parts[1]), &subject.vocabulary, &start);
		g_autofree char *joined = g_strjoinv(" ", words);
		cr_expect_str_eq(joined, cases[i].words, "%s: %s", cases[i].text, joined);
		cr_expect_eq(start, strlen(parts[0]), "%s: %zu", cases[i].text, start);
	}
}

Test(complete, values)
{
	static const Case cases[] = {
		{ "name == ``", "\"app:nested\" \"app:scalars\" \"tick\"" },
		{ "name == `\"app:s` && ok", "\"app:scalars\"" },
		{ "name != `app:n`", "\"app:nested\"" },
		{ "name not in (\"tick\", `'a`", "\"app:nested\" \"app:scalars\"" },
		{ "ok && (payload.method == ``", "\"GET\" \"PUT\" \"WRITE\"" },
		{ "method in (`p`", "\"PUT\"" },
		{ "loglevel <= `w`", "\"warning\"" },
		{ "trace == ``", "\"run/sample\"" },
		{ "u == ``", "" },
		{ "u == `wi`", "wide" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(complete, fields)
{
	static const Case cases[] = {
		{ "`me`", "method" },
		{ "ok && `t`", "text tid time trace" },
		{ "!(`pa`", "packet. payload." },
		{ "`app:s`", "app:scalars" },
		{ "items[2]`.`", ".label .len" },
		{ "payload`.o`", ".ok [\"odd name\"]" },
		{ "context`.`", ".shared .vtid" },
		{ "header`.`", ".id .len .timestamp" },
		{ "choice`.`", ".number .pair .x" },
		{ "zebra`.`", "" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(complete, keywords)
{
	static const Case cases[] = {
		{ "u == 1 `a`", "and" },      { "u ``", "and in not in or" }, { "u not ``", "in" },
		{ "ok or `st`", "state(\"" }, { "state(`\"cpus`", "" },
	};
	check(cases, G_N_ELEMENTS(cases));
}
