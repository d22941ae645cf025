library_sources += files(
	'clocks.c', 'doubts.c', 'fit.c', 'hull.c', 'ledger.c', 'links.c', 'outcome.c', 'segments.c', 'sync.c', 'tree.c',
)
