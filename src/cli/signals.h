/* Ending by a signal without leaving spools behind. A signal that is ignored, as under nohup, stays so. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* From now on, a signal that ends the program removes the spools first. */
void signals_remove_spools(void);
/* While `width` is not 0, such a signal first blanks so many columns of standard error's current line. */
void signals_blank_line(size_t width);
/* Until signals_remove_spools() is called, the first such signal is only noted. */
void signals_defer(void);
bool signals_have_come(void);
/* Ends the program by the signal that was noted, if one was. */
void signals_end_if_caught(void);
