library_sources += files('chunk.c', 'draft.c', 'entry.c', 'registry.c', 'stream.c')
