support_sources += files('hosts.c', 'needles.c', 'screen.c')
suites += {
	'screens': files(
		'test-bookmarks.c', 'test-columns.c', 'test-copying.c', 'test-damage.c', 'test-events.c', 'test-fields.c',
		'test-filter.c', 'test-navigation.c', 'test-panes.c', 'test-prompt.c', 'test-search.c', 'test-states.c',
		'test-traces.c', 'test-clocks.c', 'test-logs.c', 'test-live.c',
	),
}
