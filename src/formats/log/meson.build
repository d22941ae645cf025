library_sources += files(
	'assume.c', 'clock.c', 'decode.c', 'definition.c', 'detect.c', 'elapsed.c', 'entry.c', 'grow.c', 'json.c', 'level.c', 'open.c',
	'schema.c', 'stamp.c', 'stream.c', 'survey.c', 'text.c',
)
