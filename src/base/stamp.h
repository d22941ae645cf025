/* Telling whether a file has changed, without reading all of it. */
#pragma once

#include <sys/stat.h>

#include "tracewalk/api.h"

/* Changes with any write to the file, even if its time is then set back. 0 if there is no such file. */
uint64_t tw_file_revision(const char *path);
/* The same, of what stat() has said. */
uint64_t tw_status_revision(const struct stat *status);
/* The same, and as file times can be coarse, both ends of its contents count too. */
uint64_t tw_file_stamp(const char *path);
/* Differs between versions of this code, and between builds of one version. */
char *tw_program_stamp(void);
