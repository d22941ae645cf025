/* Assertions on calls that take a GError. The call names it `&error`. */
#pragma once

#include <criterion/criterion.h>

#include "tracewalk/control.h"

#define MUST(call)                                                                                           \
	do {                                                                                                     \
		g_autoptr(GError) error = NULL;                                                                      \
		const bool is_done = (call);                                                                         \
		cr_assert(is_done && !error, "%s: %s", #call, error ? error->message : "no error");                  \
	} while (0)

#define REFUSED(call, expected_code, words)                                                                  \
	do {                                                                                                     \
		g_autoptr(GError) error = NULL;                                                                      \
		const bool is_done = (call);                                                                         \
		cr_assert(!is_done && error, "%s did not fail", #call);                                              \
		cr_expect(error->code == (expected_code) && strstr(error->message, words), "%d: %s", error->code,    \
		          error->message);                                                                           \
	} while (0)
