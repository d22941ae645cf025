/* What a subcommand is, and what it is given. To add one, write its file and list it in subcommands.c. */
#pragma once

#include "cli/cli.h"
#include "cli/options.h"
#include "cli/report.h"
#include "export/table.h"
#include "workspace/workspace.h"

typedef enum {
	ARGUMENT_TIME,
	ARGUMENT_FILTER,
	ARGUMENT_VALUE, /* An expression, such as a field's name. */
} ArgumentKind;

/* The value of a flag, which can be fully read only once the traces are open. */
typedef struct {
	const char *flag;
	const char *text; /* NULL if it was not given. */
	ArgumentKind kind;
} Argument;

/* One run of a subcommand. */
typedef struct {
	Options options;
	TwOutput *output;
	Report *report;
	const BrowserEntry *browser;
	/* Opening checks their syntax before it follows a source. They end with one of all zeros; or NULL. */
	const Argument *own_arguments;
	/* Both are NULL until invocation_open(). */
	TwWorkspace *workspace;
	const TwTraceset *traceset;
	TwRange range;       /* From --begin and --end; infinite without them. */
	TwSync *sync;        /* From --sync, or NULL. */
	TwQuery *query;      /* From --filter; NULL until invocation_open_query(). */
	char *fault_pointer; /* Shows where in an expression the error lies; or NULL. */
	bool found_faults;   /* Gives status 3 even if no data was unreadable. */
	bool changes_files;  /* It carries on even if nobody reads its output. */
	bool gives_verdict;  /* Its status is an answer, so stopping short is a failure. */
	bool streams_events; /* It takes a live traceset as it comes, not once that has ended. */
	GError *shortfall;   /* Why the answer lacks some of a live source; or NULL. */
} Invocation;

typedef struct {
	const char *name;     /* One word, or a group's and its own: "bookmark add". */
	const char *required; /* The options that must be given, for the usage line; or NULL. */
	const char *operands; /* With OPTIONS_NO_TRACE, what it takes in their place; or NULL for nothing. */
	const char *summary;
	const char *manual; /* The page in section 1 that has its options; NULL for tracewalk. */
	bool is_default;    /* The group's word alone means this one. */
	bool runs_command;  /* Its operands are another program and its arguments. */
	OptionSet shared_options;
	const GOptionEntry *own_options; /* Or NULL. */
	/* Checks its own options, calls invocation_open(), and writes its answer. */
	bool (*run)(Invocation *invocation, GError **error);
} Subcommand;

/* Ends with NULL. */
extern const Subcommand *const all_subcommands[];
extern const Subcommand info_subcommand;
extern const Subcommand print_subcommand;

/* Opens the traces, reports what that noticed, and reads --begin and --end. */
bool invocation_open(Invocation *invocation, GError **error);
/* The same, but leaves the notices to the caller. */
bool invocation_open_quietly(Invocation *invocation, GError **error);
/* As invocation_open(), and makes the query. The caller must build the states if that needs them. */
bool invocation_open_query(Invocation *invocation, GError **error);
/* The same, and builds them. */
bool invocation_open_filtered(Invocation *invocation, GError **error);
void invocation_clear(Invocation *invocation);
/* Two steps of opening: what --sync asks; and warnings of what it could not do, and of clocks that look
 * wrong. */
bool invocation_sync(Invocation *invocation, GError **error);
void invocation_report_doubts(const Invocation *invocation);

/* Names `flag` in an error that is set, and has it point at `fault` in the flag's `text`. Returns false. */
bool invocation_fail_at(Invocation *invocation, const char *flag, const char *text, TwTextPart fault,
                        GError **error);
/* These two check the value of a flag, if it is not NULL, and have an error point at its place. */
bool invocation_check_filter(Invocation *invocation, const char *flag, const char *text, GError **error);
bool invocation_check_value(Invocation *invocation, const char *flag, const char *text, GError **error);
/* Each --filter by itself, so that an error points into what was typed. */
bool invocation_check_filters(Invocation *invocation, GError **error);
/* Fails if `range`, from --begin and --end, is empty. */
bool invocation_check_order(const Invocation *invocation, TwRange range, GError **error);
/* Reads the value of a flag, such as "--at". Leaves `time` alone if `text` is NULL. */
bool invocation_time(Invocation *invocation, const char *flag, const char *text, TwTime *time,
                     GError **error);
/* Runs `job` to its end, showing its progress as `activity`, and frees it. If the reader of the output goes
 * away meanwhile, the program ends. It is left unfinished if signals_interrupt_work(). */
void invocation_run_job(Invocation *invocation, TwJob *job, const char *activity);
/* Reads a capture whose end is not yet known. Asking for its range would too, but with no sign of life. */
void invocation_find_end(Invocation *invocation);
/* "outside the events, which run from A to B"; NULL if `range` reaches them, or there are none. */
char *invocation_describe_outside(Invocation *invocation, TwRange range);
/* Reads the whole traceset, if it has any states. */
void invocation_build_states(Invocation *invocation);
/* Counts the whole traceset, and reports its losses and damage. */
TwTotals invocation_totals(Invocation *invocation);
/* In the format, and with the times, that the options ask for. */
TwTable *invocation_table(const Invocation *invocation, TwColumns columns);
