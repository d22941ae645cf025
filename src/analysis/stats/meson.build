library_sources += files('census.c', 'cpu_time.c', 'stats.c', 'tallies.c')
