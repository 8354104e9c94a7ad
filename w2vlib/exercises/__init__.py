"""The exercises of the course, and the checker that names a mistake from its symptoms."""
