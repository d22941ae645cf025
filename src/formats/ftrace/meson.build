library_sources += files('blocks.c', 'dat_format.c', 'text_fields.c', 'text_format.c', 'text_line.c',
	'text_shape.c', 'text_survey.c', 'trace.c')
if libtracecmd.found()
	library_sources += files('dat_decompress.c', 'dat_fields.c', 'dat_layout.c', 'dat_library.c',
		'dat_stream.c', 'dat_trace.c')
endif
