/* Writing a small trace.dat, of any version, byte order and word size. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
	unsigned version; /* 7 is compressed with zstd, a page to a block. */
	bool is_big_endian;
	unsigned long_size;
	const char *date; /* The option's text, or NULL. */
} DatStyle;

typedef struct DatWriter DatWriter;

/* The machine is "board", whose thread 7 is "my task", and whose function do_work is at 0x1000. */
DatWriter *dat_writer_new(DatStyle style);
/* Writes the file, frees the writer, and returns the path. */
const char *dat_writer_finish(DatWriter *writer);

/* Events are thread 7's. CPUs 0 and 1 are the main buffer's; CPU 2 stands for CPU 0 of the instance "side".
 */
void dat_write_tick(DatWriter *writer, unsigned cpu, uint64_t time, int32_t n);
/* One with every kind of field. */
void dat_write_sample(DatWriter *writer, unsigned cpu, uint64_t time);
void dat_write_marker(DatWriter *writer, unsigned cpu, uint64_t time, const char *text);
/* trace_printk("got %d\n", n) */
void dat_write_printk(DatWriter *writer, unsigned cpu, uint64_t time, int32_t n);
/* Ends the page, and has the next one say that events were lost. */
void dat_write_loss(DatWriter *writer, unsigned cpu, uint64_t count);
