/* What `prev_state` means in each generation of kernel and tracer. */
#include <criterion/criterion.h>

#include "provider/linux/prev_state.h"

Test(prev_state, follows_the_versions)
{
	static const struct {
		const char *kernel;
		const char *lttng;
		unsigned state;
		Status expected;
	} cases[] = {
		{ "3.0.0", "2.0.0", 0, STATUS_RUNNABLE },      { "3.2.0-4", "2.1.0", 512, STATUS_RUNNABLE },
		{ "3.10.0", "2.4.1", 512, STATUS_BLOCKED },    { "3.10.0", "2.4.1", 1024, STATUS_RUNNABLE },
		{ "3.10.0", "2.4.1", 64, STATUS_GONE },        { "3.10.0", "2.4.1", 130, STATUS_BLOCKED },
		{ "4.4.0", "2.8.0", 2048, STATUS_RUNNABLE },   { "4.4.0", "2.8.0", 1026, STATUS_BLOCKED },
		{ "4.9.0", "2.9.0", 64, STATUS_GONE },         { "4.15.0", "2.10.8", 128, STATUS_GONE },
		{ "4.15.0", "2.10.8", 4096, STATUS_RUNNABLE }, { "4.15.0", "2.10.8", 258, STATUS_BLOCKED },
		{ "4.15.0", "2.10.12", 128, STATUS_BLOCKED },  { "4.15.0", "2.9.15", 128, STATUS_BLOCKED },
		{ "6.1.0", "2.13.9", 256, STATUS_RUNNABLE },   { "6.1.0", "2.13.9", 16, STATUS_GONE },
		{ "6.1.0", "2.13.9", 32, STATUS_GONE },        { "6.1.0", "2.13.9", 64, STATUS_BLOCKED },
		{ "6.1.0", NULL, 128, STATUS_BLOCKED },        { NULL, NULL, 64, STATUS_BLOCKED },
		{ NULL, NULL, 512, STATUS_RUNNABLE },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		const PrevStates meanings = prev_states_for(cases[i].kernel, cases[i].lttng);
		cr_expect_eq(prev_state_status(meanings, cases[i].state, false), cases[i].expected, "case %zu", i);
	}
}

Test(prev_state, tells_the_kind_of_sleep)
{
	const PrevStates old = prev_states_for("4.4.0", "2.8.0");
	const PrevStates new = prev_states_for("6.1.0", NULL);
	cr_expect_eq(prev_state_reason(old, 130), WAIT_UNINTERRUPTIBLE);
	cr_expect_eq(prev_state_reason(old, 1026), WAIT_IDLE);
	cr_expect_eq(prev_state_reason(old, 512), WAIT_PARKED);
	cr_expect_eq(prev_state_reason(new, 64), WAIT_PARKED);
	cr_expect_eq(prev_state_reason(new, 128), WAIT_IDLE);
	cr_expect_eq(prev_state_reason(new, 8), WAIT_STOPPED);
	cr_expect_eq(prev_state_reason(prev_states_for(NULL, NULL), 128), WAIT_UNTOLD);
}

Test(prev_state, without_a_version_an_exit_settles_the_doubt)
{
	cr_expect_eq(prev_state_status(prev_states_for(NULL, NULL), 64, true), STATUS_GONE);
	cr_expect_eq(prev_state_status(prev_states_for(NULL, NULL), 128, true), STATUS_GONE);
	cr_expect_eq(prev_state_status(prev_states_for(NULL, NULL), 2, true), STATUS_BLOCKED);
}
