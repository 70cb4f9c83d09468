host host
machine LD_LIBRARY_PATH=$FAKE/driver-12.4
numbers=$(seq 1000 | cksum)

# A child that cannot reach the record, as on another node or in a container with its own /tmp.
expect answer -- bash -c 'rm -r scratch/.cudashim*; ./host libcuda.so.1 libcufft.so.11; seq 1000 | gzip >out.gz' <<<'0 no-cause'
expect bash -c 'gunzip <out.gz | cksum' <<<$numbers

# A job that outlives the command.
mkfifo go
expect answer -- bash -c '(read -r <go; ./host libcuda.so.1; seq 1000; echo >ended) >late 2>&1 &' <<<'0 not-needed'
expect ls -A scratch
echo >go
wait_for ended
expect bash -c 'cksum <late' <<<$numbers
expect ls -A scratch

# Python closes the descriptors of a child, and the script then takes the lowest for its results.
expect answer -- $PYTHON -c 'import subprocess
subprocess.run(["bash", "-c", "exec 3>results.csv; ./host libcuda.so.1; echo 1,2 >&3"], check=True)' <<<'0 not-needed'
expect cat results.csv <<<1,2

# A daemon closes everything, opens a database, and then loads more.
cat >daemon.py <<'END'
import ctypes, os, sqlite3
os.closerange(0, 1024)
databases = [sqlite3.connect(f"{number}.db") for number in range(12)]
for database in databases:
    database.execute("create table results as select 42")
    database.commit()
ctypes.CDLL("libcuda.so.1").cuInit(0)
import decimal
END
expect answer -- $PYTHON daemon.py <<<'0 not-needed'
expect $PYTHON -c 'import sqlite3
print({sqlite3.connect(f"{number}.db").execute("select * from results").fetchone() for number in range(12)})' <<<'{(42,)}'

# It has the descriptors that it has under run, closed ones included, and none is left open.
program lister 'void *dlopen(); int main() {
    int open[64], count = 0;
    dlopen("libcuda.so.1", 2), dlopen("libnvinfer.so.10", 2);
    for (int descriptor = 0; descriptor < 64; descriptor++)
        if (fcntl(descriptor, 1) >= 0) open[count++] = descriptor;
    for (FILE *list = fopen("descriptors", "a"); count--;) fprintf(list, count ? "%d " : "%d\n", open[count]);
    return 0; }' -ldl
for redirections in '' '<&- 5>five' '<&- >&- 2>&- 7>seven'; do
    for command in run 'why --json report'; do
        on_machine TMPDIR=$HERE/scratch bash -c "$CUDASHIM $command -- ./lister $redirections" 2>output
    done
    expect bash -c 'uniq descriptors | wc -l; rm descriptors' <<<1
    expect words '[j["answer"]]' <<<not-needed
done

# A reader sees the end of the output when the program closes it, and not only when it exits.
expect on_machine TMPDIR=$HERE/scratch timeout 60 sh -c \
    "$CUDASHIM why -- bash -c 'exec >&-; read -r <go' 2>output | { cat && echo >go; }"
