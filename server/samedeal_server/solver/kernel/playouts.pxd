cimport cython

from samedeal_server.solver.kernel.search cimport u64

cdef u64 ALL_BITS, SCATTER, STIR

cdef class Playouts:
    cdef int[::1] weights
    cdef int width, row, unseen_count
    cdef int features[48]
    cdef int unseen_cards[52]
    cdef int deck[52]

    @cython.locals(dice=u64, index=int, other=int)
    cdef void shuffle(self, u64 sample) noexcept
    @cython.locals(total=int, first=int, index=int)
    cdef int promise(self) noexcept
