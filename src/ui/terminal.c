/* The only file that knows curses. */
#include "ui/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "tracewalk/error.h"

/* Bracketed paste; then mouse buttons, drags, and reports that work beyond column 223. */
#define PASTE_ON "\033[?2004h"
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define MODES_OFF "\033[?1006l\033[?1002l\033[?1000l\033[?2004l"

enum {
	RICH_COLOURS = 256,
	BASIC_COLOURS = 8,
};

static struct {
	SCREEN *screen;
	FILE *keyboard;
	bool mouse;
	bool has_modes; /* It can be trusted to ignore the modes above if it lacks them. */
	bool has_default_colours;
	Canvas *painted; /* What curses holds, or NULL. */
	volatile sig_atomic_t active;
	/* Prepared, because a signal handler can call neither curses nor stdio. */
	int descriptor;
	struct termios original;
	char farewell[256];
} tty;

static void send(const char *text)
{
	size_t left = strlen(text);
	while (left > 0) {
		const ssize_t sent = write(STDOUT_FILENO, text, left);
		if (sent < 0 && errno == EINTR)
			continue;
		if (sent <= 0)
			return;
		text += sent;
		left -= (size_t)sent;
	}
}

static void prepare_farewell(void)
{
	const char *const parts[] = { tty.has_modes ? MODES_OFF : NULL, exit_attribute_mode, orig_pair,
		                          cursor_normal, exit_ca_mode };
	tty.farewell[0] = '\0';
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		if (!parts[i])
			continue;
		/* What follows "$<" is a delay for curses to carry out, not text. */
		g_auto(GStrv) pieces = g_strsplit(parts[i], "$<", 2);
		g_strlcat(tty.farewell, pieces[0] ? pieces[0] : "", sizeof tty.farewell);
	}
}

static void set_modes(void)
{
	tty.active = true;
	if (tty.has_modes)
		send(tty.mouse ? PASTE_ON MOUSE_ON : PASTE_ON);
}

static bool check_description(GError **error)
{
	const char *name = g_getenv("TERM");
	int status = 0;
	const bool known = setupterm(NULL, STDOUT_FILENO, &status) == OK;
	const bool capable = known && cursor_address;
	if (known)
		del_curterm(cur_term);
	if (!capable)
		g_set_error(
			error, TW_ERROR, TW_ERROR_UNSUPPORTED,
			"the terminal type \"%s\" %s; set TERM (to xterm-256color, say), or use `tracewalk print`",
			name ? name : "", known ? "cannot show the browser" : "is unknown");
	return capable;
}

static bool open_keyboard(GError **error)
{
	tty.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
	if (tty.keyboard && tcgetattr(fileno(tty.keyboard), &tty.original) == 0) {
		tty.descriptor = fileno(tty.keyboard);
		return true;
	}
	g_set_error(error, TW_ERROR, TW_ERROR_IO,
	            "there is no terminal to read keys from (%s); use `tracewalk print`", g_strerror(errno));
	return false;
}

bool terminal_open(bool mouse, GError **error)
{
	if (!check_description(error) || !open_keyboard(error))
		return false;
	tty.screen = newterm(NULL, stdout, tty.keyboard);
	if (!tty.screen) {
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "the terminal cannot be set up; use `tracewalk print`");
		return false;
	}
	tty.mouse = mouse;
	tty.has_modes = g_str_has_prefix(cursor_address, "\033[");
	prepare_farewell();
	set_modes();
	raw();
	noecho();
	nonl();
	/* Otherwise curses abandons a paint when a key is waiting. */
	typeahead(-1);
	if (has_colors() && start_color() == OK)
		tty.has_default_colours = use_default_colors() == OK;
	return true;
}

void terminal_pause(void)
{
	if (!tty.active)
		return;
	if (tty.has_modes)
		send(MODES_OFF);
	/* Mouse reports that are still on their way would reach the shell as text. */
	tcflush(tty.descriptor, TCIFLUSH);
	endwin();
	tty.active = false;
}

bool terminal_is_ours(void)
{
	const pid_t foreground = tcgetpgrp(tty.descriptor);
	return foreground <= 0 || foreground == getpgrp();
}

void terminal_resume(void)
{
	if (!terminal_is_ours())
		return;
	set_modes();
	reset_prog_mode();
	g_clear_pointer(&tty.painted, canvas_free);
	clearok(curscr, TRUE);
}

void terminal_close(void)
{
	terminal_pause();
	g_clear_pointer(&tty.painted, canvas_free);
	delscreen(tty.screen);
	if (tty.keyboard != stdin)
		(void)fclose(tty.keyboard);
}

