# Each starts 25 random layouts. `make test ONLY=layouts FIRST_SEEDS=1000` tries others.
FIRST_SEEDS := $(if $(ALL),$(shell seq 0 25 275),0 25)
TEST_VARIABLES += FIRST_SEEDS
