#include "export/output.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum {
	DESCRIPTOR_BUFFER_BYTES = 64 * 1024,
	MEMORY_BUFFER_BYTES = 64,
};
G_STATIC_ASSERT(MEMORY_BUFFER_BYTES >= TW_PHRASE_STRIDE);

static TwOutput *output_new(int descriptor, TwAudience audience, size_t capacity)
{
	TwOutput *output = g_new(TwOutput, 1);
	char *buffer = g_malloc(capacity);
	*output = (TwOutput){ .buffer = buffer,
		                  .next = buffer,
		                  .end = buffer + capacity,
		                  .descriptor = descriptor,
		                  .audience = audience };
	return output;
}

TwOutput *tw_output_new(int descriptor)
{
	TwAudience audience = TW_AUDIENCE_PROGRAM;
	if (isatty(descriptor))
		audience = g_get_charset(NULL) ? TW_AUDIENCE_TERMINAL : TW_AUDIENCE_ASCII_TERMINAL;
	return output_new(descriptor, audience, DESCRIPTOR_BUFFER_BYTES);
}

TwOutput *tw_output_new_in_memory(TwAudience audience)
{
	return output_new(-1, audience, MEMORY_BUFFER_BYTES);
}

void tw_output_free(TwOutput *output)
{
	if (!output)
		return;
	g_free(output->buffer);
	g_free(output);
}

bool tw_output_flush(TwOutput *output)
{
	if (output->descriptor < 0)
		return true;
	const char *rest = output->buffer;
	while (rest < output->next && !output->failure) {
		const ssize_t written = write(output->descriptor, rest, (size_t)(output->next - rest));
		if (written >= 0)
			rest += written;
		else if (errno == EAGAIN) /* Whoever shares the descriptor may have made it non-blocking. */
			poll(&(struct pollfd){ .fd = output->descriptor, .events = POLLOUT }, 1, -1);
		else if (errno != EINTR)
			output->failure = errno;
	}
	tw_output_clear(output);
	return !output->failure;
}

void tw_output_make_room(TwOutput *output, size_t length)
{
	tw_output_flush(output);
	if ((size_t)(output->end - output->next) >= length)
		return;
	const size_t used = tw_output_contents(output).length;
	const size_t capacity = 2 * (used + length);
	output->buffer = g_realloc(output->buffer, capacity);
	output->next = output->buffer + used;
	output->end = output->buffer + capacity;
}

TwPhrase tw_output_take_phrase(TwOutput *output, GStringChunk *store)
{
	const size_t length = tw_output_contents(output).length;
	tw_output_clear(output);
	return (TwPhrase){
		g_string_chunk_insert_len(store, output->buffer, (gssize)MAX(length, TW_PHRASE_STRIDE)), length
	};
}

char *tw_output_take(TwOutput *output)
{
	char *text = g_strndup(output->buffer, tw_output_contents(output).length);
	tw_output_clear(output);
	return text;
}
