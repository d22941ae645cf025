/* Telling the user which events to record. */
#pragma once

#include "analysis/why/reader.h"

/* A sentence that names the events of these roles and ends with the command. NULL if there are none. */
char *advice_for(RoleSet lacking, bool uses_ftrace);
