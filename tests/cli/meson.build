suites += {'cli': files(
	'alignment.c', 'answers.c', 'bookmark.c', 'check.c', 'expect.c', 'export.c', 'export-ctf.c', 'print.c', 'queries.c',
	'complete.c', 'inputs.c', 'pace.c', 'progress.c', 'state-set.c', 'trouble.c', 'usage.c',
)}
