library_sources += files('archive.c', 'archive_cache.c', 'formats.c', 'packing.c')
if libarchive.found()
	library_sources += files('archive_reader.c', 'archive_tree.c', 'archive_unpack.c')
endif
