/* What the real relay does not do, or not in this version. */
#include "tests/relay/script.h"
#include "tests/relay/viewer.h"
#include "tests/support/files.h"
#include "tracewalk/relay.h"

static void assert_has_whole_script(Viewer *viewer)
{
	AWAIT(viewer_look(viewer)->has_ended);
	g_autoptr(GPtrArray) events = read_events(viewer->folder);
	cr_assert_eq(events->len, SCRIPT_EVENTS, "%u events", events->len);
	for (guint i = 0; i < events->len; i++) {
		g_autofree char *ending = g_strdup_printf(" tick %u", i);
		cr_assert(g_str_has_suffix(g_ptr_array_index(events, i), ending), "%s", (char *)events->pdata[i]);
	}
}

Test(faults, every_version_is_read_with_metadata_that_comes_in_halves)
{
	Script scripts[] = {
		{ .minor = 4 },
		{ .minor = 14 },
		{ .minor = 15 },
		{ .minor = 16, .metadata = script_ctf2_metadata },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
		const char *url = NULL;
		G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&scripts[i], &url);
		g_autoptr(GPtrArray) sessions = tw_relay_list_sessions(url, NULL);
		const TwRelaySession *session = g_ptr_array_index(sessions, 0);
		cr_assert_str_eq(session->url, url);
		cr_assert_eq(session->live_timer, TW_SECOND / 4);
		cr_assert_eq(session->streams, 2);
		g_autoptr(Viewer) viewer = viewer_new(url, NULL);
		assert_has_whole_script(viewer);
		cr_assert_eq(viewer->messages->len, 0);
	}
}

Test(faults, hostile_names_stay_inside_the_spool)
{
	g_autofree char *long_name = g_strnfill(5000, 'x');
	g_autofree char *deep = g_strnfill(5000, '/');
	for (size_t i = 0; i < 5000; i += 2)
		deep[i] = 'd';
	Script scripts[] = {
		{ .path = "../outside", .channel = "../../../escaped" },
		{ .path = "/a/./../../b", .channel = "metadata" },
		{ .path = "", .channel = "" },
		{ .path = "index/metadata", .channel = ".incoming" },
		{ .path = "\033[2J\n", .channel = "\033]0;x\a" },
		{ .path = long_name, .channel = long_name },
		{ .path = deep, .channel = ".." },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
		const char *url = NULL;
		G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&scripts[i], &url);
		g_autoptr(Viewer) viewer = viewer_new(url, NULL);
		assert_has_whole_script(viewer);
		g_autoptr(GPtrArray) files = list_files(test_path(viewer->folder, ".."));
		cr_assert_eq(files->len, 2);
		for (guint j = 0; j < files->len; j++) {
			ASSERT_HAS((char *)files->pdata[j], "/../spool/");
			cr_assert_null(strpbrk(files->pdata[j], "\033\n\a"));
		}
	}
}

Test(faults, odd_session_names_give_a_url_that_works)
{
	Script script = { .minor = 15, .host = "a/b", .session = "\033[2J 100%" };
	const char *url = NULL;
	G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
	g_autofree char *refusal = viewer_refusal(url);
	ASSERT_HAS(refusal, "/host/a%2Fb/%1B%5B2J%20100%25");
	g_autoptr(GPtrArray) sessions = tw_relay_list_sessions(url, NULL);
	g_autoptr(Viewer) viewer = viewer_new(((TwRelaySession *)sessions->pdata[0])->url, NULL);
	assert_has_whole_script(viewer);
}

