suites += {'export': files('escape.c', 'fields.c', 'number.c', 'output.c', 'table.c')}
