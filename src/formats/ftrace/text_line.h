/* The lines of ftrace's text, and the columns that every event's line starts with. */
#pragma once

#include "tracewalk/time.h"
#include "tracewalk/value.h"

#define TEXT_LONGEST_NAME 80
#define TEXT_LONGEST_TASK 16

typedef struct {
	TwBytes task; /* Empty if the kernel had forgotten it. */
	int32_t tid;
	int32_t pid; /* -1 if it is not told. */
	uint32_t cpu;
	bool has_pid;
	bool has_flags;
	uint8_t flags; /* As the kernel's common_flags. */
	TwTime time;
	unsigned decimals; /* 0 for a counter. */
	TwBytes rest;
} TextColumns;

typedef enum {
	TEXT_EVENT,
	TEXT_LOSS,
	TEXT_COMMENT, /* Or a blank line. */
	TEXT_STRAY,
} TextEntryKind;

/* A line, with those that continue it. */
typedef struct {
	TextEntryKind kind;
	TwBytes whole; /* Without the end of its last line. */
	unsigned lines;
	bool is_unended;     /* An event's line that the text ends within. */
	TextColumns columns; /* Of a loss, only the CPU. */
	uint64_t lost;       /* 0 if it is not told. */
	char name[TEXT_LONGEST_NAME + sizeof "sys_enter_"];
	TwBytes body; /* What follows the name. */
} TextEntry;

/* False if `text` does not start with an event's line. */
bool text_read_columns(TwBytes text, TextColumns *columns);
/* Takes an entry off the front of `text`. False if that is empty. */
bool text_take_entry(TwBytes *text, TextEntry *entry);

/* Reading from the front of some text. Each of these takes nothing if it fails. */
bool text_take_literal(TwBytes *text, const char *literal);
bool text_take_number(TwBytes *text, unsigned base, uint64_t *number);
/* Without its end, whether LF or CRLF. */
TwBytes text_take_line(TwBytes *text);

static inline void text_advance(TwBytes *text, size_t length)
{
	text->data += length;
	text->length -= length;
}
