# shellcheck shell=bash
# What every script in tools/ starts from. All that it prints goes to standard error.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# A container or a batch job may be allowed fewer cores than the machine has, and only nproc knows.
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

program_packages=(g++ make cmake libcli11-dev nlohmann-json3-dev libfmt-dev libspdlog-dev libtbb-dev libxxhash-dev
    libpugixml-dev libutfcpp-dev zlib1g-dev liblzma-dev)
# shellcheck disable=SC2034
test_packages=(libhwy-dev libgtest-dev libgmock-dev librapidcheck-dev locales parallel python3 python3-jsonschema)

say() { echo "$(basename "$0"): $*" >&2; }

# timed LABEL COMMAND... says how long the command took, and adds that to the file $PMSIM_TIMES if there is one.
timed() {
    local start=$SECONDS
    "${@:2}"
    say "$1 took $((SECONDS - start)) s" 2>&1 | tee -a "${PMSIM_TIMES:-/dev/null}" >&2
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of these Debian packages that are missing. On another system it can only name them.
need_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "this is not Debian or Ubuntu, so make sure that you have your system's versions of: $*"
        return
    fi
    local missing=() package installed
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing ${missing[*]}"
    as_root apt-get update -qq >&2 </dev/null || say "could not refresh the package lists; trying with those at hand"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_version PROGRAM LEAST stops, before anything is installed, if the PROGRAM that is here or that apt offers is older.
need_version() {
    local version
    if command -v "$1" >/dev/null; then
        version=$("$1" --version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1) || true
    else
        version=$(LC_ALL=C apt-cache policy "$1" 2>/dev/null | sed -nE 's/ *Candidate: ([0-9]+:)?([0-9][0-9.]*).*/\2/p' | head -n 1) || true
    fi
    [ -n "$version" ] && [ "$(printf '%s\n' "$2" "$version" | sort -V | head -n 1)" != "$2" ] || return 0
    say "this needs $1 $2 or later, and this system has $version; docs/install.md has other ways"
    exit 1
}

# need_tools PRESET checks the versions that the build needs.
need_tools() {
    if [ "$1" = release ]; then need_version cmake 3.22; else need_version cmake 3.25; fi
    [ -n "${CXX:-}" ] || need_version g++ 11
}

# configure PRESET [CMAKE_OPTION...] sets up build/PRESET. Presets need CMake 3.25, so the release build does without.
configure() {
    local how=(--preset "$1")
    [ "$1" != release ] || how=(-S . -B build/release -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON)
    (cd "$root" && cmake "${how[@]}" "${@:2}" --log-level=WARNING) >/dev/null </dev/null
}

# build_preset PRESET [CMAKE_OPTION...] configures and builds build/PRESET.
build_preset() {
    local what=(--preset "$1")
    [ "$1" != release ] || what=(build/release)
    configure "$@"
    (cd "$root" && cmake --build "${what[@]}" -j "$cores") >&2 </dev/null
}

# build_if_stale TARGET RESULT PREPARE [SOURCE...] builds a target of the release build, unless its result is newer than
# the library's sources and those given. The command PREPARE configures it.
build_if_stale() {
    local target=$1 result=$2 prepare=$3 stamp=$root/build/release/.built-$1
    local sources=("$root"/{src,include,cmake,CMakeLists.txt,CMakePresets.json} "${@:4}")
    is_current() { [ -e "$result" ] && [ -e "$stamp" ] && [ -z "$(find "${sources[@]}" -newer "$stamp" -print -quit)" ]; }
    is_current && return
    mkdir -p "$root/build/release"
    (
        # Both ends of a pipeline may get here at once.
        if command -v flock >/dev/null; then flock 9; fi
        is_current && exit
        need_tools release
        need_packages "${program_packages[@]}"
        need_packages libhwy-dev || say "without Highway, sweeps and batches will be slower"
        say "building pmsim"
        touch "$stamp.new"
        "$prepare"
        cmake --build "$root/build/release" --target "$target" -j "$cores" >&2
        mv "$stamp.new" "$stamp"
    ) 9>"$root/build/release/.lock" </dev/null
}

configure_release() { configure release; }

# Leaves the program's path in $PMSIM. A PMSIM that is set already is used as it is.
build_program() {
    [ -z "${PMSIM:-}" ] || return 0
    PMSIM=$root/build/release/pmsim
    local embedded=("$root/scenarios")
    [ ! -d "$root/viewer/dist" ] || embedded+=("$root/viewer/dist")
    build_if_stale pmsim_program "$PMSIM" configure_release "${embedded[@]}"
}
