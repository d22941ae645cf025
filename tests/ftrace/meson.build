ftrace_tests = files('../cli/expect.c', 'test-text.c', 'walk.c')
if libtracecmd.found()
	ftrace_tests += files('dat_writer.c', 'test-dat.c', 'test-recorded.c')
endif
suites += {'ftrace': ftrace_tests}
