#!/bin/sh
# Links with cc. On a Debian or Ubuntu machine that has none, it first installs build-essential.
set -eu

# rustc hides a linker's output unless it fails, so this also goes to the terminal if there is one.
say() {
    echo "$1" >&2
    (echo "$1" >/dev/tty) 2>/dev/null || true
}

install_toolchain() {
    say "==> Installing build-essential: Rust needs its linker"
    if [ "$(id -u)" = 0 ]; then set --; else set -- sudo; fi
    "$@" apt-get update -qq >&2
    "$@" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends build-essential >&2
}

if command -v apt-get >/dev/null; then
    # Several links start at once. One installs, and the others wait until it has finished.
    {
        flock 9
        command -v cc >/dev/null || install_toolchain
    } 9<"$0"
elif ! command -v cc >/dev/null; then
    say "Rust needs a C toolchain to link. Install gcc, then try again."
    exit 1
fi
exec cc "$@"
