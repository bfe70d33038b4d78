# Shared by the checks that build for other systems. Source it from the repository's root.

has_targets() {
    for target; do
        compgen -G "$(rustc --print target-libdir --target "$target")/libstd-*" >/dev/null || return
    done
}

# use_targets TARGET...: puts a toolchain that can build for them on the PATH. That is the usual one
# if it has them, else conda-forge's where micromamba is installed, and else rustup adds them.
use_targets() {
    # A folder of its own, since another compiler would rebuild everything in the usual one.
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/cross
    has_targets "$@" && return
    command -v micromamba >/dev/null || { rustup target add "$@"; return; }

    local toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/webgl-cross
    # Building the standard library needs this. It is set for every check, so that they share their macros.
    export PATH=$toolchain/bin:$PATH RUSTC_BOOTSTRAP=1
    [ -d "$toolchain/lib/rustlib/src" ] || micromamba create --quiet --yes --prefix "$toolchain" -c conda-forge \
        rust=1.96 rust-src=1.96 rust-std-x86_64-pc-windows-msvc rust-std-aarch64-apple-darwin
}
