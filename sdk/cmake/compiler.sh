#!/bin/sh
# Stands in for the compiler of its own name when Arbiter runs an entry's Makefile or CMake project.
# It adds line numbers for backtraces, which change no code, and keeps this machine's folders out of
# them. The build's own flags come later, and win.
exec "/usr/bin/${0##*/}" -g1 -gz -gno-record-gcc-switches \
  "-fdebug-prefix-map=$ARBITER_ENTRY=." "-fdebug-prefix-map=${0%/lib/arbiter/*}/include=/include" "$@"
