/* Finding and naming keys. */
#include <criterion/criterion.h>

#include "state/query.h"
#include "state/states.h"

static TwKey *add_thread_key(TwStates *states, const char *host, const char *tid, const char *name)
{
	const TwKey *threads =
		tw_states_add_key(states, tw_states_add_host(states, host), "threads", TW_KEY_PLAIN);
	TwKey *key =
		tw_states_add_key(states, tw_states_add_key(states, threads, tid, TW_KEY_PLAIN), name, TW_KEY_PLAIN);
	tw_states_set(states, key, 10, tw_atom_signed(1));
	tw_states_commit(states, 10);
	return key;
}

static void expect_keys(const TwStates *states, const char *glob, const char *expected)
{
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, glob);
	g_autoptr(GString) names = g_string_new(NULL);
	for (guint i = 0; i < keys->len; i++) {
		g_autofree char *name = tw_states_key_name(states, keys->pdata[i]);
		g_string_append_printf(names, "%s%s", i > 0 ? " " : "", name);
	}
	cr_expect_str_eq(names->str, expected);
}

Test(keys, of_one_host_are_named_without_it_and_sorted_by_number)
{
	g_autoptr(TwStates) states = tw_states_new();
	add_thread_key(states, "a", "10", "status");
	add_thread_key(states, "a", "9", "status");
	add_thread_key(states, "a", "9", "name");
	expect_keys(states, "*", "threads/9/name threads/9/status threads/10/status");
	expect_keys(states, "threads/*/status", "threads/9/status threads/10/status");
	expect_keys(states, "threads/?/[m-o]*", "threads/9/name");
	expect_keys(states, "hosts/a/threads/10/*", "threads/10/status");
	expect_keys(states, "threads/9", "");
}

Test(keys, mean_every_host_unless_one_is_named)
{
	g_autoptr(TwStates) states = tw_states_new();
	add_thread_key(states, "web", "1", "name");
	add_thread_key(states, "db", "1", "name");
	expect_keys(states, "threads/1/name", "hosts/db/threads/1/name hosts/web/threads/1/name");
	expect_keys(states, "hosts/web/threads/1/name", "hosts/web/threads/1/name");
	expect_keys(states, "hosts/mail/*", "");
}

Test(keys, remember_their_last_value)
{
	g_autoptr(TwStates) states = tw_states_new();
	TwKey *key = add_thread_key(states, "a", "1", "pid");
	tw_states_set(states, key, 20, tw_atom_signed(2));
	tw_states_set(states, key, 30, TW_NO_ATOM);
	tw_states_commit(states, TW_TIME_MAX);
	cr_expect_eq(tw_states_last_known(states, key, 15).signed_int, 1);
	cr_expect_eq(tw_states_last_known(states, key, 35).signed_int, 2);
	cr_expect_eq(tw_states_last_known(states, key, 5).signed_int, 2);
}
