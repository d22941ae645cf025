/* Writing text from a trace so that it stays text: it starts no line, and does nothing to a terminal. */
#pragma once

#include "export/output.h"

/* The first character of some text. */
typedef struct {
	gunichar code; /* U+FFFD if it is invalid. */
	size_t length; /* In bytes; 1 if it is invalid. */
	bool is_valid;
} TwCharacter;

/* `text` must not be empty. */
TwCharacter tw_first_character(TwBytes text);
/* False for control codes, and for whatever else could mislead `audience`. */
bool tw_character_is_harmless(TwCharacter character, TwAudience audience);

/* In double quotes, with Babeltrace's escapes. Bytes from 128 up reach a program unchanged. */
void tw_output_quoted(TwOutput *output, TwBytes text);
/* Without quotes. A program gets every byte but line breaks and NUL unchanged. */
void tw_output_bare(TwOutput *output, TwBytes text);
/* Writes the first character, escaped unless it is harmless, and returns the rest. */
TwBytes tw_output_character(TwOutput *output, TwBytes text);
/* Each byte as in C: \n, \e, \x9b. */
void tw_output_escaped(TwOutput *output, TwBytes bytes);

/* Which bytes stand for themselves in some notation. */
typedef bool TwPlainBytes[256];

/* Writes the bytes at the start that are plain, and returns the rest. */
static inline TwBytes tw_output_plain(TwOutput *output, TwBytes text, const TwPlainBytes is_plain)
{
	char *copy = tw_output_reserve(output, text.length);
	size_t count = 0;
	for (; count < text.length && is_plain[(uint8_t)text.data[count]]; count++)
		copy[count] = text.data[count];
	output->next = copy + count;
	return tw_bytes_after(text, count);
}
