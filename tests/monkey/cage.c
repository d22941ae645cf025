#include "tests/monkey/cage.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/text.h"
#include "tests/control/simulated.h"
#include "tests/support/sandbox.h"
#include "ui/browser.h"

static const char *own_folder;
static const char *shown_folders[3];

static bool forbid_sockets(void)
{
	struct sock_filter rules[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	const struct sock_fprog program = { G_N_ELEMENTS(rules), rules };
	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
	       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0 && socket(AF_UNIX, SOCK_STREAM, 0) < 0;
}

const char *cage_enter(void)
{
	if (!forbid_sockets())
		cr_skip_test("this system cannot forbid sockets");
	g_autofree char *sandbox = g_path_get_dirname(g_get_home_dir());
	shown_folders[0] = g_intern_string(sandbox);
	shown_folders[1] = TEST_SOURCE_ROOT; /* For the keymaps, themes and providers. */
	own_folder = test_folder();
	cr_assert_eq(chdir(own_folder), 0);
	/* Or what is copied would go to the developer's tmux. */
	g_unsetenv("TMUX");
	return own_folder;
}

void cage_show(const char *folder)
{
	shown_folders[2] = folder;
}

static bool is_within(const char *path, const char *folder)
{
	if (!folder)
		return false;
	g_autofree char *inner = g_canonicalize_filename(path, NULL);
	g_autofree char *outer = g_canonicalize_filename(folder, NULL);
	const size_t length = strlen(outer);
	return g_str_has_prefix(inner, outer) && (inner[length] == '/' || inner[length] == '\0');
}

/* The linker sends the program's calls to these; see meson.build. */
__typeof__(browser_add_traces) caged_add_traces __asm__("__wrap_browser_add_traces");
__typeof__(browser_add_traces) real_add_traces __asm__("__real_browser_add_traces");
__typeof__(tw_folder_list) caged_folder_list __asm__("__wrap_tw_folder_list");
__typeof__(tw_folder_list) real_folder_list __asm__("__real_tw_folder_list");
__typeof__(tw_tracer_open) caged_tracer_open __asm__("__wrap_tw_tracer_open");

bool caged_add_traces(Browser *browser, const char *path, GError **error)
{
	if (strstr(path, "://") || !is_within(path, own_folder))
		return tw_fail(error, TW_ERROR_USAGE, "%s is outside the cage", path);
	return real_add_traces(browser, path, error);
}

GPtrArray *caged_folder_list(const char *path, GError **error)
{
	for (size_t i = 0; i < G_N_ELEMENTS(shown_folders); i++)
		if (is_within(path, shown_folders[i]))
			return real_folder_list(path, error);
	tw_fail(error, TW_ERROR_IO, "%s is outside the cage", path);
	return NULL;
}

/* Nothing says when a view's thread is done with its tracer, so each is kept to the end. */
TwTracer *caged_tracer_open(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GError **error)
{
	static GMutex lock;
	static GQueue kept;
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	g_queue_push_tail(&kept, g_new0(Simulated, 1));
	return simulated_open(g_queue_peek_tail(&kept));
}
