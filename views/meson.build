subdir('timeline')
