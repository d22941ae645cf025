/* Small traces and shorthands for the tests of the workspace. */
#pragma once

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "workspace/workspace.h"

/* Writes `count` pairs of events, at 1000, 2000, ... ns, to `folder`/`name`. The same name is the same trace.
 */
const char *write_trace(const char *folder, const char *name, unsigned count);
/* A trace with no UUID, so that its identity changes as it grows. Each byte of `events` is an event. */
const char *write_capture(const char *folder, const char *name, const char *events);
/* Traces "kernel" and "ust" in a new folder. */
const char *write_pair(void);
/* `offset` may be NULL. */
TwWorkspace *open_workspace(const char *path, const char *offset);
/* On the second event at `time`. */
TwCursor *cursor_on_second_event(const TwWorkspace *workspace, TwTime time);

void add_time(TwWorkspace *workspace, const char *name, TwTime time);
/* `expected` is as "a@1000 b@2000". */
void expect_list(TwWorkspace *workspace, const char *expected);
void expect_stored(const char *path, const char *expected);
/* The file for the bookmarks of the first trace under `path`. */
const char *bookmark_file(const char *path);
