library_sources += files('cpu_time.c', 'stats.c', 'tallies.c')
