/* The buffer: nothing is lost or reordered, and a failed write is remembered. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "tests/export/expect.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

Test(output, pieces_of_any_size_arrive_in_order)
{
	const char *path = test_path(test_folder(), "out");
	const int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	g_autoptr(TwOutput) output = tw_output_new(descriptor);
	g_autoptr(GString) expected = g_string_new(NULL);
	for (size_t length = 1; length < 1000000; length *= 3) {
		g_autofree char *piece = g_strnfill(length, (char)('a' + length % 26));
		tw_output_string(output, piece);
		tw_output_char(output, '\n');
		g_string_append_printf(expected, "%s\n", piece);
	}
	cr_assert(tw_output_flush(output));
	close(descriptor);
	g_autofree char *written = test_read_file(path);
	cr_assert(g_str_equal(written, expected->str));
}

Test(output, a_full_disk_is_remembered)
{
	const int descriptor = open("/dev/full", O_WRONLY | O_CLOEXEC);
	g_autoptr(TwOutput) output = tw_output_new(descriptor);
	tw_output_string(output, "event");
	cr_expect_not(tw_output_flush(output));
	cr_expect_not(tw_output_flush(output));
	cr_expect_eq(output->failure, ENOSPC);
	close(descriptor);
}

Test(output, phrases_of_every_length)
{
	g_autoptr(GStringChunk) store = g_string_chunk_new(1);
	for (size_t length = 0; length < 3 * (size_t)TW_PHRASE_STRIDE; length++) {
		g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
		g_autofree char *text = g_strnfill(length, 'x');
		g_autofree char *expected = g_strconcat(text, ",", text, NULL);
		tw_output_string(output, text);
		const TwPhrase phrase = tw_output_take_phrase(output, store);
		tw_output_phrase(output, phrase);
		tw_output_char(output, ',');
		tw_output_phrase(output, phrase);
		expect_written(output, expected);
	}
}
