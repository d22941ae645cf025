#include <stdio.h>

int main(void)
{
	return puts("tracewalk " TW_VERSION) < 0;
}
