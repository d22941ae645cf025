/* How an event's fields are laid out in its line: values, with literal text around them. */
#pragma once

#include "trace/type.h"

#define TEXT_MOST_FIELDS 48

/* The letters stand for them in patterns. */
typedef enum {
	TEXT_STRING = 's',
	TEXT_DECIMAL = 'd',
	TEXT_HEX = 'x',      /* With or without 0x. */
	TEXT_ADDRESS = 'p',  /* With it. */
	TEXT_RESULT = 'r',   /* The same, but signed. */
	TEXT_STATE = 'S',    /* A thread's, in the kernel's letters. */
	TEXT_OLD_STATE = 'O' /* In those of trace-cmd's plugin. */
} TextForm;

typedef struct {
	char *name;
	TextForm form;
	char *after; /* The literal text that follows it. */
} TextField;

typedef struct {
	char *opening;
	TextField fields[TEXT_MOST_FIELDS];
	size_t count;
} TextShape;

typedef struct {
	TwValue value;
	TwBytes source;
} TextValue;

/* One that fits `body`: that which the event is known to have, else by its keys. NULL if it has none. */
TextShape *text_shape_learn(const char *event, TwBytes body);
/* The one that fits anything. */
TextShape *text_shape_new_plain(void);
void text_shape_free(TextShape *shape);

/* Reads the first `count` fields. False if `body` does not fit so far. */
bool text_shape_read(const TextShape *shape, TwBytes body, size_t count, TextValue *values);
bool text_shape_fits(const TextShape *shape, TwBytes body);
