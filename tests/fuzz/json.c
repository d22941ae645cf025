/* A libFuzzer harness for metadata in CTF 2, plain or in packets. See seeds/json and json.dict. */
#include "ctf/metadata/json/ctf2.h"
#include "ctf/metadata/packets.h"
#include "tests/fuzz/model-checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const TwBytes contents = { (const char *)data, size };
	/* Keeps TSDL, which has its own harness, out of the corpus. */
	if (!ctf2_recognise(contents) && ctf_packets_byte_order(contents) == CTF_ORDER_UNKNOWN)
		return -1;
	check_metadata(contents);
	return 0;
}
