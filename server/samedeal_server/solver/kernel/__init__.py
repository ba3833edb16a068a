"""The searches: plain Python, which Cython compiles with the C types in each `.pxd` file.

The same source runs where there is no C compiler. It allocates nothing for each position, and its
arithmetic must come out the same in 64 unsigned bits as in Python's integers. A number
of over 32 bits needs a name and a C type, or Cython makes a Python object of it.
"""
