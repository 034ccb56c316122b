"""Faults and loads, tried on servers that the drills start on the loopback address."""
