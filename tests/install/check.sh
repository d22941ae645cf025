#!/usr/bin/env bash
# usage: check.sh source | deb FILE
# Checks that each way of installing gives a tracewalk that stands alone. ./dev check-install runs this.
set -euo pipefail

root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
root=$(realpath "$root")
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
export XDG_{CONFIG,DATA,STATE,CACHE}_HOME="$scratch/home"

fail() {
	printf 'FAILED: %s\n' "$*" >&2
	exit 1
}

# expect STATUS PATTERN COMMAND...
expect() {
	local output status=0
	output=$("${@:3}" 2>&1) || status=$?
	((status == $1)) || fail "${*:3} gave status $status, not $1:"$'\n'"$output"
	grep -qE -- "$2" <<<"$output" || fail "${*:3} did not say '$2':"$'\n'"$output"
}

quietly() {
	expect 0 '' "$@"
}

browse_and_quit() {
	printf q | TERM=xterm timeout 60 script -qec "stty rows 30 cols 100; ${*@Q}" /dev/null
}

check_files() {
	local prefix=$1 folder page
	for folder in keymaps themes data/{providers,logs,demo}; do
		quietly diff -r "$root/$folder" "$prefix/share/tracewalk/$folder"
	done
	quietly diff -r "$root/src/tracewalk" "$prefix/include/tracewalk"
	for page in "$root"/man/*.scd; do
		page=$(basename "$page" .scd)
		expect 0 '^\.TH' zcat --force "$prefix/share/man/man${page##*.}/$page"*
	done
}

check_program() {
	local prefix=$1 program=$1/bin/tracewalk
	expect 0 "$prefix/share/tracewalk/data/logs/syslog.yaml" "$program" formats --format json
	expect 0 'shop:request' "$program" slowest --demo
	expect 0 '"key"' "$program" state --demo --key 'workers/*/state' --at 50% --format json
	SHELL=$BASH expect 0 Events browse_and_quit "$program" --demo --keymap vim --theme light
	ln -sf "$program" "$scratch/link"
	expect 0 '^[0-9]+$' "$scratch/link" count --demo
	quietly python3 "$root/tests/install/completions.py" bash "$prefix/share/bash-completion/completions/tracewalk" "$program"
	quietly python3 "$root/tests/install/completions.py" zsh "$prefix"/share/zsh/*/_tracewalk "$program"
}

check_library() {
	local prefix=$1 flags library
	library=$(find "$prefix" -name libtracewalk.so)
	local -x PKG_CONFIG_PATH=${library%/*}/pkgconfig LD_LIBRARY_PATH=${library%/*}
	# shellcheck disable=SC2162 # pkg-config puts a backslash before a space.
	read -a flags < <(pkg-config --cflags --libs tracewalk)
	local use=("$scratch/use-library" "$prefix/share/tracewalk/data/demo/ust")
	quietly cc -o "${use[0]}" "$root/tests/install/use-library.c" "${flags[@]}"
	expect 0 "^$prefix/share/tracewalk/data/logs/syslog.yaml" "${use[@]}"
	LD_LIBRARY_PATH=$(realpath --relative-to=. "${library%/*}") expect 0 queues/requests/depth "${use[@]}"
}

check_prefix() {
	check_files "$1"
	check_program "$1"
	check_library "$1"
}

# The files as they are now, whether or not they are committed, in a repository of their own.
make_repository() (
	export GIT_DIR=$1 GIT_WORK_TREE=$root GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
	cd "$root"
	quietly git init
	quietly git add --all
	quietly git -c user.name=test -c user.email=test@example.invalid commit --message=Snapshot
)

# The tests are built with every library, so they never show a compiler what stands in for one.
compile_stand_ins_with_clang() {
	local objects
	CC=clang quietly meson setup "$@" clang-build
	mapfile -t objects < <(grep -rl --include='*.c' TW_HAVE_ src views | sed 's|.*|../&^|')
	quietly ninja -C clang-build "${objects[@]}"
}

check_refusals() {
	local program=$1
	printf '\027\010\104tracing6\0' >trace.dat
	tar -czf demo.tar.gz -C "$root/data" demo
	expect 0 '^without libdw' "$program" --version
	expect 1 'without libarchive' "$program" count demo.tar.gz
	expect 1 'without libtracecmd' "$program" count trace.dat
	expect 1 'without libdw' "$program" print --demo --limit 1 --symbols "$program"
	expect 1 'without liblttng-ctl' "$program" control list
	expect 1 'without liblttng-ctl' "$program" record -- true
}

check_source() {
	local options=(-Dbuildtype=plain -Dwerror=true -Dauto_features=disabled -Dman=enabled --prefix=/no/such/prefix)
	local prefix="$scratch/moved prefix"
	mkdir "$scratch/source"
	cd "$scratch/source"
	make_repository "$PWD/origin.git"
	quietly git clone "file://$PWD/origin.git" clone
	quietly meson setup "${options[@]}" clone/build clone
	quietly meson dist -C clone/build --no-tests --formats gztar
	tar -xf clone/build/meson-dist/*.tar.gz
	quietly diff -r --exclude=.git --exclude=build clone tracewalk-*
	cd tracewalk-*
	compile_stand_ins_with_clang "${options[@]}"
	quietly meson setup "${options[@]}" build
	quietly meson install -C build --destdir "$scratch/staged"
	mv "$scratch/staged/no/such/prefix" "$prefix"

	cd "$scratch"
	mv "$prefix/share" set-aside
	expect 0 '/no/such/prefix/share/tracewalk/data is missing' "$prefix/bin/tracewalk" formats
	mv set-aside "$prefix/share"
	rm -r --force source
	check_prefix "$prefix"
	check_refusals "$prefix/bin/tracewalk"
	echo "ok: a clone's tarball, built with no optional library, installed and moved"
}

check_deb() {
	local package=$1 prefix=$scratch/deb/usr library
	cd "$scratch"
	dpkg-deb --raw-extract "$package" deb
	for library in libglib libncursesw libyaml libjson-c libarchive libdw libtracecmd liblttng-ctl; do
		expect 0 "^Depends: .*$library" cat deb/DEBIAN/control
	done
	expect 0 ldconfig cat deb/DEBIAN/triggers
	quietly env --chdir=deb md5sum --check DEBIAN/md5sums
	quietly gzip --test "$prefix/share/man/man1/tracewalk.1.gz"
	quietly cmp "$root/LICENSE" "$prefix/share/doc/tracewalk/copyright"
	expect 0 'no symbols' nm "$prefix/bin/tracewalk"
	! grep -rlF "$root/build" deb || fail "those files name the build folder"
	# pkg-config leaves out the folders that the compiler searches anyway.
	CPATH=$prefix/include LIBRARY_PATH=$(echo "$prefix"/lib/*-*) check_prefix "$prefix"
	echo "ok: ${package##*/}, unpacked"
}

case ${1:-} in
source) check_source ;;
deb) check_deb "$(realpath "$2")" ;;
*) fail "usage: check.sh source | deb FILE" ;;
esac
