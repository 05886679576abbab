"""The editor and its HTTP interface, on loopback only."""
