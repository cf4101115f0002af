#!/usr/bin/env bash
set -euo pipefail
shopt -s inherit_errexit

usage() {
    cat <<'END'
Uses hiptune as its users do. Run scripts/test.sh first: the packages are made from build/.

usage: scripts/ci/test_install.sh [package] [fetch]
  package   the .deb and the tarball: their dependencies, their programs, find_package and pkg-config
  fetch     FetchContent of the last commit, built with ThreadSanitizer, and the tests of threads there
With neither it does both. Nothing is installed on the system.

example: scripts/ci/test_install.sh package
END
}

fail() {
    echo "test_install.sh: $*" >&2
    exit 1
}

# Runs a command, and shows its output only if it fails or does not print the expected text. The output is left in $log.
expect() {
    local text=$1
    shift
    if "$@" >"$log" 2>&1 && { [[ -z $text ]] || grep -qF -- "$text" "$log"; }; then return; fi
    cat "$log" >&2
    fail "'$*' failed${text:+, or did not print: $text}"
}

quietly() { expect '' "$@"; }
passed() { echo "ok after $SECONDS s: $*"; }

use_examples() {
    expect 'bin 3 has 100 samples' "$1/example_library"
    grep -qF 'X[0] is (1000,0)' "$log" || fail "the example's FFT is wrong: $(cat "$log")"
    quietly "$1/example_transpose" --size 16KiB --max_configs 2 --trials 1 --benchmark_out=transpose.json
    grep -qF '\"algo\":\"transpose\"' transpose.json || fail "the example tuned nothing"
    if grep -F error_message transpose.json; then fail "a config of the example failed"; fi
}

use_c_example() {
    expect 'X[0] is 4500, and X[100] is -500+1539i' "$@"
    grep -qF 'bin 3 has 200 samples' "$log" || fail "the C example's histogram is wrong: $(cat "$log")"
}

use_c_library() {
    local prefix=$1 moved=$2 flags
    # This would fail if the package asked for a C++ compiler, or for a dependency of the static libraries.
    CXX=/bin/false quietly cmake -G Ninja -S "$moved/share/hiptune/examples/c" -B c_examples \
        -DCMAKE_PREFIX_PATH="$moved" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON -DCMAKE_Fortran_FLAGS='-std=f2008 -Wall -Werror'
    quietly cmake --build c_examples
    use_c_example c_examples/example_c
    expect 'the peak of 240 is at the wave numbers 3 and 2' c_examples/example_fortran

    local -x PKG_CONFIG_PATH
    PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name hiptune.pc)")
    read -ra flags < <(pkg-config --cflags --libs 'hiptune >= 0.1')
    quietly cc "$prefix/share/hiptune/examples/c/example.c" "${flags[@]}" -o with_pkg_config
    use_c_example env LD_LIBRARY_PATH="$(pkg-config --variable=libdir hiptune)" ./with_pkg_config
}

# Runs in a mount namespace, where it puts an empty file in place of each vendor's library that is given.
start_without_vendors() {
    local library
    for library in "$@"; do mount --bind /dev/null "$(realpath "$library")"; done
    expect 'cpu 0' deb/usr/bin/hiptune devices
    grep -q '^hip: none (libamdhip64.* cannot be loaded\|^hip: none (this build has no' "$log" ||
        fail "hiptune devices does not say what is missing: $(cat "$log")"
    use_c_example c_examples/example_c
    passed "the programs and the C library start with neither vendor's libraries"
}

