/*
 * The browser without a terminal: keys in, text out. Times are in UTC. A process's screens share temporary
 * XDG folders, so a second screen on the same trace is a restart.
 */
#pragma once

#include "ui/run.h"

typedef struct Screen Screen;

typedef struct {
	const char *path; /* NULL for data/demo. */
	int width;        /* 0 for 80 by 24. */
	int height;
	bool ascii;
	bool paused; /* Background work waits for screen_finish_work(), instead of being done first. */
	bool follows;
	TwDuration kept_span;
	const char *go_to;
	const char *filter;
	const char *offset; /* "NAME=DURATION". */
	const char *keymap;
	const char *provider;
} ScreenOptions;

/* Fails the test if the browser does not start. */
Screen *screen_open(ScreenOptions options);
/* Quits, saving the position. */
void screen_free(Screen *screen);
Browser *screen_browser(const Screen *screen);
/* Sets a paused screen's workers going, and does not wait for them. */
void screen_start_work(Screen *screen);
/* Runs until the browser has no more to do. */
void screen_finish_work(Screen *screen);

/* Polls a live traceset once, as the main loop does, and finishes the work. True if there was news. */
bool screen_poll(Screen *screen);
/* Polls until `text` is on the screen. Fails the test if that takes long. */
void screen_await(Screen *screen, const char *text);

/* Characters stand for themselves, and other keys are named as in keymaps: "jj<tab>:goto 50%<enter><lt>". */
void screen_keys(Screen *screen, const char *keys);
/* The same, and then screen_finish_work(). */
void screen_run(Screen *screen, const char *keys);
void screen_paste(Screen *screen, const char *text);
/* In the screen's coordinates. A click is a press and a release. */
void screen_mouse(Screen *screen, MouseAction action, int x, int y);
void screen_resize(Screen *screen, int width, int height);

/* What these return is valid until the screen is freed. Lines have no trailing spaces. */
const char *screen_text(Screen *screen);
/* Negative rows count from the bottom. */
const char *screen_line(Screen *screen, int y);
/* The first line that holds `text`. Fails the test if none does. */
const char *screen_line_with(Screen *screen, const char *text);
/* Where `text` first appears. Fails the test if it does not. */
Rect screen_find(Screen *screen, const char *text);
Cell screen_cell(Screen *screen, int x, int y);

/* These fail the test, printing the screen. */
void screen_expect(Screen *screen, const char *text);
void screen_expect_no(Screen *screen, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)
