# simulate [COUNT]
# Merges 100,000 seeded pairs of edits whose right result is known, and has git merge the same.

count=${1:-100000}
need libcriterion-dev
configure_release -Dtests=enabled
compile release tests/merge/simulate
simulate=$PWD/build/release/tests/merge/simulate

repository=build/simulate.git
rm -rf "$repository"
git init --quiet --bare "$repository"
in_repository() {
    GIT_CONFIG_GLOBAL=/dev/null git -C "$repository" -c core.compression=0 "$@"
}
"$simulate" export "$count" | in_repository fast-import --quiet --depth=0
# Status 1 means that there were conflicts.
in_repository merge-tree --write-tree --no-messages ours theirs >"$repository/merged" || (($? == 1))
in_repository ls-tree -r --object-only "$(head -n 1 "$repository/merged")" |
    in_repository cat-file --batch | "$simulate" judge "$count"
rm -rf "$repository"
echo
"$simulate" merge "$count"
