#!/bin/sh
# Builds the Makefile's PLAYERNAME target, and leaves its name in .player for the adapter.
set -eu
makefile=$1

value_of() {
  make -s -f "$makefile" --eval "print-value: ; @echo \$($1)" print-value | tail -n 1
}

name=$(value_of PLAYERNAME)
if [ -z "$name" ]; then
  # In a Makefile that was rewritten, the player is what is linked with the wrapper.
  name=$(make -pn -f "$makefile" 2> /dev/null |
    sed -nE 's,^([^ #%:.]+):[^=]*[ /]wrapper\.(o|cpp)\b.*,\1,p' | sort -u)
fi
if [ "$(echo "$name" | wc -w)" != 1 ]; then
  echo "$makefile must set PLAYERNAME to the name of the program that plays"
  exit 1
fi

# A Makefile may name the compiler of its author's machine, such as g++-7 or clang++. With these
# flags a function that lacks its `return` just returns, as it did before g++ 8.
compiler_of() {
  command=$(value_of "$1")
  compiler=${command%% *}
  command -v "$compiler" > /dev/null || command="g++${command#"$compiler"}"
  echo "$command -fsanitize=unreachable -fsanitize-undefined-trap-on-error"
}

build_with() {
  make -s -B -f "$makefile" "CC=$(compiler_of CC) $1" "CXX=$(compiler_of CXX) $1" "$name"
}

export CPLUS_INCLUDE_PATH=/usr/include/eigen3
# Older standard headers included these for a program.
build_with "" || build_with "-include limits -include cmath -include functional" > /dev/null 2>&1
if [ ! -x "$name" ]; then
  echo "make $name did not make a program called $name"
  exit 1
fi
echo "$name" > .player
