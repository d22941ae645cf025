library_sources += files(
	'binding.c', 'builtin.c', 'compare.c', 'complete.c', 'evaluator.c', 'expression.c', 'lexer.c', 'number.c',
	'operand.c', 'parser.c', 'path.c', 'pattern.c', 'search.c', 'spell.c', 'split.c', 'syntax.c',
)
