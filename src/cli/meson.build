program_sources += files(
	'cli.c', 'clocks.c', 'help.c', 'invocation.c', 'options.c', 'pace.c', 'parse.c', 'report.c', 'subcommands.c', 'walk.c',
	'bookmark.c', 'cache.c', 'check.c', 'count.c', 'export.c', 'info.c', 'print.c', 'record.c', 'slowest.c', 'state.c', 'stats.c',
	'types.c', 'why.c',
	'control.c', 'control_create.c', 'control_list.c', 'control_offers.c', 'control_rules.c',
	'formats.c', 'opening.c', 'state_set.c',
	'complete.c', 'follow.c', 'foresight.c', 'keep.c', 'live.c', 'sessions.c', 'signals.c',
)
