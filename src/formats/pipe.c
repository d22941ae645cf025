#include "formats/pipe.h"

#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/status.h"
#include "base/text.h"

static bool is_standard_input(const char *path)
{
	return g_str_equal(path, "-");
}

/* Some programs give their children sockets for pipes, and those cannot be opened again by name. */
bool tw_leads_to_standard_input(const char *path)
{
	struct stat named;
	struct stat input;
	return is_standard_input(path) || (stat(path, &named) == 0 && fstat(STDIN_FILENO, &input) == 0 &&
	                                   tw_status_is_same_file(&named, &input));
}

/* Such as /sys/kernel/tracing/trace: it has no size, and each reading makes it anew. */
static bool is_made_by_kernel(const char *path, const struct stat *status)
{
	struct statfs system;
	return S_ISREG(status->st_mode) && status->st_size == 0 && statfs(path, &system) == 0 &&
	       (system.f_type == TRACEFS_MAGIC || system.f_type == DEBUGFS_MAGIC ||
	        system.f_type == PROC_SUPER_MAGIC);
}

bool tw_is_pipe(const char *path)
{
	struct stat status;
	return is_standard_input(path) ||
	       (stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || is_made_by_kernel(path, &status) ||
	                                     (S_ISSOCK(status.st_mode) && tw_leads_to_standard_input(path))));
}

/* The "63" of a shell's /dev/fd/63 would say nothing by itself. */
char *tw_pipe_trace_name(const char *path)
{
	char *name = g_path_get_basename(is_standard_input(path) ? "stdin" : path);
	if (name[strspn(name, "0123456789")])
		return name;
	g_free(name);
	return g_strdup(path);
}

const char *tw_pipe_shown_name(const char *path)
{
	return is_standard_input(path) ? "standard input" : path;
}

bool tw_pipe_check(const char *path, GError **error)
{
	return !is_standard_input(path) || !isatty(STDIN_FILENO) ||
	       tw_fail(error, TW_ERROR_USAGE,
	               "'-' means standard input, which is a terminal; pipe something in, as in 'dmesg | "
	               "tracewalk -'");
}
