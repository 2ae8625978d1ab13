#!/bin/sh
# make.sh BUILD: regenerates the pictures in the docs.
set -eu
sward=$1/sward
work=$1/pictures
here=docs/pictures

render() { # picture, layout, files...
    picture=$here/$1
    shift
    blender -b --python-exit-code 1 -P $here/gallery.py -- "$PWD/$picture" "$@" >/dev/null
}

row() { # picture, then the arguments of `sward plant` for each plant
    name=$1 files='' count=0
    shift
    for arguments in "$@"; do
        count=$((count + 1))
        # shellcheck disable=SC2086
        "$sward" plant $arguments --quiet -o "$work/$count.glb"
        files="$files $work/$count.glb"
    done
    # shellcheck disable=SC2086
    render "$name" row $files
}

# Prints the first JSON block of a page.
first_scene() {
    awk '/^```$/ { exit } found; /^```json/ { found = 1 }' "$1"
}

row textures.jpg "flower --textures" "vine --set segments=7 --textures" "tree --seed 1 --textures" \
    "tree --seed 1 --textures --billboard" "conifer --textures"
row plants.jpg flower "flower --seed 2 --set petals=6 --set petal_width=0.045 --set petal_tilt=60 --set petal_curl=-30 --set petal.color=[0.9,0.2,0.1] --set leaf_shape=oval" \
    vine "vine --seed 1 --set leaf_shape=lobed" bamboo grass_large grass_very_large
for kind in conifer broadleaf; do
    rm -rf "$work/chain"
    "$sward" plant $kind --seed 1 --textures --lods --quiet -o "$work/chain/$kind.glb"
    render trees.jpg row "$work"/chain/*.glb
    mv $here/trees.jpg "$work/$kind.jpg"
done
sh .make/python.sh $here/sheet.py $here/trees.jpg 1 0 "$work/conifer.jpg" "$work/broadleaf.jpg"
"$sward" export $here/glade.json --textures --quiet -o "$work/glade.obj"
render glade.jpg 0,2.2,7.5,0,2.5,-8 "$work/glade.obj"
for format in glb obj; do
    "$sward" plant bamboo --textures --quiet -o "$work/plant.$format"
    "$sward" export $here/glade.json --area -1,-11.5,2,-4 --textures --posed --quiet -o "$work/world.$format"
done
blender -b --python-exit-code 1 -P $here/check_import.py -- "$work" >/dev/null

(picture=$PWD/$here/playground.jpg && cd "$1/playground" && node tests/playground/screenshot.mjs "$picture")

"$sward" draw fixtures/siege.json --frame 150 --show wind,zones,fire --quiet -o "$work/siege.png"
sh .make/python.sh $here/sheet.py $here/siege.jpg 1 0 "$work/siege.png"
first_scene docs/fire-studies.md >"$work/pasture.json"
"$sward" draw "$work/pasture.json" --seed 3 --show arrival --size 450 --quiet -o "$work/arrival.png"
rm -rf "$work/study"
"$sward" batch "$work/pasture.json" --seeds 1..200 --sweep wind.direction=-45,0,45 --map-size 75 --quiet --out "$work/study"
sh .make/python.sh $here/sheet.py $here/study.jpg 2 358 "$work/arrival.png" \
    "$work/study/maps/pooled_burn.png"
first_scene docs/large-worlds.md >"$work/prairie.json"
"$sward" draw "$work/prairie.json" --area 8260,7975,8400,8055 --show views,tiles --quiet -o "$work/prairie.png"
sh .make/python.sh $here/sheet.py $here/prairie.jpg 1 0 "$work/prairie.png"
for seed in 01 02 03 04 05 06 07 08 09 10 11 12; do
    "$sward" draw $here/map.json --seed $seed --size 480 --quiet -o "$work/map$seed.png"
done
sh .make/python.sh $here/sheet.py $here/maps.jpg 3 360 "$work"/map??.png

rm -rf "$work/film"
mkdir "$work/film"
(cd "$1/playground" && node docs/examples/playground/film.mjs ../pictures/film)
# libwebp_anim would keep blocks of earlier frames, which show in smoke.
ffmpeg -v error -y -framerate 12 -i "$work/film/frame_%04d.png" -vf scale=640:-2 \
    -c:v libwebp -quality 40 -loop 0 $here/film.webp
