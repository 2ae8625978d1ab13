#!/bin/sh
# A batch in 8 shards under GNU parallel. To spread it over machines that share this folder, add
# --sshloginfile and --workdir .
set -eu
seq 0 7 | parallel sward batch field.json --seeds 1..100 --sweep wind.speed=2,5,9 \
    --jobs 1 --shard {}/8 --out shards/{}
sward merge shards/* --out results
