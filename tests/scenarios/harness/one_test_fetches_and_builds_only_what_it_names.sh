# fetches TEST: the downloads and the probes that make would get for it, in a checkout with none.
fetches() {
    make -nC $ROOT test ONLY=$1 BUILD=$PWD/build CACHE=$PWD/cache |
        sed -En 's|.*fetch.py [^ ]*/cache/([^ ]*) .*|\1|p; s|.* -o [^ ]*/tests/((linked\|static\|nvidia)-[0-9]*) .*|\1|p' |
        sort | xargs
}
expect fetches stubs/a_stub_sets_the_last_error <<<'check linked-11'
expect fetches driver_choice/the_link_stub_is_passed_over <<<'check link-stub-13.0*'
expect fetches recipes/meson <<<'check *nvcc-12'
expect keep pytorch fetches recipes/meson
expect fetches recipes/pytorch <<<'check * pytorch'
