cimport cython

ctypedef unsigned long long u64
ctypedef u64[::1] Slots

cdef int DEEPEST, WIDEST, FIRST_BITS, MOST_BITS
cdef u64 SCATTER, ALL_BITS

cdef class Search:
    cdef readonly long long nodes
    cdef readonly int best
    cdef readonly list line
    cdef readonly bint won, cut_short
    cdef long long limit
    cdef int bits, filled
    cdef int[::1] trail, choices
    cdef Slots slots

    cdef int begin(self, long long nodes) except -1
    cdef bint exhausted(self, int depth) noexcept
    cdef int reached(self, int score, int depth) except -1
    cdef int first_slot(self, u64 entry) noexcept
    cdef int next_slot(self, int slot) noexcept
    cdef int fill(self, int slot, u64 entry) except -1
    @cython.locals(old=Slots, index=int)
    cdef int grow(self) except -1
