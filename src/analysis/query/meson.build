library_sources += files(
	'binding.c', 'containers.c', 'keys.c', 'lookup.c', 'matcher.c', 'matches.c', 'occupant.c', 'owners.c',
	'pass.c', 'query.c', 'rebind.c', 'search.c', 'shadowed.c', 'stint.c', 'switches.c', 'value_reader.c',
)
