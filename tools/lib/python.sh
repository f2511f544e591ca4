# shellcheck shell=bash disable=SC2154
# What the scripts that use the Python module add to setup.sh.

# Debian's packages are for its own Python, which need not be the first on PATH.
python=${PYTHON:-$(command -v /usr/bin/python3 || command -v python3 || echo /usr/bin/python3)}
module_packages=(python3 python3-dev python3-numpy pybind11-dev)

python_version() { "$python" -c 'import sys; print(*sys.version_info[:2], sep=".")'; }

gymnasium_folder() { echo "$root"/build/gymnasium/lib/python3.??/site-packages; }

# Debian has no Gymnasium. It is pure Python, so conda-forge's runs with Debian's NumPy.
fetch_gymnasium() {
    local prefix=$root/build/gymnasium version
    command -v micromamba >/dev/null || return 0
    [ ! -e "$prefix" ] || return 0
    version=$(python_version)
    say "installing Gymnasium from conda-forge"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge --no-deps --no-pyc \
        "python=$version" "gymnasium=*=*py${version/./}*" cloudpickle farama-notifications typing_extensions >&2 </dev/null && return
    rm -rf "$prefix" && mkdir -p "$prefix"
    say "could not install Gymnasium, which only pmsim.gym needs; remove $prefix to try again"
}

configure_module() {
    need_packages "${module_packages[@]}"
    configure release -DPMSIM_PYTHON=ON -DPython_EXECUTABLE="$python"
}

# Leaves what PYTHONPATH needs in $PMSIM_MODULES. One that is set already is used as it is.
build_module() {
    [ -z "${PMSIM_MODULES:-}" ] || return 0
    build_if_stale pmsim_python "$root/build/release/python/pmsim" configure_module "$root/python/"{bindings,CMakeLists.txt}
    fetch_gymnasium
    PMSIM_MODULES=$root/build/release/python:$(gymnasium_folder)
}
