#!/usr/bin/env bash
# ladders.sh BUILD [--quick|--long]: the estimates for the course's own kernels, beside an H100's times.
# BUILD is the folder of the ptx preset, with the examples and sim_model_toolkit built. All of
# ladders.txt takes some minutes and 8 GB of memory. The model was developed on these kernels.
. "$(dirname "$0")/fixtures.sh"
case ${2:-} in
--quick) kinds=quick ;;
--long) long_test ;;
esac
export CBE_PATIENCE=60 CBE_SIM_MEMORY_MB=16384

# Prints the milliseconds of a step's kernels.
estimate() {
    jq -s --arg kernels "$1" 'map(select(.kernel)) as $modelled
        | map(if .repeats then $modelled[.repeats - 1] else . end) as $launches
        | [$kernels | splits(" ") | capture("((?<times>[0-9]+)\\*)?(?<name>[^#]+)(#(?<nth>[0-9]))?") as $k
           | ($launches | map(select(.kernel == ($k.name | gsub("[+]"; " "))))[($k.nth // 1 | tonumber) - 1].estimate.ms)
             * ($k.times // 1 | tonumber)] | add' launches.jsonl
}

while IFS= read -r line; do
    read -r first second rest <<<"$line"
    case $line in
    '#'*) ;;
    ' '*) [ -z "$problem" ] || echo "$problem $first $second $(estimate "$rest" || echo 0)" ;;
    *)
        problem=$first
        [ "$second" = "${kinds:-$second}" ] || problem=''
        read -ra words <<<"$rest"
        [ -z "$problem" ] || attempt modelled h100 "${words[@]}" </dev/null
        ;;
    esac
done <"$here/ladders.txt" >rows

jq -Rs '[splits("\n") | select(. != "") | split(" ")
         | {problem: .[0], step: .[1], measured: (.[2] | tonumber), ms: (.[3] | tonumber)}
         | .error = .ms / .measured - 1]
    | [.[] as $a | .[] | select(.problem == $a.problem and .measured >= 1.3 * $a.measured) | .ms > $a.ms] as $pairs
    | [[.[:-1], .[1:]] | transpose[] | select(.[0].problem == .[1].problem)
       | {step: "\(.[1].problem) \(.[1].step)", card: (.[0].measured / .[1].measured),
          model: (.[0].ms / ([.[1].ms, 1e-9] | max))}
       | select(.card > 1.04 or .card < 1 / 1.04)] as $changes
    | {changes: ($changes | length),
       unseen: ($changes | map(select(if .card > 1 then .model < 1.01 else .model > 0.99 end).step)),
       rows: ., count: length, median: (map(.error | fabs) | sort | .[length / 2 | floor]),
       within: (map(select(.error > -1 / 3 and .error < 0.5)) | length),
       pairs: ($pairs | length), in_order: ($pairs | map(select(.)) | length)}' rows >summary.json
jq -r '(.rows[] | "\(.problem) \(.step): \(.measured) ms, estimated \(.ms), \(100 * .error | round)%"),
    "\(.count) steps: median error \(100 * .median | round)%, \(.within) within a factor of 1.5;" +
    " \(.in_order) of \(.pairs) pairs in the right order",
    "\(.changes) steps change the time by over 4%; the estimate does not follow: \(.unseen)"' summary.json
true_of summary.json '.[0] | .count >= 10 and all(.rows[]; .ms > 0)'
true_of summary.json '.[0] | .median <= 0.2 and .within >= 0.9 * .count and .in_order >= 0.95 * .pairs'
# docs/performance.md says why the model cannot follow these.
true_of summary.json '.[0] | .changes > 0 and all(.unseen[]; IN("scan spaced", "sort window"))'
