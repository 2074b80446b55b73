#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image: it installs Rust and builds everything but the students' code.
set -euo pipefail

cd "${AUTOGRADER:-/autograder}/source"
export PATH="$PATH:$HOME/.cargo/bin"

if ! command -v cc > /dev/null || ! command -v cargo > /dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install --yes --no-install-recommends ca-certificates curl gcc libc6-dev
fi
if ! command -v cargo > /dev/null; then
    curl --proto '=https' --tlsv1.2 --silent --show-error --fail https://sh.rustup.rs |
        sh -s -- -y --profile minimal --default-toolchain "@RUST@"
fi

# Cargo starts a compiler for each processor, whatever the memory. Allow 512 MiB for each.
jobs="$(nproc)"
for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    if [[ -r "$file" && "$(< "$file")" =~ ^[0-9]+$ ]]; then
        fitting=$((BASH_REMATCH[0] >> 29))
        jobs=$((fitting < 1 ? 1 : fitting < jobs ? fitting : jobs))
    fi
done
export CARGO_BUILD_JOBS="${CARGO_BUILD_JOBS:-$jobs}"

cargo build --locked --no-default-features
