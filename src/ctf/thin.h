/* Keeping lists of shortcuts bounded, however long a stream grows. */
#pragma once

#include <glib.h>
#include <string.h>

/* Drops every other element. */
static inline void ctf_thin_out(GArray *array)
{
	const size_t size = g_array_get_element_size(array);
	const guint kept = (array->len + 1) / 2;
	for (size_t i = 1; i < kept; i++)
		memcpy(array->data + i * size, array->data + 2 * i * size, size);
	g_array_set_size(array, kept);
}
