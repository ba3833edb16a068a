"""The `samedeal` command and the terminal client."""
