"""A listing said another way: as Python, or as flowcharts. Import the one that is wanted; neither needs the other."""
