subdir('metadata')
