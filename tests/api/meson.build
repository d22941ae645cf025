# tests/meson.build links these against the shared library alone.
api_sources = files(
	'fixture.c', 'test-cursors.c', 'test-misuse.c', 'test-readers.c', 'test-services.c', 'test-states.c',
	'test-surface.c', 'test-times.c', 'test-types.c', '../support/run.c', '../support/sandbox.c',
)
