library_sources += files(
	'build.c', 'custom.c', 'gaps.c', 'providers.c', 'replay.c', 'row_group.c', 'rows.c', 'rows_calls.c',
	'rows_list.c',
	'generic/generic.c', 'generic/lanes.c', 'generic/pairs.c', 'generic/spans.c',
	'linux/cpu_events.c', 'linux/interrupt.c', 'linux/linux.c', 'linux/loss.c', 'linux/machine.c',
	'linux/numbers.c', 'linux/prev_state.c', 'linux/process_events.c', 'linux/row_groups.c',
	'linux/rules.c', 'linux/scheduler_events.c', 'linux/syscall_names.c', 'linux/thread.c',
	'rules/cells.c', 'rules/defined_rows.c', 'rules/definition.c', 'rules/fit.c', 'rules/reckoner.c',
	'rules/run.c', 'rules/shelf.c', 'rules/term.c', 'rules/term_parse.c',
)
