/* Who had the CPU while a thread was runnable. */
#pragma once

#include "analysis/why/wait.h"

typedef struct Queue Queue;

Queue *queue_new(const Host *host, Stretch stretch);
void queue_free(Queue *queue);
/* Reads a little more. False once it has read all. */
bool queue_advance(Queue *queue);
/* Gives the finding the thread that was ahead for longest, and the CPU. */
void queue_conclude(const Queue *queue, Finding *finding);
