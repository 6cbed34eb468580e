#!/bin/sh
# A stand-in C compiler for `cargo xtask cross`, which compiles any source to an empty object.
for argument; do
  shift
  case $argument in
    *.c | *.m | *.S) set -- "$@" -x c /dev/null ;;
    *) set -- "$@" "$argument" ;;
  esac
done
exec clang -w "$@"
