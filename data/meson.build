# base/paths.c looks for these.
foreach folder : ['providers', 'logs', 'demo']
	install_subdir(folder, install_dir: installed_data / 'data')
endforeach

install_data('completions/tracewalk.bash', rename: 'tracewalk', install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completions/tracewalk.zsh', rename: '_tracewalk', install_dir: get_option('datadir') / 'zsh/site-functions')
