/* Telling with one stat whether a file or folder has changed. */
#pragma once

#include <sys/stat.h>

#include "tracewalk/time.h"

/* All zeros before the first look. */
typedef struct {
	dev_t device;
	ino_t inode;
	uint64_t size;
	TwTime modified;
	bool is_known;
	/* Modification times are coarse: until this monotonic time, a change may leave them as they are. */
	int64_t unsure_until;
} CtfSighting;

typedef enum {
	CTF_SIGHT_SAME,
	CTF_SIGHT_TOUCHED, /* It may have changed. */
	CTF_SIGHT_GONE,    /* Or another has taken its name. */
} CtfSight;

CtfSight ctf_sighting_update(CtfSighting *sighting, const char *path);
