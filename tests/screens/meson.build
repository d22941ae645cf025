support_sources += files('screen.c')
suites += {
	'screens': files(
		'test-bookmarks.c', 'test-damage.c', 'test-events.c', 'test-fields.c', 'test-navigation.c', 'test-panes.c', 'test-prompt.c',
	),
}
