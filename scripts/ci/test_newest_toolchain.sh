#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Builds hiptune into build-newest/ with conda-forge's newest compiler and libraries, and runs the tests. It shows early
what the next release of a distribution will break. It needs micromamba.

usage: scripts/ci/test_newest_toolchain.sh [FOLDER [CTEST_ARGUMENT...]]
  FOLDER   the conda environment, which is created or else replaced (build-newest/environment)
CXXFLAGS and CMAKE_BUILD_PARALLEL_LEVEL are passed on to the build.

example: scripts/ci/test_newest_toolchain.sh /tmp/newest -R histogram
END
}

[[ ${1:-} != -h && ${1:-} != --help ]] || { usage && exit; }
if ! command -v micromamba >/dev/null; then
    echo "test_newest_toolchain.sh: micromamba is not installed" >&2
    exit 2
fi

root=$(cd "$(dirname "$(realpath "$0")")/../.." && pwd -P)
build=$root/build-newest
prefix=$(realpath -m "${1:-$build/environment}")
packages=(gxx cmake ninja fmt benchmark gtest gmock nlohmann_json cli11 libboost-devel fftw zlib xxhash eigen)

# The environment is made anew, because `micromamba update` refuses a package that it does not have yet.
micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" >/dev/null
micromamba list --prefix "$prefix" | awk -v names=" ${packages[*]} " 'index(names, " " $1 " ") { print $1, $2 }'

# The environment stays off PATH, because nvcc refuses a host compiler that is newer than itself. HIP is left out,
# because Debian has its headers in /usr/include, where they would bring in a second C library's.
"$prefix/bin/cmake" -S "$root" -B "$build" -G Ninja --log-level=WARNING \
    -DCMAKE_MAKE_PROGRAM="$prefix/bin/ninja" -DCMAKE_CXX_COMPILER="$prefix/bin/g++" -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CXX_FLAGS_RELEASE="${CXXFLAGS:--O2}" -DHIPTUNE_BUILD_TESTS=ON -DHIPTUNE_WITH_HIP=OFF
"$prefix/bin/cmake" --build "$build" -- -k 0
HIPTUNE_CPU_COMPILER=$prefix/bin/g++ "$prefix/bin/ctest" --test-dir "$build" --output-on-failure \
    --parallel "$(nproc)" "${@:2}"