void terminal_restore_now(void)
{
	if (!tty.active)
		return;
	tty.active = false;
	send(tty.farewell);
	tcsetattr(tty.descriptor, TCSANOW, &tty.original);
}

int terminal_descriptor(void)
{
	return tty.descriptor;
}

bool terminal_has_colour(void)
{
	return has_colors() && COLORS >= BASIC_COLOURS;
}

bool terminal_is_console(void)
{
	const char *name = g_getenv("TERM");
	return name &&
	       (g_str_has_prefix(name, "linux") || (g_str_has_prefix(name, "vt") && g_ascii_isdigit(name[2])));
}

void terminal_ask_background(void)
{
	/* A console would show the question. */
	if (!terminal_is_console())
		terminal_send_sequence(ASK_BACKGROUND);
}

Rect terminal_measure(void)
{
	struct winsize size;
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0 &&
	    is_term_resized(size.ws_row, size.ws_col)) {
		resize_term(size.ws_row, size.ws_col);
		g_clear_pointer(&tty.painted, canvas_free);
		clearok(curscr, TRUE);
	}
	return (Rect){ 0, 0, COLS, LINES };
}

void terminal_send_sequence(const char *sequence)
{
	if (tty.active && tty.has_modes)
		send(sequence);
}

static int colour_number(Colour colour, int without_default)
{
	/* A direct-colour terminal has more, but reads numbers above 7 as red, green and blue. */
	const int number = COLORS == RICH_COLOURS ? colour.rich : colour.basic;
	if (number >= 0)
		return number;
	return tty.has_default_colours ? -1 : without_default;
}

static void use_style(Style style)
{
	const attr_t attributes = (style.attributes & STYLE_BOLD ? A_BOLD : 0) |
	                          (style.attributes & STYLE_DIM ? A_DIM : 0) |
	                          (style.attributes & STYLE_ITALIC ? A_ITALIC : 0) |
	                          (style.attributes & STYLE_UNDERLINE ? A_UNDERLINE : 0) |
	                          (style.attributes & STYLE_REVERSE ? A_REVERSE : 0);
	int pair = 0;
	if (terminal_has_colour())
		pair = alloc_pair(colour_number(style.foreground, COLOR_WHITE),
		                  colour_number(style.background, COLOR_BLACK));
	(attr_set)(attributes, (short)MAX(pair, 0), NULL);
}

static bool has_wide_cell(const Canvas *canvas, int y)
{
	const Cell *row = canvas_cell(canvas, 0, y);
	for (int x = 0; x < canvas->width; x++)
		if (row[x].is_wide)
			return true;
	return false;
}

static bool is_same_cell(const Cell *a, const Cell *b)
{
	return memcmp(a->text, b->text, sizeof a->text) == 0 && a->role == b->role && a->overlay == b->overlay &&
	       a->is_inverse == b->is_inverse && a->paper == b->paper && a->without_paper == b->without_paper;
}

/* Handing curses a cell costs far more than seeing that it has it already. */
static void paint_row(const Canvas *canvas, const Theme *theme, int y)
{
	/* To overwrite half of a wide character harms its other half. */
	const bool is_afresh = !tty.painted || has_wide_cell(tty.painted, y) || has_wide_cell(canvas, y);
	if (is_afresh) {
		move(y, 0);
		clrtoeol();
	}
	const Cell *styled = NULL;
	for (int x = 0; x < canvas->width; x++) {
		const Cell *cell = canvas_cell(canvas, x, y);
		if (cell->text[0] == '\0' || (!is_afresh && is_same_cell(cell, canvas_cell(tty.painted, x, y))))
			continue;
		const char *text = cell->text;
		if (!styled || cell->role != styled->role || cell->overlay != styled->overlay ||
		    cell->is_inverse != styled->is_inverse || cell->paper != ROLE_TEXT || styled->paper != ROLE_TEXT)
			use_style(theme_cell(theme, cell, COLORS == RICH_COLOURS, &text));
		styled = cell;
		if (g_ascii_isprint(text[0]) && text[1] == '\0')
			mvaddch(y, x, (chtype)text[0]);
		else
			mvaddstr(y, x, text);
	}
}

void terminal_paint(Canvas *canvas, const Theme *theme, Caret caret)
{
	if (!tty.active) {
		canvas_free(canvas);
		return;
	}
	if (tty.painted && (tty.painted->width != canvas->width || tty.painted->height != canvas->height))
		g_clear_pointer(&tty.painted, canvas_free);
	for (int y = 0; canvas->width > 0 && y < canvas->height; y++)
		paint_row(canvas, theme, y);
	canvas_free(tty.painted);
	tty.painted = canvas;
	move(caret.y, caret.x);
	leaveok(stdscr, !caret.visible);
	refresh();
	curs_set(caret.visible);
}
