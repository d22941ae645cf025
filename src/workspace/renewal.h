/* Carrying what was added to one traceset over to another. */
#pragma once

#include "tracewalk/live.h"

/* Gives `traceset` the symbols files and providers that `model` was given. */
bool tw_traceset_inherit(TwTraceset *traceset, const TwTraceset *model, GError **error);
/*
 * Has an outgrown traceset become its successor, with the same symbols files and providers. Cursors carry on;
 * all else that was made from it is void. If this fails, the traceset is as it was.
 */
bool tw_traceset_renew_in_place(TwTraceset *traceset, GError **error);
