/* A format finds its traces among paths and opens them. formats/ has the table of them all. */
#pragma once

#include "trace/trace.h"
#include "tracewalk/traceset.h"

struct TwOpenOptions {
	char *metadata_path;  /* Or NULL. */
	TwProgress *progress; /* Or NULL. */
	unsigned jobs;        /* 0 for one to a processor. */
};

/* Where a trace, or a piece of one, was found. */
typedef struct {
	char *path;
	char *name; /* What the trace is to be called. */
} TwSource;

/* What opening gives. */
typedef struct {
	GPtrArray *traces;   /* Of TwTrace. */
	GPtrArray *notices;  /* Of TwNotice. */
	GError *first_error; /* Why the first source that could not be read could not. */
} TwOpened;

typedef struct {
	/* If `path` is a trace of this format, or a file inside one: the trace's path. Otherwise NULL. */
	char *(*locate)(const char *path, const TwOpenOptions *options);
	/* For a folder with these `names` that is no trace: a notice if it looks meant to be one, else NULL. */
	TwNotice *(*explain)(const char *folder, const GPtrArray *names);
	/* Opens all its `sources` (of TwSource) at once, since several may be pieces of one trace. */
	void (*open)(const GPtrArray *sources, const TwOpenOptions *options, TwOpened *opened);
} TwFormat;

/* Records that the trace at `path` cannot be read. Takes `error`. */
void tw_opened_fail(TwOpened *opened, const char *path, GError *error);
