manual_pages = []

# Without scdoc, everything else still builds.
scdoc = find_program('scdoc', native: true, required: get_option('man'))
summary('manual pages', scdoc.found(), bool_yn: true, section: 'Optional parts')
if not scdoc.found()
	subdir_done()
endif

# groff would hyphenate options, keys and the names of pages; scdoc's own request comes too early to stop it.
render = ['sh', '-c', '"$0" > "$1" && sed -i -e "/^[.]TH /a .nr HY 0" -e "/^[.]TH /a .nh" "$1"', scdoc, '@OUTPUT@']

foreach page : [
	'libtracewalk.3',
	'tracewalk.1',
	'tracewalk-browser.7',
	'tracewalk-clocks.7',
	'tracewalk-config.5',
	'tracewalk-control.1',
	'tracewalk-ctf.7',
	'tracewalk-extending.3',
	'tracewalk-files.5',
	'tracewalk-filters.7',
	'tracewalk-ftrace.7',
	'tracewalk-limits.7',
	'tracewalk-linux.7',
	'tracewalk-live.7',
	'tracewalk-logs.5',
	'tracewalk-performance.7',
	'tracewalk-providers.5',
	'tracewalk-record.1',
	'tracewalk-spans.7',
	'tracewalk-states.7',
	'tracewalk-symbols.7',
	'tracewalk-tables.7',
	'tracewalk-timeline.7',
	'tracewalk-times.7',
	'tracewalk-tutorial.7',
	'tracewalk-why.7',
]
	manual_pages += custom_target(
		page,
		input: page + '.scd',
		output: page,
		command: render,
		feed: true,
		install: true,
		install_dir: get_option('mandir') / 'man' + page.split('.')[-1],
	)
endforeach
