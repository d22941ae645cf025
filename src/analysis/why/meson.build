library_sources += files('advice.c', 'host.c', 'queue.c', 'reader.c', 'survey.c', 'wait.c', 'waker.c', 'why.c', 'words.c')
