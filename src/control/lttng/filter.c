/*
 * Checking a filter. The library's parser prints its complaints on standard error, which belongs to the whole
 * process and may be a screen, so a child tries the filter first and sends them back.
 */
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "control/lttng/private.h"

/* Written last, and only if the filter is good. A caller that ignores SIGCHLD gets no exit status. */
static const char accepted[] = "\naccepted";

static G_GNUC_NORETURN void rehearse(const char *filter, int pipe_end)
{
	dup2(pipe_end, STDERR_FILENO);
	/* The library parses before it asks the daemon, and no session can have this name. */
	CtlHandle *handle = ctl_handle("/", TW_DOMAIN_USER, TW_BUFFERS_DEFAULT);
	CtlEvent *event = lttng_event_create();
	g_strlcpy(event->name, "*", sizeof event->name);
	const int result = lttng_enable_event_with_filter(handle, event, NULL, filter);
	const bool is_good = result != -LTTNG_ERR_FILTER_INVAL && result != -LTTNG_ERR_FILTER_NOMEM;
	_exit(is_good && write(pipe_end, accepted, strlen(accepted)) > 0 ? 0 : 1);
}

static void read_all(int fd, GString *into)
{
	char block[256];
	ssize_t length = 0;
	while (!g_str_has_suffix(into->str, accepted) &&
	       (length = TEMP_FAILURE_RETRY(read(fd, block, sizeof block))) > 0)
		g_string_append_len(into, block, length);
}

/* The first line, without its tag. */
static const char *complaint_in(char *output)
{
	output[strcspn(output, "\n")] = '\0';
	static const char *const tags[] = { "[error] ", "error: ", "error " };
	for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
		if (g_str_has_prefix(output, tags[i]))
			return output + strlen(tags[i]);
	return *output ? output : "it cannot be compiled";
}

bool ctl_check_filter(const char *filter, GError **error)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0)
		return tw_fail(error, TW_ERROR_IO, "cannot check the filter: %s", g_strerror(errno));
	const pid_t child = fork();
	const int cause = errno;
	if (child == 0)
		rehearse(filter, ends[1]);
	close(ends[1]);
	g_autoptr(GString) output = g_string_new(NULL);
	read_all(ends[0], output);
	close(ends[0]);
	if (child < 0)
		return tw_fail(error, TW_ERROR_IO, "cannot check the filter: %s", g_strerror(cause));
	TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
	return g_str_has_suffix(output->str, accepted) ||
	       tw_fail(error, TW_ERROR_USAGE,
	               "LTTng refuses the filter '%s': %s; write it as in C, such as size > 4096 && "
	               "$ctx.procname == \"app*\"",
	               filter, complaint_in(output->str));
}
