#!/bin/sh
# run.sh BUILD: starts a one-node Slurm of its own on loopback, runs the docs' example on it, and
# compares the result with that of one batch.
set -eu
example=$PWD/docs/examples/slurm.sh
PATH=$(cd "$1" && pwd):$PATH:/usr/sbin
home=$(mktemp -d)
daemons=
trap 'kill $daemons; wait; rm -rf "$home"' EXIT
cd "$home"
mkdir state spool

SLURM_CONF=$home/slurm.conf
export PATH SLURM_CONF
node=$(uname -n | cut -d. -f1)
cat >"$SLURM_CONF" <<CONF
ClusterName=sward
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=all Nodes=$node Default=YES State=UP
CONF
slurmctld -D >slurmctld.log 2>&1 &
daemons=$!
slurmd -D >slurmd.log 2>&1 &
daemons="$daemons $!"

tries=0
until sinfo --noheader --format %T 2>/dev/null | grep -qx idle; do
    [ $((tries += 1)) -lt 30 ] || { cat ./*.log && exit 1; }
    sleep 1
done

echo '{"duration": 2, "world": {"max": [20, 20]}, "plants": [{"species": "grass_medium", "density": 4}],
       "fires": [{"position": [5, 10], "radius": 2}]}' >field.json
timeout 300 sh "$example" || { tail ./*.log ./*.out && exit 1; }
sward batch field.json --seeds 1..100 --sweep wind.speed=2,5,9 --out alone
diff -r -x timings.csv alone results
echo "1 passed, 0 failed"
