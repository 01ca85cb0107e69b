# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
repository=$PWD

# Toolchains and build products, outside the repository.
cache=${CANTER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/canter}
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}

step() {
    echo "== $*" >&2
}

fail() {
    echo "error: $*" >&2
    exit 1
}

# need COMMAND PACKAGE
need() {
    command -v "$1" > /dev/null || fail "$1 is missing; it comes with $2"
}

# make_work
# Sets `work` to a new directory, which is removed when the script ends.
make_work() {
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
}

# use_python_tools PACKAGE...
# Installs these from PyPI, in the cache, and puts their commands on the path.
use_python_tools() {
    [[ -x $cache/python/bin/pip ]] || python3 -m venv "$cache/python"
    "$cache/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$cache/python/bin:$PATH
}

# use_oldest_rust TARGET...
# Switches to the oldest Rust that canter supports, with clippy, rustfmt and these targets. It comes
# from rustup, or else from conda-forge.
use_oldest_rust() {
    local version prefix verb=create
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
    step "Rust $version"
    if rustup --quiet toolchain install "$version" --no-self-update --profile minimal \
        --component clippy,rustfmt "${@/#/--target=}" >&2; then
        export RUSTUP_TOOLCHAIN=$version
    else
        command -v micromamba > /dev/null || fail "Rust $version needs rustup or micromamba"
        prefix=$cache/rust-$version
        [[ -d $prefix ]] && verb=install
        micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "rust=$version" "${@/#/rust-std-}"
        PATH=$prefix/bin:$PATH
    fi
    [[ $(rustc --version) == "rustc $version "* ]] || fail "another rustc comes first on the path"
}

has_targets() {
    local target
    for target; do
        [[ -d $(rustc --print target-libdir --target "$target" 2> /dev/null) ]] || return 1
    done
}

# use_targets TARGET...
# Makes sure of a Rust that has these targets: the usual one if it can, or else the oldest.
use_targets() {
    has_targets "$@" || { rustup target add "$@" && has_targets "$@"; } || use_oldest_rust "$@"
}

# build_profile DEFAULT
# Sets `profile` to Cargo's profile, which CANTER_PROFILE may choose, and `built` to the name of its
# directory.
build_profile() {
    profile=${CANTER_PROFILE:-$1}
    # shellcheck disable=SC2034 # The caller reads it.
    if [[ $profile == dev || $profile == test ]]; then built=debug; else built=$profile; fi
}

windows=x86_64-pc-windows-gnu

# use_windows
# Makes sure of all that it takes to build for Windows, and to run the result.
use_windows() {
    need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    need wine wine
    use_targets "$windows"
}

# start_wine
# Starts a Wine of canter's own, in the cache.
start_wine() {
    # The overrides stop Wine from offering to download .NET and a browser.
    export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
    export LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    # Wine's services would otherwise start with each command, and hold its pipes open. They end by
    # themselves, ten seconds after the last command.
    wineserver --persistent=10 &> /dev/null || true
    wineboot &> /dev/null
    # Rust's programs need this library, and Wine 8 does not have it.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" "$repository/tests/windows/random.c"
}
