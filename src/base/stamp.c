#include "base/stamp.h"

#include <inttypes.h>

#include "base/checksum.h"
#include "base/file.h"
#include "base/paths.h"

enum {
	SAMPLE_BYTES = 4096
};

uint64_t tw_status_revision(const struct stat *status)
{
	const int64_t facts[] = { (int64_t)status->st_ino, status->st_size,        status->st_mtim.tv_sec,
		                      status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec };
	return tw_checksum(0, (const uint8_t *)facts, sizeof facts);
}

uint64_t tw_file_revision(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 ? tw_status_revision(&status) : 0;
}

uint64_t tw_file_stamp(const char *path)
{
	uint64_t stamp = tw_file_revision(path);
	g_autoptr(TwFile) file = tw_file_open(path, NULL);
	if (!file)
		return stamp;
	const uint64_t ends[] = { 0, MAX(tw_file_size(file), SAMPLE_BYTES) - SAMPLE_BYTES };
	for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
		uint8_t sample[SAMPLE_BYTES];
		stamp = tw_checksum(stamp, sample, tw_file_read(file, ends[i], sample, sizeof sample));
	}
	return stamp;
}

char *tw_program_stamp(void)
{
	struct stat status = { 0 };
	stat(tw_code_file(), &status);
	return g_strdup_printf("%s %jd %jd", TW_VERSION, (intmax_t)status.st_size, (intmax_t)status.st_mtime);
}
