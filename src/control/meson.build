library_sources += files(
	'channel.c', 'glob.c', 'list.c', 'location.c', 'names.c', 'rework.c', 'rule.c', 'session.c', 'tracer.c',
	'tracer_channels.c', 'tracer_rules.c', 'tracer_tracepoints.c', 'tracers.c',
	'daemon.c', 'recording.c', 'recording_command.c', 'recording_keeper.c', 'recording_output.c', 'recording_session.c',
)
if liblttng_ctl.found()
	library_sources += files(
		'lttng/call.c', 'lttng/channels.c', 'lttng/contexts.c', 'lttng/destination.c', 'lttng/errors.c',
		'lttng/event.c', 'lttng/filter.c', 'lttng/ops.c', 'lttng/rules.c', 'lttng/saved.c', 'lttng/sessions.c',
		'lttng/snapshot.c', 'lttng/tracepoints.c',
	)
endif

# Before this release, to list a rule that has an exclusion can crash the daemon.
lists_exclusions = liblttng_ctl.found() and liblttng_ctl.version().version_compare('>= 2.13.10')
configure_file(output: 'lttng_release.h', configuration: {'LTTNG_LISTS_EXCLUSIONS': lists_exclusions.to_int()})
