/* Lines as well-known programs write them. */
#include "tests/logs/reading.h"

#define AT "[2026-03-01 14:02:07.151000000] "
#define BOOT "[1970-01-02 01:00:01.234000000] "

Test(programs, each_gives_its_time_level_and_fields)
{
	static const char *const lines[][2] = {
		{ "::1 - ada [01/Mar/2026:15:02:07.151 +0100] \"GET / HTTP/1.1\" 304 - \"-\" \"curl\" 0.2",
		  AT "log:entry: { client = \"::1\", user = \"ada\", message = \"GET / HTTP/1.1\", status = 304, "
		     "agent = \"curl\", extra = \"0.2\" }\n" },
		{ "[Sun Mar 01 14:02:07.151 2026] [core:error] [pid 1:tid 2] no",
		  AT "log:error: { pid = 1, tid = 2 }, { source = \"core\", message = \"no\" }\n" },
		{ "E0301 14:02:07.151000   2 a.cc:8] no",
		  AT "log:error: { tid = 2 }, { file = \"a.cc\", line = 8, message = \"no\" }\n" },
		{ "03-01 14:02:07.151  1  2 E Wifi Hal : no: way",
		  AT "log:error: { pid = 1, tid = 2 }, { source = \"Wifi Hal\", message = \"no: way\" }\n" },
		{ "03-01 14:02:07.151 E/Wifi  (  1): no",
		  AT "log:error: { pid = 1 }, { source = \"Wifi\", message = \"no\" }\n" },
		{ "[25:00:01.234,000] <err> net: no", BOOT "log:error: { source = \"net\", message = \"no\" }\n" },
		{ "E (90001234) net: no", BOOT "log:error: { source = \"net\", message = \"no\" }\n" },
		{ "2026-03-01T14:02:07.151Z stderr F no",
		  AT "log:entry: { stream = \"stderr\", message = \"no\" }\n" },
		{ "web-1  | 2026-03-01T14:02:07.151Z no",
		  AT "log:entry: { source = \"web-1\", message = \"no\" }\n" },
		{ "[2026-03-01T14:02:07.151Z ERROR db] no", AT "log:error: { source = \"db\", message = \"no\" }\n" },
		{ "[2026-03-01 14:02:07,151: ERROR/db] no", AT "log:error: { source = \"db\", message = \"no\" }\n" },
		{ "01-Mar-2026 14:02:07.151 SEVERE [db] no",
		  AT "log:error: { source = \"db\", message = \"no\" }\n" },
		{ "E, [2026-03-01T14:02:07.151 #1] ERROR -- : no",
		  AT "log:error: { pid = 1 }, { message = \"no\" }\n" },
		{ "1.772373727151e+09\tdpanic\tno", AT "log:critical: { message = \"no\" }\n" },
		{ "Mar  1 14:02:07.151 box daemon.err dns[1]: no",
		  AT "box log:error: { host = \"box\", procname = \"dns\", pid = 1 }, { priority = \"daemon.err\", "
		     "message = \"no\" }\n" },
		{ "type=CWD msg=audit(1772373727.151:8): no",
		  AT "log:entry: { }, { type = \"CWD\", serial = 8, message = \"no\" }\n" },
		{ "2026-03-01 14:02:07.151\u00a0-\u00a0ERROR\u00a0-\u00a0no",
		  AT "log:error: { message = \"no\" }\n" },
		{ "2026-03-01 14:02:07.151 -1234 rows", AT "log:entry: { message = \"-1234 rows\" }\n" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
		EXPECT_PRINTED(lines[i][1], write_log(lines[i][0]), "--log-year", "2026");
}

Test(programs, a_device_is_no_host)
{
	EXPECT_PRINTED(
		AT "log:entry: { message = \"usb 1-1: a\" }\n" AT "log:entry: { message = \"usb 1-1: b\" }\n",
		write_log("2026-03-01T14:02:07,151+00:00 usb 1-1: a\n2026-03-01T14:02:07,151+00:00 usb 1-1: b\n"));
}

Test(programs, the_json_key_that_is_listed_first_counts)
{
	EXPECT_PRINTED(AT "log:error: { message = \"no\", created = 1600000000, event = \"e\", s = \"I\" }\n",
	               write_log("{\"created\":1600000000,\"event\":\"e\",\"s\":\"I\","
	                         "\"ts\":1772373727.151,\"level\":\"error\",\"msg\":\"no\"}\n"));
}

Test(programs, rsyslog_may_change_its_times_within_a_file)
{
	EXPECT_PRINTED("[2019-12-31 23:59:59.000000000] w log:entry: { host = \"w\", procname = \"a\", pid = 1 "
	               "}, { message = \"old\" }\n"
	               "[2020-01-01 00:00:01.000000000] w log:entry: { host = \"w\", procname = \"a\", pid = 1 "
	               "}, { message = \"new\" }\n",
	               write_log("Dec 31 23:59:59 w a[1]: old\n2020-01-01T00:00:01+00:00 w a[1]: new\n"));
}

Test(programs, lines_of_another_format_are_pointed_out)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK(
		"print", write_log("2026-03-01T14:02:07Z a\n2026-03-01T14:02:07Z b\n1772373729.5 c\n"));
	cr_expect_eq(run->status, 0);
	expect_within(run->out, "b\\n1772373729.5 c");
	expect_within(run->err, "byte 46");
	expect_within(run->err, "--input-format epoch");
}

Test(programs, a_first_line_of_megabytes_does_not_hide_the_format)
{
	g_autofree char *dump = g_strnfill(5 << 20, 'x');
	g_autofree char *text =
		g_strconcat("{\"log\":\"", dump, "\",\"time\":1772373727}\n{\"time\":1772373728}\n", NULL);
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", write_log(text));
	cr_expect_str_eq(run->out, "2\n");
}
