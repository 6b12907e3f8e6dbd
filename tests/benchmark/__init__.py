"""Measures ipa-run against its targets. Run `python -m tests.benchmark --help`; see docs/performance.md."""
