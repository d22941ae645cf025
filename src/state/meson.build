library_sources += files(
	'arena.c', 'atom.c', 'find.c', 'history.c', 'query.c', 'spill.c', 'states.c', 'strand.c', 'summary.c', 'tails.c', 'walk.c',
	'catalogue.c', 'commit.c', 'listing.c',
	'scan.c', 'search.c', 'value_text.c',
)
