/* The states view: the tree of keys, each with its value at the cursor and the range over which that holds.
 */
#pragma once

#include "ui/browser.h"
#include "views/scroller.h"
#include "views/states/tree.h"

/* In the order of their rows. */
typedef enum {
	LAYER_USER,
	LAYER_BUILT,
	LAYER_COUNT
} StateLayer;

typedef struct {
	StateLayer layer;
	const TwKey *key; /* NULL for no row. */
} StateRow;

typedef struct {
	View base;
	KeyTree *trees[LAYER_COUNT]; /* NULL until the view is used: they are not worth keeping up unseen. */
	Scroller scroller;
	StateRow current; /* Rows come and go while the states are built, so this leads the scroller. */
	char *sought;     /* What narrows the trees; or NULL. */
	/* After a renewal: the paths of the folders that were toggled and of the current row, until they are
	 * built again. */
	GPtrArray *lost_folds;
	char *lost_row;
	int lost_line;
	bool is_search_stale;
} StatesView;

/* A row's interval at the cursor. */
typedef struct {
	TwInterval interval;
	bool is_known;    /* The states have been built as far as the cursor. */
	bool is_complete; /* And as far as the interval's end. */
} Holding;

extern const ViewType states_view;
extern const Command states_commands[];

/* Catches up with the states. Everything below needs it to have been called. */
void states_refresh(StatesView *view);
int states_row_count(const StatesView *view);
StateRow states_row(const StatesView *view, int index);
/* Makes it current, opening the folders above it. */
void states_reveal(StatesView *view, StateRow row);
/* `path` is as in state(), of `host` if that is not NULL. Its key is NULL if there is none. */
StateRow states_find(const StatesView *view, const char *host, const char *path);
/* False for a key that never has a value, such as a folder. */
bool states_holding(const StatesView *view, StateRow row, Holding *holding);
/* The part of it that the traceset covers. */
TwRange states_holding_range(const StatesView *view, const Holding *holding);
/* How far the states have been built; TW_TIME_MAX if there are none to build, or they keep up with a live
 * trace. */
TwTime states_built_until(const StatesView *view);

/* Refreshed. */
StatesView *states_view_of(const Call *call);
bool states_set(const Call *call, GError **error);
bool states_unset(const Call *call, GError **error);
void states_complete_user_key(const Call *call, GPtrArray *candidates);
bool states_select(View *view, GError **error);
void states_draw(View *base, const Canvas *canvas);
