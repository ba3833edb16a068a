cimport cython

from samedeal_server.solver.kernel cimport sets
from samedeal_server.solver.kernel.search cimport u64

cdef u64 ONE, GAP
cdef int UNSEEN

@cython.final
cdef class VegasTable:
    cdef u64 up, home, room, covers, lone, unseen
    cdef int heights[4]
    cdef int firsts[7]
    cdef int down[7]
    cdef int talon[24]
    cdef int size, drawn, pass_, passes, draws

    @cython.locals(index=int)
    cdef void copy(self, VegasTable other) noexcept
    cdef void turn_up(self, int column, int card) noexcept
    cdef bint can_turn(self) noexcept
    @cython.locals(end=int, index=int)
    cdef void turn(self) noexcept
    cdef u64 waste_card(self, int depth) noexcept
    @cython.locals(column=int)
    cdef int column_of(self, int card) noexcept
    @cython.locals(room=u64)
    cdef u64 room_without(self, int card) noexcept
    @cython.locals(bit=u64, opened=int, column=int, index=int)
    cdef int move(self, int card, bint homeward) noexcept
    @cython.locals(rank=int, suit=int)
    cdef bint spent(self, int card) noexcept
    @cython.locals(size=int, tops=u64)
    cdef u64 tops(self, int first, int skipping) noexcept
