"""The chaos run: scripted players on three nodes, random faults, then an audit."""
