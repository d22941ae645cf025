/* A format finds its traces among paths and opens them. formats/ has the table of them all. */
#pragma once

#include "trace/trace.h"
#include "tracewalk/format.h"
#include "tracewalk/traceset.h"

typedef struct {
	TwProgressFunc report;
	void *data;
} TwProgress;

struct TwOpenOptions {
	char *metadata_path; /* Or NULL. */
	/* Or NULL. A format sees only its own name here, or that of one of its variants. */
	char *input_format;
	int log_year;         /* 0 if it was not given. */
	GTimeZone *log_zone;  /* NULL if it was not given. */
	char *log_zone_name;  /* The same as it was typed. */
	GStrv left_out;       /* The paths of traces that are found but not wanted; or NULL. */
	TwProgress *progress; /* Or NULL. */
	unsigned jobs;        /* 0 for one to a processor. */
	bool follows;
	bool is_final;     /* The inputs were live, but will gain no more: nothing is opened as growing. */
	char *save_folder; /* Or NULL. */
	/* 0 for no limit. */
	TwDuration kept_span;
	uint64_t kept_bytes;
};

/* Without the progress listener, which is only for the first opening. */
TwOpenOptions *tw_open_options_copy(const TwOpenOptions *options);

/* Where a trace, or a piece of one, was found. */
typedef struct {
	/*
	 * A folder or a plain file: pipes and compressed files have been copied out. Use it in notices and errors
	 * too, where it turns into the path that the user knows. So does the trace's own `path` after opening.
	 */
	char *path;
	char *name; /* What the trace is to be called. */
	/* It is still being written: its end may be half there, and the trace is let grow (trace/growth.h). */
	bool is_growing;
	bool is_fed; /* By a relay's feed, which writes whole packets, and their metadata before them. */
} TwSource;

/* What opening gives. */
typedef struct {
	GPtrArray *traces;   /* Of TwTrace. It starts with those of the formats earlier in the table. */
	GPtrArray *notices;  /* Of TwNotice. */
	GError *first_error; /* Why the first source that could not be read could not. */
} TwOpened;

typedef struct {
	const char *name; /* NULL if each of its variants is a format in its own right. */
	const char *summary;
	const char *missing;  /* Why this build cannot read it, or NULL. */
	bool only_when_named; /* Searching a folder does not pick it up. */
	bool has_folders;     /* Its traces are folders, not single files. */
	/*
	 * If `path` is a trace of this format, or a file inside one: the trace's path. Otherwise NULL. A search
	 * asks about every file, so it reads little.
	 */
	char *(*locate)(const char *path, const TwOpenOptions *options);
	/*
	 * For a folder with these `names` that is no trace: a notice if it looks meant to be one, else NULL. May
	 * be NULL.
	 */
	TwNotice *(*explain)(const char *folder, const GPtrArray *names);
	/* Adds each variant that can be forced by its own name, with tw_format_info_add(). May be NULL. */
	bool (*list_variants)(GPtrArray *infos, GError **error);
	/*
	 * Opens all its `sources` (of TwSource) at once, since several may be pieces of one trace. A format that
	 * is forced also gets files that `locate` would refuse, and says what is wrong with them.
	 */
	void (*open)(const GPtrArray *sources, const TwOpenOptions *options, TwOpened *opened);
} TwFormat;

/* Records that the trace at `path` cannot be read. Takes `error`. */
void tw_opened_fail(TwOpened *opened, const char *path, GError *error);

GPtrArray *tw_format_infos_new(void);
/* `file` defines the format, or is NULL. */
TwFormatInfo *tw_format_info_add(GPtrArray *infos, const char *name, const char *summary, const char *file);
