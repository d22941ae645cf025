library_sources += files('accessor.c', 'event.c', 'fields.c', 'folder.c', 'format.c', 'identity.c', 'notice.c', 'stream.c', 'trace.c', 'type.c')
