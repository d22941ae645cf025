/* Where tracewalk's own files are. Nothing here creates a file or a folder. */
#pragma once

#include "tracewalk/api.h"

typedef enum {
	TW_HOME_CONFIG,
	TW_HOME_DATA,
	TW_HOME_STATE,
	TW_HOME_CACHE,
} TwHome;

/* "$XDG_CONFIG_HOME/tracewalk/RELATIVE", and so on, as the environment is now. */
char *tw_user_path(TwHome home, const char *relative);

/* The shared library that holds this code, or else the program; and which of the two it is. */
const char *tw_code_file(void);
bool tw_code_is_shared(void);

/* A shipped file, such as "keymaps/vim.yaml" or "data/demo", installed or not. It may not exist. */
char *tw_shipped_path(const char *relative);

/* Those that exist of the shipped file and the user's, in that order: the later overrides the earlier. */
GStrv tw_data_layers(const char *relative);
/* The sorted names, without ".yaml", of the shipped and the user's files in a folder such as "themes". */
GStrv tw_data_names(const char *folder);
