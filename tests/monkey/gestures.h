/* One random thing that a user might do: a key, a whole command, a drag. Each is noted in the journal. */
#pragma once

#include "ui/driver.h"

typedef struct {
	GRand *random;
	Browser *browser;
	int width;
	int height;
	unsigned inputs; /* Keys, pastes, mouse reports and resizes so far. */
} Hands;

void gesture_make(Hands *hands);
void gesture_resize(Hands *hands);
