/* Noticing that the reader has gone, with nothing to write. */
#include "cli/pace.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <unistd.h>

Test(pace, a_pipe_is_abandoned_once_its_reader_closes_it)
{
	int ends[2];
	cr_assert_eq(pipe(ends), 0);
	g_autoptr(TwOutput) output = tw_output_new(ends[1]);
	cr_assert_not(output_is_abandoned(output));
	close(ends[0]);
	cr_assert(output_is_abandoned(output));
	cr_assert_eq(output->failure, EPIPE);
	close(ends[1]);
}
