"""The command line: its commands and options, and the answers that it writes."""
