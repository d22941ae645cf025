/* The places in a stream from which reading can go on. Any thread may call these. */
#pragma once

#include "ctf/stream.h"

/* What is looked for: the last chunk that starts before both. */
typedef struct {
	TwStreamPosition position;
	TwTime key;
} CtfGoal;

static inline bool ctf_mark_is_before(const CtfMark *mark, CtfGoal goal)
{
	return mark->position < goal.position && mark->key < goal.key;
}

/* Notes where the chunk ends. */
void ctf_marks_remember(CtfStream *stream, const CtfChunk *chunk);
/* Moves `mark` on to the last remembered one before the goal, if that is later. */
void ctf_marks_recall(CtfStream *stream, CtfGoal goal, CtfMark *mark);
/* Forgets the last marks whose keys are above `key`, which a new packet has made their cap. */
void ctf_marks_forget_after(CtfStream *stream, TwTime key);

/* The stream operations. */
void ctf_marks_save(TwStream *base, GByteArray *out);
bool ctf_marks_load(TwStream *base, TwByteReader *reader);
