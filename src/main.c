/* Runs the command line. */
#include "cli/cli.h"

int main(int argc, char **argv)
{
	return cli_run((const char *const *)argv + (argc > 0), NULL);
}
