"""For teachers: write a problem, verify it, hand it out, and mark a class. Each command imports only its own module."""
