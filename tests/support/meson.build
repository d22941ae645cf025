# The trace writer needs only GLib; the benchmark's generator uses it too.
writer_sources = files('bits.c', 'fields.c', 'files.c', 'kernel.c', 'lttng-metadata.c', 'lttng-stream.c')
support_sources += writer_sources + files('run.c', 'sandbox.c')
suites += {'support': files('test-sandbox.c', 'test-writer.c')}
