/* A library for tests to load, and to find the symbols of. */
typedef int Function(int);
Function *sample_exported(void);

static int sample_hidden(int number)
{
	return number * 3;
}

Function *sample_exported(void)
{
	return sample_hidden;
}
