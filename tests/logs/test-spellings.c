/* One log gives the same events however its times are spelled and its file is saved. */
#include <string.h>

#include "tests/logs/reading.h"

#define AT "[2026-03-01 14:02:07.151000000] "
#define WARNING AT "log:warning: { message = \"disk full\" }\n"

Test(spellings, times_and_levels)
{
	static const char *const lines[] = {
		"2026-03-01T14:02:07.151Z WARN disk full",
		"2026-03-01 14:02:07,151 - WARNING - disk full",
		"[2026-03-01 15:02:07.151+01:00] [warning] disk full",
		"2026-03-01 09:02:07.151000 -0500 warn: disk full",
		"2026-03-01 15:02:07.151 +0100 CET\twarn\tdisk full",
		"2026/03/01 2:02:07.151 PM UTC | WARN | disk full",
		"20260301T193207.151+0530 <warn> disk full",
		"WARNING 2026-03-01 14:02:07,151 disk full",
		"2026-03-01\u00a014:02:07.151Z\u00a0WARN\u00a0disk full",
		"{\"time\":1772373727151,\"level\":\"WARN \",\"msg\":\"disk full\"}",
		"1772373727.151 WARN disk full",
		"1772373727151 WARN disk full",
		"[1772373727151000] WARN disk full",
		"1772373727151000000,WARN,disk full",
		"{\"ts\":1772373727.151,\"level\":\"warn\",\"msg\":\"disk full\"}",
		("{\"level\": 40, \"message\": \"disk\\u0020full\", \"time\": "
		 "\"2026-03-01T15:02:07.151\\u002B01:00\"}"),
		"\x1b[2m2026-03-01T14:02:07.151Z\x1b[0m \x1b[33m WARN\x1b[0m disk full",
		"kern  :warn  : 2026-03-01T14:02:07,151000+00:00 disk full",
	};
	for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
		EXPECT_PRINTED(WARNING, write_log(lines[i]));
}

Test(spellings, system_logs_say_who_wrote)
{
	static const char *const lines[] = {
		"<28>Mar  1 14:02:07.151 web1 sshd[214]: disk full\n",
		"<28>1 2026-03-01T14:02:07.151Z web1 sshd 214 - - disk full\n",
		"<28>2026-03-01T15:02:07.151000+0100 web1 sshd[214]: disk full\n",
		("{\"_HOSTNAME\":\"web1\",\"_COMM\":\"sshd\",\"_PID\":\"214\",\"PRIORITY\":\"4\","
		 "\"MESSAGE\":[100,105,115,107,32,102,117,108,108],\"__REALTIME_TIMESTAMP\":\"1772373727151000\"}\n"),
	};
	for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
		EXPECT_PRINTED(AT "web1 log:warning: { host = \"web1\", procname = \"sshd\", pid = 214 }, { message "
		                  "= \"disk full\" }\n",
		               write_log(lines[i]), "--log-year", "2026", "--filter",
		               "pid == 214 && comm == \"sshd\" && loglevel <= \"warning\"");
	EXPECT_PRINTED(AT "log:info: { source = \"talker\", message = \"hello\" }\n",
	               write_log("[INFO] [1772373727.151] [talker]: hello\n"));
}

Test(spellings, kernel_messages)
{
	EXPECT_PRINTED("[1970-01-01 00:00:12.345678000] log:error: { message = \"oops\" }\n",
	               write_log("<3>[   12.345678] oops\n"));
	EXPECT_PRINTED("[2026-03-01 14:02:07.000000000] log:error: { message = \"oops\" }\n",
	               write_log("kern  :err   : [Sun Mar  1 14:02:07 2026] oops\n"));
}

Test(spellings, a_sentence_is_no_host_or_level)
{
	EXPECT_PRINTED(AT "log:entry: { message = \"Connection failed: timeout\" }\n" AT
	                  "log:entry: { message = \"error reading: x\" }\n",
	               write_log("2026-03-01T14:02:07.151Z Connection failed: timeout\n2026-03-01T14:02:07.151Z "
	                         "error reading: x\n"));
}

Test(spellings, ways_of_saving)
{
	static const char *const endings[] = { "\n", "\r\n", "\r" };
	static const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };
	for (size_t i = 0; i < 9; i++) {
		g_autofree char *text = g_strjoin(endings[i % 3], i % 2 ? "\uFEFFTitle" : "Title", "",
		                                  "2026-03-01T14:02:07.151Z ERROR caf\u00e9", "  at main", "",
		                                  "2026-03-01T14:02:07.151Z WARN disk full", i < 4 ? "" : NULL, NULL);
		gsize size = 0;
		g_autofree char *saved = g_convert(text, -1, encodings[i / 3], "UTF-8", NULL, &size, NULL);
		EXPECT_PRINTED(AT "log:error: { message = \"Title\\n\\ncaf\u00e9\\n  at main\" }\n" WARNING,
		               write_log_bytes(saved, size));
	}
}

Test(spellings, odd_bytes_and_long_lines_lose_nothing)
{
	g_autofree char *filler = g_strnfill(300000, 'x');
	g_autoptr(GString) text = g_string_new_len("\0\0\0", 3);
	g_string_append_printf(text, "2026-03-01T14:02:07.151Z INFO %s end\n", filler);
	static const char rest[] = "\0\0002026-03-01T14:02:07.151Z INFO a\xff\0after\n";
	g_string_append_len(text, rest, sizeof rest - 1);
	const char *path = write_log_bytes(text->str, text->len);
	g_autoptr(TestRun) run = TEST_TRACEWALK("print", path, "--format", "json");
	g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
	cr_assert_eq(g_strv_length(lines), 3);
	g_autofree char *message = g_strconcat("\"", filler, " end\"", NULL);
	expect_within(lines[0], message);
	expect_within(lines[1], "\\u0000after");
}

Test(spellings, json_keys_are_fields)
{
	const char *path = write_log(
		"{\"time\":1772373727151,\"msg\":\"a\",\"http\":{\"status\":200},\"took\":1,\"user-id\":\"x\"}\n"
		"{\"time\":1772373727151,\"msg\":\"b\",\"http\":{\"status\":503},\"took\":2.5,\"tags\":[1]}\n"
		"{\"time\":1772373727151,\"msg\":\"c\",\"http\":{\"sta");
	EXPECT_PRINTED(AT "log:entry: { message = \"b\", http = { status = 503 }, took = 2.5, tags = \"[1]\" }\n",
	               path, "--filter", "http.status >= 500 && took > 2");
	EXPECT_PRINTED(AT "log:entry: { message = \"a\", http = { status = 200 }, took = 1, user_id = \"x\" }\n",
	               path, "--filter", "http.status < 500");
	EXPECT_PRINTED(AT "log:entry: { message = \"c\", http = { }, extra = \"\\\"http\\\":{\\\"sta\" }\n", path,
	               "--filter", "extra ~ \"sta\"");
}

Test(spellings, an_ambiguous_date_is_refused_by_line)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", write_log("Title\n01/03/2026 14:02:07 started\n"));
	cr_expect_eq(run->status, 1);
	expect_within(run->err, "line 2 is '01/03/2026 14:02:07 started'");
}
