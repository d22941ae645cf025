#include "base/write.h"

#include <errno.h>
#include <unistd.h>

int tw_write_at(int descriptor, uint64_t offset, const uint8_t *bytes, size_t length)
{
	for (size_t done = 0; done < length;) {
		const ssize_t count = pwrite(descriptor, bytes + done, length - done, (off_t)(offset + done));
		if (count > 0)
			done += (size_t)count;
		else if (count == 0 || errno != EINTR)
			return count == 0 ? ENOSPC : errno;
	}
	return 0;
}
