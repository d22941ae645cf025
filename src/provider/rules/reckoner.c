#include "provider/rules/reckoner.h"

#include "base/quantity.h"
#include "base/value.h"
#include "filter/compare.h"
#include "provider/rules/fit.h"

#define NO_VALUE ((TwValue){ .kind = TW_VALUE_NONE })

/* What is kept for a term from one event to the next. */
struct TermSlot {
	TwSurroundings surroundings;
	Reckoner *reckoner;
	const Term *term;
	TwExpression *expression; /* NULL unless it is one, and could be bound. */
	TwEvaluator *evaluator;
	GString *text;
	TwAtom constant;
	/* For a part of a key: where it last led, and the number that it then came to. */
	RuleCell *last_cell;
	TwValue last_number;
};

static TwReading reckon(Reckoner *reckoner, const Term *term);

static bool is_none(TwValue value)
{
	return value.kind == TW_VALUE_NONE;
}

/* Enumerations are known by their labels. */
static TwValue labelled(TwReading reading)
{
	size_t state = 0;
	const char *label =
		reading.type && reading.type->label_count > 0 ? tw_reading_next_label(&reading, &state) : NULL;
	return label ? tw_value_string(label) : reading.value;
}

TwValue reckon_value(Reckoner *reckoner, const Term *term)
{
	return labelled(reckon(reckoner, term));
}

/* printf allocates, and is slow. */
static void append_digits(GString *text, uint64_t number, unsigned base)
{
	char digits[20];
	size_t first = sizeof digits;
	do {
		digits[--first] = "0123456789abcdef"[number % base];
		number /= base;
	} while (number > 0);
	g_string_append_len(text, digits + first, (gssize)(sizeof digits - first));
}

static void append_value(GString *text, const TwValue *value)
{
	const bool is_negative = value->kind == TW_VALUE_SIGNED && value->signed_int < 0;
	if (is_negative)
		g_string_append_c(text, '-');
	if (tw_value_is_integer(value))
		append_digits(text, is_negative ? -value->unsigned_int : value->unsigned_int, 10);
	else if (value->kind == TW_VALUE_STRING)
		g_string_append_len(text, value->bytes.data, (gssize)strnlen(value->bytes.data, value->bytes.length));
	else if (value->kind == TW_VALUE_BOOL)
		g_string_append(text, value->unsigned_int ? "true" : "false");
	else if (value->kind != TW_VALUE_BLOB)
		expr_number_append(text, value, 10);
	for (size_t i = 0; value->kind == TW_VALUE_BLOB && i < value->bytes.length; i++) {
		append_digits(text, (guchar)value->bytes.data[i] >> 4, 16);
		append_digits(text, value->bytes.data[i] & 15, 16);
	}
}

static TwValue value_of_text(const GString *text)
{
	return tw_value_text(tw_bytes_of_string(text));
}

/* The name that a part of a key has for this value; empty if there is none. */
static const GString *name_of(TermSlot *slot, const TwValue *value)
{
	if (value->kind == TW_VALUE_STRING && value->bytes.data == slot->text->str)
		return slot->text;
	g_string_truncate(slot->text, 0);
	if (!is_none(*value))
		append_value(slot->text, value);
	return slot->text;
}

static RuleCell *descend(Reckoner *reckoner, RuleCell *parent, const Term *part, bool makes)
{
	TermSlot *slot = &reckoner->slots[part->index];
	const bool has_same_parent = slot->last_cell && slot->last_cell->parent == parent;
	if (has_same_parent && part->kind == TERM_CONSTANT)
		return slot->last_cell;
	const TwValue value = reckon_value(reckoner, part);
	if (has_same_parent && tw_value_is_integer(&value) && value.kind == slot->last_number.kind &&
	    value.unsigned_int == slot->last_number.unsigned_int)
		return slot->last_cell;
	const TwBytes name = tw_bytes_of_string(name_of(slot, &value));
	if (name.length == 0)
		return NULL;
	slot->last_number = value;
	slot->last_cell =
		makes ? cells_make(reckoner->cells, parent, name) : cells_find(reckoner->cells, parent, name);
	/* Only the provider's author makes notes: a name from the trace may begin with anything. */
	const Term *first = part->kind == TERM_TEXT ? term_part(part, 0) : part;
	if (makes && first->kind == TERM_CONSTANT && first->text[0] == '_')
		slot->last_cell->is_note = true;
	return slot->last_cell;
}

