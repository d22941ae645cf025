/* Helpers for the tests of providers. */
#include "tests/provider/expect.h"

#include <criterion/criterion.h>
#include <inttypes.h>

TwTraceset *open_traceset(const char *path)
{
	g_autoptr(GError) error = NULL;
	TwTraceset *traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert_not_null(traceset, "%s", error ? error->message : "");
	return traceset;
}

TwStates *build_states(const char *path)
{
	g_autoptr(TwTraceset) traceset = open_traceset(path);
	TwStates *states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	return states;
}

const TwKey *only_key(const TwStates *states, const char *glob)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	cr_assert_eq(keys->len, 1, "%u keys match %s", keys->len, glob);
	return keys->pdata[0];
}

void expect_history(const TwStates *states, const char *glob, const char *expected)
{
	TwInterval intervals[64];
	const size_t count = tw_states_read(states, only_key(states, glob), (TwRange){ TW_TIME_MIN, TW_TIME_MAX },
	                                    intervals, G_N_ELEMENTS(intervals));
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 1; i < count; i++) {
		const TwValue *value = &intervals[i].value;
		g_string_append_printf(text, "%s%" PRId64 ":", i > 1 ? " " : "", intervals[i].begin);
		if (value->kind == TW_VALUE_SIGNED)
			g_string_append_printf(text, "%" PRId64, value->signed_int);
		else
			g_string_append(text, value->kind == TW_VALUE_STRING ? value->bytes.data : "-");
	}
	cr_expect_str_eq(text->str, expected, "%s is \"%s\", not \"%s\"", glob, text->str, expected);
}
