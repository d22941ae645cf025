#include "state/tails.h"

#define BLOCKS_PER_SLAB (TW_SLAB_BYTES / TW_SMALLEST_BLOCK)
#define MOST_SLABS ((UINT32_MAX >> TW_BLOCK_SIZE_BITS) / BLOCKS_PER_SLAB)
#define PREFETCH_BYTES 256

void tw_tails_clear(TwTails *tails)
{
	for (uint32_t i = 0; i < tails->slab_count; i++)
		g_free(tails->slabs[i].bytes);
	g_free(tails->slabs);
	*tails = (TwTails){ 0 };
}

static void begin_slab(TwTails *tails)
{
	if (tails->first_spare) {
		tails->current = tails->first_spare - 1;
		tails->first_spare = tails->slabs[tails->current].next_spare;
	} else {
		if (tails->slab_count == MOST_SLABS)
			g_error("the states need more than 8 GiB of memory");
		tails->current = tails->slab_count++;
		tails->slabs = g_renew(TwSlab, tails->slabs, tails->slab_count);
		tails->slabs[tails->current] = (TwSlab){ .bytes = g_malloc(TW_SLAB_BYTES) };
	}
	tails->left = TW_SLAB_BYTES;
	tails->bytes += TW_SLAB_BYTES;
}

TwBlock tw_tails_take(TwTails *tails, size_t size)
{
	const unsigned power = g_bit_storage(MAX(size, TW_SMALLEST_BLOCK) - 1);
	if (G_UNLIKELY(tails->left < 1U << power))
		begin_slab(tails);
	TwSlab *slab = &tails->slabs[tails->current];
	const uint32_t offset = TW_SLAB_BYTES - tails->left;
	__builtin_prefetch(slab->bytes + MIN(offset + PREFETCH_BYTES, TW_SLAB_BYTES));
	slab->blocks++;
	tails->left -= 1U << power;
	tails->bytes_cut += 1U << power;
	return (tails->current * BLOCKS_PER_SLAB + offset / TW_SMALLEST_BLOCK) << TW_BLOCK_SIZE_BITS | power;
}

void tw_tails_give_back(TwTails *tails, TwBlock block)
{
	const uint32_t index = (uint32_t)(tw_block_offset(block) / TW_SLAB_BYTES);
	if (G_LIKELY(--tails->slabs[index].blocks > 0))
		return;
	tails->slabs[index].next_spare = tails->first_spare;
	tails->first_spare = index + 1;
	tails->bytes -= TW_SLAB_BYTES;
	if (index == tails->current)
		tails->left = 0;
}
