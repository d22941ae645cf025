#include "tests/monkey/phrases.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
static const char *const hostile[] = {
	"", " ", "\"", "\"\"", "'", "\\", "(", ")", ";", " ; ; ", "*", "**", "?", "[", "@", "%s%n%999d", "-", "--", ".",
	"0", "-0", "-1", "nan", "inf", "1e999", "0x", "2147483648", "9223372036854775807", "-9223372036854775808",
	"18446744073709551616", "\033[2J\033]0;title\a", "\302\2331m", "\t", "a\nb\r", "\x7f", "日本語のトレース",
	"e\xcc\x81\xcc\x82\xcc\x83\xcc\x84\xcc\x85\xcc\x86\xcc\x87\xcc\x88\xcc\x89", "\xcc\x81", "\xe2\x80\x8b",
	"\xe2\x80\xa8", "👩‍👩‍👧", "\xf4\x8f\xbf\xbf", "null", "~", "a: [b", "- x", "#", "&a *a", "a/b//c/", "$(x)",
};
static const char *const times[] = {
	"start", "end", "0%", "50%", "99.9%", "100%", "101%", "+1ms", "-1ms", "+250 µs", "-2s", "+1ns", "+100000h",
	"08:35:25.5", "14:00", "23:59:60", "2026-12-25T08:35:25Z", "1677-09-21T00:12:44Z", "2262-04-11T23:47:16Z",
	"1.0005", "@a", "@b", "+9223372036854775807ns", "-9223372036854775807ns",
};
static const char *const durations[] = {
	"0", "1ns", "-1ns", "1us", "+1.5ms", "-20ms", "1s", "-3s", "1h", "-100000h", "2000000h", "-2000000h",
	"9223372036854775807ns", "-9223372036854775807ns",
};
static const char *const values[] = {
	"name", "time", "trace", "cpu", "loglevel", "tid", "pid", "comm", "next_tid", "prev_comm", "ret", "fd", "id",
	"message", "addr", "payload.tid", "context.vtid", "payload.items[2].len", "state(\"cpus/0/thread\")",
	"state(\"threads/203/status\")", "flags & 0x40",
};
static const char *const comparisons[] = { "==", "!=", "<", ">=", "~", "&", "in" };
static const char *const literals[] = {
	"0", "1", "7", "203", "-1", "1.5", "\"*\"", "\"sched_*\"", "\"^s.*h$\"", "\"blocked\"", "\"(\"", "(1, 2, 7)",
	"18446744073709551615",
};
static const char *const conditions[] = {
	"sched", "e", "futex", "nothing has this", "cpu == 0", "tid == 203", "tid != 0", "name ~ \"entry|begin\"",
	"name ~ \"exit|end\"", "state(\"cpus/0/thread\") > 0",
};
static const char *const keys[] = {
	"threads/203/status", "threads/7/name", "cpus/0/thread", "hosts/web/cpus/0/status", "threads", "mine/phase",
};
static const char *const paths[] = { "hosts", "hosts/a", "hosts/b/metadata", "app.log", "empty", "absent", "." };
static const char *const names[] = { "a", "b", "c", "worker", "sched*", "7", "203", "0" };
/* clang-format on */

char *phrase_hostile(GRand *random)
{
	GString *text = g_string_new(NULL);
	const int repeats = roll(random, 12) == 0 ? 400 : 1;
	for (int parts = 1 + roll(random, 2); parts > 0; parts--) {
		const char *part = PICK(random, hostile);
		for (int i = 0; i < repeats; i++)
			g_string_append(text, part);
	}
	return g_string_free(text, FALSE);
}

static void append_condition(GString *text, GRand *random)
{
	if (roll(random, 2)) {
		g_string_append(text, PICK(random, conditions));
		return;
	}
	g_string_append_printf(text, "%s%s ", roll(random, 5) ? "" : "not ", PICK(random, values));
	g_string_append_printf(text, "%s ", PICK(random, comparisons));
	g_string_append(text, PICK(random, literals));
	if (roll(random, 4) == 0) {
		g_string_append(text, roll(random, 2) ? " && " : " or ");
		append_condition(text, random);
	}
}

static void append_word(GString *text, GRand *random, Browser *browser, const char *kind)
{
	const TwTraceset *traceset = browser_traceset(browser);
	const size_t traces = tw_traceset_trace_count(traceset);
	if (roll(random, 8) == 0) {
		g_autofree char *junk = phrase_hostile(random);
		g_string_append(text, junk);
	} else if (g_str_equal(kind, "TIME") && roll(random, 4) == 0) {
		g_string_append_printf(text, "%" PRId64, browser_window(browser).end);
	} else if (g_str_equal(kind, "TIME")) {
		g_string_append(text, PICK(random, times));
	} else if (g_str_equal(kind, "DURATION")) {
		g_string_append(text, PICK(random, durations));
	} else if (g_str_equal(kind, "TRACE") && traces > 0) {
		g_string_append(text,
		                browser_trace_label(browser, tw_traceset_trace(traceset, roll(random, traces))));
	} else if (g_str_equal(kind, "PATH")) {
		g_string_append(text, PICK(random, paths));
	} else if (g_str_equal(kind, "KEY")) {
		g_string_append(text, roll(random, 3) ? PICK(random, keys) : PICK(random, values));
	} else if (g_str_equal(kind, "FILTER") || (g_str_equal(kind, "EXPR") && roll(random, 3))) {
		append_condition(text, random);
	} else if (g_str_equal(kind, "EXPR") || strstr(kind, "FIELD")) {
		g_string_append(text, PICK(random, values));
	} else {
		g_string_append(text, PICK(random, names));
	}
}

char *phrase_for(GRand *random, Browser *browser, const char *shape)
{
	GString *text = g_string_new(NULL);
	g_auto(GStrv) words = g_strsplit(shape, " ", -1);
	for (GStrv word = words; *word && !(**word == '[' && roll(random, 4) == 0); word++) {
		const char *kind = g_strstrip(g_strdelimit(*word, "[]", ' '));
		if (word != words)
			g_string_append_c(text, ' ');
		if (*kind == ';')
			g_string_append_c(text, ';');
		else
			append_word(text, random, browser, kind);
	}
	return g_string_free(text, FALSE);
}
