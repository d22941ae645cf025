/* The options that several subcommands take, each declared once. */
#pragma once

#include "cli/keep.h"
#include "cli/report.h"
#include "export/table.h"
#include "workspace/workspace.h"

/* Every subcommand takes --help, and the options that say how to open traces. */
typedef enum {
	OPTIONS_FORMAT = 1 << 0,
	OPTIONS_EVENT_FORMAT = 1 << 1, /* --format, with `none` too. */
	OPTIONS_RANGE = 1 << 2,
	OPTIONS_LIMIT = 1 << 3,
	OPTIONS_OFFSET = 1 << 4,
	OPTIONS_ZONE = 1 << 5,
	OPTIONS_TIME_STYLE = 1 << 6,
	OPTIONS_BROWSER = 1 << 7,
	OPTIONS_FILTER = 1 << 8,
	OPTIONS_STATES = 1 << 9,    /* --provider, which also comes with --filter. */
	OPTIONS_NO_TRACE = 1 << 10, /* It opens none. */
	OPTIONS_LIVE = 1 << 11,     /* --follow, --keep and --save. */
	OPTIONS_CLOCK = OPTIONS_OFFSET | OPTIONS_ZONE | OPTIONS_TIME_STYLE,
} OptionSet;

#define NO_LIMIT UINT64_MAX

/* Text is taken as a file name, which is any bytes: a string would refuse "250µs" in the C locale. */
#define TEXT_OPTION(name, text, help, placeholder)                                                           \
	{                                                                                                        \
		name, 0, 0, G_OPTION_ARG_FILENAME, text, help, placeholder                                           \
	}
#define FLAG_OPTION(name, flag, help)                                                                        \
	{                                                                                                        \
		name, 0, 0, G_OPTION_ARG_NONE, flag, help, NULL                                                      \
	}

typedef struct {
	/* As typed; NULL or false if they were not. */
	GStrv paths;
	GStrv offsets;
	GStrv drifts;
	GStrv symbols;
	GStrv providers;
	GStrv without;
	GStrv keeps;
	char *save;
	char *metadata;
	char *input_format;
	char *log_year;
	char *log_zone;
	char *begin;
	char *end;
	GStrv filters;
	char *format_name;
	char *limit_text;
	char *jobs_text;
	char *go_to;
	char *keymap;
	char *theme;
	gboolean demo;
	gboolean follow;
	gboolean sync;
	gboolean clock_gmt;
	gboolean clock_date;
	gboolean clock_seconds;
	gboolean no_logs;
	gboolean help;
	gboolean version;

	/* What options_interpret() makes of them. */
	char *filter; /* For what all the filters match; NULL if there are none. */
	TwTableFormat format;
	bool may_use_states;
	bool may_align;
	bool is_silent; /* --format none */
	uint64_t limit;
	KeepLimits kept;
	unsigned jobs; /* 0 for the default. */
	TwTimeFormatter times;
} Options;

/* The entries in `own` (or NULL), then the shared ones in `set`, which fill in `options`. Ends with zeros. */
GOptionEntry *options_entries(Options *options, OptionSet set, const GOptionEntry *own);
bool options_interpret(Options *options, OptionSet set, GError **error);
void options_clear(Options *options);

/* Sets a TW_ERROR_USAGE, and returns false. */
bool fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
