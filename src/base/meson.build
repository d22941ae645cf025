library_sources += files('error.c', 'file.c', 'job.c', 'value.c')
