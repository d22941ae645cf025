program_sources += files('commands.c', 'draw.c', 'glyphs.c', 'model.c', 'ruler.c', 'threads.c', 'timeline.c', 'track.c')
program_sources += files('graph.c', 'labels.c', 'legend.c', 'margin.c', 'wakeups.c')
