library_sources += files('link.c', 'protocol.c', 'sessions.c', 'url.c')
