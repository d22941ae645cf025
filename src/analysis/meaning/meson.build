library_sources += files('linux_numbers.c', 'meaning.c')
