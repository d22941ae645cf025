library_sources += files('accessor.c', 'event.c', 'fields.c', 'notice.c', 'stream.c', 'trace.c', 'type.c')
