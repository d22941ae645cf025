library_sources += files(
	'atom.c', 'find.c', 'history.c', 'query.c', 'spill.c', 'states.c', 'strand.c', 'summary.c', 'walk.c',
	'catalogue.c', 'commit.c',
	'search.c', 'value_text.c',
)
