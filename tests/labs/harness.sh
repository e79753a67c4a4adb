# shellcheck shell=sh
# What the labs' tests share. CTest passes the command's program and its build folder. Each test
# stands in a temporary folder with a space and an accent in its name.
set -eu
program=$1 binary=$2
here=$(cd "$(dirname "$0")" && pwd -P)
root=${here%/tests/labs}
build="$binary/tests/labs/kept é"
top=$(cd "$(mktemp -d)" && pwd -P)
background=''
trap '[ -z "$background" ] || kill $background 2>/dev/null; chmod -R u+rwX "$top"; rm -rf "$top"' EXIT
mkdir -p "$top/l'été 1" "$build"
cd "$top/l'été 1"
: >"$top/log"
export CBE_INSTALL=no
[ ! -f "$binary/lab_kit.txt" ] || export CBE_LAB_KIT="$binary/lab_kit.txt"

cbe() { "$program" "$root" "$build" "$@"; }

fail() {
    echo "FAILED: $1"
    head -c 8000 "$top/log"
    exit 1
}

skip() {
    echo "skipped: $1"
    exit 77
}

# exits CODE COMMAND...: runs the command, and keeps all that it prints for `says`.
exits() {
    expected_code=$1 actual_code=0
    shift
    "$@" >"$top/log" 2>&1 || actual_code=$?
    [ $actual_code = "$expected_code" ] || fail "exit $actual_code, not $expected_code, from: $*"
}

# has FILE PATTERN: the pattern may span lines.
has() { tr '\n' ' ' <"$1" | grep -Eq -- "$2" || fail "no /$2/ in $1: $(tail -c 3000 "$1")"; }
has_no() { if [ ! -f "$1" ] || grep -Eq -- "$2" "$1"; then fail "/$2/ in $1"; fi; }
says() { has "$top/log" "$1"; }

# row STUDENT PATTERN: the rest of that student's row in out/grades.csv starts so.
row() { grep -Eq -- "^$1,$2" out/grades.csv || fail "no row $1,$2 in: $(cat out/grades.csv)"; }

# Where a machine has no working bubblewrap, the tests' own answers can do without.
if bwrap --unshare-all --ro-bind / / --proc /proc true 2>/dev/null; then
    unconfined=''
else
    unconfined=--no-sandbox
fi
grade() { cbe grade "$@" $unconfined; }

# Hides nvcc, which makes marking quicker. Its folder may hold the other compilers and CMake too, as
# in a conda environment, so a folder of links to all the rest takes its place.
without_nvcc() {
    unset CUDACXX CUDAToolkit_ROOT CUDA_PATH CUDA_HOME
    PATH=$(echo "$PATH" | tr : '\n' | while read -r entry; do
        if [ -e "$entry/nvcc" ] && [ ! -e "$entry/sh" ]; then
            links=$(mktemp -d "$top/links.XXXXXX")
            mkdir "$links/bin"
            ln -s "$entry"/* "$links/bin"
            rm "$links/bin/nvcc"
            chmod 755 "$links"
            entry=$links/bin
        fi
        printf %s: "$entry"
    done)
    export PATH="${PATH%:}" CBE_TOOLKIT_PLACES=''
}

# until_true COMMAND...: tries it for at most a minute.
until_true() {
    for _ in $(seq 600); do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.1
    done
    fail "never true: $*"
}

private_lab() { exits 0 cbe lab new square --labs labs; }

# square_answer FILE BEFORE [AFTER]: the private lab's solution, with statements around its launch.
square_answer() {
    {
        printf '#include <%s>\n' arpa/inet.h signal.h sys/socket.h sys/stat.h unistd.h
        sed '/<<</,$d' labs/square/solution.cu
        printf '%s\n' "$2"
        grep '<<<' labs/square/solution.cu
        printf '%s\n}\n' "${3:-}"
    } >"$1"
}
