# Starts Wine until the script ends, and has its headers and libraries stand in for Microsoft's SDK.
# A script sets `build` before it sources this file.
# shellcheck shell=sh disable=SC2154
WINEPREFIX=$(cd "$build" && pwd)/wine
# Wine names files in the locale's encoding.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1

sdk=$WINEPREFIX/sdk wine_libraries=/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
mkdir -p "$sdk"
# clang takes its dialect from the name that it is called by.
ln -sf "$(command -v clang)" "$sdk/clang-cl"
ln -sf $wine_libraries/libucrtbase.a "$sdk/msvcrt.lib"
ln -sf $wine_libraries/libwinecrt0.a "$sdk/winecrt0.lib"
ln -sf $wine_libraries/libkernel32.a "$sdk/kernel32.lib"
ln -sf $wine_libraries/libadvapi32.a "$sdk/advapi32.lib"

# A Visual Studio prompt sets the same variables.
export PATH="$sdk:$PATH" LIB="$sdk" INCLUDE='/usr/include/wine/wine/msvcrt;/usr/include/wine/wine/windows'
# Wine has no stack cookies for /GS, and its winnt.h defines a function that clang has built in.
export CL='-D_UCRT /GS- -D_InterlockedCompareExchange128=not_built_in'
# Microsoft's oldnames.lib supplies POSIX names. It is left out, so that a use of one fails to link.
export LINK='winecrt0.lib kernel32.lib /nodefaultlib:oldnames'
