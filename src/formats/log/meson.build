library_sources += files(
	'assume.c', 'chunk.c', 'clock.c', 'decode.c', 'definition.c', 'definitions.c', 'detect.c', 'elapsed.c',
	'entry.c', 'fences.c', 'grow.c', 'json.c', 'level.c', 'open.c', 'schema.c', 'stamp.c', 'stream.c',
	'survey.c', 'text.c',
)
