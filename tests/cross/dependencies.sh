#!/bin/sh
# dependencies.sh FOLDER: puts xxhash.h and cJSON's source there, for builds for other machines.
# Debian has no static cJSON, so its source package is fetched, through a private list made from
# this machine's own sources.
set -eu
mkdir -p "$1"
cd "$1"
cp /usr/include/xxhash.h .
[ ! -e cjson/cJSON.c ] || exit 0

mkdir -p lists/partial cache none
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
[ -n "$(apt-get indextargets)" ] || apt-get update -qq || true
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' |
    grep -E " $release (main|universe)\$" | sort -u >sources.list

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/none" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt source --download-only cjson
dpkg-source --no-check -x cjson_*.dsc cjson >/dev/null
