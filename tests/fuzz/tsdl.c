/* A libFuzzer harness for metadata in TSDL, plain or in packets. See seeds/tsdl and tsdl.dict. */
#include "tests/fuzz/model-checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	check_metadata((TwBytes){ (const char *)data, size });
	return 0;
}
