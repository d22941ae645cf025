#include "tests/monkey/journal.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
	KEPT_ENTRIES = 40,
	ENTRY_SIZE = 160,
	HANG_SECONDS = 120,
};

/* There only with a sanitizer, which ends the process without a signal. */
extern void set_death_callback(void (*callback)(void)) __asm__("__sanitizer_set_death_callback")
	__attribute__((weak));

static char heading[ENTRY_SIZE];
static char entries[KEPT_ENTRIES][ENTRY_SIZE];
static size_t entry_count;

static void print_line(const char *text)
{
	if (write(STDERR_FILENO, text, strlen(text)) < 0 || write(STDERR_FILENO, "\n", 1) < 0)
		return;
}

static void print_journal(void)
{
	print_line(heading);
	for (size_t i = entry_count - MIN(entry_count, KEPT_ENTRIES); i < entry_count; i++)
		print_line(entries[i % KEPT_ENTRIES]);
}

static void on_fatal_signal(int number)
{
	if (number == SIGALRM)
		print_line("The browser hangs.");
	print_journal();
	signal(number, SIG_DFL);
	raise(number);
}

void journal_open(const char *title)
{
	g_snprintf(heading, sizeof heading, "The last inputs of %s:", title);
	g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
	signal(SIGABRT, on_fatal_signal);
	signal(SIGTRAP, on_fatal_signal);
	signal(SIGALRM, on_fatal_signal);
	if (set_death_callback) {
		set_death_callback(print_journal);
	} else {
		signal(SIGSEGV, on_fatal_signal);
		signal(SIGFPE, on_fatal_signal);
	}
}

void journal_note(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	g_autofree char *safe = g_strescape(text, "\"");
	g_snprintf(entries[entry_count % KEPT_ENTRIES], ENTRY_SIZE, "%7zu  %s", entry_count, safe);
	entry_count++;
	alarm(HANG_SECONDS);
}

void journal_close(void)
{
	alarm(0);
}
