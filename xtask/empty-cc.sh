#!/bin/sh
# A C compiler for `cargo xtask cross`. It makes an empty object of any source.
for argument; do
  shift
  case $argument in
    *.c | *.m | *.S) set -- "$@" -x c /dev/null ;;
    *) set -- "$@" "$argument" ;;
  esac
done
exec clang -w "$@"