static RuleCell *find_cell(Reckoner *reckoner, const Term *key, bool makes)
{
	RuleCell *cell = reckoner->host;
	for (guint i = 0; cell && i < key->parts->len; i++)
		cell = descend(reckoner, cell, term_part(key, i), makes);
	return cell;
}

RuleCell *reckon_cell(Reckoner *reckoner, const Term *key)
{
	return find_cell(reckoner, key, true);
}

/* The value that another provider has given to a key. */
static TwValue read_foreign(Reckoner *reckoner, const Term *key)
{
	TwStates *states = reckoner->cells->states;
	const TwKey *found = tw_states_child_locked(states, NULL, TW_HOSTS_FOLDER);
	found = found ? tw_states_child_locked(states, found, reckoner->host->name.data) : NULL;
	for (guint i = 0; found && i < key->parts->len; i++) {
		const Term *part = term_part(key, i);
		const TwValue value = reckon_value(reckoner, part);
		found = tw_states_child_locked(states, found, name_of(&reckoner->slots[part->index], &value)->str);
	}
	if (!found)
		return NO_VALUE;
	tw_states_commit(states, states->built_until);
	return tw_states_at(states, found, reckoner->cells->now).value;
}

static bool is_unknown(const TwValue *value)
{
	const TwValue unknown = tw_value_string("unknown");
	return value->kind == TW_VALUE_STRING && tw_value_equal(value, &unknown);
}

static TwValue read_state(Reckoner *reckoner, const Term *key)
{
	const RuleCell *cell = find_cell(reckoner, key, false);
	const bool is_own = cell && cell->is_written;
	const TwValue value = is_own ? tw_states_atom_value(reckoner->cells->states, cell_value(cell))
	                             : read_foreign(reckoner, key);
	if (reckoner->is_midway)
		reckoner->met_unseen |= is_unknown(&value) || (is_none(value) && (!is_own || cell->stack));
	return value;
}

static TwValue read_known_state(Reckoner *reckoner, const Term *key)
{
	const TwValue value = read_state(reckoner, key);
	if (!is_unknown(&value))
		return value;
	reckoner->met_unknown = true;
	return NO_VALUE;
}

static TwValue join(Reckoner *reckoner, const Term *term, GString *text)
{
	g_string_truncate(text, 0);
	for (guint i = 0; i < term->parts->len; i++) {
		const TwValue value = reckon_value(reckoner, term_part(term, i));
		if (is_none(value))
			return value;
		append_value(text, &value);
	}
	return value_of_text(text);
}

static TwValue find_symbol(const Reckoner *reckoner, uint64_t address)
{
	TwSymbol symbol;
	return tw_symbol_reader_find(reckoner->symbols, reckoner->event, address, &symbol)
	           ? tw_value_string(symbol.name)
	           : NO_VALUE;
}

static TwValue call(Reckoner *reckoner, const Term *term, GString *text)
{
	const TwValue argument = reckon(reckoner, term_part(term, 0)).value;
	if (term->kind == TERM_NUMBER)
		return expr_is_number(&argument) ? argument : NO_VALUE;
	if (!tw_value_is_integer(&argument))
		return NO_VALUE;
	if (term->kind == TERM_SYMBOL)
		return find_symbol(reckoner, argument.unsigned_int);
	if (term->kind == TERM_HEX)
		append_digits(g_string_assign(text, "0x"), argument.unsigned_int, 16);
	else
		g_string_assign(text, tw_format_duration(argument.signed_int, TW_CHARSET_ASCII).text);
	return value_of_text(text);
}

