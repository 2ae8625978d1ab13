#!/bin/sh
# meshes.sh FOLDER COMMAND...: writes plants and a scene with that sward, and prints their checksums.
set -eu
folder=$1
shift
rm -rf "$folder"
for format in obj glb; do
    for type in flower vine bamboo grass tree conifer; do
        "$@" plant $type --seed 3 --lod 1 --quiet -o "$folder/$type.$format"
    done
    "$@" plant conifer --triangles 900 --quiet -o "$folder/budget.$format"
    "$@" plant flower --double-sided --set 'leaf.transform.scale=[-3,1,0.2]' --quiet -o "$folder/mirrored.$format"
    "$@" export fixtures/siege.json --frame 150 --area 10,5,80,25 --set plants.0.density=0.2 --lod 2 \
        --quiet -o "$folder/siege.$format"
    "$@" export fixtures/quarry.json --frame 60 --quiet -o "$folder/quarry.$format"
    "$@" export fixtures/outpost.json --set rate=10 --frame 110 --area 45,5,80,15 --set plants.0.density=0.2 \
        --lod 2 --quiet -o "$folder/outpost.$format"
    "$@" plant conifer --triangles 300 --lods --textures --texture-size 32 --quiet -o "$folder/chain.$format"
    "$@" export fixtures/siege.json --frame 150 --every 150 --area 5,20,20,30 --set plants.0.density=0.2 --lod 2 \
        --posed --textures --texture-size 32 --quiet -o "$folder/posed_%02d.$format"
done
# Between them, these paint every kind of bark and leaf.
for plant in flower vine bamboo grass 'vine --set leaf_shape=lobed' 'tree --set levels=1 --set crown=round'; do
    # shellcheck disable=SC2086
    "$@" plant $plant --textures --texture-size 64 --quiet -o "$folder/textured_${plant##*=}.glb"
done
cd "$folder" && cksum ./*
