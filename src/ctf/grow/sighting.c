#include "ctf/grow/sighting.h"

#include "base/status.h"

/* In microseconds: two ticks of the kernel's clock; or FAT's step, where times have no fraction. */
enum {
	FINE_STEP = 20 * 1000,
	COARSE_STEP = 2 * G_USEC_PER_SEC,
};

CtfSight ctf_sighting_update(CtfSighting *sighting, const char *path)
{
	struct stat status;
	if (stat(path, &status) != 0 ||
	    (sighting->is_known && (status.st_dev != sighting->device || status.st_ino != sighting->inode)))
		return CTF_SIGHT_GONE;
	if (!sighting->is_known || (uint64_t)status.st_size != sighting->size ||
	    tw_status_modified(&status) != sighting->modified) {
		*sighting = (CtfSighting){
			.device = status.st_dev,
			.inode = status.st_ino,
			.size = (uint64_t)status.st_size,
			.modified = tw_status_modified(&status),
			.is_known = true,
			.unsure_until = g_get_monotonic_time() + (status.st_mtim.tv_nsec ? FINE_STEP : COARSE_STEP),
		};
		return CTF_SIGHT_TOUCHED;
	}
	if (sighting->unsure_until == 0)
		return CTF_SIGHT_SAME;
	if (g_get_monotonic_time() > sighting->unsure_until)
		sighting->unsure_until = 0;
	return CTF_SIGHT_TOUCHED;
}
