library_sources += files(
	'ahead.c', 'fetch.c', 'files.c', 'link.c', 'poll.c', 'protocol.c', 'receiver.c', 'relay.c', 'remote.c', 'sessions.c',
	'spool.c', 'trim.c', 'url.c',
)
