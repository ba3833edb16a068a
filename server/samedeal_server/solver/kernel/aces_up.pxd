cimport cython

from samedeal_server.solver.kernel.search cimport Search, Slots, u64

cdef int DEAL, ACE, TALLEST, WIDEST
cdef u64 ALL_BITS, ONE
cdef Slots MARKS

@cython.final
cdef class AcesUpSearch(Search):
    cdef bint strict, greedy, haunted
    cdef AcesUpSearch easier
    cdef int stock[52]
    cdef int piles[256]
    cdef int heights[4]
    cdef int stocked, dealt, cards
    cdef u64 ghosts[256]
    cdef u64 key, alive

    @cython.locals(first=int, end=int, column=int, card=int, showing=u64)
    cdef bint explore(self, int depth) except -1
    @cython.locals(out_of_sight=u64)
    cdef bint worth_keeping(self, int card, u64 showing) noexcept
    cdef int list_others(self, int first, int end) noexcept
    @cython.locals(source=int, target=int, height=int, fits=bint)
    cdef int list_shifts(self, int end, bint uncovering) noexcept
    @cython.locals(source=int, target=int, column=int, thorough=bint, stop=bint)
    cdef bint follow(self, int step, int depth) except -1
    @cython.locals(place=int, card=int, above=u64, below=u64)
    cdef bint discard(self, int column, int depth) except -1
    @cython.locals(place=int, gap=int, above=u64, below=u64)
    cdef bint shift(self, int source, int target, int depth) except -1
    @cython.locals(easier=AcesUpSearch, index=int, column=int, place=int)
    cdef bint hopeless(self) except -1
    @cython.locals(entry=u64, column=int, place=int)
    cdef bint seen(self) except -1
    @cython.locals(aces=int)
    cdef bint aces_apart(self) noexcept
    @cython.locals(cards=u64, place=int)
    cdef u64 showing(self) noexcept
    cdef int place(self, int column) noexcept
    cdef int top(self, int column) noexcept
    @cython.locals(place=int)
    cdef void put(self, int column, int card) noexcept
    @cython.locals(place=int)
    cdef int take(self, int column) noexcept
