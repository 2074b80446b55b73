# shellcheck shell=bash
# What the scripts in this folder share. Sourcing it goes to the root of the checkout.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Outside the checkout, so that a fresh clone does not mean a cold build.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/surefoot-ci}"

step() {
    printf '\n== [%4d s] %s\n' "$SECONDS" "$*"
    "$@"
}

install_packages() {
    local missing=() package as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

# Installs packages of conda-forge into the folder $1, unless it is there.
install_from_conda() {
    local conda
    [ ! -d "$1/bin" ] || return 0
    conda=$(command -v micromamba || command -v conda) || {
        echo "error: ${*:2} is missing. Install that, or micromamba to let this script do so" >&2
        return 1
    }
    "$conda" create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

version() {
    sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml
}
