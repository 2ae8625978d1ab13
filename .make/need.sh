#!/bin/sh
# need.sh check|install GROUP...
# Finds what the groups need and this machine lacks. "check" only names it; "install" has the
# system's package manager fetch it, and says what it runs.
set -eu
action=$1
shift

has_program() { command -v "$1" >/dev/null 2>&1; }
has_header() {
    # shellcheck disable=SC2086
    echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c - >/dev/null 2>&1
}
has_python_module() { sh "$(dirname "$0")/python.sh" -c "import $1" >/dev/null 2>&1; }
has_file() { [ -e "$1" ]; }
has_clang_runtime() { find "$(clang -print-resource-dir)/lib" -name "*$1*" 2>/dev/null | grep -q .; } 2>/dev/null
has_compiler() { has_header stdio.h; }
has_comma_locale_source() { [ -e /usr/share/i18n/locales/de_DE ] || [ "$(uname)" != Linux ]; }

# group, test, its argument, then the packages for apt, dnf and brew (- for none)
needs() {
    cat <<'TABLE'
build compiler            -                     build-essential            gcc                  -
build header              cjson/cJSON.h         libcjson-dev               cjson-devel          cjson
build header              xxhash.h              libxxhash-dev              xxhash-devel         xxhash
draw  header              png.h                 libpng-dev                 libpng-devel         libpng
test  python_module       PIL                   python3-pil                python3-pillow       pillow
test  header              cmocka.h              libcmocka-dev              libcmocka-devel      cmocka
test  python_module       numpy                 python3-numpy              python3-numpy        numpy
test  comma_locale_source -                     locales                    glibc-locale-source  -
test  program             assimp                assimp-utils               assimp               assimp
test  program             gdal_translate        gdal-bin                   gdal                 gdal
test  program             glslangValidator      glslang-tools              glslang              glslang
test  header              glm/simd/platform.h   libglm-dev                 glm-devel            glm
test  program             node                  nodejs                     nodejs               node
test  program             ffmpeg                ffmpeg                     ffmpeg-free          ffmpeg
test  program             npm                   npm                        npm                  node
test  python_module       jsonschema            python3-jsonschema         python3-jsonschema   -
test  program             git                   git                        git                  git
test  program             cmake                 cmake                      cmake                cmake
test  program             pkg-config            pkg-config                 pkgconf              pkgconf
test  program             groff                 groff-base                 groff-base           groff
test  program             parallel              parallel                   parallel             parallel
slurm file                /usr/sbin/slurmctld   slurmctld                  slurm-slurmctld      -
slurm file                /usr/sbin/slurmd      slurmd                     slurm-slurmd         -
slurm program             sbatch                slurm-client               slurm                -
peers program             c++                   g++                        gcc-c++              -
peers header              bullet/LinearMath/btScalar.h libbullet-dev       bullet-devel         bullet
art   program             blender               blender                    blender              blender
lint  program             clang-format          clang-format               clang-tools-extra    clang-format
lint  program             clang-tidy            clang-tidy                 clang-tools-extra    llvm
lint  program             shellcheck            shellcheck                 ShellCheck           shellcheck
lint  python_module       pyflakes              python3-pyflakes           python3-pyflakes     -
lint  python_module       mypy                  python3-mypy               python3-mypy         -
bind  python_module       clang.cindex          python3-clang              python3-clang        -
nuget program             dpkg-source           dpkg-dev                   -                    -
clang program             clang                 clang                      clang                llvm
fuzz  clang_runtime       fuzzer                libclang-rt-dev            compiler-rt          -
mingw program             x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32 mingw64-gcc         mingw-w64
cross program             aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu      -                    -
cross file                /usr/aarch64-linux-gnu/include/stdio.h libc6-dev-arm64-cross -        -
cross program             qemu-aarch64          qemu-user                  -                    -
cross program             wine                  wine                       -                    -
cross file                /usr/lib/wine/wine64  wine64                     -                    -
cross file                /usr/include/wine/wine/msvcrt/stdio.h libwine-dev -           -
cross program             cmake                 cmake                      -                    -
wasm  file                /usr/include/wasm32-wasi/stdio.h wasi-libc       -                    -
wasm  clang_runtime       wasm32                libclang-rt-dev-wasm32     -                    -
wasm  program             wasm-ld               lld                        -                    -
wasm  program             llvm-ar               llvm                       -                    -
wasm  program             node                  nodejs                     -                    -
wasm  program             dpkg-source           dpkg-dev                   -                    -
js    program             node                  nodejs                     nodejs               node
js    program             npm                   npm                        npm                  node
browser program           chromium              chromium                   chromium             -
TABLE
}

if has_program apt-get; then
    manager=apt installer="apt-get install -y --no-install-recommends"
elif has_program dnf; then
    manager=dnf installer="dnf install -y"
elif has_program brew; then
    manager=brew installer="brew install"
else
    manager=none installer="your package manager; on Debian they are"
fi

missing() {
    needs | while read -r group test argument apt dnf brew; do
        case " $* " in *" $group "*) ;; *) continue ;; esac
        "has_$test" "$argument" && continue
        case $manager in dnf) package=$dnf ;; brew) package=$brew ;; *) package=$apt ;; esac
        if [ "$package" = - ]; then printf '(%s) ' "$apt"; else printf '%s ' "$package"; fi
    done
}

run() {
    if [ "$manager" != brew ] && [ "$(id -u)" != 0 ]; then set -- sudo "$@"; fi
    echo "Running: $*" >&2
    "$@"
}

packages=$(missing "$@")
[ -n "$packages" ] || exit 0
case $packages in *\(*)
    echo "Missing: $packages. Those in brackets are Debian's names; $manager has none for them." >&2
    exit 1
    ;;
esac
if [ "$action" = check ] || [ "$manager" = none ]; then
    echo "Missing: $packages" >&2
    echo "Run 'make demo' or 'make test', which install it, or use $installer $packages" >&2
    exit 1
fi

if [ "$manager" = apt ]; then
    # One broken source should not stop what the others can supply.
    run apt-get update -qq || true
    installer="env DEBIAN_FRONTEND=noninteractive $installer"
fi
# shellcheck disable=SC2086
run $installer $packages
packages=$(missing "$@")
[ -z "$packages" ] || { echo "Still missing after the install: $packages" >&2 && exit 1; }
