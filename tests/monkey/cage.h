/* Keeps random input from reaching anything that is not the test's own. */
#pragma once

/*
 * From now on this process and its children can make no socket, so they reach neither the network nor a
 * daemon. Its browsers control a simulated tracer, and can add only traces that are in the folder returned,
 * which becomes the working directory. Skips the test if the system cannot forbid sockets.
 */
const char *cage_enter(void);
/* Lets folders under this one be listed too. */
void cage_show(const char *folder);
