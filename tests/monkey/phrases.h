/* Text to type at the prompt: what a user would, and what nobody should. */
#pragma once

#include "ui/browser.h"

/* Something for an argument that is described as `shape`, such as "TRACE DURATION" or "[EXPR]". */
char *phrase_for(GRand *random, Browser *browser, const char *shape);
/* Valid UTF-8, as a paste is. */
char *phrase_hostile(GRand *random);

static inline int roll(GRand *random, size_t sides)
{
	return g_rand_int_range(random, 0, (gint32)sides);
}

#define PICK(random, array) ((array)[roll(random, G_N_ELEMENTS(array))])
