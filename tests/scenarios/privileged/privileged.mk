# Set-gid takes root, or a user with a second group.
LARGE_SUITES += privileged
