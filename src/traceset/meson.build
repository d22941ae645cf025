library_sources += files('anchor.c', 'cursor.c', 'dependent.c', 'extent.c', 'index.c', 'index_build.c', 'stream_index.c', 'lane.c', 'sieve.c', 'stamp.c', 'traceset.c')
library_sources += files('alignment.c', 'crew.c', 'member.c', 'stretch.c')
library_sources += files('cursor_live.c', 'follow.c', 'follower.c', 'horizon.c', 'keep.c', 'successor.c')
library_sources += files('sweep.c')
