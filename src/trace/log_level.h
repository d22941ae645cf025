/* The names of log levels, as CTF 2 spells them. */
#pragma once

#include "trace/type.h"

/* An integer whose labels, one for each level from 0 up, are the names. */
extern const TwFieldType tw_log_level_type;

/* TW_NO_LOG_LEVEL if `name`, which may be NULL, is no level's. */
TwLogLevel tw_log_level_named(const char *name);

/* Whether events of this type are the entries of a text log. */
bool tw_is_log_entry(const TwEventType *type);
