library_sources += files(
	'request.c', 'request_queue.c', 'watch.c', 'watch_source.c',
	'bookmark.c', 'bookmark_file.c', 'bookmark_store.c', 'bookmark_yaml.c', 'bookmarks.c', 'history.c',
	'identity.c', 'position.c', 'provisional.c', 'workspace.c',
	'alignment_text.c', 'alignment_yaml.c', 'home.c', 'saved_index.c', 'saved_states.c', 'shelf.c',
	'aligning.c', 'background.c', 'bookmark_holds.c', 'expressions.c', 'following.c', 'renewal.c',
	'user_snapshots.c', 'user_state_paint.c', 'user_state_yaml.c', 'user_states.c',
)
