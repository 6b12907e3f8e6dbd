"""A slow, plain second implementation of docs/language.md, and random programs to compare the compiler with it."""
