library_sources += files('accessor.c', 'event.c', 'fields.c', 'folder.c', 'format.c', 'identity.c', 'log_level.c',
	'notice.c', 'recorded.c', 'stream.c', 'stamp.c', 'trace.c', 'type.c')
library_sources += files('clock_map.c', 'feed.c', 'growth.c')
library_sources += files('event_type.c', 'field_reader.c')
