# shellcheck shell=bash
# Builds oneTBB under the thread sanitizer, from the source of this system's own package. It needs setup.sh.

# fetch_tbb_source FOLDER. It gives apt a list of sources of its own, so it needs no root and leaves the system's alone.
fetch_tbb_source() (
    command -v apt-get >/dev/null || { say "put oneTBB's source in $1" && exit 1; }
    need_packages dpkg-dev
    local apt=$1.apt mirror suite component
    rm -rf "$apt"
    mkdir -p "$apt/lists/partial"
    cd "$apt" || exit
    apt-cache madison libtbb-dev | cut -d'|' -f3 | while read -r mirror suite _; do
        component=${suite##*/}
        echo "deb-src $mirror ${suite%/*} $component"
    done | sort -u >sources.list
    [ -s sources.list ] || { say "apt does not know where libtbb-dev comes from: run apt-get update" && exit 1; }
    local own=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt")
    apt-get "${own[@]}" update >&2
    apt-get "${own[@]}" source --download-only onetbb >&2
    # apt has checked the files against the archive's signature.
    dpkg-source --no-check --extract onetbb_*.dsc unpacked >/dev/null
    mv unpacked "$1"
    rm -rf "$apt"
)

# build_sanitized_tbb FOLDER installs it in FOLDER/installed.
build_sanitized_tbb() {
    [ -d "$1/source" ] || fetch_tbb_source "$1/source"
    # The sanitizer watches malloc, so oneTBB's own allocator is left out.
    cmake -S "$1/source" -B "$1/build" --log-level=ERROR -DCMAKE_INSTALL_PREFIX="$1/installed" \
        -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_CXX_COMPILER=clang++-19 \
        -DCMAKE_BUILD_TYPE=RelWithDebInfo -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF \
        -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON >/dev/null
    cmake --build "$1/build" -j "${cores:?}" --target install >/dev/null
}
