suites += {'export': files('escape.c', 'export.c', 'fields.c', 'number.c', 'output.c', 'table.c')}
