/*
 * Conventions of libtracewalk. They hold wherever a function's comment does not say otherwise.
 *
 * Ownership. A `const` pointer that a function returns is borrowed from its first argument. Any other pointer
 * is the caller's, to release with the type's `_free` function: g_free() for a string, and
 * g_ptr_array_unref() or g_array_unref() for an array, which releases what its items own. Every `_free`
 * accepts NULL. Strings and arrays that are passed in are copied or not kept. An object that is made from
 * another must be freed before it.
 *
 * Errors. Only a function that takes a GError can fail. It then returns false or NULL and, unless `error` is
 * NULL, sets an error in the TW_ERROR domain. No other pointer may be NULL. A mistake in the calling program
 * may be caught with a critical warning, as in GLib.
 *
 * Threads. An object may be used by one thread at a time, which may be any, unless its header says more.
 *
 * Structs. The caller may make those that libtracewalk(3) lists as values, which never change. Any other is
 * only ever made by the library and may gain members at its end. Enumerations may gain values.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TW_API __attribute__((visibility("default")))
