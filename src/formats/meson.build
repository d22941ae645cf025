library_sources += files(
	'archive.c', 'archive_cache.c', 'archive_tree.c', 'discovery.c', 'discovery_live.c', 'feeds.c',
	'formats.c', 'input.c', 'lookout.c',
	'names.c', 'nearby.c', 'packing.c', 'pipe_feed.c', 'rotation.c', 'seen.c', 'sniff.c', 'spool.c', 'table.c', 'tail.c',
	'vigil.c',
)
subdir('custom')
subdir('log')
if libarchive.found()
	library_sources += files('archive_reader.c', 'archive_unpack.c')
endif
subdir('ftrace')
