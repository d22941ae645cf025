/* Releasing the model. */
#include "ctf/metadata/model.h"

#include "ctf/metadata/arena.h"

void ctf_metadata_free(CtfMetadata *metadata)
{
	if (!metadata)
		return;
	for (guint i = 0; i < metadata->stream_classes->len; i++) {
		const CtfStreamClass *stream_class = g_ptr_array_index(metadata->stream_classes, i);
		g_ptr_array_unref(stream_class->event_classes);
	}
	g_ptr_array_unref(metadata->stream_classes);
	g_array_unref(metadata->env);
	g_ptr_array_unref(metadata->notices);
	ctf_arena_free(metadata->arena);
	g_free(metadata);
}
