suites += {
	'monkey': files(
		'../control/simulated.c', 'cage.c', 'gestures.c', 'journal.c', 'monkey.c', 'phrases.c', 'test-scenes.c',
		'test-cage.c', 'test-terminal.c',
	),
}
# cage.c stands between the browser and these.
suite_link_arguments += {
	'monkey': ['-Wl,--wrap=browser_add_traces,--wrap=tw_folder_list,--wrap=tw_tracer_open'],
}
