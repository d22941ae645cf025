library_sources += files(
	'csv.c', 'escape.c', 'event_record.c', 'event_text.c', 'field_json.c', 'field_text.c', 'json.c',
	'loss_text.c', 'names.c', 'number.c', 'output.c', 'table.c',
)
