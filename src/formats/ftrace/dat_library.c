/* Having libtracecmd read a file's headers without being brought down by it. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <trace-cmd.h>
#include <unistd.h>

#include "base/cache.h"
#include "formats/ftrace/dat.h"
#include "formats/ftrace/formats.h"

#define PATIENCE_SECONDS 30
#define WORTH_REMEMBERING (1 << 18)

GMutex dat_library_lock;

static G_NORETURN void rehearse(const char *path, int verdict)
{
	static const int fatal[] = { SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGALRM };
	for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
		signal(fatal[i], SIG_DFL);
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	prctl(PR_SET_DUMPABLE, 0);
	const int nowhere = open("/dev/null", O_WRONLY);
	dup2(nowhere, STDOUT_FILENO);
	dup2(nowhere, STDERR_FILENO);
	alarm(PATIENCE_SECONDS);
	struct tracecmd_input *input = tracecmd_open_head(path, TRACECMD_FL_LOAD_NO_PLUGINS);
	if (input)
		tracecmd_close(input);
	_exit(input && write(verdict, "", 1) == 1 ? 0 : 1);
}

/* A garbled event format can crash the library's parser, so a child tries first, if there can be one. */
static bool fails_in_a_child(const char *path)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0)
		return false;
	const pid_t child = fork();
	if (child == 0)
		rehearse(path, ends[1]);
	close(ends[1]);
	char byte = 0;
	const bool fails = child > 0 && TEMP_FAILURE_RETRY(read(ends[0], &byte, 1)) != 1;
	close(ends[0]);
	if (child > 0)
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
	return fails;
}

/* Trying costs as much as opening, which is mostly the parsing of kallsyms, so success is remembered. */
static bool is_safe(const TwFile *file)
{
	if (tw_file_size(file) < WORTH_REMEMBERING)
		return !fails_in_a_child(tw_file_path(file));
	g_autofree char *path = g_canonicalize_filename(tw_file_path(file), NULL);
	g_autofree char *contents = ftrace_cache_contents(&ftrace_dat_format, path);
	const TwCacheKey key = { .kind = "ftrace", .contents = contents, .subject = path, .source = path };
	g_autoptr(TwCacheEntry) entry = tw_cache_find(&key);
	if (entry)
		return true;
	if (fails_in_a_child(path))
		return false;
	entry = tw_cache_add(&key);
	if (entry)
		tw_cache_entry_publish(entry, NULL);
	return true;
}

struct tracecmd_input *dat_library_open(const TwFile *file)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&dat_library_lock);
	tracecmd_set_loglevel(TEP_LOG_NONE);
	tep_set_loglevel(TEP_LOG_NONE);
	return is_safe(file) ? tracecmd_open_head(tw_file_path(file), TRACECMD_FL_LOAD_NO_PLUGINS) : NULL;
}
