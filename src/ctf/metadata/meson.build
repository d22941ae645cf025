library_sources += files(
	'arena.c', 'builder.c', 'classes.c', 'location.c', 'metadata.c', 'model.c', 'names.c', 'node.c',
	'packets.c', 'prefix.c',
)
subdir('json')
subdir('tsdl')
