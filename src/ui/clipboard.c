/* OSC 52 carries the text in Base64, so nothing in it can act on the terminal. */
#include "ui/clipboard.h"

#include <gio/gio.h>
#include <string.h>

#include "ui/terminal.h"

/* As it comes, tmux ignores OSC 52 from programs, but sends its own buffers on that way. */
static void hand_to_tmux(const char *text)
{
	g_autoptr(GBytes) input = g_bytes_new(text, strlen(text));
	g_autoptr(GSubprocess) tmux = g_subprocess_new(
		G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
		NULL, "tmux", "load-buffer", "-w", "-", NULL);
	if (tmux)
		g_subprocess_communicate(tmux, input, NULL, NULL, NULL, NULL);
}

void clipboard_set(const char *text)
{
	g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
	g_autofree char *sequence = g_strconcat("\033]52;c;", encoded, "\a", NULL);
	terminal_send_sequence(sequence);
	if (g_getenv("TMUX"))
		hand_to_tmux(text);
}
