"""The operations of the teachers' view. On the static site they come in an archive that only teachers fetch."""
