/* The clipboard of the user's terminal, wherever that runs. */
#pragma once

/* Terminals do not answer, so there is no telling whether it worked. */
void clipboard_set(const char *text);
