/* tracewalk state set and unset, and where what they set shows. */
#include "tests/cli/expect.h"

Test(state_set, is_listed_filtered_by_and_unset)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("state", "set", ticks, "--key=test/phase", "--value=idle"), "");
	expect_output(
		TEST_TRACEWALK("state", "set", ticks, "--key=test/phase", "--value=2.0", "--from=+1s", "--until=end"),
		"");
	expect_output(
		TEST_TRACEWALK("state", ticks, "--key=test/*", "--at=start", "--format=json"),
		"{\"key\": \"test/phase\", \"value\": \"idle\", \"begin_ns\": null, \"end_ns\": 2000000000}\n");
	expect_output(RUN_SHELL("$0 state $1 --key '*' --begin start --value 2 --format json | grep -c .", ticks),
	              "1\n");
	expect_output(TEST_TRACEWALK("count", ticks, "--filter=state(\"test/phase\") == \"idle\""), "2\n");
	expect_output(TEST_TRACEWALK("state", "set", ticks, "--key=test/phase", "--value=own", "--trace=ticks",
	                             "--from=end"),
	              "");
	expect_output(TEST_TRACEWALK("count", ticks, "--filter=state(\"test/phase\") == \"idle\""), "1\n");
	expect_output(TEST_TRACEWALK("state", "unset", ticks, "--key=test/phase"), "");
	expect_output(TEST_TRACEWALK("state", "unset", ticks, "--key=traces/ticks/test/phase"), "");
	expect_failure(TEST_TRACEWALK("state", ticks, "--own", "--key=*", "--at=end"), 1,
	               "you have set no state");
}

Test(state_set, names_what_is_wrong)
{
	const char *ticks = write_ticks();
	expect_failure(TEST_TRACEWALK("state", "set", ticks, "--key=a//b", "--value=1"), 2, "not a key");
	expect_failure(TEST_TRACEWALK("state", "set", ticks, "--key=hosts/a", "--value=1"), 2, "reserved");
	expect_failure(TEST_TRACEWALK("state", "set", ticks, "--key=a", "--value=abc", "--type=blob"), 2, "hex");
	expect_failure(
		TEST_TRACEWALK("state", "set", ticks, "--key=a", "--value=1", "--from=end", "--until=start"), 2,
		"must end after");
	expect_failure(TEST_TRACEWALK("state", "unset", ticks, "--key=a"), 1, "no state 'a'");
}

Test(state_set, a_value_is_found_as_it_is_printed)
{
	const char *ticks = write_ticks();
	static const char *const cases[][2] = {
		{ "bool", "true" },  { "blob", "00ff" },       { "blob", "12" },
		{ "string", "404" }, { "float", "-Infinity" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		expect_output(
			TEST_TRACEWALK("state", "set", ticks, "--key=a/b", "--type", cases[i][0], "--value", cases[i][1]),
			"");
		expect_output(TEST_RUN("sh", "-c",
		                       "$0 state $1 --key a/b --at end --value=$2 --format json | grep -c .",
		                       TEST_PROGRAM, ticks, cases[i][1]),
		              "1\n");
		expect_output(TEST_TRACEWALK("state", ticks, "--key=a/b", "--at=end", "--value=13", "--format=json"),
		              "");
	}
	expect_output(TEST_TRACEWALK("state", ticks, "--key=a/b", "--at=end", "--value=-Infinity",
	                             "--type=string", "--format=json"),
	              "");
	expect_failure(TEST_TRACEWALK("state", ticks, "--key=a", "--at=end"), 1, "--key 'a/*' shows them");
}
