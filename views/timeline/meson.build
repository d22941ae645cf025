program_sources += files('commands.c', 'draw.c', 'glyphs.c', 'model.c', 'ruler.c', 'timeline.c', 'track.c')
program_sources += files('graph.c', 'labels.c', 'legend.c', 'margin.c', 'wakeups.c')
program_sources += files('address.c', 'choices.c', 'entries.c', 'find.c', 'interval.c', 'lines.c', 'outline.c', 'own_rows.c', 'roster.c', 'title.c', 'user_graphs.c', 'waiting.c')
