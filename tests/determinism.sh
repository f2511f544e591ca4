#!/usr/bin/env bash
# usage: determinism.sh HASH_RUNNER COMPILER LIBRARY...
set -euo pipefail
runner=$1 compiler=$2
shift 2

echo "this build gives the pinned hashes"
"$runner" tools/hashes/list.txt | diff tools/hashes/list.txt -

echo "nothing calls a function that C libraries round differently"
symbols=$(nm --undefined-only --print-file-name "$@")
if grep -E ' U _*(a?(sin|cos|tan)h?|sincos|atan2|pow|exp(2|10|m1)?|log(2|10|1p)?|hypot|cbrt)[fl]?$' <<<"$symbols"; then
    exit 1
fi

echo "the headers refuse -ffast-math"
message=$("$compiler" -std=c++20 -ffast-math -fsyntax-only -Iinclude -x c++ include/pmsim/math/vector.hpp 2>&1) && exit 1
grep -q "exact to the bit" <<<"$message"
