/* Files that were copied out of a pipe or an archive are spoken of by the path that the user gave. */
#pragma once

#include "tracewalk/api.h"

typedef struct TwAlias TwAlias;

/* Until it is freed, `shown` stands for the file or folder `real`, on every thread. */
TwAlias *tw_alias_new(const char *real, const char *shown);
void tw_alias_free(TwAlias *alias);

/* Replaces `*text`, a path or a message, if it holds a path that has an alias. It may be NULL. */
void tw_aliases_apply(char **text);
