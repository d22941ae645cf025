suites += {'project': files('test-layers.c', 'test-runner.c')}
test_tools += executable('faulty-suite', 'faulty-suite.c', dependencies: criterion, build_by_default: false)
