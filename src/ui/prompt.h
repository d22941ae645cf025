/* The `:` prompt, with completion and history. */
#pragma once

#include "ui/browser.h"
#include "ui/key.h"

typedef struct Prompt Prompt;

Prompt *prompt_new(Browser *browser);
void prompt_free(Prompt *prompt);

void prompt_open(Prompt *prompt, const char *line);
bool prompt_is_open(const Prompt *prompt);
void prompt_close(Prompt *prompt);
/* Closes it, and returns the line, trimmed, which is now in the history. */
char *prompt_accept(Prompt *prompt);

/* Until the line is changed, shows `message` and points at `fault`. */
void prompt_complain(Prompt *prompt, const char *message, TwTextPart fault);

/* False if the key means nothing here. */
bool prompt_press(Prompt *prompt, Key key);
void prompt_insert(Prompt *prompt, const char *text);

/* On the last row of `screen`, with completions or the command's help above it. */
Caret prompt_draw(Prompt *prompt, const Canvas *screen);
