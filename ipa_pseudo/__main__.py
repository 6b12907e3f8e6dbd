"""`python -m ipa_pseudo` is `ipa-run`."""

from .cli import main

raise SystemExit(main())
