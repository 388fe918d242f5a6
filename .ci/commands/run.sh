# run
# Builds, shows the library at work on the samples, then formats and checks them with the tools.

configure_release
compile release

PATH=$PWD/build/release/samples:$PWD/build/release/samples/scene:$PWD/build/release/samples/live:$PWD/build/release/src/tools:$PATH

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show sample-tour samples build/tour.vlk
show diff -U1 samples/level.vlk build/tour.vlk || true # diff exits 1 for a difference
show sample-scene samples/scene/world.vlk
show sample-scene samples/scene/world_v1.vlk build/world_v2.vlk
show diff -U1 samples/scene/world_v1.vlk build/world_v2.vlk || true
show sample-scene --quicksave samples/scene/world.vlk
rm -rf build/farm
cp -R samples/live build/farm
show sample-live build/farm
show vlkfmt --check samples build/tour.vlk
echo "Every file is formatted."
show vlkcheck samples build/tour.vlk
echo "No file has an error."
