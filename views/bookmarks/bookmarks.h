/* What the list of bookmarks shares with its commands. */
#pragma once

#include "ui/browser.h"
#include "views/scroller.h"

typedef struct {
	View base;
	Scroller scroller;
	/* Of the bookmark last picked, made or jumped to; or NULL. Other programs can shift the rows. */
	char *current_name;
} BookmarkList;

/* The bookmark on the current row; NULL if there are none. */
const TwBookmark *bookmark_list_current(View *view);
void bookmark_list_pick(View *view, const char *name);

/* As ViewType's `advise`. */
char *bookmark_advise(View *view, const Command *command);

extern const Command bookmark_commands[];
