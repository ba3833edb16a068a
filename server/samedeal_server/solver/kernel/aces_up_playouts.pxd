cimport cython

from samedeal_server.solver.kernel cimport sets
from samedeal_server.solver.kernel.playouts cimport Playouts
from samedeal_server.solver.kernel.search cimport u64

cdef u64 ONE, SUIT
cdef int ACE, TALLEST, DEEPEST, WHOLE

cdef u64 higher(int card) noexcept

@cython.final
cdef class AcesUpPlayouts(Playouts):
    cdef bint strict
    cdef int first_stock, stock, best
    cdef u64 first_unseen, unseen
    cdef int tables[576]

    @cython.locals(sample=int)
    cpdef list play_out(self, int first, int samples)
    @cython.locals(place=int)
    cdef void copy(self, int table, int to) noexcept
    @cython.locals(cards=int, column=int)
    cdef int cards(self, int table) noexcept
    cdef int top(self, int column) noexcept
    cdef bint has_gap(self, int table) noexcept
    cdef void push(self, int column, int card) noexcept
    @cython.locals(column=int)
    cdef void deal(self, int table) noexcept
    @cython.locals(showing=u64, column=int, quiet=int, card=int)
    cdef void discard(self, int table) noexcept
    @cython.locals(gap=int, moved=bint, column=int, source=int, card=int, promise=int)
    cdef void explore(self, int table, int depth) noexcept
    @cython.locals(
        deals=int, index=int, tops=u64, feet=u64, lying=u64, lowest=int, second=int, best=int,
        column=int, height=int, place=int, chance=int,
    )
    cdef void describe(self, int table) noexcept
    @cython.locals(
        height=int, chance=int, aces=int, own=u64, depth=int, cover=int, card=int, above=u64,
        lower=int, elsewhere=u64, helps=int, ease=int,
    )
    cdef int describe_column(self, int column, u64 tops, u64 feet, u64 lying) noexcept
