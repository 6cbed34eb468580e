#!/bin/sh
# Runs a command in a network namespace that has nothing but loopback. Where none can be made,
# it runs the command anyway, and the tests that start a published agent skip themselves.
set -eu
PATH="$PATH:/usr/sbin:/sbin"

if [ "$(id -u)" = 0 ]; then flags=-n; else flags=-rn; fi
if reason=$(unshare "$flags" ip link set lo up 2>&1); then
    export SIGHTLINE_LOOPBACK_ONLY=1
    exec unshare "$flags" sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
echo "The published agents are skipped, because no network namespace can be made: $reason" >&2
exec "$@"
