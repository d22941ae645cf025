library_sources += files(
	'attributes.c', 'blocks.c', 'declarations.c', 'document.c', 'enums.c', 'expand.c', 'lexer.c', 'lower.c',
	'parser.c', 'roles.c', 'scalars.c', 'structures.c',
)
