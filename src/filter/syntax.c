/* Making and freeing the nodes of an expression. */
#include "filter/syntax.h"

static void free_child(gpointer child)
{
	expr_node_free(child);
}

ExprNode *expr_node_new(ExprKind kind, TwTextPart part)
{
	ExprNode *node = g_new(ExprNode, 1);
	*node = (ExprNode){
		.kind = kind,
		.part = part,
		.children = g_ptr_array_new_with_free_func(free_child),
		.storage = g_string_new(NULL),
	};
	return node;
}

void expr_node_free(ExprNode *node)
{
	if (!node)
		return;
	g_ptr_array_unref(node->children);
	g_string_free(node->storage, TRUE);
	g_clear_pointer(&node->stars, g_array_unref);
	g_clear_pointer(&node->steps, g_array_unref);
	expr_regex_free(node->regex);
	g_free(node);
}

void expr_node_adopt(ExprNode *node, ExprNode *child)
{
	g_ptr_array_add(node->children, child);
	node->part = expr_parts_join(node->part, child->part);
}

bool expr_fail(ExprFault *fault, TwTextPart part, const char *format, ...)
{
	if (fault->message)
		return false;
	va_list arguments;
	va_start(arguments, format);
	*fault = (ExprFault){ part, g_strdup_vprintf(format, arguments) };
	va_end(arguments);
	return false;
}
