/* Buffered output to a descriptor or to memory. After a failed write it discards, and remembers the cause. */
#pragma once

#include <string.h>

#include "base/bytes.h"

/* Who reads the output, which decides what must be escaped. */
typedef enum {
	TW_AUDIENCE_PROGRAM,
	TW_AUDIENCE_TERMINAL,
	TW_AUDIENCE_ASCII_TERMINAL, /* Not in UTF-8, so a byte within a character could act as a control code. */
} TwAudience;

typedef struct {
	char *buffer;
	char *next;
	char *end;
	int descriptor; /* -1 if the output stays in memory. */
	int failure;    /* The errno of the write that failed, or 0. */
	TwAudience audience;
} TwOutput;

/* Does not own the descriptor. */
TwOutput *tw_output_new(int descriptor);
TwOutput *tw_output_new_in_memory(TwAudience audience);
/* Drops whatever was not flushed. */
void tw_output_free(TwOutput *output);

/* False if this or any earlier write failed. */
bool tw_output_flush(TwOutput *output);
void tw_output_make_room(TwOutput *output, size_t length);

/* What an output in memory holds, until the next write. */
static inline TwBytes tw_output_contents(const TwOutput *output)
{
	return (TwBytes){ output->buffer, (size_t)(output->next - output->buffer) };
}

static inline void tw_output_clear(TwOutput *output)
{
	output->next = output->buffer;
}

/* Moves what an output in memory holds, which must have no NUL, into a new string. */
char *tw_output_take(TwOutput *output);

/* Room for `length` bytes. The caller then sets `next` past those that it used. */
static inline char *tw_output_reserve(TwOutput *output, size_t length)
{
	if (G_UNLIKELY((size_t)(output->end - output->next) < length))
		tw_output_make_room(output, length);
	return output->next;
}

static inline void tw_output_bytes(TwOutput *output, TwBytes bytes)
{
	if (bytes.length == 0)
		return;
	/* Not mempcpy(), which in standard C stays a call even for a short literal. */
	char *start = tw_output_reserve(output, bytes.length);
	memcpy(start, bytes.data, bytes.length);
	output->next = start + bytes.length;
}

/*
 * Text that is spelled once and written often. TW_PHRASE_STRIDE bytes can be read at `data` however short it
 * is, so that a copy is a few moves, with no call and no choice by length.
 */
typedef struct {
	const char *data;
	size_t length;
} TwPhrase;
#define TW_PHRASE_STRIDE 48

static inline void tw_output_phrase(TwOutput *output, TwPhrase phrase)
{
	char *start = tw_output_reserve(output, phrase.length + TW_PHRASE_STRIDE);
	output->next = start + phrase.length;
	if (G_LIKELY(phrase.length <= TW_PHRASE_STRIDE))
		memcpy(start, phrase.data, TW_PHRASE_STRIDE);
	else
		memcpy(start, phrase.data, phrase.length);
}

/* What an output in memory holds, until the next write. */
static inline TwPhrase tw_output_as_phrase(const TwOutput *output)
{
	return (TwPhrase){ output->buffer, tw_output_contents(output).length };
}

/* Moves what an output in memory holds into `store`. */
TwPhrase tw_output_take_phrase(TwOutput *output, GStringChunk *store);

static inline void tw_output_string(TwOutput *output, const char *text)
{
	tw_output_bytes(output, tw_bytes_of(text));
}

static inline void tw_output_char(TwOutput *output, char character)
{
	char *at = tw_output_reserve(output, 1);
	*at = character;
	output->next = at + 1;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwOutput, tw_output_free)
