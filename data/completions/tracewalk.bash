# shellcheck shell=bash
# Completion of tracewalk for bash. The program says what can come next.

_tracewalk() {
	# Bash splits words at = and : too, so join those that have no space between them.
	local line=${COMP_LINE:0:COMP_POINT} word words=() index
	for ((index = 0; index <= COMP_CWORD; index++)); do
		word=${COMP_WORDS[index]}
		[[ $index != 0 && $line != [[:space:]]* ]] || words+=('')
		line=${line#"${line%%[![:space:]]*}"}
		words[-1]+=${line:0:${#word}}
		line=${line:${#word}}
	done

	local others
	COMPREPLY=()
	{
		read -r others
		while read -r word _; do
			COMPREPLY+=("$word")
		done
	} < <("${1/#\~\//$HOME/}" --complete-words "${words[@]:1}" 2>/dev/null)

	# Where it can, this leaves files to readline, which knows how the word is quoted.
	case $others in
	files)
		compopt -o default
		if ((${#COMPREPLY[@]} > 0)); then
			compopt -o filenames
			mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
		fi
		;;
	folders) compopt -o dirnames ;;
	programs)
		compopt -o default
		[[ $2 == */* ]] || mapfile -t COMPREPLY < <(compgen -c -- "$2")
		;;
	esac
}

complete -F _tracewalk tracewalk
