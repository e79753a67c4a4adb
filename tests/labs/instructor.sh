#!/bin/sh
# A private lab from its creation to its marks, by way of a handout and a student.
. "$(dirname "$0")/harness.sh"
without_nvcc

exits 0 cbe lab new cube --labs 'my labs'
exits 2 cbe lab new cube --labs 'my labs'
says 'exists already'
exits 2 cbe lab new ../up --labs 'my labs'
lab='my labs/cube'
edit() { sed "$2" "$lab/$1" >edited && mv edited "$lab/$1"; }

# The judge is rebuilt when it changes, and the solution must then follow.
exits 0 cbe lab check cube "$lab/solution.cu" --labs 'my labs'
edit judge.c 's/values.values\[i\], EXACT/values.values[i] * values.values[i], 1e-4/'
exits 1 cbe lab check cube "$lab/solution.cu" --labs 'my labs'
edit solution.cu 's/values\[i\];/values[i] * values[i];/'
edit lab.json 's/"results": 60/"results": 7.5/; s/"clean": 20/"clean": 1/; s/"technique": 20/"technique": 2/'

cp "$lab/solution.cu" "$lab/solution.cu.bak"
cp "$lab/solution.cu" "$lab/draft.cu"
exits 0 cbe lab export --labs 'my labs' --out 'for them/'
! grep -rq 'square_each' 'for them' || fail "the handout holds a solution"
exits 2 cbe lab export --labs 'my labs' --out 'for them'
exits 0 cbe lab start cube --labs 'for them'
exits 1 cbe lab check cube --labs 'for them'
exits 0 cbe lab export --labs 'my labs' --out handout.zip
exits 2 cbe lab list --labs handout.zip
says 'unpack handout.zip first'
if command -v unzip >/dev/null; then
    unzip -q handout.zip -d unpacked
    exits 0 cbe lab hint cube --labs unpacked
    exits 0 cbe lab hint cube --labs unpacked/labs
fi

mkdir class
cp lab-work/cube.cu class/idle.cu
cp "$lab/solution.cu" class/keen.cu
exits 0 grade cube class --labs 'my labs' --out out --seed 5
row idle '0,10.5,0,0,0,'
row keen '10.5,10.5,7.5,1,2,$'
edit lab.json 's/24000/100/'
exits 0 grade cube class --labs 'my labs' --out out --seed 5
row keen '8.5,10.5,7.5,1,0,'

# Without must_be_clean a starter with bugs earns points. Adding it mends the marks already given.
cp -R "$root/chapter06/labs/lost_update" .
mkdir untouched
{ echo '// Handed in by Ann.' && cat lost_update/starter.cu; } >untouched/ann.cu
grep -v must_be_clean "$root/chapter06/labs/lost_update/lab.json" >lost_update/lab.json
rm -r out
exits 0 grade lost_update untouched --labs lost_update --out out
row ann '40,100,20,0,20,'
exits 0 grade lost_update untouched --out out
row ann '0,100,0,0,0,"the checker found a bug at .*race'

exits 0 cbe lab export --out all
[ "$(find all -name starter.cu | wc -l)" -eq 16 ] || fail "the handout lacks labs"
[ -z "$(find all -name 'solution*')" ] || fail "the handout holds a solution"

cp "$lab/lab.json" good.json
refuses() {
    sed "$1" good.json >"$lab/lab.json"
    exits 2 cbe lab list --labs 'my labs'
    says "lab.json.*$2"
}
refuses 's/"schema": 1/"schema": 2/' 'reads "schema": 1'
refuses 's/"budgets"/"budget"/' 'no field "budget"'
refuses 's/"threads"/"thread"/' 'no counter "thread"'
refuses 's/256/"256"/' 'must be a number'
refuses 's/"clean": 1/"clean": -1/' 'from 0 up'
refuses 's/"seconds": 5/"must_be_clean": "yes"/' 'true or false'
refuses 's/"schema": 1,/"schema": 1/' ':3: '
cp good.json "$lab/lab.json"
edit judge.c 's/return want;/return;;}/'
exits 2 cbe lab check cube --labs 'my labs'
says 'does not build: .*judge.c:'
