/*
 * Random input for a browser whose workers are running. MONKEY_INPUTS says how many inputs each scene gets,
 * and MONKEY_SEED which. The inputs depend on what the browser has done by then, so a fault that needs a race
 * may take a few runs to come back.
 */
#pragma once

#include <glib.h>

typedef struct Scene Scene;
struct Scene {
	const char *name;
	const char *path;
	/* Changes the files, between inputs. If it is not NULL, the browser follows them. */
	void (*grow)(Scene *scene, GRand *random);
};

/* Call cage_enter() first. */
void monkey_play(Scene *scene);

unsigned monkey_input_count(void);
/* Opens the journal, too. */
GRand *monkey_start(const char *scene_name);
