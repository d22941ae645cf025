library_sources += files('build.c', 'custom.c', 'gaps.c', 'providers.c', 'rows.c', 'rows_calls.c', 'rows_list.c')
library_sources += files(
	'linux/cpu_events.c', 'linux/interrupt.c', 'linux/linux.c', 'linux/loss.c',
	'linux/machine.c',
	'linux/prev_state.c', 'linux/process_events.c', 'linux/row_groups.c', 'linux/rules.c',
	'linux/scheduler_events.c', 'linux/syscall_names.c', 'linux/thread.c',
)
library_sources += files('row_group.c')
library_sources += files('replay.c')
library_sources += files('generic/generic.c', 'generic/lanes.c', 'generic/pairs.c', 'generic/spans.c')
library_sources += files(
	'rules/cells.c', 'rules/defined_rows.c', 'rules/definition.c', 'rules/fit.c', 'rules/reckoner.c',
	'rules/run.c', 'rules/shelf.c', 'rules/term.c', 'rules/term_parse.c',
)
library_sources += files('linux/numbers.c')
