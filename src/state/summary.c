/* Adding up, trimming and coding summaries. */
#include "state/summary.h"

#include <math.h>

#define SLOT_MASK ((1U << TW_SUMMARY_SLOT_BITS) - 1)
#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

void tw_summary_empty(TwSummary *summary)
{
	summary->count = 0;
	memset(summary->slots, 0, sizeof summary->slots);
}

static inline size_t first_slot(TwAtom value)
{
	return (size_t)((value.bits * 8 + value.kind + (value.bits >> 32)) * GOLDEN_RATIO >>
	                (64 - TW_SUMMARY_SLOT_BITS));
}

static void make_room(TwSummary *summary)
{
	TwStay kept[TW_SUMMARY_VALUES];
	const size_t count = tw_summary_trim(summary, kept);
	tw_summary_empty(summary);
	for (size_t i = 0; i < count; i++)
		tw_summary_add(summary, kept[i].value, kept[i].duration);
}

static inline void add(TwSummary *summary, TwAtom value, uint64_t duration)
{
	size_t slot = first_slot(value);
	for (; G_LIKELY(summary->slots[slot]); slot = (slot + 1) & SLOT_MASK) {
		TwStay *stay = &summary->stays[summary->slots[slot] - 1];
		if (G_LIKELY(tw_atom_equal(stay->value, value))) {
			stay->duration += duration;
			return;
		}
	}
	summary->stays[summary->count++] = (TwStay){ value, duration };
	summary->slots[slot] = (uint8_t)summary->count;
	if (G_UNLIKELY(summary->count == TW_SUMMARY_ROOM))
		make_room(summary);
}

void tw_summary_add(TwSummary *summary, TwAtom value, uint64_t duration)
{
	add(summary, value, duration);
}

/* Most values take one byte, and then the processor can start on the duration without waiting. */
static inline TwAtom get_value(TwByteReader *reader)
{
	const unsigned head = *reader->next;
	const TwValueKind kind = (TwValueKind)(head & TW_ATOM_KIND_MASK);
	if (G_UNLIKELY(head >= 0x80 || kind == TW_VALUE_NONE))
		return tw_atom_get(reader);
	reader->next++;
	return (TwAtom){ head >> TW_ATOM_KIND_BITS, kind };
}

uint64_t tw_summary_add_within(TwSummary *summary, TwByteReader *leaf, uint64_t limit)
{
	TwByteReader reader = *leaf;
	uint64_t left = limit;
	while (tw_reader_has_more(&reader)) {
		const uint8_t *start = reader.next;
		const TwAtom value = get_value(&reader);
		const uint64_t duration = tw_varint_get(&reader);
		if (duration >= left) {
			reader.next = start;
			break;
		}
		left -= duration;
		add(summary, value, duration);
	}
	leaf->next = reader.next;
	return limit - left;
}

void tw_summary_add_coded(TwSummary *summary, TwByteReader coded)
{
	tw_summary_add_within(summary, &coded, UINT64_MAX);
}

static double real_of(TwAtom atom)
{
	return (TwValue){ .unsigned_int = atom.bits }.real;
}

static int64_t signed_of(TwAtom atom)
{
	return (int64_t)((atom.bits >> 1) ^ (0 - (atom.bits & 1)));
}

static bool is_number(TwAtom atom)
{
	return atom.kind == TW_VALUE_SIGNED || atom.kind == TW_VALUE_UNSIGNED || atom.kind == TW_VALUE_BOOL ||
	       (atom.kind == TW_VALUE_FLOAT && !isnan(real_of(atom)));
}

static long double number_of(TwAtom atom)
{
	if (atom.kind == TW_VALUE_FLOAT)
		return real_of(atom);
	return atom.kind == TW_VALUE_SIGNED ? (long double)signed_of(atom) : (long double)atom.bits;
}

static inline bool is_less(TwAtom a, TwAtom b)
{
	if (a.kind != b.kind)
		return number_of(a) < number_of(b);
	if (a.kind == TW_VALUE_FLOAT)
		return real_of(a) < real_of(b);
	return a.kind == TW_VALUE_SIGNED ? signed_of(a) < signed_of(b) : a.bits < b.bits;
}

TwExtremes tw_stays_extremes(const TwStay *stays, size_t count)
{
	TwExtremes extremes = { NULL, NULL };
	for (const TwStay *stay = stays; stay < stays + count; stay++) {
		if (!is_number(stay->value))
			continue;
		if (!extremes.least)
			extremes = (TwExtremes){ stay, stay };
		else if (is_less(stay->value, extremes.least->value))
			extremes.least = stay;
		else if (is_less(extremes.greatest->value, stay->value))
			extremes.greatest = stay;
	}
	return extremes;
}

/* Into a list, longest first, that keeps no more than `room`. Returns its new length. */
static inline size_t rank_stay(TwStay *list, size_t count, size_t room, const TwStay *stay)
{
	if (count > 0 && count == room && list[count - 1].duration >= stay->duration)
		return count;
	size_t rank = MIN(count, room - 1);
	for (; rank > 0 && list[rank - 1].duration < stay->duration; rank--)
		list[rank] = list[rank - 1];
	list[rank] = *stay;
	return MIN(count + 1, room);
}

/* Those that are kept however short they are. Returns how many, of at most three. */
static size_t find_rarities(const TwSummary *summary, const TwStay **rarities)
{
	const TwExtremes extremes = tw_stays_extremes(summary->stays, summary->count);
	const TwStay *briefest = summary->stays;
	for (size_t i = 1; i < summary->count; i++) {
		if (summary->stays[i].duration < briefest->duration)
			briefest = &summary->stays[i];
	}
	size_t count = 0;
	rarities[count++] = briefest;
	if (extremes.least && extremes.least != briefest)
		rarities[count++] = extremes.least;
	if (extremes.greatest != extremes.least && extremes.greatest != briefest)
		rarities[count++] = extremes.greatest;
	return count;
}

size_t tw_summary_trim(const TwSummary *summary, TwStay *kept)
{
	const TwStay *rarities[3] = { NULL };
	const size_t reserved = summary->count > TW_SUMMARY_VALUES ? find_rarities(summary, rarities) : 0;
	size_t count = 0;
	for (const TwStay *stay = summary->stays; stay < summary->stays + summary->count; stay++) {
		if (stay != rarities[0] && stay != rarities[1] && stay != rarities[2])
			count = rank_stay(kept, count, TW_SUMMARY_VALUES - reserved, stay);
	}
	for (size_t i = 0; i < reserved; i++)
		count = rank_stay(kept, count, TW_SUMMARY_VALUES, rarities[i]);
	return count;
}

uint8_t *tw_summary_put(uint8_t *out, const TwSummary *summary)
{
	TwStay kept[TW_SUMMARY_VALUES];
	const size_t count = tw_summary_trim(summary, kept);
	for (size_t i = 0; i < count; i++)
		out = tw_varint_put(tw_atom_put(out, kept[i].value), kept[i].duration);
	return out;
}
