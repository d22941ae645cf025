library_sources += files(
	'alignment.c', 'anchor.c', 'crew.c', 'cursor.c', 'cursor_live.c', 'cursor_seek.c', 'dependent.c',
	'extent.c', 'follower.c', 'horizon.c', 'index.c', 'index_build.c', 'index_density.c', 'keep.c',
	'lane.c', 'member.c', 'poll.c', 'sieve.c', 'stamp.c', 'stream_index.c', 'stretch.c', 'successor.c',
	'sweep.c', 'times.c', 'traceset.c',
)
