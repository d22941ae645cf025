/* An export as a library job. tests/cli reads back what it writes. */
#include "tracewalk/export.h"

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

Test(export, one_that_is_stopped_leaves_nothing)
{
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *[]){ test_demo(), NULL }, NULL);
	g_autoptr(TwQuery) query = tw_query_new(traceset, NULL, NULL, NULL);
	for (TwExportFormat format = TW_EXPORT_CTF; format <= TW_EXPORT_CHROME; format++) {
		const char *folder = test_folder();
		const char *path = test_path(folder, "cut");
		TwExport *export = tw_export_new(query, tw_range_all(), format, path, TW_EXPORT_PLAIN, NULL);
		TwJob *job = tw_export_job(export);
		while (tw_export_events(export) < 20000)
			cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
		cr_expect_not(g_file_test(path, G_FILE_TEST_EXISTS));
		tw_job_free(job);
		cr_expect_not(tw_export_commit(export, NULL));
		tw_export_free(export);
		g_autoptr(GDir) left = g_dir_open(folder, 0, NULL);
		cr_expect_null(g_dir_read_name(left));
	}
}