static TwReading reckon(Reckoner *reckoner, const Term *term)
{
	const TermSlot *slot = &reckoner->slots[term->index];
	TwReading reading = { .value = term->value };
	switch (term->kind) {
	case TERM_CONSTANT:
		break;
	case TERM_EXPRESSION:
		return slot->evaluator ? tw_evaluator_read(slot->evaluator, reckoner->event) : reading;
	case TERM_FIRST:
		for (guint i = 0; i < term->parts->len && is_none(reading.value); i++)
			reading = reckon(reckoner, term_part(term, i));
		break;
	case TERM_TEXT:
		reading.value = join(reckoner, term, slot->text);
		break;
	case TERM_KEY:
		reading.value = read_known_state(reckoner, term);
		break;
	default:
		reading.value = call(reckoner, term, slot->text);
	}
	return reading;
}

TwAtom reckon_atom(Reckoner *reckoner, const Term *term)
{
	if (term->kind == TERM_CONSTANT)
		return reckoner->slots[term->index].constant;
	const TwValue value = reckon_value(reckoner, term);
	return is_none(value) ? TW_NO_ATOM : tw_states_atom(reckoner->cells->states, &value);
}

bool reckon_holds(Reckoner *reckoner, const Term *condition)
{
	const TwReading reading = reckon(reckoner, condition);
	return expr_is_true(&reading);
}

TwVerdict reckon_verdict(const Reckoner *reckoner, const Term *condition, const TwEventType *type)
{
	if (!condition || condition->kind != TERM_EXPRESSION)
		return condition ? TW_VERDICT_DEPENDS : TW_VERDICT_ALWAYS;
	TwEvaluator *evaluator = reckoner->slots[condition->index].evaluator;
	return evaluator ? tw_evaluator_verdict(evaluator, type) : TW_VERDICT_NEVER;
}

static TwValue supply_owner(TwSurroundings *surroundings, G_GNUC_UNUSED const TwEvent *event,
                            TwBuiltin builtin)
{
	Reckoner *reckoner = ((TermSlot *)surroundings)->reckoner;
	return reckon_value(reckoner, reckoner->definition->owner[builtin - TW_BUILTIN_TID]);
}

static TwValue supply_state(TwSurroundings *surroundings, G_GNUC_UNUSED const TwEvent *event, size_t key)
{
	const TermSlot *slot = (TermSlot *)surroundings;
	return key < slot->term->parts->len ? read_state(slot->reckoner, term_part(slot->term, key)) : NO_VALUE;
}

void reckoner_bind(Reckoner *reckoner, const Term *term, const GPtrArray *types)
{
	if (!term)
		return;
	TermSlot *slot = &reckoner->slots[term->index];
	*slot = (TermSlot){ .surroundings = { supply_owner, supply_state },
		                .reckoner = reckoner,
		                .term = term,
		                .text = g_string_new(NULL) };
	if (term->kind == TERM_CONSTANT)
		slot->constant = tw_states_atom(reckoner->cells->states, &term->value);
	if (term->kind == TERM_EXPRESSION && (slot->expression = fit_expression(term, types, NULL)))
		slot->evaluator = tw_evaluator_new(slot->expression, &slot->surroundings);
	for (guint i = 0; i < term->parts->len; i++)
		reckoner_bind(reckoner, term_part(term, i), types);
}

void reckoner_init(Reckoner *reckoner, RuleCells *cells, const TwTraceset *traceset, bool is_midway)
{
	const TwDefinition *definition = cells->definition;
	*reckoner = (Reckoner){
		.definition = definition,
		.symbols = tw_symbol_reader_new(traceset, is_midway ? TW_SYMBOLS_QUICK : TW_SYMBOLS_EXACT),
		.is_midway = is_midway,
		.cells = cells,
		.slots = g_new0(TermSlot, definition->terms.all->len),
	};
	g_autoptr(GPtrArray) types = fit_types(NULL, traceset);
	for (size_t i = 0; i < G_N_ELEMENTS(definition->owner); i++)
		reckoner_bind(reckoner, definition->owner[i], types);
}

void reckoner_clear(Reckoner *reckoner)
{
	for (guint i = 0; i < reckoner->definition->terms.all->len; i++) {
		const TermSlot *slot = &reckoner->slots[i];
		tw_evaluator_free(slot->evaluator);
		tw_expression_free(slot->expression);
		if (slot->text)
			g_string_free(slot->text, true);
	}
	g_free(reckoner->slots);
	tw_symbol_reader_free(reckoner->symbols);
}
