"""The commands, and the runner that gives them their input, errors and output."""
