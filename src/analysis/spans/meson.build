library_sources += files(
	'durations.c', 'fields.c', 'kind.c', 'known.c', 'losses.c', 'pairer.c', 'pass.c', 'pending.c', 'picker.c',
	'row_names.c', 'schedule.c', 'spans.c', 'spell.c', 'suggested.c', 'tally.c',
)
