library_sources += files(
	'clock.c', 'document.c', 'expand.c', 'field_class.c', 'fragments.c', 'identity.c', 'location.c',
	'ranges.c', 'roles.c', 'text.c', 'value.c',
)
