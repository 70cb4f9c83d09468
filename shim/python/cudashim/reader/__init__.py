"""What `cudashim check` must know about Python. This is no interface: only the command runs it."""
