program_sources += files(
	'draw.c', 'entry.c', 'layout.c', 'next_event.c', 'slowest.c', 'slowest_sheets.c', 'sort.c', 'stats.c',
	'table.c', 'types.c', 'why.c', 'work.c',
)
