library_sources += files(
	'arena.c', 'atom.c', 'catalogue.c', 'commit.c', 'find.c', 'history.c', 'listing.c', 'query.c', 'scan.c',
	'search.c', 'spill.c', 'states.c', 'strand.c', 'summary.c', 'tails.c', 'value_text.c', 'walk.c',
)
