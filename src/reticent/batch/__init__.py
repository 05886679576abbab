"""Collections of any size: spooled to disk, worked on a writer at a time, and written in order."""
