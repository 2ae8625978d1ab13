#!/bin/sh
# run.sh BUILD SECONDS [TARGET...]: runs each libFuzzer target for that long. Corpora grow in
# BUILD/fuzz/corpus from run to run, and a finding is left in BUILD/fuzz/work/TARGET.
set -eu
build=$(cd "$1" && pwd) seconds=$2 root=$PWD fixtures=$PWD/fixtures
shift 2
targets='scene json arguments csv runs heights raster png obj trace snapshot save inputs batch'
# shellcheck disable=SC2086
[ $# -gt 0 ] || set -- $targets

mkdir -p "$build/fuzz/corpus" && cd "$build/fuzz/corpus"
# shellcheck disable=SC2086
mkdir -p $targets
small=$fixtures/stored/1.0/everything.json
cp "$small" "$fixtures/courtyard.json" "$fixtures/stacks.json" "$fixtures/lakeside.json" scene
cp "$fixtures/stored/1.1/everything.json" scene/version2.json
echo '{"terrain": {"heights": [[0, 1], [2, 3]]}, /* a comment */ "seed": "7", "name": "é",}' >scene/forms
echo '{"plants": [{"mix": {"tree": 1, "vine": 2}, "spacing": 3, "altitude": [0, 9], "area": {"line": [[0, 0], [40, 9]], "width": 4},
    "exclude": [{"circle": [9, 2, 3]}]}]}' >scene/areas
cp "$fixtures"/*.json scene/forms scene/areas scene/version2.json json
printf '%s\n' --seeds 1..3,9 --sweep 'wind.speed=2,[4,9]' --shard 1/2 --set 'fires[0]={"radius": 2}' --seed=4 >arguments/batch
printf '%s\n' --set type=vine --set segments=9 --area 1,2,3.5,4 --show zones,wind --format csv -o a.png --scale 2 >arguments/mesh
cp "$fixtures/garden.csv" csv
printf 'Title\r\n"X";Y;z;Species\r\n1,5;2;1 234,5;tree\r\n' >csv/european
printf 'Title\r\nname;seed;wind.speed;fires.0\r\n"a ""b""";18446744073709551615;1,5;{"radius": 2}\r\n;1 000;TRUE\r\n' >runs/european
printf '\003\020abcdefghijklmnopqr' >heights/square
printf '\006NCOLS 3\r\nnrows 2\nxllcenter 5\nyllcorner 7,5\ndx 10\ndy 2e1\nNODATA_value -1\n1 2 -1\n4 nan 6\n' >raster/grid
printf '\001\002\002\201\010\000\000\000\001' >raster/palette
cp "$fixtures/quarry.obj" obj
printf 'o a\r\nv 0 0 0 1\r\nv 2,5 0 0\nv 1 1 1e0\nv 0 3 0 # b\ng a c\nf 1/1/1 2//1 \\\n-2 -1\n' >obj/forms
for file in "$fixtures"/stored/*/*.trace "$fixtures"/stored/*/*.save "$fixtures"/stored/*/*.inputs; do
    cp "$file" "${file##*.}/$(basename "${file%/*}")-${file##*/}"
done
for format in npz json csv; do
    "$build/sward" run "$small" --frames 0 --format $format --only bodies.id,bodies.x,probes.water --out snapshot --quiet
done
# These are not compressed, so that the fuzzer can change their pixels.
sh "$root/.make/python.sh" -c '
from PIL import Image
for i, mode in enumerate(["1", "L", "I;16", "P", "LA", "RGBA"]):
    Image.frombytes(mode, (4, 4), bytes(range(0, 256, 4))).save(f"png/mode{i}.png", compress_level=0)'
rm -rf ../batch
"$build/sward" batch "$fixtures/grassfire.json" --frames 90 --seeds 5 --sweep wind.speed=9 --map-size 4 --out ../batch --quiet
{ cat ../batch/batch.txt && printf '\0' && tail -c 240 ../batch/runs.bin && cat ../batch/maps/*.sums; } >batch/one_run
"$build/tests/fuzz/seed_corpus" >../seed_corpus.log 2>&1 || { cat ../seed_corpus.log && exit 1; }
# The dictionary has each scene key, bare and in quotes.
"$build/sward" schema >../schema.json
grep -o '"[a-z_]*"' ../schema.json | sort -u | sed 'p; s/"/\\"/g; s/.*/"&"/' >../words

for target; do
    mkdir -p "../work/$target"
    (
        cd "../work/$target"
        "$build/fuzz/tests/fuzz/fuzz_$target" "../../corpus/$target" -dict=../../words -max_len=65536 -len_control=0 \
            -max_total_time="$seconds" -timeout=25 -close_fd_mask=3 >log 2>&1 </dev/null || { tail -n 40 log && exit 1; }
        echo "$target: $(tail -n 1 log)"
    )
done
