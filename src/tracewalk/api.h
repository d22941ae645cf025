/*
 * Conventions of libtracewalk.
 *
 * A `const` pointer that a function returns is borrowed from its first argument. Any other pointer is the
 * caller's, to release with the type's `_free` function (strings: g_free). Every `_free` accepts NULL.
 * Functions that can fail take a GError in the TW_ERROR domain. An object may be used by one thread at a
 * time unless its header says more.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TW_API __attribute__((visibility("default")))
