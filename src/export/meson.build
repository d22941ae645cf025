library_sources += files(
	'csv.c', 'destination.c', 'escape.c', 'event_record.c', 'event_text.c', 'export.c', 'field_json.c',
	'field_text.c', 'json.c', 'loss_text.c', 'names.c', 'number.c', 'output.c', 'table.c', 'thinning.c',
	'chrome/chrome.c', 'chrome/tracks.c',
	'ctf/cut.c', 'ctf/declare.c', 'ctf/encode.c', 'ctf/lane.c', 'ctf/layout.c', 'ctf/shape.c',
)