check_dependencies() {
    local deb=$1 prefix=$2 depends library owner
    depends=$(dpkg-deb --field "$deb" Depends)
    # dpkg-checkbuilddeps fails if a dependency is not installed.
    printf 'Source: hiptune\nBuild-Depends: %s\n' "$depends" >control
    quietly dpkg-checkbuilddeps -I control
    depends=" $(tr ',|' '  ' <<<"$depends") "
    for owner in g++ jq libfmt-dev libbenchmark-dev zlib1g-dev; do
        [[ $depends == *" $owner "* ]] || fail "the .deb does not depend on $owner:$depends"
    done
    [[ ! $depends =~ amdhip|hiprtc|hip-runtime ]] || fail "the .deb depends on the HIP runtime:$depends"
    for library in $(readelf -d "$prefix"/{bin,lib,libexec/hiptune}/* 2>/dev/null |
        sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' | sort -u); do
        # The CUDA toolkit may have come from no package, and other packages may hold a copy of a library.
        owner=$(dpkg-query --search "/lib/*-linux-gnu/$library" "/usr/lib/*-linux-gnu/$library" 2>/dev/null |
            sed 's/:.*//;q') || true
        [[ -z $owner || $depends == *" $owner "* ]] || fail "the .deb needs $library, but not its package $owner"
    done
}

use_programs() {
    local prefix=$1 program small=(--size 16KiB --max_configs 2)
    for program in "$prefix"/{bin,libexec/hiptune}/*; do quietly "$program" --help; done
    quietly hiptune tune histogram --type int --bins 10 "${small[@]}"
    quietly hiptune tune fft --length 1000 "${small[@]}"
    quietly benchmark_device_histogram --workload "$prefix/share/hiptune/benchmark/workloads/histogram_brief.csv" \
        --where value_type=int,bins=10,channels=1 "${small[@]}" --trials 1 --benchmark_out=histogram.json
    quietly hiptune pick histogram.json --out picked
    [[ -s picked/tuned.cpu.json && -s picked/config_histogram.hpp ]] || fail "pick wrote no table or no header"
    head -n 2 "$prefix/share/hiptune/benchmark/workloads/histogram_brief.csv" >night.csv
    expect 'first night' hiptune-nightly history night.csv -- --size 16KiB
    [[ -s history/site/index.html ]] || fail "the night made no dashboard"
    # Without a workload, hiptune-nightly uses the installed ones. They take too long to time here, so a stand-in for
    # versus only checks that they exist.
    mkdir stand-in
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nls "$2" "$3" "$4" && echo all there\nexit 2\n' >stand-in/versus
    chmod +x stand-in/versus
    ln -s "$prefix/bin/hiptune" stand-in
    HIPTUNE_BIN=stand-in hiptune-nightly history >"$log" 2>&1 || true
    grep -q 'all there' "$log" || fail "hiptune-nightly misses its workloads: $(cat "$log")"
}

use_packages() {
    local prefix=$work/deb/usr moved="$work/moved elsewhere"
    PATH=$prefix/bin:$PATH use_programs "$prefix"
    passed "the programs of the .deb tune, pick and make a night's dashboard"

    quietly cmake -G Ninja -S "$moved/share/hiptune/examples" -B examples -DCMAKE_PREFIX_PATH="$moved"
    quietly cmake --build examples
    use_examples examples
    expect 'from the user' examples/example_library
    expect '"transpose"' "$moved/bin/hiptune" pick transpose.json --json
    if cmake -G Ninja -S "$moved/share/hiptune/examples" -B lacking -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON >"$log" 2>&1 || ! grep -q libbenchmark-dev "$log"; then
        fail "find_package does not name a missing dependency: $(cat "$log")"
    fi
    passed "an outside project finds the tarball, calls the library and tunes its own kernel"

    quietly cmake -G Ninja -S c_project -B c_build -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build c_build
    quietly c_build/app
    passed "a project that enables only C finds the package and links it"

    expect 'plans: 1 served, 0 forwarded' "$moved/bin/hiptune" exec --summary -- python3 ctypes_client.py
    passed "hiptune exec finds its replacements in a prefix that was moved"

    use_c_library "$prefix" "$moved"
    passed "programs in C and Fortran find libhiptune.so with CMake and with pkg-config, and call it"

    if ! command -v hipcc >/dev/null; then
        echo "skipped: hiptune::prim, because there is no hipcc"
        return
    fi
    export HIP_PLATFORM=amd
    quietly cmake -G Ninja -S header_only -B prim -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER=hipcc \
        -DCMAKE_CXX_FLAGS=--offload-arch=gfx90a -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
    quietly cmake --build prim
    passed "hipcc compiles hiptune::prim with the shipped config header"
}

package() {
    quietly cpack --config "$root/build/CPackConfig.cmake" -B packages
    dpkg-deb --extract packages/*.deb deb
    mkdir 'moved elsewhere'
    tar -xf packages/*.tar.gz -C 'moved elsewhere' --strip-components=1
    quietly diff -r deb/usr 'moved elsewhere'
    if grep -rlF "$root/" deb; then fail "those installed files name the checkout"; fi
    if find deb -name '*test*' ! -name '*.md' -o -name 'injected*' | grep .; then
        fail "those files of the tests were installed"
    fi
    check_dependencies packages/*.deb deb/usr
    passed "the .deb and the tarball hold the same files, and the .deb has its dependencies"

    cp -r "$root"/test/install/{header_only,c_project} .
    cp "$root/test/preload/ctypes_client.py" .
    if ! unshare --map-root-user --mount mount -t tmpfs none "$root" 2>/dev/null; then
        echo "warning: there are no mount namespaces here, so the checkout stays in sight" >&2
        use_packages
        return
    fi
    # Only these processes see an empty folder in place of the checkout and its build.
    export -f fail expect quietly passed use_examples use_c_example use_c_library use_programs use_packages start_without_vendors
    # shellcheck disable=SC2016
    SECONDS=$SECONDS work=$work log=$log unshare --map-root-user --mount \
        bash -euo pipefail -c 'mount -t tmpfs none "$0"; use_packages' "$root"

    local vendors
    mapfile -t vendors < <(sed -nE 's/^(HIPTUNE_HIP(RTC)?|CUDA_nvrtc)_LIBRARY:FILEPATH=(\/.*)/\3/p' "$root/build/CMakeCache.txt")
    # shellcheck disable=SC2016
    SECONDS=$SECONDS log=$log unshare --map-root-user --mount \
        bash -euo pipefail -c 'start_without_vendors "$@"' bash "${vendors[@]}"
}

fetch() {
    cmake -G Ninja -S "$root/test/install/c_project" -B c_fetched -DSOURCE="$root" >"$log" 2>&1 || true
    grep -qF 'C++ must be enabled' "$log" || fail "a project that enables only C is not told why: $(cat "$log")"
    passed "a project that enables only C and fetches hiptune is told to enable C++"

    quietly cmake -G Ninja -S "$root/test/install/fetched" -B fetched -DREPOSITORY="file://$root" \
        -DCOMMIT="$(git -C "$root" rev-parse HEAD)" -DHIPTUNE_WITH_HIP=OFF -DHIPTUNE_WITH_CUDA=OFF \
        -DCMAKE_C_FLAGS=-fsanitize=thread -DCMAKE_CXX_FLAGS='-O0 -fsanitize=thread'
    if grep -F 'C++ must be enabled' "$log"; then fail "a project that links only hiptune::c from C is told to enable C++"; fi
    quietly cmake --build fetched --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    passed "an outside project fetches hiptune and builds"
    # By default any two threads that touch files count as ordered, which would hide races around the caches.
    export TSAN_OPTIONS='halt_on_error=1 io_sync=0'
    use_examples fetched/examples
    use_c_example fetched/example_c
    expect '[  PASSED  ]' fetched/threads/threads_test --gtest_filter='-*/gpu'
    passed "it calls the library from C and C++ and tunes its own kernel, and ThreadSanitizer finds no race"
}

for part in "$@"; do
    case $part in
    package | fetch) ;;
    -h | --help) usage && exit ;;
    *) echo "test_install.sh: there is no part '$part': use package or fetch" >&2 && exit 2 ;;
    esac
done
(($# > 0)) || set -- package fetch

root=$(cd "$(dirname "$(realpath "$0")")/../.." && pwd -P)
if [[ $* == *package* && ! -f $root/build/CPackConfig.cmake ]]; then
    echo "test_install.sh: there is no build to package: run scripts/test.sh first" >&2
    exit 2
fi
"$root/scripts/install_packages.sh" test package
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
log=$work/log
export HIPTUNE_BACKEND=cpu HIPTUNE_CACHE_DIR=$work/cache HIPTUNE_TUNED_DIR=$work/tuned
unset HIPTUNE_BIN
for part in "$@"; do "$part"; done