Test(faults, nonsense_at_the_start_is_an_error)
{
	static const struct {
		Spoiling spoiling;
		const char *cause;
	} cases[] = {
		{ { SCRIPT_CONNECT, 8, 0x48545450, 0 }, "not that of lttng-relayd 2.4 or later" },
		{ { SCRIPT_CONNECT, 12, 3, 0 }, "not that of lttng-relayd 2.4 or later" },
		{ { SCRIPT_LIST, 0, UINT32_MAX, 0 }, "nonsense: a session count of 4294967295" },
		{ { SCRIPT_LIST, 24, UINT32_MAX, 0 }, "nonsense: a name of length 4294967295" },
		{ { SCRIPT_CREATE, 0, 2, 0 }, "refuses a new viewer" },
		{ { SCRIPT_ATTACH, 0, 99, 0 }, "nonsense: attach status 99" },
		{ { SCRIPT_ATTACH, 4, UINT32_MAX, 0 }, "nonsense: a stream count of 4294967295" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		Script script = { .minor = 15, .spoiling = cases[i].spoiling };
		const char *url = NULL;
		G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
		g_autofree char *refusal = viewer_refusal(url);
		ASSERT_HAS(refusal, cases[i].cause);
	}
}

Test(faults, nonsense_later_is_trouble_until_it_stops)
{
	static const struct {
		Spoiling spoiling;
		const char *cause;
	} cases[] = {
		{ { SCRIPT_INDEX, 56, 0, 3 }, "nonsense: index status 0" },
		{ { SCRIPT_INDEX, 8, 1000, 3 }, "nonsense: a packet size" },
		{ { SCRIPT_INDEX, 12, 13, 3 }, "nonsense: a packet size" },
		{ { SCRIPT_PACKET, 0, 9, 3 }, "nonsense: packet status 9" },
		{ { SCRIPT_PACKET, 4, UINT32_MAX, 3 }, "nonsense: a piece of a packet" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		Script script = { .spoiling = cases[i].spoiling, .is_coarse = i == 0 };
		const char *url = NULL;
		G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
		g_autoptr(Viewer) viewer = viewer_new(url, NULL);
		AWAIT(viewer_is_troubled_by(viewer, cases[i].cause));
		cr_assert_eq(count_events(viewer->folder), 2 * SCRIPT_EVENTS_EACH);
		script.is_mended = true;
		assert_has_whole_script(viewer);
		cr_assert_eq(viewer_count_told(viewer, cases[i].cause), 1);
		cr_assert_eq(viewer_count_told(viewer, "the relay is back"), 1);
		cr_assert_eq(viewer->messages->len, 2);
	}
}

Test(faults, endless_metadata_is_refused)
{
	Script script = { .spoiling = { SCRIPT_METADATA, 0, 1, 0 } };
	const char *url = NULL;
	G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	AWAIT(viewer_is_troubled_by(viewer, "too much metadata"));
	cr_assert_eq(folder_size(viewer->folder), 0);
}

Test(faults, a_packet_that_is_put_off_holds_its_promise_on_the_class_clock)
{
	Script script = { .spoiling = { SCRIPT_PACKET, 0, 2, 3 } };
	const char *url = NULL;
	G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	const TwTime second_end = 100 * TW_SECOND + TW_SECOND / 1000 * 2 * SCRIPT_EVENTS_EACH;
	AWAIT(g_array_index(viewer_look(viewer)->promises, TwPromise, 0).until == second_end);
	const TwPromise *promise = &g_array_index(viewer->report.promises, TwPromise, 0);
	cr_assert_eq(promise->patience, TW_TIME_MAX);
	cr_assert_str_eq(promise->stream, "chan_0");
	cr_assert_str_eq(promise->trace_path, test_path(viewer->folder, script.path));
	cr_assert_not(viewer->report.is_caught_up);
	script.is_mended = true;
	assert_has_whole_script(viewer);
	cr_assert_eq(viewer->messages->len, 0);
}

Test(faults, what_cannot_be_had_is_told_once)
{
	static const struct {
		Spoiling spoiling;
		const char *metadata;
		const char *message;
		unsigned packets;
	} cases[] = {
		{ { SCRIPT_PACKET, 0, 3, 3 }, NULL, "events are missing from chan_0", 2 },
		{ { SCRIPT_INDEX, 56, 4, 2 }, NULL, "cannot read on in chan_0", 1 },
		{ { 0, 0, 0, 0 },
		  "this is no metadata",
		  "the events of ust/uid/1/64-bit cannot be read: metadata:1:",
		  0 },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		Script script = { .spoiling = cases[i].spoiling, .metadata = cases[i].metadata };
		const char *url = NULL;
		G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
		g_autoptr(Viewer) viewer = viewer_new(url, NULL);
		AWAIT(viewer_look(viewer)->has_ended);
		cr_assert_eq(viewer_count_told(viewer, cases[i].message), 1, "%s", cases[i].message);
		cr_assert_eq(viewer->messages->len, 1);
		cr_assert_eq(count_events(viewer->folder), cases[i].packets * SCRIPT_EVENTS_EACH);
	}
}

Test(faults, a_failure_to_list_new_streams_is_not_a_quiet_end)
{
	Script script = { .spoiling = { .command = SCRIPT_NEW_STREAMS, .value = 3 } };
	const char *url = NULL;
	G_GNUC_UNUSED g_autoptr(Server) server = script_serve(&script, &url);
	g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	AWAIT(viewer_look(viewer)->has_ended);
	cr_assert_eq(count_events(viewer->folder), SCRIPT_EVENTS);
	cr_assert_eq(viewer_count_told(viewer, "cannot list the session's new streams"), 1);
}
