#!/bin/sh
# dotnet.sh BUILD ARGUMENT...: runs the dotnet on the PATH, or else conda-forge's, which it fetches into BUILD.
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)/dotnet
shift

PATH=$PATH:$folder/sdk/lib/dotnet
if ! command -v dotnet >/dev/null; then
    command -v micromamba >/dev/null || { echo "Missing: the .NET 8 SDK, or micromamba to fetch it." >&2 && exit 1; }
    echo "Running: micromamba create -y -p $folder/sdk -c conda-forge dotnet-sdk=8" >&2
    micromamba create -q -y -p "$folder/sdk" -c conda-forge dotnet-sdk=8 >/dev/null
fi

# It sends nothing out, leaves no server running, and keeps its own files under BUILD.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true NuGetAudit=false
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
export DOTNET_CLI_HOME="$folder" DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0
exec dotnet "$@"
