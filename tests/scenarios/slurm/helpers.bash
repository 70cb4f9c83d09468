# shellcheck shell=bash source=tests/scenarios/nodes/helpers.bash
source "$ROOT/tests/scenarios/nodes/helpers.bash"
PATH=$PATH:/usr/sbin
export SLURM_CONF=$HERE/slurm.conf

# start_cluster NODE...: each is a directory made by `node`. A task on it finds that driver last, as
# it would through the loader's cache. The daemons run as this user, and end with the test.
start_cluster() {
    local ports name
    read -ra ports < <("$PYTHON" -c 'import socket
sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(9)]
print(*(one.getsockname()[1] for one in sockets))')
    # A socket's path must be short.
    SPOOL=$(mktemp -d -p /tmp)
    cat >prolog <<END
#!/bin/sh
echo "export LD_LIBRARY_PATH=\${LD_LIBRARY_PATH:+\$LD_LIBRARY_PATH:}$HERE/\$SLURMD_NODENAME"
echo "export STRICT_FILE=$HERE/\$SLURMD_NODENAME/libcuda.so.1"
echo "export STRICT_RELEASE=\$(cat $HERE/\$SLURMD_NODENAME/release)"
END
    chmod +x prolog
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(uname -n | cut -d. -f1)(127.0.0.1)
SlurmctldPort=${ports[0]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/pgid
MpiDefault=none
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
TaskProlog=$HERE/prolog
StateSaveLocation=$SPOOL
SlurmdSpoolDir=$SPOOL/%n
SlurmctldPidFile=$SPOOL/controller.pid
SlurmdPidFile=$SPOOL/%n.pid
PartitionName=all Nodes=ALL Default=YES
END
    for name; do
        ports=("${ports[@]:1}")
        echo "NodeName=$name NodeHostname=$name NodeAddr=127.0.0.1 Port=${ports[0]} CPUs=1" >>slurm.conf
    done
    trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$SPOOL"' EXIT
    slurmctld -D >controller.log 2>&1 &
    for name; do
        slurmd -D -N "$name" >"$name.log" 2>&1 &
    done
    for _ in {1..300}; do
        [[ $(sinfo -h -t idle -o %D 2>/dev/null) != "$#" ]] || return 0
        sleep 0.2
    done
    tail ./*.log >&2
    return 1
}

# login SCRIPT: runs it in a shell that has no driver.
login() {
    run PATH="$B/bin:/usr/bin:/bin" HOME="$HERE" SLURM_CONF="$SLURM_CONF" STRICT_QUIET=1 CUDASHIM_REPAIR=lower \
        LD_PRELOAD="$K/strict_driver.so" /bin/sh -ec "$1" | sort
}
