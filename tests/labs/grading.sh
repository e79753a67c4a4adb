#!/bin/sh
# `cbe grade`: what counts as a submission, odd names, an interruption, seeds and shards.
. "$(dirname "$0")/harness.sh"
without_nvcc
private_lab
good=labs/square/solution.cu
mark() { grade square class --labs labs "$@"; }

mkdir -p class/ann/src class/both class/empty class/__MACOSX
cp $good class/ann/src/Mine.CU
cp labs/square/starter.cu class/ann
cp $good class/both/a.cu
cp $good class/both/b.cu
cp $good 'class/=1+1.cu'
echo '#error <script>alert(1)</script>' >'class/<b>"Zoë", x.cu'
cp labs/square/starter.cu class/s10.cu
cp $good class/s9.cpp
ln -s "$PWD/$good" class/link.cu
: >class/notes.txt
exits 0 mark --out out
says 'Passing over class/notes.txt.*\[8/8\].* 8 submissions marked, 2 with full marks'
has out/grades.csv '^student,score,max_score,results,clean,technique,reason .*s9.cpp,.* s10,'
row ann '100,100,60,20,20,$'
row both '0,100,0,0,0,"it is not clear'
row empty '0,100,0,0,0,there is no .cu file'
row link '0,100,0,0,0,"link.cu is a link'
row s9.cpp '0,100,0,0,0,s9.cpp is no .cu file'
row "'=1\\+1" '100,'
row '"<b>""Zoë"", x"' '0,100,0,0,0,does not compile'
has 'out/marks/<b>"Zoë", x.json' '"student": "<b>\\"Zoë\\", x"'
has 'out/reports/<b>"Zoë", x.html' '&lt;script&gt;'
has_no 'out/reports/<b>"Zoë", x.html' '<script|<b>"'
cp out/grades.csv whole.csv

exits 2 mark --out class
exits 2 mark --out out --shard 0/2
exits 2 grade vector_add class --out out
says 'holds the marks of the lab square'
mkdir class/s10
exits 2 mark --out out
says "two submissions of 's10'"
rmdir class/s10

# An interrupted run leaves no table, and the next marks only the rest.
# shellcheck disable=SC2086 # empty, or one word
"$program" "$root" "$build" grade square class --labs labs --out again --jobs 1 $unconfined \
    >stopped 2>&1 &
background=$!
until_true grep -q '^\[1/8\]' stopped
kill $background
exits 143 wait $background
background=''
[ ! -e again/grades.csv ] || fail "an interrupted run wrote a table"
exits 0 mark --out again
says '[1-7] submissions? to mark .*, [1-7] marked already'
cmp whole.csv again/grades.csv

# Shards, through the Slurm script and a stand-in for sbatch that runs each job at once.
exits 0 mark --out shards --shard 2/3
exits 1 mark --out shards --merge
says 'cannot merge: 5 of 8 submissions have no mark'
mkdir -p bin cluster/.tool
cp "$program" cluster/.tool/cbe
cat >bin/sbatch <<'END'
#!/bin/sh
tasks=1
while [ "${1#--}" != "$1" ]; do
    case $1 in --array=1-*) tasks=${1#*=1-} ;; esac
    shift
done
for task in $(seq "$tasks"); do SLURM_ARRAY_TASK_ID=$task "$@" >&2 || exit; done
echo '7;cluster'
END
chmod +x bin/sbatch
# shellcheck disable=SC2086
exits 0 env PATH="$PWD/bin:$PATH" CBE_BUILD_DIR="$PWD/cluster" \
    "$root/tools/cbe/lab/grade_on_slurm.sh" 3 square class --labs labs --out shards $unconfined
cmp whole.csv shards/grades.csv

# Only what has changed is marked again; another seed changes all, and cannot be mixed with the old.
cp $good class/s10.cu
exits 0 mark --out out
says '^[^[]*1 submission to mark'
row s10 '100,'
exits 0 mark --out out --seed 99 --shard 8/8
exits 1 mark --out out --merge
has out/marks/s10.json '"seed": 99'
[ "$(grep -o '"n = [0-9]*"' out/marks/s10.json)" != "$(grep -o '"n = [0-9]*"' out/marks/ann.json)" ] ||
    fail "the seed does not change the cases"

# Where bubblewrap cannot work, nothing runs unasked.
printf '#!/bin/sh\necho "no namespaces here" >&2\nexit 1\n' >bin/bwrap
chmod +x bin/bwrap
PATH="$PWD/bin:$PATH"
exits 2 cbe grade square class --labs labs --out bare --shard 3/8
says 'no namespaces here.*--no-sandbox'
exits 0 cbe grade square class --labs labs --out bare --shard 3/8 --no-sandbox
has bare/marks/ann.json '"score": 100, .*"sandbox": false'
