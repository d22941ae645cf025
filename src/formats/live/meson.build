library_sources += files('feeds.c', 'input.c', 'lookout.c', 'pipe_feed.c', 'rotation.c', 'vigil.c')
