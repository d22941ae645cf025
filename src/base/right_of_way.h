/*
 * Letting the thread that reads keys go first. Background threads stand still at places where they hold no
 * lock. A low priority would not do: it stops a thread anywhere, and on a busy machine starves it.
 */
#pragma once

#include <stdatomic.h>

#include "tracewalk/api.h"

/* For one thread of the process only. A claim lapses soon, so waiting for another thread cannot deadlock. */
void tw_way_claim(void);
void tw_way_release(void);

/* Waits while another thread has the right of way. Call it about once a millisecond, holding no lock. */
void tw_give_way(void);
/* This thread stops giving way once `*is_cancelled`, since it is then being waited for. */
void tw_give_way_until(const atomic_bool *is_cancelled);
/* Call it after setting such a flag. */
void tw_way_notify(void);
