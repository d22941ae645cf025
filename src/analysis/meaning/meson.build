library_sources += files('meaning.c')
