program_sources += files(
	'draw.c', 'entry.c', 'layout.c', 'next_event.c', 'slowest.c', 'slowest_rows.c', 'slowest_sheets.c',
	'sort.c', 'stats.c', 'stats_rows.c', 'table.c', 'types.c', 'types_rows.c', 'why.c', 'why_rows.c', 'work.c',
)
