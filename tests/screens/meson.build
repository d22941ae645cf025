support_sources += files('screen.c')
