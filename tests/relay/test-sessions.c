/* URLs, listing and attaching. */
#include "ctf/live/url.h"
#include "tests/relay/proxy.h"
#include "tests/relay/viewer.h"
#include "tests/support/daemons.h"
#include "tracewalk/relay.h"

Test(sessions, urls_are_taken_apart)
{
	g_autoptr(CtfRelayUrl) bare = ctf_relay_url_parse("net://relay/", NULL);
	cr_assert_str_eq(bare->relay, "relay");
	cr_assert_eq(bare->port, 5344);
	cr_assert_null(bare->session);
	g_autoptr(CtfRelayUrl) full = ctf_relay_url_parse("net6://[::1]:99/host/box/my%20run", NULL);
	cr_assert_str_eq(full->relay, "::1");
	cr_assert_eq(full->port, 99);
	cr_assert_eq(full->family, G_SOCKET_FAMILY_IPV6);
	cr_assert(ctf_relay_url_matches(full, "box", "my run"));
	cr_assert(ctf_relay_url_matches(full, "box", "my%20run"));
	cr_assert_not(ctf_relay_url_matches(full, "bo", "my run"));

	cr_assert(tw_relay_url_is_bare("net://relay"));
	cr_assert(tw_relay_url_is_bare("net4://relay:1/"));
	cr_assert_not(tw_relay_url_is_bare("net://relay/host/box/run"));
	cr_assert_not(tw_relay_url_is_bare("relay"));
}

Test(sessions, bad_urls_say_what_is_wrong)
{
	static const char *const cases[][2] = {
		{ "net://", "host is missing" },
		{ "net://[::1", "closing ]" },
		{ "net://::1", "goes in brackets" },
		{ "net://[::1]x", "port must be" },
		{ "net://relay:", "port must be" },
		{ "net://relay:65536", "port must be" },
		{ "net://relay:5342:5343", "only the relay's live port" },
		{ "net://relay/box/run", "/host/HOST/SESSION" },
		{ "net://relay/host/box", "/host/HOST/SESSION" },
		{ "net://relay/host/box/run/more", "/host/HOST/SESSION" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		cr_assert_null(ctf_relay_url_parse(cases[i][0], &error), "%s", cases[i][0]);
		cr_assert_eq(error->code, TW_ERROR_USAGE);
		ASSERT_HAS(error->message, cases[i][1]);
	}
}

Test(sessions, they_are_listed_and_refusals_name_the_cure)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	g_autofree char *none = viewer_refusal(test_live_url(daemons, "demo"));
	ASSERT_HAS(none, "no such session, and there is no other");
	const char *url = test_live_session(daemons, "demo");
	TEST_LTTNG_OK("create", "batch", "--set-url", daemons->output_url);
	TEST_LTTNG_OK("enable-event", "-s", "batch", "-u", "ticker:*");
	G_GNUC_UNUSED g_autoptr(Viewer) viewer = viewer_new(url, NULL);
	tick(1);

	g_autoptr(GPtrArray) sessions = tw_relay_list_sessions(daemons->relay_url, NULL);
	cr_assert_eq(sessions->len, 2);
	const TwRelaySession *batch = g_ptr_array_index(sessions, 0);
	const TwRelaySession *demo = g_ptr_array_index(sessions, 1);
	cr_assert_not(batch->is_live);
	cr_assert_eq(batch->viewers, 0);
	cr_assert_str_eq(demo->url, url);
	cr_assert_str_eq(demo->host, g_get_host_name());
	cr_assert_str_eq(demo->name, "demo");
	cr_assert(demo->is_live);
	cr_assert_eq(demo->live_timer, TEST_LIVE_TIMER_US * INT64_C(1000));
	cr_assert_eq(demo->viewers, 1);
	cr_assert_geq(demo->streams, 2);

	g_autofree char *taken = viewer_refusal(url);
	ASSERT_HAS(taken, "another viewer is attached");
	g_autofree char *not_live = viewer_refusal(batch->url);
	ASSERT_HAS(not_live, "not live; create it with `lttng create --live`");
	g_autofree char *unknown = viewer_refusal(test_live_url(daemons, "dmeo"));
	ASSERT_HAS(unknown, "no such session; there are ");
	ASSERT_HAS(unknown, "/batch (not live), ");
	ASSERT_HAS(unknown, url);
	test_relay_stop(daemons, SIGKILL);
	g_autofree char *nobody = viewer_refusal(url);
	ASSERT_HAS(nobody, "nothing is listening on port");
}

Test(sessions, ipv6_reaches_a_relay)
{
	g_autoptr(TestDaemons) daemons = test_daemons_start();
	Proxy proxy = { daemons->live_port, INT64_MAX };
	g_autoptr(Server) server = server_new(G_SOCKET_FAMILY_IPV6, forward, &proxy);
	if (!server)
		cr_skip_test("there is no IPv6 here");
	g_autofree char *url = g_strdup_printf("net6://[::1]:%d", server_port(server));
	g_autoptr(GPtrArray) sessions = tw_relay_list_sessions(url, NULL);
	cr_assert_not_null(sessions);
	url[3] = '4';
	g_autofree char *refusal = viewer_refusal(url);
	ASSERT_HAS(refusal, "no IPv4 address");
}
