include tests/fixtures.mk
