cimport cython

from samedeal_server.solver.kernel.search cimport Search, u64

cdef int LOOSE, HOME, TALON, DOWN, KING, GAP, ANY, WIDEST
cdef int CLEARING, DIGGING, HOMING, EMPTYING, TALON_HOMING, BUILDING, TAKING_BACK

cdef int holder(int card) noexcept
cdef int pack(int card, bint homeward, int index, int pass_) noexcept

@cython.final
cdef class VegasSearch(Search):
    cdef int first_drawn, first_pass, passes, draws, at_home, size, noise, first, end
    cdef int homes[4]
    cdef int talon[24]
    cdef int places[52]
    cdef int room[27]
    cdef int piles[49]
    cdef int left[7]
    cdef int ranks[64]
    cdef u64 dug[7]
    cdef u64 taken[52]
    cdef u64 key, dice

    @cython.locals(first=int, choice=int, step=int, card=int, homeward=bint, index=int, stop=bint)
    cdef bint explore(self, int depth, int drawn, int pass_, int owed) except -1
    @cython.locals(entry=u64, other=u64)
    cdef bint seen(self, int drawn, int pass_, bint remember) except -1
    cdef int reach(self, int drawn, int pass_, int wanted) noexcept
    @cython.locals(suit=int, card=int, column=int, preparing=int, makes_a_gap=bint)
    cdef void choose(self, int drawn, int pass_, int owed) noexcept
    @cython.locals(index=int, homeward=bint, wait=int)
    cdef void choose_from_talon(self, int drawn, int pass_, int owed) noexcept
    @cython.locals(child=int)
    cdef int digs(self, int card) noexcept
    cdef bint may_use(self, int pair, int owed) noexcept
    @cython.locals(rank=int, suit=int, other_colour=int)
    cdef bint spent(self, int card) noexcept
    @cython.locals(index=int)
    cdef void offer(self, int step, int rank) noexcept
    @cython.locals(later=int)
    cdef void lift(self, int card, int place, int index) noexcept
    cdef void drop(self, int card, bint homeward) noexcept
    @cython.locals(later=int)
    cdef void take_back(self, int card, bint homeward, int place, int index) noexcept
    cdef void turn(self, int column, int way) noexcept
