/* Raw bytes and resizes for the real program, on a pseudo-terminal. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "tests/monkey/cage.h"
#include "tests/monkey/journal.h"
#include "tests/monkey/monkey.h"
#include "tests/monkey/phrases.h"
#include "tests/support/sandbox.h"

#define ENTER_SCREEN "\033[?1049h"
#define LEAVE_SCREEN "\033[?1049l"

typedef struct {
	int terminal;
	GPid pid;
	GString *output;
	bool has_ended;
} Program;

static void take_terminal(G_GNUC_UNUSED gpointer unused)
{
	setsid();
	ioctl(STDIN_FILENO, TIOCSCTTY, 0);
}

static void resize(const Program *program, int width, int height)
{
	journal_note("resize to %dx%d", width, height);
	const struct winsize size = { .ws_row = (unsigned short)height, .ws_col = (unsigned short)width };
	cr_assert_eq(ioctl(program->terminal, TIOCSWINSZ, &size), 0);
}

/* Takes what it has written, waiting that long for the first of it. */
static void read_output(Program *program, int milliseconds)
{
	struct pollfd terminal = { .fd = program->terminal, .events = POLLIN };
	while (!program->has_ended && poll(&terminal, 1, milliseconds) > 0) {
		char bytes[4096];
		const ssize_t count = read(program->terminal, bytes, sizeof bytes);
		program->has_ended = count <= 0;
		g_string_append_len(program->output, bytes, MAX(count, 0));
		milliseconds = 0;
	}
}

static Program start(void)
{
	Program program = { .terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC),
		                .output = g_string_new(NULL) };
	cr_assert(program.terminal >= 0 && unlockpt(program.terminal) == 0);
	const int far_end = ioctl(program.terminal, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC);
	/* Once the program has given the terminal back, a late Ctrl-C must not end it. */
	struct termios modes;
	cr_assert_eq(tcgetattr(far_end, &modes), 0);
	cfmakeraw(&modes);
	cr_assert_eq(tcsetattr(far_end, TCSANOW, &modes), 0);
	resize(&program, 80, 24);
	const char *const command[] = { TEST_PROGRAM, test_demo(), NULL };
	cr_assert(g_spawn_async_with_pipes_and_fds(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, take_terminal,
	                                           NULL, far_end, far_end, STDERR_FILENO, NULL, NULL, 0,
	                                           &program.pid, NULL, NULL, NULL, NULL));
	close(far_end);
	while (!program.has_ended && !strstr(program.output->str, ENTER_SCREEN))
		read_output(&program, -1);
	return program;
}

/* The program is not in the cage's process, so it is given no way to spell a path that leads out. */
static char random_byte(GRand *random)
{
	static const char sequence_bytes[] = "\033\033\033[[<;;0123456789~Mm\r\r\t";
	const int byte =
		roll(random, 3) ? roll(random, roll(random, 4) ? 128 : 256) : PICK(random, sequence_bytes);
	return (char)(byte == '/' || byte == '.' ? ' ' : byte);
}

static size_t send_bytes(Program *program, GRand *random)
{
	char bytes[8] = "";
	const size_t count = 1 + roll(random, sizeof bytes - 1);
	for (size_t i = 0; i < count; i++)
		bytes[i] = random_byte(random);
	journal_note("bytes %s", bytes);
	return write(program->terminal, bytes, count) > 0 ? count : 0;
}

/* It must still answer a signal, if no key has ended it, and leave the terminal as it was. */
static void finish(Program *program)
{
	int status = 0;
	journal_note("end");
	if (!program->has_ended)
		kill(program->pid, SIGTERM);
	while (!program->has_ended)
		read_output(program, -1);
	cr_assert_eq(waitpid(program->pid, &status, 0), program->pid);
	if (status != 0 && !(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM))
		g_error("the program ended with the wait status %#x", (unsigned)status);
	const char *entered = g_strrstr(program->output->str, ENTER_SCREEN);
	if (!entered || !strstr(entered, LEAVE_SCREEN))
		g_error("the program did not give the screen back");
	close(program->terminal);
	g_string_free(program->output, TRUE);
}

Test(terminal, random_bytes_and_resizes)
{
	cage_enter();
	g_setenv("TERM", "xterm-256color", TRUE);
	g_setenv("LC_ALL", "C.UTF-8", TRUE);
	g_setenv("G_DEBUG", "fatal-warnings", TRUE);
	g_autoptr(GRand) random = monkey_start("terminal");
	const size_t count = monkey_input_count();
	size_t bytes = 0;
	size_t resizes = 0;
	while (bytes < count) {
		Program program = start();
		while (bytes < count && !program.has_ended) {
			bytes += send_bytes(&program, random);
			if (roll(random, 4) == 0) {
				const int width = 1 + roll(random, 300);
				resize(&program, width, 1 + roll(random, 80));
				resizes++;
			}
			read_output(&program, 30);
		}
		finish(&program);
	}
	journal_close();
	if (g_getenv("MONKEY_INPUTS"))
		fprintf(stderr, "terminal took %zu bytes and %zu resizes\n", bytes, resizes);
}
