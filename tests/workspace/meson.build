suites += {
	'workspace': files('fixture.c', 'test-alignment.c', 'test-drift.c', 'test-bookmarks.c', 'test-durability.c', 'test-position.c', 'test-provisional.c', 'test-saved-index.c', 'test-saved-states.c', 'test-user-states.c', 'test-workspace.c'),
}
