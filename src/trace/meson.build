library_sources += files(
	'accessor.c', 'clock_map.c', 'event.c', 'event_type.c', 'feed.c', 'field_reader.c', 'fields.c',
	'format.c', 'growth.c', 'identity.c', 'log_level.c', 'notice.c', 'open_options.c', 'recorded.c',
	'stamp.c', 'stream.c', 'trace.c', 'type.c',
)
