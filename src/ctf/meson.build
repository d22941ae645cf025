subdir('metadata')
subdir('live')
library_sources += files(
	'decode/bytewise.c', 'decode/clock.c', 'decode/compile.c', 'decode/run.c', 'decode/scalar.c',
	'decode/schema.c', 'decode/short_header.c', 'decode/walk.c',
	'grow/sighting.c', 'grow/site.c', 'grow/tail.c', 'grow/watch.c', 'grow/watched.c', 'grow/written.c',
	'packet/file.c', 'packet/lttng_index.c', 'packet/packet.c', 'packet/seek.c',
	'accessor.c', 'assemble.c', 'audit.c', 'between.c', 'chunk.c', 'chunk_builder.c',
	'idle.c', 'marks.c', 'open.c', 'passage.c', 'payload_cpus.c', 'scan.c', 'stray.c', 'stream.c', 'trace.c',
)
