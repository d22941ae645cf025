program_sources += files(
	'bookmarks/bookmarks.c',
	'bookmarks/commands.c',
	'events/draw.c',
	'events/events.c',
	'events/rows.c',
	'fields/fields.c',
	'fields/tree.c',
	'help.c',
	'messages.c',
	'overview.c',
	'phrase.c',
	'scroller.c',
	'views.c',
)
subdir('timeline')
